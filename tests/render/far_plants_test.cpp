// Sown plants from near to far.
#include <fmt/core.h>

#include "render/baked/albedo_cache.h"
#include "render/baked/directional_depths.h"
#include "render/scene/round_cards.h"
#include "support/even_sky.h"

namespace seep::test {
namespace {

/// A level wood, seen at a slant through no haze.
std::string wood_of(const std::string& species) {
  return fmt::format(
      R"({{"terrain": {{"size": [400, 400], "resolution": 17, "height": 0, "materials": {{"grass_cover": 1}}}},
    "foliage": [{}], "wind": {{"strength": 0}}, "sky": {{"haze": 0, "clouds": 0}},
    "camera": {{"position": [0, 1500, 2000], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 90}},
    "outputs": {{"render": {{"size": [360, 360], "shadow_size": 1024}}}}}})",
      species);
}

const std::string kBroadleaves = R"({"plant": "broadleaf", "per_m2": 0.012, "height": [12, 22]})";
const std::string kConifers = R"({"plant": "conifer", "per_m2": 0.02, "height": [12, 24]})";

vec3 whole_mean(const Grid<vec3>& values) {
  return mean_of(values, {0, 0}, values.size());
}

TEST_CASE(
    "each version of a crown, from its close-up on, hides about as much as the plant itself") {
  const std::string plant = GENERATE("conifer", "broadleaf", "bush");
  const Job job = job_of(fmt::format(R"({{"foliage": [{{"plant": "{}", "height": 3}}]}})", plant));
  const PlantShape& shape = job.scene.foliage[0].shapes[0];
  AlbedoCache albedos;
  const auto hidden_by = [&](const Mesh& mesh) {
    const std::array<const Cutout*, 2> cutouts{albedos.cutout(mesh.parts[0].material), nullptr};
    return DirectionalDepths(mesh, cutouts, 24, 0.1F).hidden_ground({0.1, 1});
  };
  CAPTURE(plant);
  const float own = hidden_by(*shape.mesh);
  CHECK(shape.close_up->triangle_count() > shape.mesh->triangle_count());
  CHECK(hidden_by(*shape.close_up) / own == near(1, 0.08));
  for (const CoarseModel& coarse : shape.coarse)
    CHECK(hidden_by(*coarse.mesh) / own == near(1, 0.15));
}

TEST_CASE("a tree is about as bright and as full at each level, from its close-up on", "[slow]") {
  const std::string plant = GENERATE("broadleaf", "birch", "conifer", "pine");
  // The green of its leaves, and the share of the picture that they fill.
  const auto look = [&](int side) {
    Studio studio(
        job_of(wood_of(fmt::format(R"({{"plant": "{}", "count": 1, "height": 20}})", plant)),
               {"terrain.size=[0.1,0.1]", "terrain.border=block", "camera.position=[0,30,100]",
                "camera.look_at=[0,10,0]", "camera.view_height=22",
                fmt::format("outputs.render.size={}", side), "outputs.render.transparent=true"}));
    const Shot shot = studio.shoot({{Pass::radiance}}, 0);
    glm::dvec4 sum(0);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) sum += shot.layers.at({Pass::radiance}).rgba_row(y)[x];
    }
    return dvec2(sum.g / sum.a, sum.a / (side * side));
  };
  const dvec2 own = look(560);
  for (const int side : {90, 200, 1200}) {
    CAPTURE(plant, side);
    const dvec2 ratio = look(side) / own;
    CHECK(ratio.x == near(1, 0.15));
    CHECK(ratio.y == near(1, 0.2));
  }
}

TEST_CASE("a rounded card is foreshortened by the root of its cosine, and hides what it hid") {
  const Mesh card{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                  .parts = {{{.rounded = true}, {{0, 1, 2}, {0, 2, 3}}}}};
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    View view{};
    view.orthographic = true;
    view.forward =
        glm::normalize(dvec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)});
    std::vector<vec3> corners = card.positions;
    round_cards(card, corners, view);
    const vec3 width = glm::cross(corners[1] - corners[0], view.forward);
    const vec3 height = glm::cross(corners[3] - corners[0], view.forward);
    REQUIRE(glm::dot(glm::cross(width, height), view.forward) == near(4 * view.forward.z, 1e-4));
    // For a square's image, this is the sum of its two axes' ratios.
    const float ratio = std::sqrt(std::abs(view.forward.z));
    REQUIRE((glm::dot(width, width) + glm::dot(height, height)) / std::abs(4 * view.forward.z) ==
            Approx(ratio + 1 / ratio).epsilon(1e-3));
  }
}

TEST_CASE("a sward is paler on a knoll than in a hollow, whether its blades are drawn or not",
          "[slow]") {
  const double side = GENERATE(6, 60);
  const auto middle_of = [&](int height) {
    Studio studio(job_of(
        wood_of(R"({"plant": "grass", "per_m2": 60})"),
        {fmt::format(
             R"(terrain.layers=[{{"height": {}, "mask": {{"radius": 90, "softness": 0.6}}}}])",
             height),
         "terrain.resolution=65", "camera.position=[0,100,0]",
         fmt::format("camera.view_height={}", side), "outputs.render.size=[160,160]"}));
    return whole_mean(studio.pass(Pass::albedo)).r;
  };
  CAPTURE(side);
  CHECK(middle_of(10) > 1.2 * middle_of(-10));
}

TEST_CASE("trees that stand far apart are still drawn where a wood has become ground", "[slow]") {
  // A tree is about three pixels tall.
  const auto drawn_share = [](double per_m2) {
    Studio studio(job_of(
        wood_of(fmt::format(R"({{"plant": "broadleaf", "per_m2": {}, "height": 16}})", per_m2)),
        {"camera.view_height=500", "outputs.render.size=[100,100]"}));
    return whole_mean(studio.pass(Pass::plants, 0, studio.scene().foliage[0].name)).x /
           whole_mean(studio.pass(Pass::plants)).x;
  };
  CHECK(drawn_share(0.0004) > 0.9);
  CHECK(drawn_share(0.012) < 0.1);
}

TEST_CASE("a far thicket is as bright whether or not taller woods stand elsewhere", "[slow]") {
  const std::string thicket =
      R"({"plant": "bush", "per_m2": 0.15, "height": [2, 4], "density": {"radius": 90}})";
  const std::string wood =
      R"({"plant": "broadleaf", "per_m2": 0.012, "height": [18, 26], "density": {"radius": 150, "softness": 0.1, "inverted": true}})";
  const auto green_of = [](const std::string& species) {
    Studio studio(job_of(wood_of(species),
                         {R"(camera={"position": [0, 240, 320], "look_at": [0, 0, 0], "fov": 6})",
                          "camera.projection=perspective", "outputs.render.size=[120,80]"}));
    return whole_mean(studio.pass(Pass::radiance)).g;
  };
  CHECK(green_of(thicket + "," + wood) / green_of(thicket) == near(1, 0.15));
}

TEST_CASE("needles lie under conifers, and leaves under broadleaves, in one wood", "[slow]") {
  // Broadleaves keep within 60 m of the middle. Leaves vary in hue, and needles hardly do.
  const auto hue_spread = [](int x) {
    Studio studio(job_of(
        wood_of(R"({"plant": "broadleaf", "per_m2": 0.03, "height": 20, "density": {"radius": 60}},
          {"plant": "conifer", "per_m2": 0.06, "height": 20, "density": {"radius": 60, "inverted": true}})"),
        {fmt::format(
             R"(camera={{"position": [{0}, 0.5, 0.01], "look_at": [{0}, 0, 0], "fov": 90}})", x),
         "outputs.render.size=[96,96]"}));
    const Grid<vec3> albedos = studio.pass(Pass::albedo);
    std::vector<float> hues;
    for (const vec3 albedo : albedos.values()) hues.push_back(albedo.b / albedo.r);
    std::ranges::sort(hues);
    return hues[hues.size() * 3 / 4] - hues[hues.size() / 4];
  };
  CHECK(hue_spread(0) > 0.03);
  CHECK(hue_spread(150) < 0.3 * hue_spread(0));
}

TEST_CASE("a far wood hides the ground behind it, as its trees would", "[slow]") {
  // Seen from 3 degrees up, a wood 200 m across is 10 m tall in the picture, and its trees add 17.
  const auto area_hidden = [](int pixels) {
    Studio studio(
        job_of(wood_of(R"({"plant": "broadleaf", "per_m2": 0.02, "height": [14, 20],
                    "density": {"radius": 100, "softness": 0}})"),
               {"terrain.size=[2000,2000]", "camera.position=[0,100,2000]",
                "camera.view_height=400", fmt::format("outputs.render.size=[{0},{0}]", pixels)}));
    return whole_mean(studio.pass(Pass::plants)).x * 400 * 400;
  };
  const double flat = kPi * 100 * 100 / 20;
  const double drawn = area_hidden(320);
  REQUIRE(drawn > 2 * flat);
  CHECK(area_hidden(48) / drawn == near(1, 0.35));
}

TEST_CASE("the sea mirrors the sown herbs at its edge", "[slow]") {
  // The shore is at z = 0, and the picture shows only the water 1 to 2 m before it.
  constexpr std::string_view kShore =
      R"({"terrain": {"resolution": 17, "height": 0, "slope": [0, -0.05]}, "water": {"bodies": [{"level": 0}], "ripples": 0},
    "foliage": [{"plant": "grass", "per_m2": 30, "height": 0.8}], "sky": {"clouds": 0}, "wind": {"strength": 0},
    "camera": {"position": [0, 0.4, 4], "look_at": [0, 0, 1.5], "fov": 4}, "outputs": {"render": {"size": [48, 24]}}})";
  const auto blue = [&](const char* plants) {
    return whole_mean(Studio(job_of(kShore, {plants})).pass(Pass::radiance)).b;
  };
  CHECK(blue("foliage.0.per_m2=30") < 0.6 * blue("foliage.0.per_m2=0.001"));
}

TEST_CASE("the wind raises wavelets under a metre long on a wide sea", "[slow]") {
  // A pixel is 2 cm wide. The share by which light bends from one to the fifth after it, and the
  // tenth.
  const auto roughness = [](const char* ripples) {
    const Grid<vec3> light =
        Studio(job_of(R"({"terrain": {"size": [900, 900], "resolution": 17, "height": -30},
      "water": {"bodies": [{"level": 0}], "clarity": 0.1}, "sky": {"clouds": 0}, "sun": {"toward": [0, 1, 1]},
      "camera": {"position": [0, 2, 6], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 0.4},
      "outputs": {"render": {"size": [400, 20]}}})",
                      {ripples}))
            .pass(Pass::radiance);
    double sum = 0;
    for (int x = 5; x < 395; ++x)
      sum += std::abs((light(x - 5, 10).g + light(x + 5, 10).g) / light(x, 10).g - 2) / 390;
    return sum;
  };
  CHECK(roughness("water.ripples=0") < 0.002);
  CHECK(roughness("water.ripples=1") > 0.015);
}

TEST_CASE("in a steady climb, no step from one level of detail to the next makes a frame jump",
          "[slow]") {
  // The trees shrink by 4% a frame, from 200 pixels tall to under 2.
  constexpr int kFrames = 120;
  constexpr int kSide = 156;
  std::string keys;
  for (int frame = 0; frame < kFrames; ++frame)
    keys += fmt::format(R"({{"time": {}, "fov": {}}},)", frame,
                        2 * std::atan(0.0039 * std::pow(1.04, frame)) / to_radians(1));
  Studio studio(job_of(
      wood_of(GENERATE(kBroadleaves, kConifers)),
      {"fps=1", "terrain.size=[2000,2000]", fmt::format("frames={}", kFrames),
       fmt::format(R"(camera={{"position": [0, 1000, 1300], "look_at": [0, 12, 0], "keys": [{}]}})",
                   keys),
       fmt::format(R"(outputs.render={{"size": [{0}, {0}], "shadow_size": 512}})", kSide)}));
  // Each frame is compared with the part of the next that shows the same ground.
  constexpr int kBorder = 3;
  Grid<vec3> before = studio.pass(Pass::radiance, 0);
  std::vector<float> drift{1};
  for (int frame = 1; frame < kFrames; ++frame) {
    const Grid<vec3> after = studio.pass(Pass::radiance, frame);
    const float change =
        mean_of(after, ivec2(kBorder), ivec2(kSide - kBorder)).g / whole_mean(before).g;
    CAPTURE(frame);
    CHECK(change == near(1, 0.03));
    drift.push_back(drift.back() * change);
    CHECK(drift.back() / drift[std::max(frame - 10, 0)] ==
          near(1, 0.15));  // Nor do small ones add up.
    before = after;
  }
}

constexpr std::string_view kRiverWood =
    R"({"terrain": {"size": [120, 120], "resolution": 97, "height": [0, 14], "materials": {"moss": 0.5}},
  "foliage": [{"plant": "birch", "per_m2": 0.006}, {"plant": "grass", "per_m2": 2}, {"plant": "stone", "per_m2": 0.05}],
  "water": {"resolution": 64, "rivers": [{"width": 5}]}, "camera": {"follow": {"speed": 20}},
  "outputs": {"render": {"size": [131, 77], "shadow_size": 256}}})";

TEST_CASE("sown plants and a river are the same bytes in tiles, and after any other frame",
          "[slow]") {
  const Layers layers{{Pass::picture}, {Pass::plants}, {Pass::water}};
  Studio studio(job_of(kRiverWood));
  const Shot first = studio.shoot(layers, 9);
  CHECK(std::ranges::max(first.layers.at({Pass::plants}).values) == 1);
  CHECK(std::ranges::max(first.layers.at({Pass::water}).values) == 1);
  for (const int frame : {60, 0, 8}) studio.shoot(layers, frame);
  CHECK(bool(studio.shoot(layers, 9).picture.bytes == first.picture.bytes));
  studio.settings.tile_samples = 6000;
  REQUIRE(studio.settings.tiles().size() > 4);
  CHECK(bool(studio.shoot(layers, 9).picture.bytes == first.picture.bytes));
}

TEST_CASE("the driver's triangles show the sown plants that ours do, fades and impostors too",
          "[slow]") {
  Studio studio(job_of(kRiverWood));
  studio.settings.own_raster = false;
  const Grid<vec3> driver = studio.pass(Pass::plants);
  studio.settings.own_raster = true;
  const Grid<vec3> own = studio.pass(Pass::plants);
  double difference = 0;
  for (std::size_t i = 0; i < own.values().size(); ++i)
    difference += std::abs(own.values()[i].x - driver.values()[i].x) / double(own.values().size());
  CHECK(whole_mean(own).x > 0.2);
  CHECK(difference < 0.01);
}

TEST_CASE("a hassock still stands alone where a tussock has faded into the ground", "[slow]") {
  // Each is about five pixels tall.
  const auto drawn = [](const char* plant) {
    const Grid<vec3> normals =
        Studio(job_of(wood_of(
                          fmt::format(R"({{"plant": "{}", "per_m2": 0.5, "height": 0.5}})", plant)),
                      {"camera.position=[0,100,100]", "camera.view_height=12",
                       "outputs.render.size=[120,120]"}))
            .pass(Pass::normal);
    return double(std::ranges::count_if(normals.values(),
                                        [](vec3 normal) { return normal.y < 0.99F; })) /
           (120.0 * 120);
  };
  CHECK(drawn("hassock") > 0.1);
  CHECK(drawn("tussock") < 0.03);
}

TEST_CASE("with no sun on it, a hassock is about as bright as the turf around it", "[slow]") {
  Studio studio(
      job_of(wood_of(R"({"plant": "grass", "per_m2": 60, "height": 0.2, "color": "#6a7844"},
    {"plant": "hassock", "per_m2": 0.3, "height": 0.6, "color": "#6a7844"},
    {"plant": "conifer", "per_m2": 0.004, "height": 14})"),
             {"terrain.slope=[0.5,0]", "sun.toward=[1,0.3,0]", "camera.position=[0,100,100]",
              "camera.view_height=40", "outputs.render.size=[300,300]"}));
  const Grid<vec3> light = studio.pass(Pass::radiance);
  const Grid<vec3> hassocks = studio.pass(Pass::plants, 0, "hassock");
  const Grid<vec3> trees = studio.pass(Pass::plants, 0, "conifer");
  std::array<vec2, 2> sums{};
  for (std::size_t i = 0; i < light.values().size(); ++i)
    if (trees.values()[i].x == 0)
      sums[int(hassocks.values()[i].x > 0.5F)] += vec2(light.values()[i].g, 1);
  CHECK(sums[1].x / sums[1].y / (sums[0].x / sums[0].y) == near(1, 0.1));
}

TEST_CASE("a sown tree is drawn where the exports have it", "[slow]") {
  Studio studio(job_of(
      wood_of(R"({"plant": "conifer", "per_m2": 0.0008, "height": 14})"),
      {"camera.position=[0,100,0]", "camera.view_height=120", "outputs.render.size=[120,120]"}));
  const Frame frame = studio.world.frame(0);
  const Grid<vec3> plants = studio.pass(Pass::plants);
  int trees = 0;
  each_plant_within(frame.foliage->at(0), frame.biotope.get(), nullptr, {dvec2(-59), dvec2(118)},
                    [&](std::span<const Plant> some) {
                      for (const Plant& tree : some) {
                        CHECK(plants[ivec2(vec2(tree.root.x, tree.root.z) + 60.0F)].x > 0.5);
                        ++trees;
                      }
                    });
  CHECK(trees > 5);
  CHECK(whole_mean(plants).x < 0.1);
}

}  // namespace
}  // namespace seep::test

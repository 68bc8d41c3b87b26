#include "terrain/crags.h"

#include <fmt/core.h>

#include "render/scene/slabs.h"
#include "support/studio.h"

namespace seep::test {
namespace {

/// The ground is y = 1.4 x, which is all cliff.
constexpr std::string_view kCliff =
    R"({"terrain": {"size": [80, 80], "resolution": 41, "height": 0, "slope": [1.4, 0], "materials": {"crags": 8}},
  "sky": {"haze": 0}, "sun": {"toward": [-0.05, 0.3, 0.9]},
  "camera": {"position": [0, 100, 0], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 20},
  "outputs": {"render": {"size": [200, 200], "shadow_size": 512}}})";

/// How far the surface stands over that plane at each pixel.
Grid<float> rises_seen(const std::vector<std::string>& overrides) {
  const Grid<vec3> depths = Studio(job_of(kCliff, overrides)).pass(Pass::depth);
  return make_grid(depths.size(), [&](int x, int y) {
    return 100 - depths(x, y).x - 1.4F * ((float(x) + 0.5F) / 10 - 10);
  });
}

TEST_CASE("crags only rise from a cliff, and there are none unless they are asked for") {
  const auto [least, most] = std::ranges::minmax(rises_seen({}).values());
  CHECK(least > -0.1);
  CHECK(most > 1);
  CHECK(most < 8);
  for (const char* without : {"terrain.materials.crags=0", "terrain.materials.rock_slope=80"}) {
    const auto [low, high] = std::ranges::minmax(rises_seen({without}).values());
    CHECK(high - low < 0.1);
  }
}

TEST_CASE("snow lies in drifts that are not bare rock, and only where it is high and gentle") {
  const Job job =
      job_of(R"({"terrain": {"height": [0, 1000], "materials": {"crags": 40, "snow_line": 0.5}}})");
  const Crags crags(job.scene.ground, job.scene.terrain);
  // The most that the ground rises where no rock shows.
  const auto deepest = [&](float height, float exposure) {
    float most = 0;
    for (int i = 0; i < 900; ++i) {
      const Outcrop outcrop = crags.at({0.37 * i, height, 0.61 * i}, exposure, 0.05F);
      if (outcrop.bare == 0) most = std::max(most, outcrop.rise);
    }
    return most;
  };
  CHECK(deepest(900, 0.35F) > 0.4);
  CHECK(deepest(900, 0.35F) < 2);
  CHECK(deepest(900, 0.7F) == 0);
  CHECK(deepest(200, 0.35F) == 0);
}

TEST_CASE("bare rock ends in a low wall, so little of it is thinner than grass is tall") {
  const Job job = job_of(R"({"terrain": {"materials": {"crags": 20}}})");
  const Crags crags(job.scene.ground, job.scene.terrain);
  std::vector<float> rises;
  constexpr int kPoints = 9000;
  for (int i = 0; i < kPoints; ++i) {
    const Outcrop outcrop = crags.at({0.37 * i, 0, 0.61 * i}, 0.5F, 0.02F);
    if (outcrop.bare == 1) rises.push_back(outcrop.rise);
  }
  REQUIRE(rises.size() > 0.1 * kPoints);
  REQUIRE(rises.size() < 0.9 * kPoints);
  CHECK(std::ranges::count_if(rises, [](float rise) { return rise < 0.3F; }) < 0.01 * rises.size());
}

TEST_CASE("crags stand from so far off that the land's own cells are too small to split",
          "[slow]") {
  // A cell is 2 pixels wide, and a block 16. In the second view, a block is 4.
  const auto roughness = [](double view_height) {
    const Grid<vec3> depths =
        Studio(job_of(kCliff, {"terrain.resolution=81", "outputs.render.size=[16,16]",
                               fmt::format("camera.view_height={}", view_height)}))
            .pass(Pass::depth);
    // Down a column of the picture, the plane is level.
    float widest = 0;
    for (int y = 1; y < 16; ++y)
      widest = std::max(widest, std::abs(depths(8, y).x - depths(8, 0).x));
    return widest;
  };
  CHECK(roughness(8) > 0.2);
  CHECK(roughness(32) < 0.01);
}

TEST_CASE("crags run on across the terrain's edge, with no gap to see through") {
  const auto depths_with = [](const char* crags) {
    return Studio(
               job_of(kCliff,
                      {"terrain.border=horizon", "terrain.resolution=161", crags,
                       R"(camera={"position": [-14, 6, 18], "look_at": [0, 0, 40], "fov": 25})"}))
        .pass(Pass::depth);
  };
  const Grid<vec3> plain = depths_with("terrain.materials.crags=0");
  const Grid<vec3> craggy = depths_with("terrain.materials.crags=8");
  // They only rise, so they can only bring the land nearer.
  const Grid<float> nearer =
      make_grid(plain.size(), [&](int x, int y) { return plain(x, y).x - craggy(x, y).x; });
  CHECK(std::ranges::min(nearer.values()) > -0.3);
  CHECK(std::ranges::max(nearer.values()) > 1);
}

TEST_CASE("crags stand out from a wall, and some overhang it") {
  const Grid<vec3> depths =
      Studio(job_of(kCliff, {"terrain.slope=[3,0]", "camera.position=[-60,0,0]"}))
          .pass(Pass::depth);
  // Ground that has one height at each place can only recede from the foot of the picture to its
  // top.
  int overhanging = 0;
  for (int y = 0; y + 1 < depths.height(); ++y) {
    for (int x = 0; x < depths.width(); ++x)
      overhanging += int(depths(x, y).x < depths(x, y + 1).x - 0.01F);
  }
  CHECK(overhanging > 0.02 * 200 * 200);
  CHECK(overhanging < 0.4 * 200 * 200);
}

TEST_CASE("a crag's slabs give it flat faces, until they are close enough to part") {
  const Grid<float> rises =
      rises_seen({"terrain.materials.crags=40", "camera.view_height=78",
                  "outputs.render.quality=draft", "outputs.render.samples=1"});
  // These lie in long runs of one plane.
  int flat = 0;
  for (int y = 0; y < rises.height(); ++y) {
    int run = 0;
    for (int x = 1; x + 1 < rises.width(); ++x) {
      run = std::abs(rises(x - 1, y) - 2 * rises(x, y) + rises(x + 1, y)) < 1e-4F ? run + 1 : 0;
      flat += int(run >= 5);
    }
  }
  // The sheet alone has a new triangle every few pixels, and about 2% of it counts as flat.
  CHECK(flat / double(rises.values().size()) > 0.05);
}

TEST_CASE("a crag holds what lies under its surface, and no slab hangs from it") {
  const Job job = job_of(
      kCliff, {"terrain.size=[400,400]", "terrain.resolution=101", "terrain.materials.crags=45"});
  const LandChunks chunks(World(job.scene, {.land = true}).frame(0).land);
  const CragSurface surface(chunks, 0, 2);
  int wrong = 0;
  for (int i = 0; i < 200; ++i) {
    const CragSurface::Point point = surface.at({100 + i, 100 + i * 37 % 200});
    const vec3 out = 0.2F * normal_of({0.8F * 1.4F, 0});
    wrong += int(surface.holds(point.position() + out) || !surface.holds(point.position() - out));
  }
  CHECK(wrong == 0);

  const Slabs slabs(surface, ivec2(40), ivec2(320));
  REQUIRE(slabs.all.size() > 10000);  // About one in 600 would hang.
  const auto hanging = std::ranges::count_if(slabs.all, [&](const Slabs::Slab& slab) {
    return !surface.finer(slab.lead).holds(slab.middle - 0.9F * slab.axes[1]);
  });
  CHECK(hanging == 0);
}

TEST_CASE("large slabs stand on a crag that is too far off for its cells to split") {
  // A pixel is 1 m and a cell 4, so the sheet is smooth from one pixel to the next. The edge of a
  // slab is a step.
  const Grid<vec3> depths =
      Studio(job_of(kCliff, {"terrain.size=[400,400]", "terrain.resolution=101",
                             "terrain.materials.crags=45", "camera.position=[0,900,0]",
                             "camera.view_height=200"}))
          .pass(Pass::depth);
  int steps = 0;
  for (int x = 0; x < depths.width(); ++x) {
    for (int y = 1; y + 2 < depths.height(); ++y) {
      const auto drop = [&](int row) { return std::abs(depths(x, row + 1).x - depths(x, row).x); };
      steps += int(drop(y) > 1.5F + std::max(drop(y - 1), drop(y + 1)));
    }
  }
  CHECK(steps > 200);
}

TEST_CASE("a high sun does not light what overhangs, even without shadows", "[slow]") {
  const auto wall = [](const char* sun) {
    return Studio(job_of(kCliff, {"terrain.slope=[3,0]", "camera.position=[-60,0,0]", sun,
                                  "terrain.materials.moss=0", "sun.toward=[-0.2,1,0]",
                                  "outputs.render.shadow_size=0"}));
  };
  const Grid<vec3> depths = wall("sun.strength=1").pass(Pass::depth);
  const Grid<vec3> light = wall("sun.strength=1").pass(Pass::radiance);
  const Grid<vec3> shade = wall("sun.strength=0").pass(Pass::radiance);
  // A pixel is 0.1 m tall, so each of these is a sum over where the wall leans out or in by 25° to
  // 55°.
  dvec2 overhang(0);
  dvec2 slab(0);
  for (int y = 1; y + 1 < depths.height(); ++y) {
    for (int x = 0; x < depths.width(); ++x) {
      const float above = (depths(x, y).x - depths(x, y - 1).x) / 0.1F;
      const float lean = (depths(x, y + 1).x - depths(x, y).x) / 0.1F;
      if (std::abs(lean - above) > 0.2F) continue;  // A step from one slab to the next.
      if (std::abs(lean) > 0.47F && std::abs(lean) < 1.43F)
        (lean > 0 ? overhang : slab) += dvec2(light(x, y).g - shade(x, y).g, 1);
    }
  }
  REQUIRE(overhang.y > 100);
  CHECK(overhang.x / overhang.y <
        0.33 * slab.x / slab.y);  // It still gets what the land throws back.
}

TEST_CASE("one steep vertex among gentle ones raises no horn") {
  const Job job = job_of(kCliff);
  const Crags crags(job.scene.ground, job.scene.terrain);
  HeightField field{job.scene.terrain.area, Grid<float>(ivec2(41))};
  field.heights(20, 20) = 20;
  constexpr double kSheer = 1.35;
  // It and its four neighbours are sheer. Binomial weights of the eighth order leave under a third.
  const float most = std::ranges::max(crags.exposure(field).values());
  CHECK(most == near(kSheer * (70 * 70 + 4 * 70 * 56) / 65536.0, 1e-6));
}

TEST_CASE("a crest is as craggy as the cliffs on either side of it") {
  const Job job = job_of(kCliff);
  HeightField roof{{{0, 0}, {40, 40}}, make_grid(ivec2(41), [](int x, int /*z*/) {
                     return -9.0F * float(std::abs(x - 20));
                   })};
  const Grid<float> exposure = Crags(job.scene.ground, job.scene.terrain).exposure(roof);
  CHECK(exposure(10, 20) > 1);
  CHECK(exposure(20, 20) == near(exposure(10, 20), 1e-6));
}

TEST_CASE("by the snow line, rock stands on the ribs and scree fills the hollows") {
  const Job job =
      job_of(R"({"terrain": {"height": [0, 1000], "materials": {"crags": 40, "snow_line": 0.5}}})");
  // Its ribs are 200 m apart, and are as level as the hollows between them.
  const HeightField ribbed{{{0, 0}, {400, 400}}, make_grid(ivec2(101), [](int x, int /*z*/) {
                             return float(900 + 8 * std::cos(2 * kPi * x / 50));
                           })};
  const Grid<float> exposure = Crags(job.scene.ground, job.scene.terrain).exposure(ribbed);
  CHECK(exposure(50, 50) > 0.3);
  CHECK(exposure(25, 50) < 0.4 * exposure(50, 50));
}

TEST_CASE("among sown plants, the snow on far ranges has no level edge", "[slow]") {
  // The share of the far land that the best level snow line would get wrong.
  const auto raggedness = [](const std::string& foliage) {
    Studio studio(
        job_of(kCliff, {R"(terrain={"size": [1000, 1000], "resolution": 129, "height": [0, 400],
      "border": "horizon", "materials": {"crags": 20, "snow_line": 0.5, "rock_slope": 80}})",
                        "camera.position=[4000,3000,0]", "camera.look_at=[4000,0,0]",
                        "camera.view_height=4000", "foliage=" + foliage}));
    const Grid<vec3> depths = studio.pass(Pass::depth);
    const Grid<vec3> albedo = studio.pass(Pass::albedo);
    const std::size_t pixels = depths.values().size();
    std::size_t fewest = pixels;
    for (int line = 0; line < 400; line += 2) {
      std::size_t wrong = 0;
      for (std::size_t i = 0; i < pixels; ++i)
        wrong +=
            (3000 - depths.values()[i].x > float(line)) != (albedo.values()[i].b > 0.4F) ? 1 : 0;
      fewest = std::min(fewest, wrong);
    }
    return double(fewest) / double(pixels);
  };
  CHECK(raggedness(R"([{"plant": "tussock", "per_m2": 0.0001}])") > 1.5 * raggedness("[]"));
}

TEST_CASE("old drifts lie under the snow line, and are the fewer the lower they lie", "[slow]") {
  Studio studio(job_of(
      kCliff,
      {R"(terrain={"size": [1000, 1000], "resolution": 129, "height": [0, 400],
      "materials": {"crags": 5, "snow_line": 0.5, "rock_slope": 80}})",
       "camera.position=[0,3000,0]", "camera.look_at=[0,0,0]", "camera.view_height=900",
       "outputs.render.size=[500,500]", R"(foliage=[{"plant": "tussock", "per_m2": 0.0001}])"}));
  const Grid<vec3> depths = studio.pass(Pass::depth);
  const Grid<vec3> albedo = studio.pass(Pass::albedo);
  const auto snowy_share = [&](Interval heights) {
    dvec2 sums(0);
    for (std::size_t i = 0; i < depths.values().size(); ++i) {
      if (heights.holds(3000 - depths.values()[i].x)) sums += dvec2(albedo.values()[i].b > 0.4F, 1);
    }
    REQUIRE(sums.y > 1000);
    return sums.x / sums.y;
  };
  // The line is at 200 m.
  CHECK(snowy_share({180, 190}) > 0.025);
  CHECK(snowy_share({180, 190}) < 0.5 * snowy_share({190, 200}));
  CHECK(snowy_share({0, 160}) == 0);
}

TEST_CASE("in damp country moss grows on a near crag, and most on what faces up", "[slow]") {
  // The shares that are green, of what is steep and of what is nearly level.
  const auto mossy = [](const std::string& material) {
    Studio studio(job_of(kCliff, {"terrain.slope=[2,0]", "terrain.materials.grass_cover=0",
                                  "terrain.materials.moss=0.4", "terrain.materials." + material,
                                  "camera.view_height=8", "outputs.render.size=[300,300]"}));
    const Grid<vec3> albedo = studio.pass(Pass::albedo);
    const Grid<vec3> normals = studio.pass(Pass::normal);
    dvec2 green(0);
    dvec2 all(0);
    for (std::size_t i = 0; i < albedo.values().size(); ++i) {
      const int level = int(normals.values()[i].y > 0.6F);
      green[level] += double(albedo.values()[i].g > 1.8F * albedo.values()[i].b);
      ++all[level];
    }
    return green / all;
  };
  const dvec2 damp = mossy("moss=0.4");
  CHECK(damp.y > 0.3);
  CHECK(damp.x < 0.5 * damp.y);
  CHECK(mossy("moss=0").y < 0.01);
  CHECK(mossy("sand_line=0.01").y < 0.01);  // With no grass, that makes it a desert.
}

TEST_CASE("a far cliff keeps its detail") {
  const Grid<vec3> far =
      Studio(job_of(kCliff, {"terrain.materials.crags=0", "terrain.materials.strata=1",
                             "camera.position=[0,1500,0]", "camera.view_height=600"}))
          .pass(Pass::albedo);
  // Along a contour, a pixel of 3 m is far wider than any texel of the terrain's own detail.
  double steps = 0;
  double sum = 0;
  for (int y = 0; y + 2 < far.height(); ++y) {
    steps += std::abs(far(150, y + 2).g - far(150, y).g);
    sum += far(150, y).g;
  }
  CHECK(steps > 0.04 * sum);
}

TEST_CASE("strata band a cliff along its contours", "[slow]") {
  const auto albedo = [](const char* strata) {
    return Studio(job_of(kCliff, {"terrain.materials.crags=0", strata})).pass(Pass::albedo);
  };
  const Grid<vec3> banded = albedo("terrain.materials.strata=1");
  const Grid<vec3> plain = albedo("terrain.materials.strata=0");
  const auto added = [&](int x, int y) { return double(banded(x, y).g - plain(x, y).g); };
  // A column of the picture is at one height.
  dvec2 steps(0);
  for (int y = 0; y + 3 < plain.height(); ++y) {
    for (int x = 0; x + 3 < plain.width(); ++x)
      steps += glm::abs(dvec2(added(x + 3, y), added(x, y + 3)) - added(x, y));
  }
  CHECK(steps.x > 1.5 * steps.y);
}

TEST_CASE("crags shade the cliff", "[slow]") {
  const auto in_sun = [](int shadow_size) {
    const Grid<vec3> light =
        Studio(job_of(kCliff, {fmt::format("outputs.render.shadow_size={}", shadow_size)}))
            .pass(Pass::radiance);
    return double(std::ranges::count_if(light.values(), [](vec3 at) { return at.r > 0.15; }));
  };
  const double share = in_sun(2048) / in_sun(0);
  CHECK(share < 0.98);
  CHECK(share > 0.7);
}

const std::vector<std::string> kWalk{
    "fps=1", "frames=41", "outputs.render.size=[160,120]",
    R"(camera={"grounded": true, "easing": "linear", "look_at": [12, 0, 0], "fov": 30,
       "keys": [{"time": 0, "position": [-20, 1.7, -30]}, {"time": 40, "position": [-20, 1.7, 30]}]})"};

TEST_CASE("a grounded camera stands clear of the crags") {
  const Job job = job_of(kCliff, kWalk);
  const Grid<vec3> from_above =
      Studio(job_of(kCliff, {"camera.position=[-20,100,0]", "camera.look_at=[-20,0,0]",
                             "camera.view_height=64", "outputs.render.size=[9,320]"}))
          .pass(Pass::depth);
  World world(job.scene, {});
  int on_crags = 0;
  for (int frame = 0; frame <= 40; ++frame) {
    const dvec3 eye = world.frame(frame).camera.pose.position;
    const float rock = 100 - from_above(4, int(5 * (eye.z + 32))).x;
    CHECK(eye.y > rock + 1.5);
    on_crags += int(rock > 1.4 * eye.x + 0.5);
  }
  CHECK(on_crags > 5);
}

TEST_CASE("a walk and a flight ease over crags", "[slow]") {
  const auto heights = [](std::vector<std::string> overrides) {
    overrides.insert(overrides.end(), {"fps=20", "frames=200"});
    const Job job = job_of(kCliff, overrides);
    World world(job.scene, {});
    std::vector<double> all(200);
    for (int frame = 0; frame < 200; ++frame)
      all[frame] = world.frame(frame).camera.pose.position.y;
    return all;
  };
  // Both keep to one contour, where the ground is at -28.
  const std::vector walk = heights({kWalk.back()});
  REQUIRE(std::ranges::max(walk) - std::ranges::min(walk) > 0.3);
  for (int frame = 1; frame + 1 < 200; ++frame)
    CHECK(std::abs(walk[frame - 1] - 2 * walk[frame] + walk[frame + 1]) < 0.02);
  const std::vector flight = heights(
      {R"(camera={"position": [-20, 0, -30], "flight": {"velocity": [0, 1.5], "altitude": 1.7}})"});
  for (int frame = 0; frame < 200; ++frame) CHECK(flight[frame] > walk[frame] - 0.3);
  CHECK(std::ranges::max(flight) > -28 + 1.7 + 1);
}

TEST_CASE("crags are the same bytes in tiles and after any other frame, and have no cracks",
          "[slow]") {
  Studio studio(job_of(kCliff, kWalk));
  const Shot first = studio.shoot({{Pass::picture}, {Pass::ground}}, 20);
  const std::vector<float>& ground = first.layers.at({Pass::ground}).values;
  CHECK(std::ranges::min(std::span(ground).last(ground.size() / 3)) > 0.999);
  for (const int frame : {40, 0, 19}) studio.render(frame);
  CHECK(bool(studio.render(20).bytes == first.picture.bytes));
  studio.settings.tile_samples = 9000;
  CHECK(bool(studio.render(20).bytes == first.picture.bytes));
}

TEST_CASE("as the view closes in on crags, their surface does not jump", "[slow]") {
  // Over these frames, every cell is split twice.
  constexpr int kFrames = 70;
  std::string keys;
  for (int frame = 0; frame < kFrames; ++frame)
    keys += fmt::format(R"({{"time": {}, "fov": {}}},)", frame, 16 * std::pow(0.98, frame));
  Studio studio(job_of(
      kCliff,
      {"fps=1", fmt::format("frames={}", kFrames), "outputs.render.size=[65,65]",
       fmt::format(R"(camera={{"position": [0, 100, 3], "look_at": [0, 0, 3], "keys": [{}]}})",
                   keys)}));
  std::vector<float> depths(kFrames);
  for (int frame = 0; frame < kFrames; ++frame)
    depths[frame] = studio.pass(Pass::depth, frame)(32, 32).x;
  const auto [nearest, furthest] = std::ranges::minmax(depths);
  REQUIRE(furthest - nearest > 0.1);
  for (int frame = 1; frame < kFrames; ++frame)
    CHECK(std::abs(depths[frame] - depths[frame - 1]) < 0.2 * (furthest - nearest));
}

}  // namespace
}  // namespace seep::test

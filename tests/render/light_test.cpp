// Light, against closed forms.
#include <fmt/core.h>
#include <numeric>

#include "support/even_sky.h"

namespace seep::test {
namespace {

constexpr const char* kSideView =
    R"(camera={"position": [0, 3, 8], "look_at": [0, 1, 0], "fov": 25})";

TEST_CASE("matt ground under an even sky shows its albedo times the sky's radiance") {
  const Scratch folder;
  const float grey = GENERATE(0.3F, 0.8F);
  Studio studio = under_even_sky(folder, {GENERATE(as<std::string>(), "seed=1", kSideView)}, grey);
  const float albedo = to_linear({vec3(grey)}).x;
  CHECK(mean_of(studio.pass(Pass::radiance), {0, 100}, {160, 160}).g / (albedo * kSkyRadiance) ==
        near(1.04, 0.11));
  CHECK(mean_of(studio.pass(Pass::albedo), {0, 100}, {160, 160}).g == Approx(albedo).epsilon(0.03));
}

TEST_CASE("a white thing on white ground vanishes under an even sky, since light bounces") {
  const Scratch folder;
  Studio studio = under_even_sky(
      folder,
      {kSideView,
       fmt::format(R"(objects=[{{"shape": "{}", "scale": 2, "color": "#fff", "grain": 0}}])",
                   GENERATE("sphere", "pot"))},
      1);
  REQUIRE(studio.pass(Pass::objects)(80, 80).x == 1);
  REQUIRE(std::ranges::min(studio.pass(Pass::occlusion).values(), {}, [](vec3 open) {
            return open.x;
          }).x < 0.4);
  const Grid<vec3> radiance = studio.pass(Pass::radiance);
  for (const vec3 pixel : radiance.values()) REQUIRE(pixel.g / kSkyRadiance == near(0.95, 0.15));
}

TEST_CASE("the ground beside a ball sees 1 - (r/D)^3 of the sky") {
  const Scratch folder;
  // It is the same on a terrain that is a thousand times as wide as the ball.
  Studio studio = under_even_sky(
      folder, {R"(objects=[{"shape": "sphere", "scale": 4, "rotation": [0, 30, 0]}])",
               GENERATE("terrain.size=[16,16]", "terrain.size=[4000,4000]")});
  const Grid<vec3> open = studio.pass(Pass::occlusion);
  for (int i = 0; i < 160 * 160; ++i) {
    const double out = glm::length((dvec2(i % 160, i / 160) + 0.5) / 10.0 - 8.0);
    if (out > 2.2)
      REQUIRE(open(i % 160, i / 160).x == near(1 - std::pow(2 / std::hypot(out, 2), 3), 0.06));
  }
}

TEST_CASE("the ground at the foot of a long, high wall sees half the sky, and more further out") {
  const Scratch folder;
  Studio studio =
      under_even_sky(folder, {R"(objects=[{"shape": "box", "scale": [0.4, 10, 200]}])"});
  const Grid<vec3> open = studio.pass(Pass::occlusion);
  for (int x = 83; x < 160; ++x) {
    const double out = (x + 0.5) / 10 - 8.2;
    REQUIRE(open(x, 80).x == near(0.5 + 0.5 * out / std::hypot(out, 10), 0.06));
  }
}

TEST_CASE("the floor of a V-shaped valley sees the cosine of its slope of the sky") {
  const Scratch folder;
  folder.add(
      "v.png",
      encode_png(to_image(
          make_grid({65, 65}, [](int x, int) { return float(std::abs(x - 32)) / 32; }), 16)));
  Studio studio = under_even_sky(
      folder, {"terrain.heightmap=v.png", "terrain.height=[0,8]", "outputs.render.size=[641,641]"});
  CHECK(studio.pass(Pass::occlusion)(320, 320).x == near(std::sqrt(0.5), 0.06));
}

TEST_CASE("the floor of a well sees R^2 / (R^2 + h^2) of the sky") {
  const Scratch folder;
  // A pot's floor is a fan, whose middle is a vertex.
  Studio studio = under_even_sky(folder, {R"(objects=[{"shape": "pot", "scale": 8}])"});
  CHECK(studio.pass(Pass::occlusion)(80, 80).x ==
        near(0.43 * 0.43 / (0.43 * 0.43 + 0.92 * 0.92), 0.06));
}

TEST_CASE("upright blades hide the sky from the ground as Beer's law says") {
  const Scratch folder;
  // 8,000 blades, each a triangle of 0.016 square metres, make a leaf area index of 0.5.
  Studio studio = under_even_sky(
      folder,
      {R"(foliage=[{"count": 8000, "height": 0.4, "width": 0.08, "segments": 1, "curve": 0}])"});
  const Grid<vec3> open = studio.pass(Pass::occlusion);
  const Grid<vec3> plants = studio.pass(Pass::plants);
  dvec2 sum(0);
  for (int i = 0; i < 100 * 100; ++i) {
    if (plants(30 + i % 100, 30 + i / 100).x == 0)
      sum += dvec2(open(30 + i % 100, 30 + i / 100).x, 1);
  }
  double expected = 0;
  for (int ring = 0; ring < 100; ++ring) {
    const double cosine = std::sqrt((ring + 0.5) / 100);
    expected += std::exp(-0.5 * 2 / kPi * std::tan(std::acos(cosine))) / 100;
  }
  CHECK(sum.x / sum.y == near(expected, 0.06));
}

TEST_CASE("light that bounces has the colour of what it bounced off", "[slow]") {
  const Scratch folder;
  Studio wall = under_even_sky(
      folder, {R"(objects=[{"shape": "box", "scale": [0.4, 4, 12], "color": "#f01010"}])"});
  const vec3 beside = mean_of(wall.pass(Pass::radiance), {84, 70}, {90, 90});
  CHECK(beside.r > 1.3 * beside.g);

  Studio wood = under_even_sky(folder, {R"(foliage=[{"plant": "broadleaf", "count": 18}])",
                                        R"(camera={"position": [0, 1, 1], "look_at": [0, 0, 0]})"});
  const vec3 beneath = mean_of(wood.pass(Pass::radiance), {0, 0}, {160, 160});
  CHECK(beneath.g > 1.05 * beneath.b);  // The sky and the ground are grey.
  CHECK(beneath.g < 0.8 * to_linear({vec3(0.7F)}).g * kSkyRadiance);

  Studio ball =
      under_even_sky(folder, {kSideView, "terrain.texture=null",
                              R"(terrain.materials={"grass_cover": 1, "grass": "#20d020"})",
                              R"(objects=[{"shape": "sphere", "scale": 2, "color": "#fff"}])"});
  const Grid<vec3> radiance = ball.pass(Pass::radiance);
  CHECK(radiance(80, 110).g > 1.5 * radiance(80, 110).r);
  CHECK(radiance(80, 42).g < 1.2 * radiance(80, 42).r);
}

TEST_CASE("the exposure opens up under trees, unless the scene sets it", "[slow]") {
  const auto seen = [](const std::string& change, const char* exposure) {
    Studio studio(job_of(R"({"terrain": {"size": [40, 40], "height": 0},
      "foliage": [{"plant": "broadleaf", "count": 150}], "camera": {"position": [0, 1, 0], "look_at": [0, 0, -2]},
      "outputs": {"render": {"size": [32, 32], "quality": "draft"}}})",
                         {change, std::string("outputs.render.exposure=") + exposure}));
    const Image picture = studio.render();
    return std::accumulate(picture.bytes.begin(), picture.bytes.end(), 0.0);
  };
  CHECK(seen("seed=1", "null") > 1.4 * seen("seed=1", "0"));
  CHECK(seen("camera.position=[0,20,0]", "null") == seen("camera.position=[0,20,0]", "0"));
}

TEST_CASE("the sun shines through a leaf, and not through a board") {
  const Scratch folder;
  const auto from_below = [&](const std::string& material, int sun) {
    folder.add("roof.mtl", "newmtl " + material + "\nKd 0.3 0.25 0.05\n");
    folder.add("roof.obj",
               "mtllib roof.mtl\nv -1 1 -1\nv 1 1 -1\nv 1 1 1\nv -1 1 1\nv 0 0 0\nusemtl " +
                   material + "\nf 1 2 3 4\nf 5 5 5\n");
    Studio studio = under_even_sky(
        folder,
        {R"(foliage=[{"mesh": "roof.obj", "count": 1, "height": 3, "variation": 0, "density": {"image": "middle.png"}}])",
         fmt::format(R"(sun={{"toward": [0, 1, 0.01], "strength": {}}})", sun),
         R"(camera={"position": [3, 0.5, 0], "look_at": [0, 3, 0]})"},
        0);
    return studio.pass(Pass::radiance)(80, 80).r;
  };
  CHECK(from_below("Leaves", 1) - from_below("Leaves", 0) > 0.3);
  CHECK(from_below("board", 1) - from_below("board", 0) < 0.06);
}

TEST_CASE("a sky's image is seen and lights things from its own side") {
  const Scratch folder;
  // Red towards -z, green towards +x, and black elsewhere.
  folder.add("sides.exr", encode_exr(make_grid({64, 32},
                                               [](int x, int) {
                                                 return vec3(std::abs(x - 31.5) < 8,
                                                             std::abs(x - 47.5) < 8, 0);
                                               }),
                                     "RGB"));
  Studio studio = under_even_sky(
      folder,
      {"sky.image=sides.exr", R"(camera={"position": [0, 1, 8], "look_at": [0, 1, 0], "fov": 25})",
       R"(objects=[{"shape": "sphere", "scale": 2, "color": "#fff", "grain": 0}])"},
      0);
  const Grid<vec3> radiance = studio.pass(Pass::radiance);
  CHECK(radiance(80, 5) == vec3(1, 0, 0));
  CHECK(radiance(120, 80).g > 0.2);
  CHECK(radiance(40, 80).g < 0.02);
  CHECK(radiance(80, 80).r < 0.02);
}

}  // namespace
}  // namespace seep::test

#include <fmt/core.h>

#include "support/even_sky.h"

namespace seep::test {
namespace {

/// The share of the sun that reaches the ground at each pixel.
Grid<float> sun_share(const std::vector<std::string>& overrides, int frame = 0) {
  const Scratch folder;
  const auto radiance = [&](const std::string& change) {
    std::vector<std::string> all{R"(sun={"toward": [1, 1, 0]})"};
    all.insert(all.end(), overrides.begin(), overrides.end());
    all.push_back(change);
    return under_even_sky(folder, all).pass(Pass::radiance, frame);
  };
  const Grid<vec3> shadowed = radiance("seed=1");
  const Grid<vec3> open = radiance("outputs.render.shadow_size=0");
  const Grid<vec3> sunless = radiance("sun.strength=0");
  return make_grid(open.size(), [&](int x, int y) {
    return (shadowed(x, y).g - sunless(x, y).g) / (open(x, y).g - sunless(x, y).g);
  });
}

/// How many pixels of a column are neither lit nor shaded, weighted by how far from both they are.
double penumbra_in(const Grid<float>& sun, int x) {
  double sum = 0;
  for (int y = 0; y < sun.height(); ++y) sum += 4 * std::max(sun(x, y) * (1 - sun(x, y)), 0.0F);
  return sum;
}

TEST_CASE("a shadow is sharp at its caster's foot, and softer with distance") {
  const Grid<float> sun = sun_share(
      {R"(objects=[{"shape": "box", "position": [6, 0, 2], "scale": [0.2, 13, 4], "color": "#000"}])",
       "camera.view_height=0.6", "outputs.render.size=[1200,60]", "terrain.size=[60,60]"});
  REQUIRE(sun(600, 2) == near(1, 0.02));
  REQUIRE(sun(600, 57) == near(0, 0.05));
  CHECK(penumbra_in(sun, 700) > 2 * penumbra_in(sun, 1170));
}

TEST_CASE("among crags, a far caster's penumbra is as wide as the sun's disc makes it", "[slow]") {
  // Its edge is 85 m up the sun's rays, and a pixel is 2 cm. Across the shadow of a straight edge,
  // a disc of radius r gives a sum of 512 r / (45 pi^2).
  const Grid<float> sun = sun_share(
      {R"(objects=[{"shape": "box", "position": [60, 60, 10], "scale": [30, 0.2, 20], "color": "#000"}])",
       R"(terrain={"size": [200, 200], "height": 0, "materials": {"crags": 30, "grain": 0}})",
       "camera=null", R"(camera={"position": [0, 5, 0], "look_at": [0, 0, 0], "fov": 53.13})",
       "outputs.render.size=[8,250]"});
  REQUIRE(sun(4, 2) == near(1, 0.02));
  REQUIRE(sun(4, 247) == near(0, 0.05));
  CHECK(0.02 * penumbra_in(sun, 4) == near(1.153 * 0.009 * 85, 0.25));
}

TEST_CASE("a twig by the camera casts a shadow, though other casters are a kilometre away") {
  const Grid<float> sun = sun_share(
      {"terrain.size=[1000,1000]",
       R"(camera={"position": [-0.3, 0.6, 0.01], "look_at": [-0.3, 0, 0]})",
       R"(objects=[{"shape": "box", "scale": [0.02, 0.5, 0.02]}, {"shape": "box", "position": [400, 0, 400]}, {"shape": "box", "position": [-400, 0, -400]}])"});
  double width = 0;
  for (int y = 0; y < 160; ++y) width += (1 - sun(80, y)) * 1.2 * std::tan(to_radians(20)) / 160;
  CHECK(width == near(0.02, 0.004));
  CHECK(sun(80, 80) < 0.2);
}

TEST_CASE("shadows stay put as the camera moves", "[slow]") {
  const std::vector<std::string> scene{
      "terrain.size=[200,200]",
      "fps=10",
      R"(foliage=[{"plant": "bush", "count": 5000}])",
      "camera.position=null",
      "camera.look_at=null",
      "camera.easing=linear",
      R"(camera.keys=[{"time": 0, "position": [0, 20, 0], "look_at": [0, 0, 0]}, {"time": 1, "position": [7, 20, 0], "look_at": [7, 0, 0]}])"};
  const Grid<float> before = sun_share(scene, 0);
  const Grid<float> after = sun_share(scene, 1);
  int shaded = 0;
  int moved = 0;
  for (int i = 0; i < 150 * 160; ++i) {
    shaded += int(after(i % 150, i / 150) < 0.5);
    moved += int(std::abs(after(i % 150, i / 150) - before(i % 150 + 7, i / 150)) > 0.1);
  }
  CHECK(shaded > 1000);
  CHECK(moved < shaded / 100);
}

TEST_CASE("birds cast shadows") {
  const Grid<float> sun = sun_share(
      {"sun.toward=[0.3,1,0]",
       R"(flocks=[{"count": 60, "size": 1, "radius": 4, "speed": 2, "altitude": [2, 3]}])",
       R"(camera={"position": [0, 0.9, 9], "look_at": [0, -3, 0], "fov": 45})"});
  CHECK(std::ranges::count_if(sun.values(), [](float share) { return share < 0.5; }) > 30);
}

}  // namespace
}  // namespace seep::test

// Stones, among what they lie in.
#include <fmt/core.h>

#include "support/studio.h"

namespace seep::test {
namespace {

/// The mean green of the stones along a level line of sight, 34 cm over the ground.
double stones_green(const std::string& change) {
  Studio studio(job_of(R"({"sky": {"clouds": 0, "haze": 0}, "wind": {"strength": 0},
    "terrain": {"size": [60, 60], "resolution": 17, "height": 0, "materials": {"moss": 0},
                "layers": [{"height": 2, "mask": {"position": [0, 20], "radius": 8}}]},
    "foliage": [{"plant": "stone", "per_m2": 0.15, "height": 1, "density": {"water_distance": [-99, 99]}}],
    "camera": {"position": [0, 0.34, 0], "look_at": [0, 0.34, -1], "fov": 4},
    "outputs": {"render": {"size": [400, 21]}}})",
                       {change}));
  const Grid<vec3> light = studio.pass(Pass::radiance);
  const Grid<vec3> stones = studio.pass(Pass::plants, 0, "stone");
  dvec2 sum(0);
  for (int x = 0; x < light.width(); ++x) {
    if (stones(x, 10).x > 0.99F) sum += dvec2(light(x, 10).g, 1);
  }
  REQUIRE(sum.y > 40);
  return sum.x / sum.y;
}

TEST_CASE("a lake darkens a stone for a few centimetres over its level", "[slow]") {
  const auto over = [](double level) {
    return stones_green(fmt::format(R"(water={{"bodies": [{{"level": {}}}]}})", level));
  };
  const double dry = over(0.05);
  CHECK(over(0.31) < 0.6 * dry);
  CHECK(over(0.12) == near(dry, 0.1 * dry));
}

}  // namespace
}  // namespace seep::test

#include <algorithm>

#include "support/support.h"
#include "world/world.h"

namespace seep::test {
namespace {

TEST_CASE("a frame is the same whichever frames came before it") {
  const Job job = job_of(R"({"terrain": {"resolution": 33, "noise": {"evolve": 2}},
    "water": {"resolution": 40, "preroll": 0.2, "sources": [{}]}})");
  World forwards(job.scene, {.water = true, .water_depth = true});
  for (int number = 0; number < 9; ++number) forwards.frame(number);
  World backwards(job.scene, {.water = true, .water_depth = true});
  backwards.frame(20);
  const Frame a = forwards.frame(9);
  const Frame b = backwards.frame(9);
  CHECK(a.water->ledger.added > 0);
  CHECK(a.water->depth.size() == ivec2(40));
  CHECK(std::ranges::equal(a.water->depth.values(), b.water->depth.values()));
  CHECK(std::ranges::equal(a.terrain->heights.values(), b.terrain->heights.values()));
}

TEST_CASE("what is not needed is not made, and what does not move is made once") {
  const Job job = job_of("{}");
  World world(job.scene, {});
  const Frame first = world.frame(0);
  CHECK_FALSE(first.water);
  CHECK_FALSE(first.foliage);
  CHECK_FALSE(first.land);
  CHECK(world.frame(1).terrain == first.terrain);
}

TEST_CASE("each ring of the horizon meets the land within it") {
  const Job job = job_of(
      R"({"terrain": {"resolution": 33, "erosion": {"hydraulic": 0.1}, "noise": {"fractal": "ridged", "octaves": 8}}})");
  const Land land = make_land(job.scene, make_terrain(job.scene.terrain, 0), 0, false);
  REQUIRE(land.patches.size() == 8);
  for (std::size_t ring = 1; ring < land.patches.size(); ++ring) {
    const HeightField& inner = land.patches[ring - 1].field;
    for (int i = 0; i <= 16; ++i) {
      const dvec2 point = inner.area.at({i / 16.0, 0});
      REQUIRE(height_at(land.patches[ring].field, point) == near(height_at(inner, point), 1e-3));
    }
  }
}

TEST_CASE("land that only scrolls neither rises nor falls, out to the horizon") {
  const Job job = job_of(
      R"({"terrain": {"resolution": 33, "noise": {"fractal": "ridged", "octaves": 8, "scroll": [0, 1]}}})");
  const Land land = make_land(job.scene, make_terrain(job.scene.terrain, 0), 0, true);
  float most = 0;
  for (const LandPatch& patch : land.patches) {
    REQUIRE_FALSE(patch.motion.empty());
    for (const vec3 motion : patch.motion.values()) most = std::max(most, std::abs(motion.y));
  }
  CHECK(most < 1e-3);
}

}  // namespace
}  // namespace seep::test

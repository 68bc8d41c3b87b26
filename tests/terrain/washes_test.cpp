#include "terrain/washes.h"

#include "foliage/habitat.h"
#include "support/support.h"
#include "terrain/ground.h"
#include "terrain/horizon.h"

namespace seep::test {
namespace {

/// A square of 1 km, whose two sides fall to z = 0, and whose floor falls towards high x.
HeightField open_book() {
  return {{{-500, -500}, {1000, 1000}}, make_grid({201, 201}, [](int x, int z) {
            return float(2 * std::abs(z - 100) - 0.1 * x);
          })};
}

TEST_CASE("a wash runs down a valley's floor, and widens as the fourth root of what drains") {
  // A strip of the valley's side drains far less than this, so only the floor has one.
  const Washes washes{.spacing = 500, .width = 4};
  const std::vector<WashReach> reaches = trace_washes(washes, open_book());
  REQUIRE(!reaches.empty());
  const auto by_x = [](const WashReach& reach) { return reach.from.x; };
  // A quarter of the square has drained by x = -250, less what runs along the grid's diagonals.
  const WashReach first = std::ranges::min(reaches, {}, by_x);
  const WashReach last = std::ranges::max(reaches, {}, by_x);
  CHECK(first.from.x > -270);
  CHECK(first.from.x < 10);
  CHECK(last.to.x == Approx(500).margin(12));
  CHECK(first.half_width < 0.5 * last.half_width);
  CHECK(2 * last.half_width == Approx(washes.width).epsilon(0.12));
  double most_astray = 0;
  for (const WashReach& reach : reaches) most_astray = std::max(most_astray, std::abs(reach.to.y));
  CHECK(most_astray > 2);
  CHECK(most_astray < 15);
}

TEST_CASE("a wash's bed is as deep as stated, and the land past its banks is as it was") {
  HeightField plain{{{-50, -50}, {100, 100}}, Grid<float>({101, 101}, 7)};
  const std::array reaches{WashReach{{-80, 0}, {80, 0}, 5}};
  carve_washes(plain, reaches, 1.5, std::nullopt);
  CHECK(height_at(plain, {10, 3}) == Approx(5.5));
  CHECK(height_at(plain, {10, -10}) == 7);
  CHECK((*plain.across_washes)(20, 60) == Approx(2));

  HeightField buried{plain.area, Grid<float>({101, 101}, 7)};
  carve_washes(buried, reaches, 1.5, Dunes{.below = 20});
  CHECK(height_at(buried, {10, 0}) == 7);
}

TEST_CASE("washes are sandy and moist, and run on into the land around the terrain") {
  const Job job = job_of(R"({"terrain": {"size": [600, 600], "resolution": 129, "height": [0, 30],
                                          "washes": {"width": 16}}})");
  const TerrainParams& terrain = job.scene.terrain;
  const HeightField& land = still_terrain(terrain);
  const ivec2 cells(128);
  const Grid<float> across = at_cell_centers(*land.across_washes, cells);
  const Grid<GroundShares> shares = ground_shares(job.scene.ground, terrain, land, cells, 0);
  const Grid<float> moisture =
      moisture_map({.surface = land, .cells = cells, .side = 600, .heights = {0, 30}});
  dvec3 in_beds(0);  // How many cells, their sand and their moisture.
  dvec3 apart(0);
  for (std::size_t i = 0; i < across.values().size(); ++i) {
    const dvec3 cell(1, shares.values()[i][std::size_t(GroundMaterial::sand)],
                     moisture.values()[i]);
    if (across.values()[i] < 0.5F) in_beds += cell;
    if (across.values()[i] > 4.5F) apart += cell;
  }
  REQUIRE(std::min(in_beds.x, apart.x) > 100);
  CHECK(in_beds.y / in_beds.x > 0.7);
  CHECK(apart.y == 0);
  CHECK(in_beds.z / in_beds.x > 0.8);
  CHECK(apart.z / apart.x < 0.3);

  const HeightField& ring = still_field(terrain, 1);
  int crossings = 0;
  each_at_edge(land.heights.size(), [&](ivec2 at) {
    if ((*land.across_washes)[at] > 0.5F) return;
    const vec3 point = land.vertex(at.x, at.y);
    CHECK(sample_vertices(*ring.across_washes, ring.area.fraction({point.x, point.z})) < 1.5F);
    ++crossings;
  });
  CHECK(crossings > 4);
}

TEST_CASE("washes are refused on land that moves or is a tile") {
  CHECK_THAT(errors_of(R"({"terrain": {"washes": {}}})",
                       {GENERATE("terrain.noise.evolve=1", "terrain.tile=[1,0]")}),
             Contains("terrain.washes need one piece of land that stands still"));
}

TEST_CASE("washes that are too wide for their spacing are refused") {
  CHECK_THAT(errors_of(R"({"terrain": {"washes": {"spacing": 0.1, "width": 100}}})"),
             Contains(R"(keep "width" to half of "spacing")"));
}

TEST_CASE("dunes are sand, wherever the sand line lies") {
  const std::string scene =
      R"({"terrain": {"height": [0, 100], "dunes": {"height": 10, "below": 50}}})";
  CHECK(job_of(scene).scene.ground.sand_below == 46);
  CHECK(job_of(scene, {"terrain.materials.sand_line=-1"}).scene.ground.sand_below == 46);
  CHECK(job_of(scene, {"terrain.materials.sand_below=3"}).scene.ground.sand_below == 3);
}

}  // namespace
}  // namespace seep::test

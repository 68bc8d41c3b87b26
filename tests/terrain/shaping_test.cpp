#include <fmt/core.h>
#include <numeric>
#include "io/image/image_reader.h"
#include "io/image/png_writer.h"
#include "objects/ray_caster.h"
#include "render/scene/simplify.h"
#include "support/support.h"
#include "terrain/catchment.h"
#include "terrain/horizon.h"

namespace seep::test {
namespace {

HeightField land_of(const std::string& keys, const std::vector<std::string>& overrides = {},
                    double time = 0) {
  return make_terrain(job_of("{\"terrain\": {" + keys + "}}", overrides).scene.terrain, time);
}

double largest_gap(const Grid<float>& a, const Grid<float>& b) {
  return std::transform_reduce(
      a.values().begin(), a.values().end(), b.values().begin(), 0.0,
      [](double x, double y) { return std::max(x, y); },
      [](float x, float y) { return double(std::abs(x - y)); });
}

TEST_CASE("layers combine in order, where their masks allow") {
  const std::map<std::string, float> results{
      {"add", 5}, {"multiply", 6}, {"min", 2}, {"max", 3}, {"replace", 3}};
  for (const auto& [blend, result] : results) {
    const HeightField land = land_of(
        R"("height": 2, "resolution": 41, "layers": [{"height": 3, "mask": {"position": [10, 0], "radius": 5}}])",
        {"terrain.layers.0.blend=" + blend});
    CHECK(height_at(land, {10, 1}) == result);
    CHECK(height_at(land, {0, 0}) == 2);
  }
}

TEST_CASE("billow folds an octave about zero, and ridged noise has its crests there") {
  const std::string keys =
      R"("height": [-1, 1], "resolution": 33, "noise": {"octaves": 1, "frequency": 0.2})";
  const Grid<float> plain = land_of(keys).heights;
  const auto fold_at = [&](int x, int z) { return std::min(1.6F * std::abs(plain(x, z)), 1.0F); };
  CHECK(largest_gap(land_of(keys, {"terrain.noise.fractal=billow"}).heights,
                    make_grid({33, 33}, [&](int x, int z) { return 2 * fold_at(x, z) - 1; })) <
        1e-5);
  CHECK(largest_gap(land_of(keys, {"terrain.noise.fractal=ridged"}).heights,
                    make_grid({33, 33}, [&](int x, int z) {
                      return 2 * (1 - fold_at(x, z)) * (1 - fold_at(x, z)) - 1;
                    })) < 1e-5);
}

TEST_CASE("cellular noise is a distance: it is as steep almost everywhere, and never steeper") {
  const Grid<vec2> slopes = slopes_of(land_of(
      R"("size": [4, 4], "resolution": 201, "height": [-1, 1], "noise": {"type": "cellular", "octaves": 1, "frequency": 1})"));
  CHECK(std::ranges::all_of(slopes.values(), [](vec2 slope) {
    return std::abs(slope.x) < 2.41F && std::abs(slope.y) < 2.41F;
  }));
  CHECK(std::ranges::count_if(slopes.values(), [](vec2 slope) {
          return glm::length(slope) > 2.35F;
        }) > 0.85 * 201 * 201);
}

TEST_CASE("cells are level, one to a period, and their edges are the crests of cell_edges") {
  const auto heights_of = [](const std::string& type) {
    return land_of(
               R"("size": [8, 8], "resolution": 401, "height": [0, 1], "noise": {"octaves": 1, "frequency": 1, "seed": 3, "type": ")" +
               type + "\"}")
        .heights;
  };
  const Grid<float> cells = heights_of("cells");
  const Grid<float> edges = heights_of("cell_edges");
  int crossings = 0;
  float lowest_crest = 1;
  for (int i = 0; i < 400 * 400; ++i) {
    const ivec2 at(i % 400, i / 400);
    if (cells[at] == cells[at + ivec2(1, 0)]) continue;
    ++crossings;
    lowest_crest = std::min(lowest_crest, edges[at]);
  }
  CHECK(lowest_crest > 1 - 2 * 0.0201);  // It falls by 2 in a period, and a step is 0.02 of one.
  // A line crosses 1 edge in a period among squares, and 4 / π among random cells.
  CHECK(crossings / (400 * 8.0) == near(1.14, 0.14));
  CHECK(std::ranges::min(edges.values()) < 0.1);
}

TEST_CASE("a curve, terraces and an island reshape a ramp as they say") {
  const Scratch folder;
  const std::string ramp =
      "terrain.heightmap=" +
      folder
          .add("ramp.png",
               encode_png(to_image(
                   make_grid({41, 41}, [](int x, int /*z*/) { return float(x) / 40; }), 16)))
          .string();
  CHECK(height_at(land_of(R"("height": [0, 8], "curve": [{"from": 0.5, "to": 0.25}])", {ramp}),
                  {0, 0}) == near(2, 1e-3));
  const HeightField steps =
      land_of(R"("height": [0, 8], "terraces": {"step": 4, "sharpness": 1})", {ramp});
  CHECK(height_at(steps, {5, 0}) == near(4, 0.1));
  CHECK(height_at(steps, {-5, 0}) == near(4, 0.1));
  const HeightField island = land_of(R"("height": [0, 8], "island": {})", {ramp});
  CHECK(height_at(island, {20, 0}) == 0);
  CHECK(height_at(island, {4, 0}) == near(4.8, 1e-3));
}

TEST_CASE("a wrapped terrain meets itself, and tiles meet their neighbours, in height and slope") {
  const std::string keys =
      R"("resolution": 65, "erosion": {}, "noise": {"fractal": "ridged", "warp": 0.3}, "layers": [{"noise": {"type": "cellular"}, "mask": {"noise": {}}}])";
  const bool wrap = GENERATE(true, false);
  const HeightField first = land_of(keys, {wrap ? "terrain.wrap=true" : "terrain.tile=[3,-2]"});
  const HeightField east = wrap ? first : land_of(keys, {"terrain.tile=[4,-2]"});
  const HeightField south = wrap ? first : land_of(keys, {"terrain.tile=[3,-1]"});
  REQUIRE(height_span(first).length() > 2);
  for (int i = 0; i < 65; ++i) {
    CHECK(first.heights(64, i) == near(east.heights(0, i), 1e-4));
    CHECK(first.heights(i, 64) == near(south.heights(i, 0), 1e-4));
    CHECK(glm::distance(first.slopes(64, i), east.slopes(0, i)) < 1e-3);
  }
}

TEST_CASE("warped and layered land slides as one piece") {
  const std::string keys =
      R"("resolution": 41, "noise": {"frequency": 0.05, "scroll": [0.05, 0], "warp": 0.4}, "layers": [{"mask": {"noise": {}}}])";
  const HeightField before = land_of(keys, {}, 1e6);
  const HeightField after = land_of(keys, {}, 1e6 + 3);
  for (int x = 0; x < 38; ++x) CHECK(after.heights(x, 7) == near(before.heights(x + 3, 7), 1e-4));
  CHECK(largest_gap(before.heights, land_of(keys, {"terrain.noise.warp=0"}, 1e6).heights) > 0.5);
}

TEST_CASE("erosion moves material downhill, loses none, and is the same on any number of threads") {
  const std::string keys = R"("resolution": [230, 201], "height": [0, 25])";
  const std::string border = GENERATE("terrain.border=block", "terrain.border=horizon");
  const Grid<float> before = land_of(keys).heights;
  const Grid<float> after = land_of(keys, {"terrain.erosion={}", border}).heights;
  dvec3 sums(0);
  for (std::size_t i = 0; i < before.values().size(); ++i) {
    const double change = double(after.values()[i]) - before.values()[i];
    sums += dvec3(change, std::abs(change), change * before.values()[i]);
  }
  CHECK(sums.y > 0.05 * 230 * 201);
  CHECK(std::abs(sums.x) < 1e-5 * sums.y);
  CHECK(sums.z < -sums.y / 2);
  const CpuLimit limit("", 1);
  CHECK(largest_gap(after, land_of(keys, {"terrain.erosion={}", border}).heights) == 0);
}

TEST_CASE("ground slides until it is no steeper than the talus") {
  const HeightField land = land_of(
      R"("resolution": 21, "height": 0, "border": "block", "layers": [{"height": 9, "mask": {"radius": 5}}],
                                      "erosion": {"hydraulic": 0, "thermal": 20, "talus": 30})");
  CHECK(land.heights(11, 10) - land.heights(12, 10) == near(2 * std::tan(to_radians(30)), 0.01));
}

TEST_CASE("a round of creep halves a lone peak, shares the rest out, and leaves a slope alone") {
  const Grid<float> slope = make_grid(ivec2(9), [](int x, int /*z*/) { return float(x); });
  HeightField land{{{0, 0}, {8, 8}}, slope};
  land.heights(4, 4) += 16;
  erode(land, {.hydraulic = 0, .thermal = 0, .creep = 1}, Grid<float>(ivec2(9), 1));
  const Grid<float> expected = make_grid(ivec2(9), [&](int x, int z) {
    const int away = std::abs(x - 4) + std::abs(z - 4);
    return slope(x, z) + (away == 0 ? 8.0F : away == 1 ? 2.0F : 0.0F);
  });
  CHECK(largest_gap(land.heights, expected) == 0);
}

TEST_CASE("a simplified terrain is within its error of every vertex") {
  const HeightField land = land_of(R"("resolution": 49, "noise": {"octaves": 3})");
  const Mesh mesh = simplify_terrain(land, 0.15);
  CHECK(mesh.triangle_count() < 2304);
  const std::array objects{Object{.mesh = std::make_shared<const ObjectMesh>(
                                      summarize(mesh), [&] { return Mesh(mesh); }, 0)}};
  const RayCaster surface(objects, 0, {0, 1, 0});
  for (int i = 0; i < 47 * 47; ++i) {
    const dvec3 vertex = land.vertex(1 + i % 47, 1 + i / 47);
    REQUIRE(surface.below(vertex + dvec3(0, 99, 0)).value().point.y == near(vertex.y, 0.1501));
  }
}

TEST_CASE("a catchment is the slope's length on a plane, and half its radius on a cone") {
  constexpr float kCell = 2;
  const auto catchments = [&](const auto& height_at, float reach = 1e9F) {
    return catchments_of(
        make_grid({201, 201}, [&](int x, int z) { return height_at(kCell * vec2(x, z - 100)); }),
        vec2(kCell), reach, 1);
  };
  // Its first 100 m are a cliff.
  const auto plane = [](vec2 at) { return -0.2F * at.x - 2 * std::min(at.x, 100.0F); };
  const Catchment foot = catchments(plane)(150, 100);
  CHECK(foot.area == near(300 + kCell, 0.1));
  CHECK(foot.cliff == near(1.0 / 3, 0.01));
  // Water wanders from side to side, so it forgets a little sooner than 40 (1 - e^-7.5) m.
  CHECK(catchments(plane, 40)(150, 100).area == near(36, 4));

  const Grid<Catchment> cone =
      catchments([](vec2 at) { return -0.3F * glm::distance(at, vec2(200, 0)); });
  for (const ivec2 at : {ivec2(180, 100), ivec2(164, 148), ivec2(44, 44)}) {
    CHECK(cone[at].area == near(80, 20));
    CHECK(cone[at].cliff == 0);
  }
}

TEST_CASE("dunes have their height, face one way, and keep to low ground") {
  const std::string keys =
      R"("size": [800, 800], "resolution": 401, "height": 0, "dunes": {"height": 6, "spacing": 50, "direction": [0, 1]})";
  const HeightField land = land_of(keys);
  CHECK(height_span(land).low >= 0);
  CHECK(height_span(land).high == near(5.7, 0.3));
  // The gentle side takes up 72% of a dune, less 3% for the rounding of its crest.
  const Grid<vec2> slopes = slopes_of(land);
  const auto rising = std::ranges::count_if(slopes.values(), [](vec2 at) { return at.y > 0; });
  CHECK(double(rising) / (401 * 401) == near(0.69, 0.06));

  const HeightField hill = land_of(keys, {"terrain.slope=[0.1,0]", "terrain.dunes.below=0"});
  for (int z = 0; z < 401; ++z) CHECK(hill.heights(250, z) == near(10, 1e-4));
  CHECK_THROWS_WITH(land_of(keys, {"terrain.wrap=true"}), Catch::Contains("dunes cannot repeat"));
}

TEST_CASE("a splat map shows which material lies where") {
  const Scratch folder;
  run_in(
      folder,
      R"({"terrain": {"height": 0, "slope": [0.3, 0], "materials": {"sand_below": -3, "snow_above": 4, "grass_cover": 1}}, "outputs": {"splat": {"size": 40}}})");
  const Image splat = read_image(folder / "splat/splat_0000.png");
  CHECK(splat.rgba(1, 9) == vec4(0, 0, 1, 0));
  CHECK(splat.rgba(18, 9) == vec4(1, 0, 0, 0));
  CHECK(splat.rgba(39, 9) == vec4(0, 0, 0, 1));
}

TEST_CASE("the steep sides of dunes are sand, where a cliff as steep is rock") {
  const auto most_rock = [](const std::string& below) {
    const Job job = job_of(
        R"({"terrain": {"size": [200, 200], "resolution": 201, "height": 0, "dunes": {"height": 14, "spacing": 40},
      "materials": {"sand_below": 30}}})",
        {"terrain.dunes.below=" + below});
    const Scene& scene = job.scene;
    const Grid<GroundShares> shares =
        ground_shares(scene.ground, scene.terrain, make_terrain(scene.terrain, 0), ivec2(100), 0);
    float most = 0;
    for (const GroundShares& each : shares.values())
      most = std::max(most, each[std::size_t(GroundMaterial::rock)]);
    return most;
  };
  CHECK(most_rock("null") > 0.9);
  CHECK(most_rock("20") == 0);
}

TEST_CASE("a ring holds the eroded land within it, and so casts no shadow that is not there") {
  const Job job = job_of(
      R"({"terrain": {"size": [400, 400], "resolution": 65, "height": [0, 120], "erosion": {}}})");
  const HeightField& land = still_terrain(job.scene.terrain);
  const HeightField ring = make_rings(job.scene.terrain, 0).at(0);
  double furthest = 0;
  for (int i = 0; i < 64; ++i) {
    const dvec2 point = land.area.at({i / 64.0, 0.5});
    furthest =
        std::max<double>(furthest, std::abs(height_at(ring, point) - height_at(land, point)));
  }
  CHECK(furthest < 0.01);
}

TEST_CASE("ranges rise on the horizon, to about their height, and leave the land nearby as it is") {
  const std::string scene =
      R"({"terrain": {"size": [100, 100], "resolution": 9, "height": 0, "ranges": 60}})";
  const Job job = job_of(scene);
  double highest = 0;
  for (int i = 0; i < 3000; ++i) {
    const double range = 2000 * std::sqrt(i / 3000.0);
    const double height =
        ground_height(job.scene.terrain, range * dvec2(std::cos(2.4 * i), std::sin(2.4 * i)), 0);
    if (range < 190) CHECK(height == near(0, 0.01));
    highest = std::max(highest, height);
  }
  CHECK(highest == near(60, 15));
  CHECK_THROWS_WITH(job_of(scene, {"terrain.height=[0,5]", "terrain.noise.scroll=[1,0]"}),
                    Catch::Contains("ranges need land that stands still"));
}

}  // namespace
}  // namespace seep::test

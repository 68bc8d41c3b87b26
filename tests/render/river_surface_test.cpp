#include "render/scene/river_surface.h"

#include <fmt/core.h>

#include <numeric>

#include "render/scene/churn.h"
#include "render/scene/spray.h"
#include "support/river.h"
#include "support/studio.h"

namespace seep::test {
namespace {

/// The water of the river on a plane, as it is made for an eye.
Mesh surface_on(const char* slope, vec3 eye = vec3(0)) {
  Mesh surface;
  add_river_surfaces(
      surface, job_of(kRiverOnAPath, {"terrain.height=0", slope}).scene.terrain.rivers, eye, 0);
  return surface;
}

TEST_CASE("the lip of a drop is ragged, and still water is level from bank to bank") {
  // The river runs along x, so a row of its surface has one x.
  const auto widest_span = [](const Mesh& surface) {
    std::map<float, Interval> rows;
    for (const vec3 point : surface.positions) {
      if (std::abs(point.x) > 40 || std::abs(point.z) > 2) continue;
      Interval& row = rows.try_emplace(point.x, Interval{point.y, point.y}).first->second;
      row = {std::min<double>(row.low, point.y), std::max<double>(row.high, point.y)};
    }
    double widest = 0;
    for (const auto& [x, row] : rows) widest = std::max(widest, row.length());
    return widest;
  };
  CHECK(widest_span(surface_on("terrain.slope=[-0.12, 0]")) > 0.5);
  CHECK(widest_span(surface_on("terrain.slope=[0, 0]")) < 0.05);
}

TEST_CASE("white water goes under its banks with no corner") {
  const Job job = job_of(kRiverOnAPath, {"terrain.height=0", "terrain.slope=[-0.2, 0]"});
  const HeightField land = make_terrain(job.scene.terrain, 0);
  Mesh surface;
  add_river_surfaces(surface, job.scene.terrain.rivers, dvec3(0), 0);
  // The river runs along x, so a row of its surface has one x. This is the most that one turns.
  double sharpest = 0;
  for (std::size_t i = 2; i < surface.positions.size(); ++i) {
    const vec3 point = surface.positions[i - 1];
    if (std::abs(point.x) > 40 || std::abs(point.z) < 3 ||
        point.y < height_at(land, {point.x, point.z}))
      continue;
    const vec3 before = glm::normalize(point - surface.positions[i - 2]);
    const vec3 after = glm::normalize(surface.positions[i] - point);
    sharpest = std::max<double>(sharpest, std::acos(std::min(glm::dot(before, after), 1.0F)));
  }
  CHECK(sharpest > 0);
  CHECK(sharpest / to_radians(1) < 50);
}

TEST_CASE("only white water near the eye throws up spray, which comes round in a second") {
  const auto spray = [](const char* slope, vec3 eye, double phase) {
    return river_spray(surface_on(slope, eye), 8, eye, phase);
  };
  const std::vector<Streak> drops = spray("terrain.slope=[-0.12, 0]", vec3(0), 0);
  REQUIRE(drops.size() > 100);
  for (const Streak& drop : drops) REQUIRE(drop.head.y == near(-0.12 * drop.head.x, 3));
  CHECK(glm::distance(spray("terrain.slope=[-0.12, 0]", vec3(0), 1)[0].head, drops[0].head) < 1e-4);
  CHECK(spray("terrain.slope=[-0.12, 0]", vec3(0), 0.1)[0].head != drops[0].head);
  CHECK(spray("terrain.slope=[-0.12, 0]", {0, 100, 0}, 0).empty());
  CHECK(spray("terrain.slope=[0, 0]", vec3(0), 0).empty());
}

TEST_CASE("a fall's spray shows from further off than a rapid's, and fades with distance") {
  const auto spray = [](const char* slope, float widths) {
    const vec3 eye(0, 0, 8 * widths);
    double opacity = 0;
    for (const Streak& streak : river_spray(surface_on(slope, eye), 8, eye, 0))
      opacity += streak.opacity;
    return opacity;
  };
  const double most = spray("terrain.slope=[-0.7, 0]", 10);
  CHECK(most > 100);
  CHECK(spray("terrain.slope=[-0.12, 0]", 10) == 0);
  CHECK(spray("terrain.slope=[-0.7, 0]", 22) < 0.02 * most);
  CHECK(spray("terrain.slope=[-0.7, 0]", 30) == 0);
}

TEST_CASE("white water is heaped into billows, which sink smoothly as the eye leaves") {
  const Mesh still = surface_on("terrain.slope=[0, 0]");
  CHECK(churned(still, 8, vec3(0), 0).surface.positions == still.positions);

  const Mesh rapids = surface_on("terrain.slope=[-0.2, 0]");
  const auto volume_under = [](const Mesh& mesh) {
    double volume = 0;
    for (const Triangle& corners : mesh.triangles()) {
      for (const std::uint32_t corner : corners)
        volume += mesh.area_normal(corners).y * mesh.positions[corner].y / 3;
    }
    return volume;
  };
  const auto heaped = [&](float height, double drift) {
    return volume_under(churned(rapids, 8, {0, height, 0}, drift).surface) - volume_under(rapids);
  };
  const double most = heaped(3, 0);
  CHECK(most > 5);  // In m³.
  CHECK(heaped(3, 1) == near(most, 1e-3 * most));
  CHECK(heaped(3, 0.3) != most);
  CHECK(heaped(34, 0) == near(0, 0.02 * most));
  CHECK(churned(rapids, 8, {0, 40, 0}, 0).surface.positions == rapids.positions);
}

TEST_CASE("a steep river is white, with or without a still lake in the scene", "[slow]") {
  const auto brightness = [](const std::string& change) {
    const Grid<vec3> radiance =
        Studio(
            job_of(
                kRiverOnAPath,
                {"terrain.slope=[-0.25,0]", change,
                 R"(camera={"position": [0, 90, 0], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 36})"}))
            .pass(Pass::radiance);
    double sum = 0;
    for (int x = 0; x < 64; ++x) sum += radiance(x, 18).b;
    return sum;
  };
  const double alone = brightness("water.foam=0.3");
  CHECK(alone > 2 * brightness("water.foam=0"));
  CHECK(brightness(R"(water.bodies=[{"level": -40}])") > 0.9 * alone);
}

TEST_CASE("on calm water, foam gathers in seams that run with the current", "[slow]") {
  const auto seen = [](const std::string& foam) {
    return Studio(
               job_of(
                   kRiverOnAPath,
                   {"terrain.height=0", "terrain.slope=[-0.002,0]", foam,
                    "outputs.render.size=[960,120]",
                    R"(camera={"position": [0, 90, 0], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 5})"}))
        .pass(Pass::radiance);
  };
  const Grid<vec3> foamy = seen("water.foam=0.7");
  const Grid<vec3> clear = seen("water.foam=0");
  // In each strip that is 4 m long and a third of a metre wide.
  const Grid<float> foam = make_grid(ivec2(10, 15), [&](int x, int y) {
    const ivec2 strip(96, 8);
    const ivec2 from = ivec2(x, y) * strip;
    return mean_of(foamy, from, from + strip).b - mean_of(clear, from, from + strip).b;
  });
  std::vector<float> strips(foam.values().begin(), foam.values().end());
  std::ranges::sort(strips, std::greater());
  const double all = std::reduce(strips.begin(), strips.end());
  REQUIRE(all > 0);
  // If it were scattered evenly, the foamiest fifth of them would hold a fifth of it.
  CHECK(std::reduce(strips.begin(), strips.begin() + 30) / all > 0.38);
}

/// From above, a square of white water that is 6 m wide.
Grid<vec3> rapid_seen(int pixels, int frame = 0) {
  return Studio(
             job_of(
                 kRiverOnAPath,
                 {"terrain.height=0", "terrain.slope=[-0.2,0]", "fps=240", "frames=9000",
                  "sky.clouds=0", fmt::format("outputs.render.size={}", pixels),
                  R"(camera={"position": [0, 90, 0], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 6})"}))
      .pass(Pass::radiance, frame);
}

TEST_CASE("foam is about as white from close by, where it is lace, as from further off", "[slow]") {
  const auto whiteness = [](int pixels) {
    return mean_of(rapid_seen(pixels), {0, 0}, ivec2(pixels)).b;
  };
  CHECK(whiteness(512) / whiteness(128) == near(1, 0.2));
}

TEST_CASE("near foam does not leap when its pattern comes round", "[slow]") {
  // The pattern is two thirds of a width long.
  const Job job = job_of(kRiverOnAPath);
  const River& river = job.scene.terrain.rivers[0];
  const auto last = int(240 * river.params.width / (1.5 * river.speed()) - 1e-6);
  const std::array seen{rapid_seen(400, last - 1), rapid_seen(400, last),
                        rapid_seen(400, last + 1)};
  const auto change = [&](std::size_t from) {
    double sum = 0;
    for (std::size_t i = 0; i < seen[from].values().size(); ++i)
      sum += std::abs(seen[from + 1].values()[i].b - seen[from].values()[i].b);
    return sum;
  };
  CHECK(change(0) > 0);
  CHECK(change(1) < 1.1 * change(0));
}

TEST_CASE("a river that falls away from the eye mirrors the land, and not the sky", "[slow]") {
  constexpr int kSide = 128;
  const Shot shot =
      Studio(job_of(kRiverOnAPath,
                    {"terrain.slope=[-0.15,0]", "terrain.height=0", "water.foam=0", "sky.clouds=0",
                     R"(sun={"toward": [-1, 1, 0]})", fmt::format("outputs.render.size={}", kSide),
                     R"(foliage=[{"plant": "grass", "per_m2": 20, "height": 0.3}])",
                     R"(camera={"follow": {"river": "beck", "height": 3}})"}))
          .shoot({{Pass::radiance}, {Pass::water}}, 0);
  const FloatImage& radiance = shot.layers.at({Pass::radiance});
  std::vector<float> blues;  // From the lip of the first drop, back over its pool.
  for (std::size_t at = kSide / 2; at < std::size_t(kSide) * kSide; at += kSide) {
    if (shot.layers.at({Pass::water}).values[at] > 0.99F)
      blues.push_back(radiance.values[radiance.channels * at + 2]);
  }
  REQUIRE(blues.size() > 10);
  CHECK(blues[0] < 0.5 * blues[6]);
}

TEST_CASE("in winter a river is dark between its white banks", "[slow]") {
  const Grid<vec3> radiance =
      Studio(
          job_of(
              kRiverOnAPath,
              {"terrain.materials.snow_line=-1", "water.foam=0", "water.clarity=20",
               R"(camera={"position": [20, 60, 0], "look_at": [20, 0, 0], "projection": "orthographic", "view_height": 36})"}))
          .pass(Pass::radiance);
  CHECK(radiance(32, 18).g < 0.2 * radiance(32, 8).g);
}

}  // namespace
}  // namespace seep::test

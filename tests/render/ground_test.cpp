// What the ground's shader adds between the land's vertices.
#include <fmt/core.h>

#include "support/even_sky.h"

namespace seep::test {
namespace {

/// Bare ground of y = 0.7 x, from so far above that a pixel is 2 m wide and a cell 50.
constexpr std::string_view kFarSlope =
    R"({"terrain": {"size": [800, 800], "resolution": 17, "height": 0, "slope": [0.7, 0], "border": "block",
              "materials": {"grass_cover": 0, "rock_slope": 80}},
  "sky": {"haze": 0, "clouds": 0}, "sun": {"toward": [-0.2, 0.5, 0.9]},
  "camera": {"position": [0, 1000, 0], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 320},
  "outputs": {"render": {"size": [160, 160]}}})";

/// The light that falls on each pixel, in green.
Grid<float> light_on(Studio studio) {
  const Grid<vec3> radiance = studio.pass(Pass::radiance);
  const Grid<vec3> albedo = studio.pass(Pass::albedo);
  return make_grid(albedo.size(), [&](int x, int y) { return radiance(x, y).g / albedo(x, y).g; });
}

/// The share of pixels that differ by over a fifth from the one a step away.
double edges_in(const Grid<float>& light, ivec2 step) {
  const Grid<float> edges = make_grid(light.size() - step, [&](int x, int y) {
    return float(std::abs(std::log(light(x, y) / light[ivec2(x, y) + step])) > 0.2F);
  });
  return double(std::ranges::count(edges.values(), 1.0F)) / double(edges.values().size());
}

TEST_CASE("a far slope has gullies with sharp edges, which run downhill and stay in place") {
  const Grid<float> light = light_on(Studio(job_of(kFarSlope)));
  const double across = edges_in(light, {0, 1});
  CHECK(across > 0.1);
  CHECK(edges_in(light, {1, 0}) < 0.6 * across);
  CHECK(edges_in(light_on(Studio(job_of(kFarSlope, {"terrain.materials.grain=0"}))), {0, 1}) == 0);

  const Grid<float> moved = light_on(
      Studio(job_of(kFarSlope, {"camera.position=[0,1000,20]", "camera.look_at=[0,0,20]"})));
  double change = 0;
  for (int y = 0; y < 150; ++y) change += std::abs(moved(80, y) / light(80, y + 10) - 1) / 150;
  CHECK(change < 0.01);
}

TEST_CASE("rock has sharp edges from close by too, which stay in place", "[slow]") {
  for (const double side : {1.6, 16.0}) {
    const auto light_from = [&](double z) {
      return light_on(
          Studio(job_of(kFarSlope, {"terrain.slope=[1.5,0]", "terrain.materials.rock_slope=20",
                                    fmt::format("camera.view_height={}", side),
                                    fmt::format("camera.position=[0,1000,{}]", z),
                                    fmt::format("camera.look_at=[0,0,{}]", z)})));
    };
    CAPTURE(side);
    const Grid<float> light = light_from(0);
    CHECK(edges_in(light, {1, 0}) > 0.2);
    const Grid<float> moved = light_from(side / 16);
    double change = 0;
    for (int y = 0; y < 150; ++y) change += std::abs(moved(80, y) / light(80, y + 10) - 1) / 150;
    CHECK(change < 0.02);
  }
}

TEST_CASE("a dune's brink is far sharper than the land's cells") {
  // A cell is 12 pixels wide, and the picture crosses three dunes.
  const Grid<float> light = light_on(Studio(job_of(
      kFarSlope,
      {R"(terrain={"size": [300, 300], "resolution": 101, "height": 0, "border": "block",
        "dunes": {"height": 12, "spacing": 80}, "materials": {"grass_cover": 0, "sand_line": 9, "rock_slope": 80}})",
       "sun.toward=[-0.7,0.7,0]", "camera.view_height=4", "outputs.render.size=[1120,16]"})));
  const std::span<const float> row(light.row(8), light.width());
  float steepest = 0;
  for (std::size_t x = 2; x < row.size(); ++x) steepest = std::max(steepest, row[x - 2] - row[x]);
  // Slopes are taken over two cells, so blending them would spread the drop over 24 pixels.
  const auto [least, most] = std::ranges::minmax(row);
  CHECK(steepest > 4 * (most - least) * 2 / 24);
}

TEST_CASE("among sown plants, gravel darkens the sand under a cliff and not over it") {
  const Grid<vec3> albedo =
      Studio(
          job_of(
              kFarSlope,
              {R"(terrain={"size": [320, 320], "resolution": 161, "height": 0, "slope": [0.25, 0], "border": "block",
        "layers": [{"height": 30, "mask": {"position": [1130, 0], "radius": 1005, "softness": 0.012}}],
        "materials": {"grass_cover": 0, "sand_line": 9}})",
               R"(foliage=[{"plant": "tussock", "per_m2": 0.0001}])"}))
          .pass(Pass::albedo);
  CHECK(mean_of(albedo, {132, 65}, {139, 95}).g < 0.85 * mean_of(albedo, {152, 65}, {158, 95}).g);
}

TEST_CASE("among sown plants, gravel stands up and casts shadows away from the sun", "[slow]") {
  // A pixel is 4 mm wide.
  Studio studio(job_of(
      kFarSlope,
      {"terrain.slope=[0,0]", "camera.position=[0,10,0]", "camera.view_height=2.4",
       "outputs.render.size=600", "sun.toward=[1,0.4,0]", "terrain.materials.rock=#ffffff",
       "terrain.materials.soil=#404040", R"(foliage=[{"plant": "tussock", "per_m2": 0.0001}])"}));
  const Grid<vec3> albedo = studio.pass(Pass::albedo);
  const Grid<vec3> radiance = studio.pass(Pass::radiance);
  const float usual = mean_of(albedo, {0, 0}, albedo.size()).g;
  // The light on the soil that is just past a stone's edge, on one side.
  const auto light_past = [&](int step) {
    dvec2 sum(0);
    for (int i = 0; i < 580 * 600; ++i) {
      const ivec2 at(10 + i % 580, i / 580);
      const auto stone = [&](int back) {
        return albedo(at.x - back * step, at.y).g > 1.3F * usual;
      };
      if (!stone(0) && !stone(1) && stone(2) && stone(4) && stone(6) && stone(8))
        sum += dvec2(radiance[at].g / albedo[at].g, 1);
    }
    REQUIRE(sum.y > 300);
    return sum.x / sum.y;
  };
  CHECK(light_past(-1) < 0.8 * light_past(1));
}

TEST_CASE("from close by, a bank of thin snow wets the ground beside it") {
  const Grid<vec3> albedo =
      Studio(job_of(kFarSlope, {"terrain.size=[60,60]", "terrain.slope=[0.1,0]",
                                "terrain.materials.snow_line=0.5", "camera.view_height=2.5"}))
          .pass(Pass::albedo);
  const auto is_snow = [&](int x, int y) { return albedo(x, y).g > 0.35F; };
  std::array<dvec2, 2> sums{};  // Of bare ground and its pixels: far from snow, and beside it.
  for (int y = 0; y < 160; ++y) {
    for (int x = 3; x < 157; ++x) {
      if (is_snow(x - 1, y) || is_snow(x, y) || is_snow(x + 1, y)) continue;
      sums[std::size_t(is_snow(x - 3, y) || is_snow(x + 3, y))] += dvec2(albedo(x, y).g, 1);
    }
  }
  REQUIRE(sums[1].y > 100);
  CHECK(sums[1].x / sums[1].y < 0.97 * sums[0].x / sums[0].y);
}

TEST_CASE("a bank of thin snow shows the eye a shaded flank", "[slow]") {
  const Grid<vec3> albedo =
      Studio(job_of(kFarSlope,
                    {"terrain.size=[600,600]", "terrain.slope=[0.02,0]",
                     "terrain.materials.snow_line=0.5", "camera.position=[-8,8,18]",
                     "camera.look_at=[-8,0,0]", "camera.view_height=8", "outputs.render.size=400"}))
          .pass(Pass::albedo);
  // The snow that is just within a bank's edge, with bare ground on one side of it.
  const auto snow_beside = [&](int step) {
    dvec2 sum(0);
    for (int i = 0; i < 400 * 380; ++i) {
      const ivec2 at(i % 400, 10 + i / 400);
      const auto is_snow = [&](int steps) { return albedo(at.x, at.y + steps * step).g > 0.3F; };
      if (is_snow(-8) && is_snow(-4) && is_snow(0) && is_snow(2) && !is_snow(4) && !is_snow(7))
        sum += dvec2(albedo[at].g, 1);
    }
    REQUIRE(sum.y > 100);
    return sum.x / sum.y;
  };
  CHECK(snow_beside(1) < 0.93 * snow_beside(-1));
}

TEST_CASE("a desert's slope is banded along its contours, and a slope behind a beach is not",
          "[slow]") {
  const auto albedo = [](const std::string& materials) {
    return Studio(job_of(kFarSlope, {"terrain.slope=[0.4,0]", "camera.view_height=20",
                                     R"(foliage=[{"plant": "cactus", "per_m2": 1e-6}])",
                                     fmt::format("terrain.materials={{{}}}", materials)}))
        .pass(Pass::albedo);
  };
  // A column of the picture is at one height, so its mean keeps a band and loses the grain.
  const auto across_over_along = [](const Grid<vec3>& seen) {
    const auto column = [&](int x) { return mean_of(seen, {x, 0}, {x + 1, seen.height()}).b; };
    const auto row = [&](int y) { return mean_of(seen, {0, y}, {seen.width(), y + 1}).b; };
    dvec2 steps(0);
    for (int i = 0; i + 12 < seen.width(); ++i)
      steps += glm::abs(vec2(column(i + 12) - column(i), row(i + 12) - row(i)));
    return steps.x / steps.y;
  };
  const std::string sand = R"(, "strata": 1, "sand_below": -150)";
  CHECK(across_over_along(albedo(R"("grass_cover": 0)" + sand)) > 1.5);

  const Grid<vec3> beach = albedo(R"("grass_cover": 0.31)" + sand);
  const Grid<vec3> inland = albedo(R"("grass_cover": 0.31, "strata": 1)");
  CHECK(across_over_along(beach) < 1.5);
  CHECK(mean_of(beach, {0, 0}, beach.size()).r ==
        near(mean_of(inland, {0, 0}, inland.size()).r, 1e-4));
}

TEST_CASE("dead level desert beside a hill has a finite light", "[slow]") {
  const Grid<vec3> radiance =
      Studio(
          job_of(
              kFarSlope,
              {R"(terrain={"size": [320, 320], "resolution": 161, "height": 0, "slope": [0, 0], "border": "block",
        "layers": [{"height": 30, "mask": {"position": [100, 0], "radius": 40}}],
        "materials": {"grass_cover": 0, "sand_below": 9}})",
               R"(foliage=[{"plant": "tussock", "per_m2": 0.0001}])"}))
          .pass(Pass::radiance);
  CHECK(std::ranges::count_if(radiance.values(),
                              [](vec3 light) { return !std::isfinite(light.g); }) == 0);
}

TEST_CASE("foam lines the sea round an island, and not a still lake") {
  const auto foam = [](const char* terrain) {
    return job_of(R"({"water": {"bodies": [{"level": 0}]}, "outputs": {"render": {}}})", {terrain})
        .scene.water_look.foam;
  };
  CHECK(foam("terrain.island={}") == 0.3);
  CHECK(foam("terrain={}") == 0);
}

TEST_CASE("among sown plants, a beach is dark where the swash wets it", "[slow]") {
  // The ground is y = x / 20, and a pixel is 0.25 m wide. The waterline is in column 80.
  const Grid<vec3> albedo =
      Studio(job_of(kFarSlope,
                    {"terrain.slope=[0.05,0]", "terrain.materials.sand_line=9",
                     "camera.view_height=40", R"(water.bodies=[{"level": 0, "damp_height": 0.01}])",
                     R"(foliage=[{"plant": "cactus", "per_m2": 1e-6}])"}))
          .pass(Pass::albedo);
  CHECK(mean_of(albedo, {88, 0}, {96, 160}).g < 0.85 * mean_of(albedo, {146, 0}, {154, 160}).g);
}

TEST_CASE("weed greens the shallows of a lake, and leaves deep water alone", "[slow]") {
  const auto green_over_blue = [](double depth, double weed) {
    Studio studio(job_of(fmt::format(
        R"({{"terrain": {{"size": [400, 400], "resolution": 9, "height": 0}},
        "water": {{"bodies": [{{"level": {}}}], "color": "#204060", "weed": {}}},
        "camera": {{"position": [0, 200, 1], "look_at": [0, 0, 0]}}, "outputs": {{"render": {{"size": 96}}}}}})",
        depth, weed)));
    const Grid<vec3> albedo = studio.pass(Pass::albedo);
    const vec3 mean = mean_of(albedo, {0, 0}, albedo.size());
    return mean.g / mean.b;
  };
  const float clear = green_over_blue(0.4, 0);
  CHECK(green_over_blue(0.4, 1) > 2 * clear);
  CHECK(green_over_blue(6, 1) == near(clear, 1e-3));
}

}  // namespace
}  // namespace seep::test

#include <algorithm>
#include "render/soft/soft_rasterizer.h"
#include "support/studio.h"

namespace seep::test {
namespace {

/// The share of a picture's bytes in which the driver's triangles and our own differ by over 6
/// levels.
double raster_mismatch(Studio& studio) {
  studio.settings.own_raster = false;
  const Image driver = studio.render(3);
  studio.settings.own_raster = true;
  const Image own = studio.render(3);
  double differing = 0;
  for (std::size_t i = 0; i < own.bytes.size(); ++i)
    differing += double(std::abs(own.bytes[i] - driver.bytes[i]) > 6);
  return differing / double(own.bytes.size());
}

TEST_CASE("plants filled on the CPU are the driver's: near, far, clipped and standing in water",
          "[slow]") {
  Studio studio(job_of(
      R"({"terrain": {"size": [20, 20], "resolution": 17, "height": 0, "slope": [0.05, 0], "border": "block"},
    "water": {"resolution": 32, "bodies": [{"level": 0}]},
    "foliage": [{"count": 6000, "height": 0.7, "color": "#c04080", "density": {"water_distance": [-99, 99]}}, {"plant": "flower", "count": 400}, {"plant": "bush", "count": 30, "height": 0.5}],
    "objects": [{"shape": "pot", "position": [1, 0, 6]}],
    "camera": {"position": [1, 0.7, 9], "look_at": [0, 0, 5], "fov": 60},
    "outputs": {"render": {"size": [160, 90], "shadow_size": 512}}})",
      {GENERATE("outputs.render.samples=1", "outputs.render.samples=4")}));
  const Grid<vec3> plants = studio.pass(Pass::plants, 3);
  REQUIRE(std::ranges::count(plants.values(), 1.0F, [](vec3 value) { return value.x; }) >
          160 * 90 / 8);
  CHECK(raster_mismatch(studio) < 0.01);
}

TEST_CASE("two copies that fade into each other share every pixel alike, and leave no gap") {
  const int samples = GENERATE(2, 4, 8);
  const std::vector<vec3> corners{{-9, -9, 0.5}, {99, -9, 0.5}, {-9, 99, 0.5},
                                  {-9, -9, 0.6}, {99, -9, 0.6}, {-9, 99, 0.6}};
  Mesh mesh;
  mesh.positions.assign(corners.begin(), corners.begin() + 3);
  mesh.parts.push_back({{}, {{0, 1, 2}}});
  const std::array fades{vec2(0, 0.36), vec2(0.36, 1)};
  Visibility seen;
  seen.reset({{0, 0}, {20, 20}}, sample_pattern(samples), true);
  SoftRasterizer rasterizer;
  rasterizer.start({.raster_from_world = glm::mat4(1), .size = {20, 20}}, seen);
  rasterizer.fill({.mesh = mesh, .positions = corners, .fades = fades});
  for (int pixel = 0; pixel < 400; ++pixel) {
    const std::span ids(seen.ids(pixel / 20) + std::ptrdiff_t(pixel % 20) * samples, samples);
    REQUIRE(std::ranges::count(ids, 1U) == std::lround(0.36 * samples));
    REQUIRE(std::ranges::count(ids, Visibility::kNothing) == 0);
  }
}

TEST_CASE("a wireframe filled on the CPU is the driver's, even where it passes the eye") {
  Studio studio(job_of(R"({"terrain": {"resolution": 17},
    "camera": {"position": [1, 9, 10], "look_at": [0, 3, 0], "fov": 70},
    "outputs": {"render": {"size": [320, 180], "style": "wireframe", "line_width": 6, "transparent": true}}})"));
  REQUIRE(studio.render().rgba(160, 170).a > 0.5);
  CHECK(raster_mismatch(studio) < 0.01);
}

}  // namespace
}  // namespace seep::test

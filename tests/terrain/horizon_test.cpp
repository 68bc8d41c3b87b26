#include "terrain/horizon.h"

#include "io/image/png_writer.h"
#include "support/studio.h"

namespace seep::test {
namespace {

TEST_CASE("land from an image runs on to the horizon with no step at its edge") {
  const Scratch folder;
  const auto heights = make_grid({33, 33}, [](int x, int z) { return float(x + z) / 64; });
  folder.add("land.png", encode_png(to_image(heights, 16)));
  const auto job_with = [&](const std::string& border) {
    return read_job(
        R"({"terrain": {"heightmap": "land.png", "texture": "land.png", "height": [0, 4]},
      "camera": {"position": [0, 30, 0], "look_at": [100, 0, 0], "fov": 10},
      "outputs": {"render": {"size": [32, 18]}}})",
        folder / "scene.json", std::array{border});
  };
  Studio horizon(job_with("terrain.border=horizon"));
  CHECK(horizon.pass(Pass::ground)(16, 9).x == 1);
  CHECK(Studio(job_with("seed=1")).pass(Pass::ground)(16, 9).x == 0);
  const TerrainParams& terrain = horizon.scene().terrain;
  CHECK(ground_height(terrain, {20.01, 0}, 0) == near(3, 0.01));
}

TEST_CASE("land too rough for the ring round it meets that in banks, and not in steps") {
  const Scratch folder;
  const auto furrows = make_grid({513, 513}, [](int /*x*/, int z) { return float(z / 2 % 2); });
  folder.add("land.png", encode_png(to_image(furrows, 16)));
  // The edge runs down the middle of the picture, at 40 pixels to a metre.
  const Grid<vec3> depths =
      Studio(read_job(R"({"terrain": {"heightmap": "land.png", "size": [512, 512],
        "resolution": 513, "height": [0, 1], "border": "horizon"},
      "camera": {"position": [256, 50, 0], "look_at": [256, 0, 0], "projection": "orthographic", "view_height": 16},
      "outputs": {"render": {"size": [240, 640], "quality": "draft"}}})",
                      folder / "scene.json", {}))
          .pass(Pass::depth);
  float highest_step = 0;
  for (int y = 0; y < depths.height(); ++y) {
    for (int x = 1; x < depths.width(); ++x)
      highest_step = std::max(highest_step, std::abs(depths(x, y).x - depths(x - 1, y).x));
  }
  CHECK(highest_step > 0.005);
  CHECK(highest_step < 0.05);
}

}  // namespace
}  // namespace seep::test

#include "io/image/image_reader.h"
#include "support/studio.h"

namespace seep::test {
namespace {

/// Seen square on, with a pixel for every 2 mm, and y = 0 between rows 149 and 150.
constexpr std::string_view kPotFromTheSide = R"({"frames": 300,
  "terrain": {"size": [1.2, 1.2], "height": 0, "resolution": 9, "materials": {"grass_cover": 0}},
  "objects": [{"name": "pot", "shape": "pot", "position": [0, 0, 0], "scale": 0.25, "resolution": 64, "cell": 0.008,
               "interior": {"fill": 0.85, "hole": 0.02}}],
  "water": {"resolution": 128, "sources": [{"radius": 0.012, "rate": 0.0006, "end": 5}, {"position": [0.17, 0], "radius": 0.02}]},
  "camera": {"position": [0, 0.1, 1], "look_at": [0, 0.1, 0], "projection": "orthographic", "view_height": 0.4},
  "outputs": {"render": {"size": 200, "cut": {"from": [-1, 0], "to": [1, 0]}}}})";

ivec2 pixel_at(double x, double y) {
  return {100 + x / 0.002, 150 - y / 0.002};
}

TEST_CASE(
    "a cut lays bare the wall, the soil, the water over it and the ground, all on its plane") {
  Studio studio(job_of(kPotFromTheSide));
  studio.settings.own_raster = GENERATE(true, false);
  const Grid<vec3> depth = studio.pass(Pass::depth, 75);
  for (const ivec2 at :
       {pixel_at(0, 0.1), pixel_at(0.09, 0.1), pixel_at(0, 0.22), pixel_at(-0.15, -0.05)})
    CHECK(depth[at].x == near(1, 2e-3));
  CHECK(depth[pixel_at(0, 0.245)].x == near(1.107, 3e-3));  // The far wall.

  const Grid<vec3> albedo = studio.pass(Pass::albedo, 75);
  CHECK(albedo[pixel_at(0.09, 0.1)].r > 2 * albedo[pixel_at(0.09, 0.1)].g);
  const auto mean = [&](double x, double y) {
    float sum = 0;
    for (int i = -8; i <= 8; ++i) sum += albedo[pixel_at(x, y) + ivec2(i, 0)].r;
    return sum;
  };
  CHECK(mean(0, 0.19) < 0.5 * mean(0, 0.04));
  CHECK(mean(0.17, -0.005) < 0.6 * mean(-0.17, -0.005));
  CHECK(studio.pass(Pass::water, 75)[pixel_at(0, 0.22)].x > 0.9);
}

TEST_CASE("a cut takes away the camera's side, whichever that is", "[slow]") {
  const double z = GENERATE(1.0, -1.0);
  CHECK(Studio(job_of(kPotFromTheSide, {"camera.position=[0,0.1," + std::to_string(z) + "]"}))
            .pass(Pass::depth)[pixel_at(0, 0.1)]
            .x == near(1, 2e-3));
}

TEST_CASE("from above, a pot shows its soil at its fill, and then the water that ponds on that",
          "[slow]") {
  Studio studio(job_of(kPotFromTheSide, {"outputs.render.cut=null", "camera.position=[0,1,0]",
                                         "camera.look_at=[0,0,0]"}));
  CHECK(studio.pass(Pass::depth)[ivec2(120, 100)].x == near(1 - (0.02 + 0.85 * 0.23), 2e-3));
  const float depth = studio.pass(Pass::depth, 75)[ivec2(120, 100)].x;
  CHECK(depth == near(1 - *studio.world.frame(75).water->interiors.at(0).level, 1e-3));
  CHECK(depth < 0.78);
}

TEST_CASE("an empty vessel that stands in the sea is dry within", "[slow]") {
  const std::vector<std::string> changes{
      R"(objects.0.interior={"fill": 0})",
      R"(water={"resolution": 16, "bodies": [{"level": 0.15}]})"};
  const Grid<vec3> water = Studio(job_of(kPotFromTheSide, changes)).pass(Pass::water);
  CHECK(water[pixel_at(0, 0.1)].x == 0);
  CHECK(water[pixel_at(0.15, 0.1)].x > 0.99);
}

TEST_CASE("a cut that is given no plane follows the first interior, and faces the camera",
          "[slow]") {
  Studio studio(
      job_of(kPotFromTheSide,
             {"outputs.render.cut=null", "outputs.render.cut={}", "camera.position=[1,0.1,0]",
              R"(objects.0.keys=[{"time": 0}, {"time": 0.2, "position": [0.3, 0, 0]}])"}));
  CHECK(studio.pass(Pass::depth)[pixel_at(0, 0.1)].x == near(1, 2e-3));
  CHECK(studio.pass(Pass::depth, 6)[pixel_at(0, 0.1)].x == near(0.7, 2e-3));
}

TEST_CASE("a section shows the front going down a pot, with air and walls black") {
  const Scratch folder;
  run_in(
      folder, kPotFromTheSide, "45,105",
      {R"(outputs={"section": {"from": [-0.2, 0], "to": [0.2, 0], "height": [-0.1, 0.3], "size": 200}})"});
  const auto value = [&](const char* frame, double x, double y) {
    const ivec2 at = pixel_at(x, y);
    return read_image(folder / "section" / (std::string("section_0") + frame + ".png"))
        .sample(at.x, at.y, 0);
  };
  CHECK(value("045", 0, 0.2) > 240);
  CHECK(value("045", 0, 0.06) == near(25.5, 1));
  CHECK(value("105", 0, 0.1) > 200);
  CHECK(value("105", 0.09, 0.1) == 0);
  CHECK(value("105", -0.15, 0.1) == 0);
  CHECK(value("105", 0.17, -0.003) == 255);
  CHECK(value("105", 0.17, -0.05) == 0);
}

TEST_CASE("plants in a pot stand on its soil, and go where it goes") {
  const Job job = job_of(
      kPotFromTheSide, {R"(foliage=[{"plant": "flower", "in": "pot", "count": 50}])",
                        R"(objects.0.keys=[{"time": 0}, {"time": 1, "position": [0.3, 0.1, 0]}])"});
  World world(job.scene, {.foliage = true});
  for (const auto& [frame, foot] : {std::pair(0, vec3(0)), std::pair(30, vec3(0.3, 0.1, 0))}) {
    const std::vector<Plant> plants = world.frame(frame).foliage->at(0).plants;
    REQUIRE(plants.size() == 50);
    for (const Plant& plant : plants) {
      CHECK(plant.root.y - foot.y == near(0.2155, 0.003));
      CHECK(std::hypot(plant.root.x - foot.x, plant.root.z) < 0.1);
      CHECK(plant.scale.y < 0.3);
    }
  }
  CHECK_THAT(errors_of(kPotFromTheSide, {R"(foliage=[{"in": "vase"}])"}), Contains(R"(use "pot")"));
}

TEST_CASE("plants in a pot lean with it") {
  const Job job = job_of(kPotFromTheSide,
                         {R"(foliage=[{"plant": "flower", "in": "pot", "count": 3}])",
                          R"(objects.0.keys=[{"time": 0}, {"time": 1, "rotation": [0, 0, 30]}])"});
  const Plant plant = World(job.scene, {.foliage = true}).frame(30).foliage->at(0).plants[0];
  CHECK(glm::distance(normal_of(vec2(plant.tilt) / Plant::kTiltSteps),
                      vec3(-0.5, std::sqrt(0.75), 0)) < 0.01);
}

}  // namespace
}  // namespace seep::test

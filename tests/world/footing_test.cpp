// Cameras that heed the ground and the plants.
#include <fmt/core.h>

#include "io/image/image_reader.h"
#include "support/studio.h"
#include "terrain/crags.h"

namespace seep::test {
namespace {

TEST_CASE("a grounded camera keeps its height over the ground or the water, between keys too") {
  // The ground is y = x / 10, and the sea covers it where x is under -5.
  const Job job = job_of(
      R"({"terrain": {"height": 0, "slope": [0.1, 0]}, "water": {"bodies": [{"level": -0.5}]}, "fps": 1,
    "camera": {"grounded": true, "easing": "linear", "look_at": [10, 1, -10],
      "keys": [{"time": 0, "position": [-15, 2, 0]}, {"time": 10, "position": [35, 2, 0]}]}})");
  World world(job.scene, {});
  for (int frame = 0; frame <= 10; ++frame) {
    const Pose pose = world.frame(frame).camera.pose;
    const double x = -15 + 5 * frame;
    CHECK(pose.position.y == near(2 + std::max(x / 10, -0.5), 1e-3));
    const dvec3 target(10, 2, -10);
    CHECK(glm::distance(pose.place({0, 0, -glm::distance(pose.position, target)}), target) < 1e-3);
  }
}

/// Of the first species, near the middle.
vec3 a_root_in(std::string_view scene) {
  const Job job = job_of(scene);
  const Frame frame = World(job.scene, {.foliage = true}).frame(0);
  vec3 root(0);
  each_plant_within(
      frame.foliage->at(0), frame.biotope.get(), nullptr, {dvec2(-40), dvec2(80)},
      [&](std::span<const Plant> plants) { root = plants.empty() ? root : plants[0].root; });
  return root;
}

TEST_CASE("keep_clear takes a camera out of a crown, and leaves one in the open alone", "[slow]") {
  constexpr std::string_view kWood =
      R"({"terrain": {"size": [200, 200], "resolution": 9, "height": 0},
    "foliage": [{"plant": "conifer", "per_m2": 0.003, "height": 12}], "wind": {"strength": 0},
    "camera": {"look_at": [0, 4, -900], "fov": 90}, "outputs": {"render": {"size": [32, 32], "shadow_size": 0}}})";
  const vec3 root = a_root_in(kWood);
  const auto nearest_seen = [&](bool keep_clear) {
    Studio studio(job_of(kWood, {fmt::format("camera.position=[{},4,{}]", root.x, root.z + 0.6),
                                 fmt::format("camera.keep_clear={}", keep_clear)}));
    return std::ranges::min(studio.pass(Pass::depth).values(), {}, [](vec3 at) { return at.x; }).x;
  };
  CHECK(nearest_seen(false) < 0.6);
  CHECK(nearest_seen(true) > 0.8);
  const Job above = job_of(kWood, {"camera.position=[3,20,4]", "camera.keep_clear=true"});
  CHECK(World(above.scene, {}).frame(0).camera.pose.position == dvec3(3, 20, 4));
}

TEST_CASE("keep_clear leaves no piece of a close plant at the picture's edge", "[slow]") {
  constexpr std::string_view kDesert =
      R"({"terrain": {"size": [200, 200], "resolution": 9, "height": 0},
    "foliage": [{"plant": "cactus", "per_m2": 0.001, "height": 6}],
    "camera": {"look_at": [0, 2.5, -9000], "fov": 50}, "outputs": {"render": {"size": [64, 36], "shadow_size": 0}}})";
  const vec3 root = a_root_in(kDesert);
  const auto filled = [&](bool keep_clear) {
    Studio studio(
        job_of(kDesert, {fmt::format("camera.position=[{},2.5,{}]", root.x + 1.9, root.z + 2.4),
                         fmt::format("camera.keep_clear={}", keep_clear)}));
    const Grid<vec3> depths = studio.pass(Pass::depth);
    return std::ranges::count_if(depths.values(), [](vec3 at) { return at.x > 0 && at.x < 3; });
  };
  CHECK(filled(false) > 20);
  CHECK(filled(true) == 0);
}

TEST_CASE("keep_clear steps aside from a bush that would fill the view", "[slow]") {
  constexpr std::string_view kHeath =
      R"({"terrain": {"size": [200, 200], "resolution": 9, "height": 0},
    "foliage": [{"plant": "bush", "per_m2": 0.001, "height": 3}], "wind": {"strength": 0},
    "camera": {"look_at": [0, 1.5, -9000], "fov": 20}, "outputs": {"render": {"size": [16, 16], "shadow_size": 0}}})";
  const vec3 root = a_root_in(kHeath);
  const auto filled = [&](bool keep_clear) {
    Studio studio(job_of(kHeath, {fmt::format("camera.position=[{},1.5,{}]", root.x, root.z + 5),
                                  fmt::format("camera.keep_clear={}", keep_clear)}));
    const Grid<vec3> depths = studio.pass(Pass::depth);
    return std::ranges::count_if(depths.values(), [](vec3 at) { return at.x > 0 && at.x < 7; });
  };
  CHECK(filled(false) > 128);
  CHECK(filled(true) < 25);
}

TEST_CASE("keep_clear steps aside from a trunk ahead, and not from one behind") {
  constexpr std::string_view kPines =
      R"({"terrain": {"size": [200, 200], "resolution": 9, "height": 0},
    "foliage": [{"plant": "pine", "per_m2": 0.0005, "height": 16}],
    "camera": {"look_at": [0, 1.5, -9000], "keep_clear": true}})";
  const dvec3 root = a_root_in(kPines);
  const auto step_from = [&](double behind) {
    const dvec3 asked(root.x, 1.5, root.z + behind);
    const Job job = job_of(kPines, {fmt::format("camera.position=[{},1.5,{}]", asked.x, asked.z)});
    return glm::distance(World(job.scene, {}).frame(0).camera.pose.position, asked);
  };
  CHECK(step_from(3.5) > 1);
  CHECK(step_from(-3.5) == 0);
}

TEST_CASE("keep_clear steps out from behind a knoll") {
  constexpr std::string_view kKnoll =
      R"({"terrain": {"size": [200, 200], "resolution": 101, "height": 0, "layers": [{"height": [8, 8], "mask": {"radius": 8}}]},
    "foliage": [{"plant": "conifer", "per_m2": 1e-6, "height": 20}],
    "camera": {"position": [0, 1.7, 12], "look_at": [0, 1.7, -9000]}})";
  const auto eye = [&](bool keep_clear) {
    const Job job = job_of(kKnoll, {fmt::format("camera.keep_clear={}", keep_clear)});
    return World(job.scene, {}).frame(0).camera.pose.position;
  };
  CHECK(eye(false) == dvec3(0, 1.7, 12));
  const dvec3 moved = eye(true);
  CAPTURE(moved.x, moved.y, moved.z);
  CHECK((std::abs(moved.x) > 6 || moved.y > 8));  // Beside it, or on it.
}

TEST_CASE("a drawn viewpoint stands above mist that lies in the valleys") {
  // The ground is y = x / 10.
  constexpr std::string_view kSlope =
      R"({"terrain": {"size": [400, 400], "resolution": 9, "height": 0, "slope": [0.1, 0]}})";
  const auto lowest = [&](const char* sky) {
    double x = HUGE_VAL;
    for (int view = 1; view <= 12; ++view) {
      const Job job = job_of(kSlope, {fmt::format("camera.viewpoint={}", view), sky});
      x = std::min(x, World(job.scene, {}).frame(0).camera.pose.position.x);
    }
    return x;
  };
  CHECK(lowest("sky={}") < 0);
  CHECK(lowest(R"(sky={"visibility": 40, "fog_height": 5})") > 50);
}

TEST_CASE("a drawn viewpoint does not face a crag that the terrain's own heights leave out",
          "[slow]") {
  // All of it is rock, which is gentle but for its crags.
  constexpr std::string_view kRocks =
      R"({"terrain": {"size": [600, 600], "resolution": 65, "height": 0, "slope": [0.05, 0],
    "materials": {"rock_slope": 2, "crags": 30}}})";
  int facing = 0;
  for (int view = 1; view <= 16; ++view) {
    const Job job = job_of(kRocks, {fmt::format("camera.viewpoint={}", view)});
    const Pose pose = World(job.scene, {}).frame(0).camera.pose;
    int blocked = 0;
    for (const double aside : {-0.5, -0.25, 0.0, 0.25, 0.5}) {
      blocked += int(std::ranges::any_of(std::array{4.0, 8.0, 12.0, 16.0}, [&](double range) {
        const dvec3 ahead = pose.place(range * dvec3(aside, 0, -1));
        return ahead.y < footing_height(job.scene.ground, job.scene.terrain, {ahead.x, ahead.z}, 0);
      }));
    }
    facing += int(blocked >= 3);
  }
  CHECK(facing == 0);
}

TEST_CASE("a drawn viewpoint is not screened by trees as near as they are tall", "[slow]") {
  // The first place that this one tries with nothing within a few steps has a row of spruce ahead.
  const Grid<vec3> depths =
      Studio(
          job_of(R"({"seed": 5230, "biome": "alpine", "sky": {"visibility": 150, "fog_height": 330},
    "camera": {"viewpoint": 7}, "outputs": {"render": {"size": [64, 36], "shadow_size": 0}}})"))
          .pass(Pass::depth);
  int close = 0;
  for (int x = 0; x < 64; ++x) close += int(depths(x, 18).x < 30);
  CHECK(close < 32);
}

TEST_CASE("the contact sheet's cameras are on foot, at the treetops and in the air, by the seed",
          "[slow]") {
  const Scratch folder;
  folder.add("a.json", R"({"terrain": {"size": [300, 300], "resolution": 17, "height": 0},
    "foliage": [{"plant": "dead_tree", "per_m2": 0.0001, "height": 10}]})");
  const auto sheet = [&](const std::string& name, int seed) {
    const Outcome made = shell(
        folder,
        fmt::format("{}/scripts/contact_sheet.py a.json {}.png --width 32 --seed {} --frames {}",
                    SEEPSCAPE_SOURCE, name, seed, name));
    CAPTURE(made.err);
    REQUIRE(made.code == 0);
    return read_file(folder / (name + ".png"));
  };
  const std::string first = sheet("first", 1);
  CHECK(read_image(folder / "first.png").size == ivec2(4 * 32, 3 * 18));
  CHECK(bool(sheet("again", 1) == first));
  CHECK(bool(sheet("other", 2) != first));
  const std::array<Interval, 3> heights{{{1.6, 2}, {10, 20}, {40, 80}}};
  for (int number = 0; number < 12; ++number) {
    const Node camera = read_json(folder / fmt::format("first/camera/camera_{:04}.json", number));
    const double y = camera.find("position")->items[1].number;
    CHECK(y > heights[number / 4].low);
    CHECK(y < heights[number / 4].high);
  }
}

TEST_CASE("no camera of a contact sheet faces a wall", "[slow]") {
  const Scratch folder;
  folder.add("a.json", R"({"sky": {"clouds": 0}, "terrain": {"size": [300, 300], "resolution": 65,
    "height": 0, "layers": [{"height": 200, "mask": {"position": [0, 0], "radius": 40, "softness": 0.3}}],
    "materials": {"rock": "#a04020"}}})");
  REQUIRE(shell(folder, fmt::format("{}/scripts/contact_sheet.py a.json a.png --width 32",
                                    SEEPSCAPE_SOURCE))
              .code == 0);
  const Image sheet = read_image(folder / "a.png");
  for (int number = 0; number < 12; ++number) {
    const vec4 top = sheet.rgba(32 * (number % 4) + 16, 18 * (number / 4));
    CHECK(top.b > top.r);
  }
}

TEST_CASE("by a lake, a contact sheet's walkers keep to the land", "[slow]") {
  const Scratch folder;
  folder.add("a.json", R"({"sky": {"clouds": 0}, "water": {"bodies": [{"level": 0}]},
    "terrain": {"size": [300, 300], "resolution": 17, "height": 0, "slope": [0.05, 0]}})");
  REQUIRE(
      shell(folder, fmt::format("{}/scripts/contact_sheet.py a.json a.png --width 32 --frames a",
                                SEEPSCAPE_SOURCE))
          .code == 0);
  for (int number = 0; number < 4; ++number) {
    const Node camera = read_json(folder / fmt::format("a/camera/camera_{:04}.json", number));
    CHECK(camera.find("position")->items[0].number > -2);  // The shore is at x = 0.
  }
}

TEST_CASE("on a half-wooded hill, a contact sheet's cameras seldom face a wall of crowns",
          "[slow]") {
  const Scratch folder;
  folder.add("a.json", R"({"sky": {"clouds": 0},
    "terrain": {"size": [900, 900], "resolution": 65, "height": 0, "slope": [0.35, 0]},
    "foliage": [{"plant": "bush", "per_m2": 0.03, "height": 14, "color": "#a04020",
                 "density": {"noise": {"frequency": 0.003, "octaves": 1}, "threshold": 0.5}}]})");
  REQUIRE(shell(folder, fmt::format("{}/scripts/contact_sheet.py a.json a.png --width 32 --seed 4",
                                    SEEPSCAPE_SOURCE))
              .code == 0);
  const Image sheet = read_image(folder / "a.png");
  int walled = 0;
  for (int number = 0; number < 4; ++number) {
    int crowns = 0;
    for (int i = 0; i < 16 * 8; ++i) {
      const vec4 middle = sheet.rgba(32 * number + 8 + i % 16, 6 + i / 16);
      crowns += int(middle.r > 1.3 * middle.g);
    }
    walled += int(crowns > 16 * 8 / 3);
  }
  CHECK(walled <= 1);
}

}  // namespace
}  // namespace seep::test

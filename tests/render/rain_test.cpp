// Falling water, and what it leaves.
#include <fmt/core.h>

#include "render/film/streaks.h"
#include "support/even_sky.h"

namespace seep::test {
namespace {

constexpr std::string_view kYard =
    R"({"fps": 10, "frames": 20, "terrain": {"size": [8, 8], "resolution": 33, "height": 0, "materials": {"grass_cover": 0}},
  "water": {"resolution": 32, "rain": [{"mm_per_hour": 30}]},
  "camera": {"position": [0, 1.5, 3], "look_at": [0, 1, 0]}, "outputs": {"render": {"size": [160, 90], "shadow_size": 256}}})";

std::vector<Streak> streaks_of(const std::vector<std::string>& overrides, int number = 5) {
  const Job job = job_of(kYard, overrides);
  const Frame frame = World(job.scene, {.water = true, .land = true}).frame(number);
  return make_render_scene(job.scene, frame).water.streaks;
}

bool is_raindrop(const Streak& streak) {
  return streak.openness.x > 0;
}

TEST_CASE("rain falls at every depth, the more the heavier it is, and leans with the wind") {
  const std::vector<Streak> streaks =
      streaks_of({R"(wind={"direction": [1, 0], "strength": 0.5})"});
  for (const Interval depths :
       {Interval{0, 1}, Interval{1, 5}, Interval{5, 25}, Interval{25, 150}}) {
    CHECK(std::ranges::count_if(streaks, [&](const Streak& streak) {
            return is_raindrop(streak) && depths.holds(3 - streak.head.z);
          }) > 30);
  }
  const Streak& drop = *std::ranges::find_if(streaks, is_raindrop);
  CHECK((drop.head.x - drop.tail.x) / (drop.tail.y - drop.head.y) == near(0.5, 1e-3));
  CHECK(3 * streaks_of({"water.rain.0.mm_per_hour=1"}).size() < streaks.size());
}

TEST_CASE("a drop shorter than a pixel hides its own area, wherever it falls") {
  constexpr int kSide = 8;  // In pixels and in metres.
  constexpr float kLength = 0.4F;
  constexpr float kWidth = 0.3F;
  constexpr double kMeanOfItsFade = 0.759;  // The integral of min(5 s (1 - s), 1).
  const View view = parallel_view(glm::dmat3(1), {dvec3(0), dvec3(kSide)}, ivec2(kSide));
  Visibility nothing;
  nothing.reset({{0, 0}, view.size}, sample_pattern(1), false);
  for (int step = 0; step < 10; ++step) {
    const vec3 head = vec3(0.03F, 0.1F, 0) * float(step) + 4.0F;
    const Streak drop{head, head + vec3(0, kLength, 0), kWidth, 1};
    const StreakLayer layer({&drop, 1}, view, nothing, vec3(0));
    double hidden = 0;
    for (int y = 0; y < kSide; ++y) {
      std::vector<vec4> row(kSide, vec4(1));
      layer.lay_over({0, y}, row);
      for (const vec4 pixel : row) hidden += 1 - pixel.g;
    }
    CHECK(hidden / (kLength * kWidth) == near(kMeanOfItsFade, 0.1));
  }
}

TEST_CASE("no rain falls under a roof, and drips fall from its rim") {
  const std::vector<Streak> streaks = streaks_of(
      {"wind.strength=0",
       R"(objects=[{"shape": "box", "position": [0, 2.5, 0], "scale": [4, 0.1, 4], "resolution": 32}])"});
  int drips = 0;
  for (const Streak& streak : streaks) {
    const float out = std::max(std::abs(streak.head.x), std::abs(streak.head.z));
    CHECK((out > 1.85 || streak.head.y > 2.5));
    drips += int(streak.openness == Streak().openness && std::abs(out - 2) < 0.06 &&
                 streak.head.y > 0.2 && streak.head.y < 2.5);
  }
  CHECK(drips > 5);
}

TEST_CASE("rain brings its cloud ahead of it, unless the scene says otherwise") {
  const std::string shower = R"(water.rain=[{"mm_per_hour": 20, "start": 10, "end": 20}])";
  const Scene scene = job_of(kYard, {shower}).scene;
  CHECK(scene.weather_at(5).clouds == 0.4);
  CHECK(scene.weather_at(9).clouds == near(0.7, 0.05));
  CHECK(scene.weather_at(10).clouds > 0.99);
  CHECK(scene.weather_at(25).clouds == 0.4);
  for (int step = 0; step < 750; ++step)
    CHECK(scene.weather_at((step + 1) / 30.0).clouds ==
          near(scene.weather_at(step / 30.0).clouds, 0.02));
  CHECK(job_of(kYard, {shower, "sky.clouds=0.1"}).scene.weather_at(15).clouds == 0.1);
}

TEST_CASE("a poured stream is as thick as its rate and its speed make it") {
  const std::vector<Streak> streaks = streaks_of(
      {"water.rain=[]", R"(water.sources=[{"position": [0, 0], "rate": 0.002, "height": 2}])"});
  std::array<dvec2, 2> halves{};  // The sum of widths over what they should be, and their number.
  for (const Streak& streak : streaks) {
    if (streak.kind != Streak::Kind::stream) continue;
    const double speed = std::sqrt(0.81 + 2 * 9.81 * (2 - (streak.head.y + streak.tail.y) / 2));
    halves.at(std::size_t(streak.head.y > 1)) +=
        dvec2(streak.width / (2 * std::sqrt(0.002 / (kPi * speed))), 1);
  }
  for (const dvec2 half : halves) CHECK(half.x / half.y == near(1, 0.1));
  CHECK(double(streaks.size()) > halves[0].y + halves[1].y + 20);  // It splashes.
}

const std::string kPond =
    R"(water={"resolution": 32, "bodies": [{"level": 0.3}], "rain": [{"mm_per_hour": 30}]})";

TEST_CASE("rain, rings and clouds are the same bytes after any frame, in tiles, and a loop later") {
  Studio studio(job_of(kYard, {kPond, "loop=1", "sky.visibility=300"}));
  const Image fifth = studio.render(5);
  CHECK(bool(studio.render(6).bytes != fifth.bytes));
  const Image later = studio.render(15);
  int changed = 0;
  for (std::size_t i = 0; i < later.bytes.size(); ++i)
    changed += int(std::abs(later.bytes[i] - fifth.bytes[i]) > 1);
  CHECK(changed == 0);
  CHECK(bool(studio.render(5).bytes == fifth.bytes));
  studio.settings.tile_samples = 9000;
  CHECK(bool(studio.render(5).bytes == fifth.bytes));
}

TEST_CASE("rain rings still water", "[slow]") {
  const auto change = [](const std::string& rate) {
    Studio studio(job_of(kYard, {kPond, "water.streaks=0", "wind.strength=0", "sky.clouds=1",
                                 "camera.position=[0,1,3]", "camera.look_at=[0,0.3,1]",
                                 "camera.fov=20", "water.rain.0.mm_per_hour=" + rate}));
    const Image first = studio.render(5);
    const Image next = studio.render(6);
    int changed = 0;
    for (std::size_t i = 0; i < next.bytes.size(); ++i)
      changed += int(std::abs(next.bytes[i] - first.bytes[i]) > 3);
    return double(changed) / double(next.bytes.size());
  };
  CHECK(change("30") > 0.1);
  CHECK(change("0") == 0);
}

TEST_CASE("a pole's reflection in a puddle is where a mirror would put it", "[slow]") {
  // The water stands at 0.1 m, and the pole's top 1 m over that.
  Studio studio(job_of(
      R"({"terrain": {"size": [12, 12], "resolution": 33, "height": 0}, "wind": {"strength": 0}, "sky": {"clouds": 0},
    "sun": {"toward": [0, 0.6, 1]}, "water": {"model": "physical", "resolution": 32, "initial_level": 0.1, "edges": "closed"},
    "objects": [{"shape": "box", "position": [0.5, 0, -0.05], "scale": [0.2, 1.1, 0.1], "color": "#f00", "grain": 0, "resolution": 32}],
    "camera": {"position": [0, 1.1, 5], "look_at": [0, 1.1, 0], "fov": 53.130102}, "outputs": {"render": {"size": [300, 300]}}})"));
  const Grid<vec3> light = studio.pass(Pass::radiance);
  // A metre at the pole is 60 pixels, and its image ends 2 m under the eye.
  const auto is_red = [&](int x, int y) { return light(x, y).r > light(x - 40, y).r + 0.05; };
  int lowest = 0;
  for (int y = 220; y < 300; ++y) lowest = is_red(180, y) ? y : lowest;
  CHECK(lowest == near(270, 3));
  for (const int x : {176, 184}) CHECK(is_red(x, 245));
  for (const int x : {171, 189}) CHECK(!is_red(x, 245));
}

TEST_CASE("land past the terrain's edge is as wet as the terrain", "[slow]") {
  const auto seen = [](const std::string& rate, Pass pass) {
    return Studio(job_of(kYard,
                         {"water.rain.0.mm_per_hour=" + rate, "water.preroll=60", "water.streaks=0",
                          "water.drying=0.02", "sky.clouds=0", "sun.toward=[0,1,1]",
                          "terrain.materials.grain=0",
                          R"(camera={"position": [4, 9, 0], "look_at": [4, 0, 0], "fov": 20})"}))
        .pass(pass);
  };
  const Grid<vec3> dry = seen("0", Pass::radiance);
  const Grid<vec3> wet = seen("150", Pass::radiance);
  const auto darkening = [&](int x) {
    return mean_of(wet, {x, 0}, {x + 70, 90}).g / mean_of(dry, {x, 0}, {x + 70, 90}).g;
  };
  CHECK(darkening(0) < 0.85);
  CHECK(darkening(90) == near(darkening(0), 0.06));
}

TEST_CASE("seconds of real rain darken open ground, but not what a roof shelters", "[slow]") {
  const auto albedo = [](const std::string& rate) {
    return Studio(job_of(kYard,
                         {"water.rain.0.mm_per_hour=" + rate, "water.preroll=3",
                          "water.resolution=128",
                          R"(objects=[{"shape": "plane", "position": [-2, 9, 0], "scale": 4}])",
                          R"(camera={"position": [0, 5, 0], "look_at": [0, 0, 0], "fov": 20})"}))
        .pass(Pass::albedo);
  };
  const Grid<vec3> dry = albedo("0");
  const Grid<vec3> wet = albedo("20");
  CHECK(mean_of(wet, {0, 0}, {40, 90}).g == near(mean_of(dry, {0, 0}, {40, 90}).g, 0.005));
  CHECK(mean_of(wet, {120, 0}, {160, 90}).g < 0.6 * mean_of(dry, {120, 0}, {160, 90}).g);
}

TEST_CASE("a stone in the rain is about half as bright, for all that it gleams", "[slow]") {
  const auto stones_in = [](const std::string& rate) {
    Studio studio(
        job_of(kYard, {"water.rain.0.mm_per_hour=" + rate, "water.preroll=30", "water.streaks=0",
                       "sky.clouds=1", "sky.haze=0", "camera.look_at=[0,0,0]",
                       R"(foliage=[{"plant": "stone", "count": 60, "height": [0.4, 0.6]}])"}));
    const Layer own{Pass::plants, studio.scene().foliage[0].name};
    const Shot shot = studio.shoot({{Pass::radiance}, own}, 5);
    const FloatImage& light = shot.layers.at({Pass::radiance});
    const FloatImage& mask = shot.layers.at(own);
    double sum = 0;
    for (std::size_t i = 0; i < mask.values.size() / mask.channels; ++i)
      sum += mask.values[i * mask.channels] * light.values[i * light.channels + 1];
    return sum;
  };
  CHECK(stones_in("3") / stones_in("0") == near(0.5, 0.1));
}

TEST_CASE("a block's side shows the water table at its depth") {
  // The sea holds the table at 0 in soil that lies from 0.5 m down to -0.5 m.
  Studio studio(job_of(
      R"({"terrain": {"size": [40, 2], "resolution": 81, "height": 0.5, "border": "block",
                  "layers": [{"height": -1, "blend": "replace", "mask": {"position": [-20, 0], "radius": 19, "softness": 0.01}}]},
    "water": {"model": "physical", "resolution": [80, 4], "time_scale": 2e5, "preroll": 3, "color": "#00f", "evaporation_mm_per_hour": 0,
              "soil": {"type": "sand", "conductivity": 3e-4, "suction": 0.001, "depth": 1}, "bodies": [{"level": 0}]},
    "camera": {"position": [0, 0, 9], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 2},
    "outputs": {"render": {"size": [20, 100]}}})"));
  const Grid<vec3> albedo = studio.pass(Pass::albedo);
  for (const int row : {30, 44, 82}) CHECK(albedo(10, row).b < 0.3);
  for (const int row : {58, 72}) CHECK(albedo(10, row).b > 0.5);
}

}  // namespace
}  // namespace seep::test

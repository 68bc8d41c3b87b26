// The sky, the air and the hours.
#include <fmt/core.h>
#include <numeric>

#include "support/even_sky.h"
#include "weather/atmosphere.h"

namespace seep::test {
namespace {

/// A pole 4 m tall on level ground, seen from above at 10 pixels a metre. Its shadow runs along -x.
constexpr std::string_view kPole =
    R"({"terrain": {"size": [16, 16], "height": 0, "materials": {"grass_cover": 0, "grain": 0}},
  "objects": [{"shape": "cylinder", "scale": [0.5, 4, 0.5]}], "sun": {"toward": [1, 1, 0]},
  "camera": {"position": [0, 20, 0], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 16},
  "outputs": {"render": {"size": [160, 160]}}})";

TEST_CASE("an overcast leaves a pole almost no shadow", "[slow]") {
  const auto shadow_over_ground = [](const std::string& clouds) {
    Studio studio(job_of(kPole, {"sky.clouds=" + clouds}));
    const Grid<vec3> light = studio.pass(Pass::radiance);
    const Grid<vec3> albedo = studio.pass(Pass::albedo);
    const auto at = [&](int row) {
      return mean_of(light, {48, row}, {60, row + 2}).g /
             mean_of(albedo, {48, row}, {60, row + 2}).g;
    };
    return at(79) / at(109);
  };
  CHECK(shadow_over_ground("1") >= 0.88);
  CHECK(shadow_over_ground("0.4") < 0.4);
}

TEST_CASE("an overcast sky is (1 + 2 sin e) / 3 of its zenith, on average", "[slow]") {
  // Clouds drift past as the camera turns.
  const auto mean_at = [](double degrees) {
    Studio studio(job_of(
        R"({"terrain": {"height": 0}, "fps": 0.002, "frames": 40, "sky": {"clouds": 1},
      "camera": {"position": [0, 2, 0], "fov": 6}, "outputs": {"render": {"size": [24, 12]}}})",
        {fmt::format("camera.look_at=[{},{},0]", std::cos(to_radians(degrees)),
                     2 + std::sin(to_radians(degrees)))}));
    double sum = 0;
    for (int frame = 0; frame < 40; ++frame)
      sum += mean_of(studio.pass(Pass::radiance, frame), {0, 0}, {24, 12}).g;
    return sum;
  };
  const double zenith = mean_at(89);
  for (const double degrees : {6, 20, 45}) {
    CAPTURE(degrees);
    CHECK(mean_at(degrees) / zenith / ((1 + 2 * std::sin(to_radians(degrees))) / 3) ==
          near(1, 0.2));
  }
}

/// What is left of the contrast between a black wall and a white one, at a distance.
double contrast_kept(double distance, const std::string& fog, bool mirrored = false) {
  const auto contrast = [&](const std::string& sky) {
    Studio studio(job_of(
        R"({"terrain": {"size": [400, 400], "resolution": 9, "height": 0}, "sun": {"strength": 0},
      "objects": [{"shape": "box", "position": [-5, 0, -0.5], "scale": [10, 20, 1], "color": "#000", "grain": 0},
                  {"shape": "box", "position": [5, 0, -0.5], "scale": [10, 20, 1], "color": "#fff", "grain": 0}],
      "camera": {"fov": 4}, "outputs": {"render": {"size": [32, 32]}}})",
        {fmt::format("camera.position=[0,10,{}]", distance), "sky=" + sky,
         mirrored ? "camera.look_at=[0,-9,0]" : "camera.look_at=[0,10,0]",
         mirrored ? R"(water={"bodies": [{"level": 0.5}], "ripples": 0})" : "water=null"}));
    // Fog changes the light on the walls too. From close by, only that shows.
    const Grid<vec3> light = studio.pass(Pass::radiance);
    return double(light(24, 16).g - light(8, 16).g);
  };
  return contrast(fog) / contrast(R"({"haze": 0})");
}

TEST_CASE("fog leaves 0.05^(d / visibility) of a contrast", "[slow]") {
  const std::string fog = R"({"visibility": 150})";
  const double close = contrast_kept(1, fog);
  for (const double distance : {30, 80, 150}) {
    CAPTURE(distance);
    CHECK(contrast_kept(distance, fog) / close / std::pow(0.05, (distance - 1) / 150) ==
          near(1, 0.1));
  }
}

TEST_CASE("a reflection has the fog of its path by way of the water, and no more", "[slow]") {
  const std::string fog = R"({"visibility": 150})";
  CHECK(contrast_kept(80, fog, true) / contrast_kept(1, fog) /
            std::pow(0.05, (std::hypot(80, 19) - 1) / 150) ==
        near(1, 0.1));
}

TEST_CASE("fog with a height hides what is under that, and not what is over it", "[slow]") {
  const auto kept = [](int height) {
    const std::string fog =
        fmt::format(R"({{"visibility": 100, "fog_height": {}, "haze": 0}})", height);
    return contrast_kept(100, fog) / contrast_kept(1, fog);
  };
  CHECK(kept(5) == near(1, 0.03));
  CHECK(kept(20) == near(0.05, 0.01));
}

TEST_CASE("a wall's shadow is a dark shaft in fog") {
  const auto glow = [](int shadow_size) {
    return Studio(
               job_of(
                   R"({"terrain": {"size": [60, 60], "resolution": 9, "height": 0}, "sun": {"toward": [1, 0.5, -1]},
      "objects": [{"shape": "box", "position": [3, 0, -15], "scale": [1, 12, 60]}], "sky": {"visibility": 70, "fog_height": 10},
      "camera": {"position": [0, 2, 0], "look_at": [0, 4, -40], "fov": 3}, "outputs": {"render": {"size": [16, 16]}}})",
                   {fmt::format("outputs.render.shadow_size={}", shadow_size)}))
        .pass(Pass::radiance)(8, 8)
        .r;
  };
  CHECK(glow(1024) < 0.8 * glow(0));
}

constexpr std::string_view kHills =
    R"({"fps": 1, "frames": 25, "terrain": {"size": [60, 60], "resolution": 49, "height": [0, 25]},
  "foliage": [{"plant": "birch", "count": 6}], "objects": [{"shape": "rock", "scale": 4, "grounded": true}],
  "camera": {"grounded": true, "position": [20, 8, 20], "look_at": [0, 5, 0]},
  "outputs": {"render": {"size": [96, 54], "shadow_size": 256}}})";
const std::string kDay =
    R"(sun={"easing": "linear", "keys": [{"time": 0, "time_of_day": 0}, {"time": 16, "time_of_day": 16}, {"time": 32, "time_of_day": 32}]})";

TEST_CASE("a frame under a keyed sun is the frame of a still sun at that hour", "[slow]") {
  std::map<int, Image> pictures;
  {
    Studio keyed(job_of(kHills, {kDay}));
    for (const int hour : {9, 17, 23, 12}) pictures[hour] = keyed.render(hour);
  }
  for (const auto& [hour, picture] : pictures) {
    Studio still(job_of(kHills, {fmt::format("sun.time_of_day={}", hour)}));
    CHECK(bool(picture.bytes == still.render(hour).bytes));
  }
}

TEST_CASE("from noon to midnight, exposure follows the light with no jump", "[slow]") {
  Studio studio(job_of(
      kHills, {kDay, "fps=20", "frames=480", "outputs.render.size=[24,14]", "wind.speed=0"}));
  std::vector<double> levels;
  for (int frame = 240; frame < 480; frame += frame < 330 || frame > 400 ? 5 : 1) {
    const Image picture = studio.render(frame);
    levels.push_back(std::accumulate(picture.bytes.begin(), picture.bytes.end(), 0.0) /
                     double(picture.bytes.size()));
  }
  CHECK(std::ranges::min(levels) > 20);
  CHECK(levels.back() < 0.6 * levels.front());
  for (std::size_t i = 1; i < levels.size(); ++i) CHECK(levels[i] / levels[i - 1] == near(1, 0.1));
}

TEST_CASE("the horizon is green at no hour") {
  for (const double sine : {0.02, 0.08, 0.15, 0.22}) {
    Weather weather;
    weather.toward_sun = {std::sqrt(1 - sine * sine), sine, 0};
    const vec3 horizon = daylight_of(weather, {}, 0, false).horizon;
    CAPTURE(sine);
    CHECK(horizon.g < std::max(horizon.r, horizon.b));
  }
}

TEST_CASE("stars come out at night, and an overcast hides them") {
  const auto stars = [](const std::string& change) {
    const Image sky =
        Studio(job_of(R"({"terrain": {"height": 0}, "sun": {"time_of_day": 0}, "sky": {"clouds": 0},
      "camera": {"position": [0, 2, 0], "look_at": [0, 3, -1], "fov": 20}, "outputs": {"render": {"size": [300, 300]}}})",
                      {change}))
            .render();
    int count = 0;
    for (int i = 0; i < 290 * 300; ++i)
      count += int(brightness(sky, i % 290, i / 290) > brightness(sky, i % 290 + 4, i / 290) + 25);
    return count;
  };
  CHECK(stars("seed=1") > 30);
  CHECK(stars("sun.time_of_day=9") == 0);
  CHECK(stars("sky.clouds=1") == 0);
}

TEST_CASE("keys set the exposure and the focus, and leave an orbit alone", "[slow]") {
  const std::string camera =
      R"(camera={"orbit": {}, "easing": "linear", "keys": [{"time": 0, "exposure": -1, "focus": 4}, {"time": 4, "exposure": 3, "focus": 12}]})";
  const auto same_at = [&](int frame) {
    const Image keyed = Studio(job_of(kHills, {camera})).render(frame);
    Studio still(job_of(
        kHills, {R"(camera={"orbit": {}, "lens": {"focus": 6}})", "outputs.render.exposure=0"}));
    return keyed.bytes == still.render(frame).bytes;
  };
  CHECK(same_at(1));
  CHECK_FALSE(same_at(2));
}

TEST_CASE("air takes from the sun what its optical depth says, and most of the blue") {
  // Straight up, each layer's depth is its coefficient times its thickness.
  const vec3 depth =
      vec3(5.802, 13.558, 33.1) * 8e-3F + 1.11F * 16e-3F * 1.2F + vec3(2.1, 2, 0.085) * 15e-3F;
  for (const float sine : {1.0F, 0.5F}) {
    for (int channel = 0; channel < 3; ++channel)
      CHECK(sun_transmittance(0, sine)[channel] == near(std::exp(-depth[channel] / sine), 0.01));
  }
  const vec3 setting = sun_transmittance(0, 0.02F);
  CHECK(setting.r > 10 * setting.b);
  const vec3 zenith = sky_toward(sky_view(0.6F), {0, 1, 0}, {0.8, 0.6, 0});
  CHECK(zenith.b > 2.5 * zenith.r);
}

TEST_CASE("clouds cover about their share of the sky, and their shadows drift with the wind") {
  constexpr std::string_view kPlain =
      R"({"terrain": {"size": [9000, 9000], "resolution": 257, "height": 0, "materials": {"grass_cover": 0, "grain": 0}},
    "fps": 1, "frames": 101, "wind": {"direction": [1, 0], "speed": 1}, "sky": {"clouds": 0.78, "haze": 0}, "sun": {"toward": [0, 1, 0]},
    "camera": {"position": [0, 100, 0], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 9000},
    "outputs": {"render": {"size": [90, 90]}}})";
  Studio studio(job_of(kPlain));
  const Grid<vec3> albedo = studio.pass(Pass::albedo);
  const Grid<vec3> first = studio.pass(Pass::radiance, 0);
  const Grid<vec3> later = studio.pass(Pass::radiance, 100);  // They have gone 900 m.
  double shaded = 0;
  double moved = 0;
  double still = 0;
  for (int i = 0; i < 80 * 90; ++i) {
    const ivec2 at(i % 80, i / 80);
    const float light = first[at].g / albedo[at].g;
    shaded += double(light < 1.7) / (80 * 90);
    moved += std::abs(later[at + ivec2(9, 0)].g / albedo[at + ivec2(9, 0)].g - light);
    still += std::abs(later[at].g / albedo[at].g - light);
  }
  CHECK(shaded == near(0.6, 0.2));
  CHECK(moved < 0.2 * still);
}

}  // namespace
}  // namespace seep::test

#include "render/scene/daylight.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace seep {
namespace {

/// Colours at one height of the sun. They are chosen by eye, and include the eye's adaptation, so
/// a low sun is not dark.
struct Hour {
  float elevation_degrees;
  vec3 sun, zenith, horizon, glow, from_sky;
};

// clang-format off
const std::array<Hour, 6> kHours{{
  {-12, {0, 0, 0},           {.004, .008, .028}, {.016, .026, .06}, {.025, .034, .07}, {.03, .045, .1}},
  {-2,  {0, 0, 0},           {.03, .06, .17},    {.2, .17, .26},    {.95, .36, .13},   {.17, .19, .33}},
  {3,   {3.2, 1.3, .35},     {.09, .17, .43},    {.66, .46, .5},    {2.2, .85, .22},   {.31, .33, .5}},
  {10,  {3.7, 2.2, .9},      {.1, .24, .6},      {.85, .72, .7},    {2.3, 1.25, .42},  {.32, .38, .56}},
  {25,  {2.7, 2.2, 1.5},     {.08, .25, .76},    {.68, .86, 1.1},   {1.6, 1.45, 1.2},  {.27, .38, .6}},
  {55,  {2.05, 1.87, 1.55},  {.07, .24, .8},     {.64, .87, 1.2},   {1.05, 1.15, 1.3}, {.27, .38, .6}},
}};
// clang-format on

}  // namespace

Daylight daylight_of(const Sun& sun) {
  const vec3 toward(glm::normalize(sun.toward));
  const auto elevation = float(std::asin(glm::clamp(toward.y, -1.0F, 1.0F)) / to_radians(1));
  const auto* const above =
      std::find_if(kHours.begin() + 1, kHours.end() - 1,
                   [&](const Hour& hour) { return hour.elevation_degrees > elevation; });
  const Hour& below = *(above - 1);
  const auto share = float(glm::clamp(
      Interval{below.elevation_degrees, above->elevation_degrees}.fraction(elevation), 0.0, 1.0));
  const auto blend = [&](vec3 Hour::*color) {
    return glm::mix(below.*color, above->*color, share);
  };

  Daylight light{toward,
                 blend(&Hour::sun) * float(sun.strength),
                 blend(&Hour::zenith),
                 blend(&Hour::horizon),
                 blend(&Hour::glow),
                 blend(&Hour::from_sky)};
  const vec3 ground_albedo(0.17F, 0.17F, 0.09F);
  light.from_ground = ground_albedo * (light.from_sky + light.sun * std::max(toward.y, 0.0F));
  return light;
}

double Haze::transmittance(double metres) const {
  const double depth = metres * per_metre;
  const double toward_end = metres * horizon_per_metre;
  return std::max(1 - toward_end * toward_end, 0.0) / (1 + depth * (1 + depth / 2));
}

Haze haze_of(const Scene& scene) {
  const double side = scene.terrain.area.longer_side();
  if (scene.terrain.border == Border::block) return {scene.sky.haze / (30 * side), 0};
  return {scene.sky.haze / (10 * side), 1 / (60 * side)};
}

}  // namespace seep

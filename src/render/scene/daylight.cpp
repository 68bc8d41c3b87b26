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
  vec3 sun, zenith, horizon, glow, cloud_shade;
};

// clang-format off
const std::array<Hour, 6> kHours{{
  {-12, {0, 0, 0},         {.016, .028, .07}, {.03, .045, .1},  {.04, .05, .11},   {.015, .022, .05}},
  {-2,  {0, 0, 0},         {.07, .11, .26},   {.26, .23, .34},  {1.1, .42, .15},   {.09, .1, .17}},
  {3,   {3.8, 1.6, .45},   {.14, .22, .46},   {.62, .48, .52},  {2.2, .9, .25},    {.14, .15, .22}},
  {10,  {4.2, 2.6, 1.15},  {.13, .27, .58},   {.78, .7, .7},    {2.2, 1.3, .48},   {.14, .17, .25}},
  {25,  {3.1, 2.55, 1.8},  {.11, .27, .68},   {.64, .8, 1},     {1.5, 1.38, 1.15}, {.12, .17, .27}},
  {55,  {2.35, 2.15, 1.8}, {.1, .26, .7},     {.6, .8, 1.08},   {1, 1.08, 1.2},    {.12, .17, .27}},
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

  return {toward,
          blend(&Hour::sun) * float(sun.strength),
          blend(&Hour::zenith),
          blend(&Hour::horizon),
          blend(&Hour::glow),
          blend(&Hour::cloud_shade)};
}

double Haze::transmittance(double metres) const {
  const double depth = metres * per_metre;
  const double toward_end = metres * horizon_per_metre;
  return std::max(1 - toward_end * toward_end, 0.0) / (1 + depth * (1 + depth / 2));
}

Haze haze_of(const Scene& scene) {
  const double side = scene.terrain.area.longer_side();
  if (scene.terrain.border == Border::block) return {scene.sky.haze / (30 * side), 0};
  // Among plants that run to the horizon, a small terrain is no guide to how far one can see.
  const double scale = std::clamp(60 * scene.tallest_sown(), side, 5 * side);
  return {scene.sky.haze / (10 * scale), 1 / (60 * side)};
}

}  // namespace seep

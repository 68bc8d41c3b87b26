#include "render/scene/air.h"

namespace seep {

double Haze::transmittance(double metres) const {
  const double depth = metres * per_metre;
  const double toward_end = metres * horizon_per_metre;
  return std::max(1 - toward_end * toward_end, 0.0) / (1 + depth * (1 + depth / 2));
}

Haze haze_of(const Scene& scene, const Weather& weather) {
  // Atlas, "Optical extinction by rainfall", 1953, with two fifths more for spray and mist.
  const double rain = 3.5e-4 * std::pow(std::min(weather.rain_mm_per_hour, 100.0), 0.63);
  const double side = scene.terrain.area.longer_side();
  const double over_mist = weather.fog_height ? 0.04 * weather.fog_per_metre : 0;
  // It never hides the terrain itself.
  const double veil = std::min((rain + over_mist) * std::min(weather.haze, 1.0), 0.35 / side);
  if (scene.terrain.border == Border::block) return {weather.haze / (30 * side) + veil / 4, 0};
  // Among plants that run to the horizon, a small terrain is no guide to how far one can see.
  constexpr double kLeastScale = 15;   // Or what is within arm's reach would be hazy.
  constexpr double kMostScale = 4500;  // Real air is no clearer.
  const double scale =
      std::clamp(std::clamp(60 * scene.tallest_sown(), side, 5 * side), kLeastScale, kMostScale);
  return {weather.haze / (10 * scale) + veil, 1 / (60 * side)};
}

double Fog::depth_over(double height) const {
  const double under = std::max(top - height, 0.0);
  return per_metre * (under < thinning ? under * under / (2 * thinning) : under - thinning / 2);
}

Fog fog_of(const Scene& scene, const Weather& weather, double eye_height) {
  constexpr double kDepthOfEvenFog = 140;
  if (weather.fog_per_metre == 0) return {};
  const double visibility = extinction_of(1) / weather.fog_per_metre;
  if (weather.fog_height) {
    const double relief = scene.terrain.full_height().length();
    // On flat land, a thinning that was short beside the trees would look like a flood.
    const double thinning = std::max(0.08 * relief, 0.4 * scene.tallest_sown());
    return {weather.fog_per_metre, *weather.fog_height, std::clamp(thinning, 0.5, visibility + 0.5),
            true};
  }
  // The visibility is that of the haze and the fog together.
  const double per_metre = std::max(weather.fog_per_metre - haze_of(scene, weather).per_metre, 0.0);
  return {per_metre, eye_height + std::max(kDepthOfEvenFog, 0.5 * visibility), 1e-3 * visibility};
}

}  // namespace seep

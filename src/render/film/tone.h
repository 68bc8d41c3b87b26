// From linear radiance to a picture: exposure, the tone curve, sRGB and a dither.
#pragma once

#include <optional>
#include <span>

#include "render/film/metering.h"

namespace seep {

/// The stops by which an eye opens up where plants leave it this share of the sky.
inline double adapted_exposure(double openness) {
  constexpr double kShareMadeUp = 0.8;  // All of it would leave shade looking like daylight.
  constexpr double kAsGoodAsOpen = 0.6;
  constexpr double kMostStops = 5;
  return std::clamp(kShareMadeUp * std::log2(kAsGoodAsOpen / std::max(openness, 1e-3)), 0.0,
                    kMostStops);
}

struct Exposure {
  double stops = 0;
  std::optional<Metering> metering;
};

/// Writes a row of pixels that starts at `start`. Radiance is multiplied by alpha, and a picture's
/// colours are not.
void develop_row(std::span<const vec4> radiance, ivec2 start, const Exposure& exposure,
                 Image& picture);

void develop(const FloatImage& radiance, const Exposure& exposure, Image& picture);

}  // namespace seep

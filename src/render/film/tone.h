// From linear radiance to a picture: exposure, the tone curve, sRGB and a dither.
#pragma once

#include <span>

#include "core/image.h"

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
  double lift = 0;  ///< Deep shade is made this share brighter, and what is sunlit hardly at all.
};

/// An eye also sees further into the shade of a wood than film would.
inline double adapted_lift(double openness) {
  return std::min(0.4 * adapted_exposure(openness), 0.6);
}

/// Writes a row of pixels that starts at `start`. Radiance is multiplied by alpha, and a picture's
/// colours are not.
void develop_row(std::span<const vec4> radiance, ivec2 start, Exposure exposure, Image& picture);

void develop(const FloatImage& radiance, Exposure exposure, Image& picture);

}  // namespace seep

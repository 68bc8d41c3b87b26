// From linear radiance to a picture: exposure, the tone curve, sRGB and a dither.
#pragma once

#include <span>

#include "core/image.h"

namespace seep {

/// Writes a row of pixels that starts at `start`. Radiance is multiplied by alpha, and a picture's
/// colours are not. `exposure` is in stops.
void develop_row(std::span<const vec4> radiance, ivec2 start, double exposure, Image& picture);

void develop(const FloatImage& radiance, double exposure, Image& picture);

}  // namespace seep

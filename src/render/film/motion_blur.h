#pragma once

#include "core/image.h"

namespace seep {

/// No streak is longer than this share of the picture's longer side.
inline constexpr float kLongestStreak = 0.15F;

/// Draws each pixel of a whole picture out along its motion, for a shutter that is open for a share
/// of a frame, centred on the frame's time. After McGuire and others, "A reconstruction filter for
/// plausible motion blur", 2012.
void blur_motion(FloatImage& radiance, const FloatImage& depths, const FloatImage& motion,
                 float shutter);

}  // namespace seep

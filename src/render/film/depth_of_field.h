#pragma once

#include "core/image.h"
#include "render/scene/view.h"

namespace seep {

/// No circle of confusion is wider than this share of the picture's height.
inline constexpr double kWidestBlur = 0.1;

/// Spreads each pixel of a whole picture over its circle of confusion. `depths` are in metres.
///
/// Pixels are sorted into layers by the size of that circle, and the layers are laid over each
/// other from far to near. So a sharp thing hides the blur behind it, and a blurred one has a soft
/// edge over what is sharp.
void defocus(FloatImage& radiance, const FloatImage& depths, const Camera& camera,
             const View& view);

}  // namespace seep

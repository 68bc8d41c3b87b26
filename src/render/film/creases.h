#pragma once

#include "core/image.h"
#include "render/scene/air.h"
#include "render/scene/view.h"

namespace seep {

/// Darkens the creases of a whole picture, such as where a stone meets the ground or between the
/// sprays of a crown, and lightens its ridges. They are too small for the baked occlusion. A plane
/// is left as it is at any slant, and so is what the air hides. Any broad part of the picture keeps
/// its mean, so near trees still match the far cover. The view must be in perspective.
void shade_creases(FloatImage& radiance, const FloatImage& depths, const View& view,
                   const Haze& haze, const Fog& fog);

}  // namespace seep

#pragma once

#include "core/grid.h"
#include "core/image.h"
#include "render/scene/air.h"
#include "render/scene/view.h"

namespace seep {

/// A pixel's depth with no jagged edges, which is what cracks are read from.
struct SmoothDepth {
  float nearness = 0;  ///< The mean of one over its samples' depths.
  float cracked = 0;   ///< How far cracks show on it: 1 on a crag.
};

/// Darkens the creases of a whole picture, such as where a stone meets the ground or between the
/// sprays of a crown, and lightens its ridges. They are too small for the baked occlusion. Cracks
/// are the finest of them, and stay sharp. A plane is left as it is at any slant, and so is what
/// the air hides. Any broad part of the picture keeps its mean, so near trees still match the far
/// cover. The view must be in perspective.
void shade_creases(FloatImage& radiance, const FloatImage& depths, const Grid<SmoothDepth>& smooth,
                   const View& view, const Haze& haze, const Fog& fog);

}  // namespace seep

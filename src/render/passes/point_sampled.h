#pragma once

#include "render/film/creases.h"
#include "render/passes/geometry_pass.h"
#include "render/shot.h"

namespace seep {

/// Writes a tile of the depth, normal, motion or id pass, from the sample at each pixel's centre.
void sample_centers(const GeometryPass& geometry, const RenderScene& scene, Pass pass,
                    FloatImage& image);

/// Writes a tile of what cracks are read from.
void sample_smooth_depths(const GeometryPass& geometry, Grid<SmoothDepth>& smooth);

}  // namespace seep

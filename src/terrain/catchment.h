// What lies uphill of each cell of a terrain, which is most of what colours land from the air.
#pragma once

#include "core/grid.h"

namespace seep {

struct Catchment {
  /// The area that drains through a metre of contour, in metres. It is one cell's width on a crest.
  float area = 0;
  /// The share of that area that is cliff, and so sheds stones.
  float cliff = 0;
};

/// Each cell hands what it has gathered on to all its lower neighbours, the more to the steeper:
/// Freeman, "Calculating catchment area with divergent flow based on a regular grid", 1991. What
/// has come `reach` metres counts for 1/e. A cliff is steeper than `cliff_slope`, a rise per metre.
Grid<Catchment> catchments_of(const Grid<float>& heights, vec2 cell, float reach,
                              float cliff_slope);

}  // namespace seep

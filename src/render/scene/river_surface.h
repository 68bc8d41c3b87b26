#pragma once

#include "terrain/river.h"

namespace seep {

/// Of the two layers of ripples that a river carries. The shader has the same.
inline constexpr dvec2 kRiverTilesInAWidth{1.5, 3.7};

/// Adds a part with a ribbon for each river, whose edges lie under its banks. Its UVs are in widths
/// of the river: u across it, and v along it, but stretched where the water is quick.
/// `drift` is how far its ripples have been carried, as a share of their tile.
void add_river_surfaces(Mesh& mesh, std::span<const River> rivers, dvec3 eye, double drift);

/// About that of the water nearest to a point. It changes smoothly as the point moves.
double river_level_near(std::span<const River> rivers, dvec2 point);

}  // namespace seep

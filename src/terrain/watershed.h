#pragma once

#include "terrain/terrain.h"

namespace seep {

/// Lays rivers on a terrain that stands still and has none, so that it is carved from then on. A
/// river with no path takes the largest stream that is left, and runs on past the terrain's edge.
/// Returns how many were laid, which is fewer if the land has no more streams.
std::size_t add_rivers(TerrainParams& terrain, std::span<const RiverParams> rivers,
                       double sea_level);

}  // namespace seep

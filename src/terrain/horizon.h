// The land around a terrain.
#pragma once

#include "terrain/terrain.h"

namespace seep {

/// Whether the land is one flat plane, right to the horizon.
bool is_level(const TerrainParams& terrain);

/// The cells along a side of each ring. There are none around a block.
std::vector<int> ring_cells(const TerrainParams& terrain);

/// Each is twice the size of the one before, which covers the middle half of it each way.
std::vector<HeightField> make_rings(const TerrainParams& terrain, double time);

/// The finest patch that has a point: 0 for the terrain, and then its rings. The land must not
/// move.
std::size_t still_patch_at(const TerrainParams& terrain, dvec2 point);
const HeightField& still_field(const TerrainParams& terrain, std::size_t patch);
const HeightField& still_field_at(const TerrainParams& terrain, dvec2 point);

/// The height of the ground that a render shows at any point. On land that moves, it is
/// `terrain_height`.
double ground_height(const TerrainParams& terrain, dvec2 point, double time);

}  // namespace seep

#pragma once

#include "terrain/terrain.h"

namespace seep {

/// Fewer triangles, by meshoptimizer's estimate within `error` of the surface. Parts keep their
/// seams.
Mesh simplify_mesh(Mesh mesh, double error);

/// A field's mesh with fewer triangles, which pass within `error` above or below each of its
/// vertices. Its border is kept whole, so that tiles still meet.
Mesh simplify_terrain(const HeightField& field, double error);

/// About the share of a terrain's triangles that this keeps, going by a few pieces of it.
double kept_share(const TerrainParams& terrain, double error);

}  // namespace seep

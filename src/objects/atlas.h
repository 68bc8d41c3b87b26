#pragma once

#include "objects/object_mesh.h"

namespace seep {

/// Keeps a mesh's UVs for its maps if they give each triangle a place of its own. Otherwise it lays
/// out new ones, with room for padding in maps of `side` texels, and splits vertices along their
/// seams.
MappedMesh with_map_uvs(Mesh mesh, int side);

}  // namespace seep

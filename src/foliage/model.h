#pragma once

#include <array>

#include "foliage/species.h"

namespace seep {

/// A tapering strip of 2·segments + 1 vertices: pairs from the root upwards, then the tip. It is
/// one unit wide and tall, and its tip arches one unit along z, so a plant's scale shapes it.
Mesh make_blade(int segments);

/// Scales a mesh to be one unit tall above its root. The root is the mesh's origin if that lies at
/// its foot, and otherwise the middle of its base. Throws InputError if it has no height.
Mesh to_plant_model(Mesh mesh);

/// A model in a species' colour and roughness. On a built-in plant, only the first part takes them.
Mesh dressed(Mesh model, const Species& species);

/// The species' mesh or blade, in the species' colour and roughness.
Mesh model_of(const Species& species, std::size_t shape = 0);

/// How far a model reaches from its axis, in each of some bands of its height.
using Profile = std::array<float, 12>;
Profile profile_of(const Mesh& model);

}  // namespace seep

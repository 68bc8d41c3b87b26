#pragma once

#include "foliage/branching.h"
#include "foliage/sprays.h"
#include "foliage/wood.h"

namespace seep {

/// A crown whose leaves lie in billows over its outside, as an oak's do. Each is placed first, and
/// wood is then grown out to it. Adds that wood to the plant, and returns the sprays.
std::vector<Spray> grow_billows(PlantBuilder& plant, const TreeForm& form, const Axis& trunk,
                                double heading);

}  // namespace seep

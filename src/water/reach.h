#pragma once

#include <span>
#include <vector>

#include "objects/object.h"
#include "water/water.h"

namespace seep {

/// For each object, false if no water can ever reach it. An object takes none from the ground, so
/// it needs rain, a source over it, a body around it, a `wetness_map`, or a wet object over or
/// under it.
std::vector<bool> wettable_objects(const WaterParams& params, const Area& area,
                                   std::span<const Object> objects);

}  // namespace seep

#pragma once

#include "water/water.h"
#include "world/land.h"

namespace seep {

/// The level surfaces of the water bodies, as one part. They run on under their shores. A sea
/// reaches as far as the land does, and at the sides of a block, water stands as a wall.
Mesh water_surface(const WaterState& water, const Land& land);

}  // namespace seep

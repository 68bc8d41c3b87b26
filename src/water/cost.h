#pragma once

#include <span>
#include "objects/object.h"
#include "water/water.h"

namespace seep {

/// About the work of one second of a scene, in steps of a texel, if everything is wet.
double work_per_second(const WaterParams& params, const Area& area,
                       std::span<const Object> objects);

/// About how many bytes a simulation and its frames take.
double water_memory(const WaterParams& params, const Area& area, std::span<const Object> objects);

}  // namespace seep

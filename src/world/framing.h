// Where to put a camera that the scene does not place.
#pragma once

#include "scene/scene.h"

namespace seep {

inline constexpr double kEyeHeight = 1.7;  ///< Of someone on foot.

/// The point to look at, in the middle of the terrain.
dvec3 framing_target(const Scene& scene, const HeightField& terrain);

/// A block is seen whole, from above a corner. Land that runs to the horizon is seen from low
/// enough to show the sky, and with no hill in the way, all round an orbit.
dvec3 framing_position(const Scene& scene, const HeightField& terrain, dvec3 target);

}  // namespace seep

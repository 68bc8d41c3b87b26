#pragma once

#include "core/mesh.h"
#include "render/scene/streak.h"

namespace seep {

/// The drops and mist that white water throws up near the eye, and that falls shed from further
/// off. `surface` is as `add_river_surfaces` makes it, and they come round again as `phase` goes
/// from 0 to 1, which takes about a second.
std::vector<Streak> river_spray(const Mesh& surface, double width, vec3 eye, double phase);

}  // namespace seep

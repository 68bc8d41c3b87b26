// The billows on white water, which are too small for a river's own surface.
#pragma once

#include "core/mesh.h"

namespace seep {

struct Churn {
  Mesh surface;
  std::vector<vec2> slopes;  ///< Of the billows alone, along x and z, at each vertex.
};

/// The same surface, where the white water near the eye is split finely and heaped up. The
/// arguments are as for `add_river_surfaces`, which made its last part.
Churn churned(const Mesh& surface, double width, vec3 eye, double drift);

}  // namespace seep

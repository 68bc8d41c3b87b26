#pragma once

#include "render/passes/shadow_pass.h"

namespace seep {

/// How much of the sun reaches an object and the ground around it, for the light that they bounce.
struct ObjectSunlight {
  float on_object = 1;
  /// The mean for the ground, and then what looking along x and along z adds to that.
  vec3 on_ground{1, 0, 0};
};

/// For each object, from the shadows that were last drawn.
std::vector<ObjectSunlight> object_sunlight(const BakedScene& baked, const ShadowPass& shadows);

}  // namespace seep

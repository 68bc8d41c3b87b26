#pragma once

#include "core/bvh.h"
#include "render/baked/baked_scene.h"
#include "render/passes/object_sunlight.h"
#include "render/passes/points.h"

namespace seep {

/// What a frame's objects hide from the points around them, and the light that they send instead.
class Occluders {
 public:
  /// `sky_light` is what a level white surface shows under the open sky alone.
  Occluders(const BakedScene& baked, vec3 sky_light, std::span<const ObjectSunlight> sunlight);

  /// Sets each point's last value to that light and the share that is hidden. An object's point is
  /// also told how much of the share lies above the horizon.
  void apply(PointGroup& group) const;

  struct Occluder {
    const ObjectModel* model;
    vec3 center;
    glm::mat3 own_from_world;
    vec3 places_per_metre;  ///< Along its own axes.

    vec3 up, toward_sun;  ///< Along its own axes.
    /// What a side shows that faces the sky, the sun, shaded ground, and the sun on the ground.
    vec3 from_sky, from_sun, from_shade, from_sunlit_ground;
    float ground_sun;      ///< See ObjectSunlight.
    vec3 more_ground_sun;  ///< Along its own axes.
    float ground_absorption;
  };

 private:
  std::vector<Occluder> occluders_;
  Bvh bvh_;
};

}  // namespace seep

#pragma once

#include "core/bvh.h"
#include "render/baked/baked_scene.h"
#include "render/passes/points.h"

namespace seep {

/// What a frame's objects hide from the points around them, and the light that they send instead.
class Occluders {
 public:
  /// `sky_light` is what a level white surface shows under the open sky alone.
  Occluders(const BakedScene& baked, vec3 sky_light);

  /// Sets each point's last value to that light and the share that is hidden. An object's point is
  /// also told how much of the share lies above the horizon.
  void apply(PointGroup& group) const;

 private:
  struct Occluder {
    const ObjectModel* model;
    vec3 center;
    glm::mat3 own_from_world;
    vec3 places_per_metre;  ///< Along its own axes.
    vec3 reach;             ///< In places.
    vec3 up, toward_sun;    ///< Along its own axes.
    /// What a side shows that faces the sky, the ground or the sun.
    vec3 from_sky, from_ground, from_sun;
  };

  struct Sum {
    vec3 light{0};
    float hidden = 0;
    float above = 0;
    float open = 1;
  };
  static void add(const Occluder& occluder, const OcclusionField& field, vec3 position, vec3 normal,
                  Sum& sum);

  std::vector<Occluder> occluders_;
  Bvh bvh_;
};

}  // namespace seep

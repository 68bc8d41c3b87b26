#pragma once

#include "foliage/sowing.h"
#include "scene/scene.h"

namespace seep {

/// Finds room for a camera among the trees, shrubs and stones of frame 0.
class Clearance {
 public:
  Clearance(const Scene& scene, const HeightField& terrain);

  /// The nearest place that is as high above the ground and outside them all, or else one over
  /// them.
  [[nodiscard]] dvec3 clear_of_plants(dvec3 point) const;

 private:
  /// How far a shape reaches from its axis, in each of some bands of its height.
  using Profile = std::array<float, 12>;

  const Scene& scene_;
  Biotope biotope_;
  std::vector<Stand> stands_;
  std::vector<std::vector<Profile>> profiles_;  ///< By stand, and then by shape.
};

}  // namespace seep

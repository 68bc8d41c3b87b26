#pragma once

#include "foliage/model.h"
#include "foliage/sowing.h"
#include "scene/scene.h"

namespace seep {

/// Finds room for a camera among the trees, shrubs and stones of frame 0.
class Clearance {
 public:
  Clearance(const Scene& scene, const HeightField& terrain);

  /// The nearest place that is as high above the ground and outside them all, or else one over
  /// them. If it can, it also has no crown, boulder or cliff just ahead of it, on its way to
  /// `target`.
  [[nodiscard]] dvec3 clear_of_plants(dvec3 point, dvec3 target) const;

  struct Obstacle {
    Plant plant;
    const Profile* profile;

    /// Whether a point is within it, or within a margin of it.
    [[nodiscard]] bool holds(dvec3 point, double margin) const;
  };
  /// Those that are rooted in a square about a point.
  [[nodiscard]] std::vector<Obstacle> around(dvec2 point, double reach) const;
  [[nodiscard]] double tallest() const;

 private:
  const Scene& scene_;
  Biotope biotope_;
  std::vector<Stand> stands_;
  std::vector<std::vector<Profile>> profiles_;  ///< By stand, and then by shape.
};

}  // namespace seep

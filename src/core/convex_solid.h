#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace seep {

/// What planes leave of space around the origin. It must end within a few units of that.
struct ConvexSolid {
  struct Plane {
    dvec3 normal;
    double offset;
  };

  struct Face {
    Plane plane;
    std::vector<dvec3>
        corners;  ///< Counter-clockwise from outside. A face that is cut away has none.
  };

  /// Takes off what lies past a plane.
  void cut(const Plane& plane);
  void drop_empty_faces();
  /// How far it extends along a way.
  [[nodiscard]] double reach(dvec3 way) const;

  std::vector<Face> faces;
};

dvec3 mean_of(std::span<const dvec3> corners);

}  // namespace seep

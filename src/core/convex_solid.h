#pragma once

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
  /// How far it extends along a way.
  [[nodiscard]] double reach(dvec3 way) const;

  std::vector<Face> faces;
};

}  // namespace seep

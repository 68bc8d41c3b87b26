#pragma once

#include <mutex>

#include "core/convex_solid.h"
#include "core/mesh.h"
#include "core/random.h"

namespace seep {

inline dvec3 jitter(Random& random) {
  return {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
}

/// A block about 2 wide, around the origin. From close by, its edges are chipped and flakes have
/// come off its faces. That only takes from it.
class SlabShape {
 public:
  static constexpr int kFinest = 3;

  struct Point {
    vec3 position, normal;
  };

  struct Face {
    vec3 normal;
    std::vector<Point> points;
    std::vector<Point> before;  ///< Where each lies on the next coarser surface.
    std::vector<Triangle> triangles;
  };

  /// One of a stock, of which `bedded` is about the share with flat tops.
  static const SlabShape& any(double bedded, Random& random);

  SlabShape(bool bedded, Random random);

  /// They are flat at a fineness of 0. The finer ones are made when first asked for.
  [[nodiscard]] const std::vector<Face>& faces(int fineness) const;
  [[nodiscard]] const ConvexSolid& solid() const { return solid_; }

 private:
  [[nodiscard]] dvec3 worn(dvec3 point) const;
  [[nodiscard]] Face worn_face(const ConvexSolid::Face& flat, int fineness) const;

  ConvexSolid solid_;
  Random flakes_;
  mutable std::array<std::once_flag, kFinest + 1> made_;
  mutable std::array<std::vector<Face>, kFinest + 1> faces_;
};

}  // namespace seep

#pragma once

#include <glm/gtc/quaternion.hpp>
#include <mutex>

#include "core/convex_solid.h"
#include "core/mesh.h"
#include "core/random.h"

namespace seep {

inline dvec3 jitter(Random& random) {
  return {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
}

/// A solid about 2 wide, around the origin. At a fineness of 1 it has parted along joints into
/// blocks. After that their edges are chipped, and flakes have come off their faces.
class SlabShape {
 public:
  static constexpr int kFinest = 4;

  struct Point {
    vec3 position, normal;
    float cleft;  ///< From 0 on the outside to 1 deep in a joint.
  };

  struct Face {
    std::vector<Point> points;
    std::vector<Point> before;  ///< Where each lies on the next coarser surface.
    std::vector<Triangle> triangles;
  };

  /// One of a stock, of which `bedded` is about the share with flat tops.
  static const SlabShape& any(double bedded, Random& random);

  SlabShape(bool bedded, Random random);

  /// They are made when first asked for.
  [[nodiscard]] const std::vector<Face>& faces(int fineness) const;
  [[nodiscard]] const ConvexSolid& solid() const { return solid_; }

 private:
  struct Block {
    ConvexSolid solid;  ///< Where it lay in the whole.
    dvec3 middle;
    double scale;  ///< About the origin, which sets it back among the others.
    glm::dquat turn;
  };

  [[nodiscard]] Point parted(const Block& block, dvec3 point, dvec3 normal) const;
  [[nodiscard]] Face parted_face(const Block& block, const ConvexSolid::Face& flat) const;
  [[nodiscard]] dvec3 worn(const Block& block, dvec3 point) const;
  [[nodiscard]] Face worn_face(const Block& block, const ConvexSolid::Face& flat,
                               int fineness) const;

  ConvexSolid solid_;
  std::vector<Block> blocks_;
  Random flakes_;
  mutable std::array<std::once_flag, kFinest + 1> made_;
  mutable std::array<std::vector<Face>, kFinest + 1> faces_;
};

}  // namespace seep

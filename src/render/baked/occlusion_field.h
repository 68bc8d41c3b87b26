#pragma once

#include "render/baked/directional_depths.h"

namespace seep {

/// What a mesh hides from the points around it: Malmer and others, "Fast precomputed ambient
/// occlusion for proximity shadows", 2007. It moves with its object, and holds for any sun.
///
/// Places are given in its box's own terms, from -1 to 1 across the box.
class OcclusionField {
 public:
  /// The maps must cover the whole sphere. `cells` is how many span the box each way.
  OcclusionField(const DirectionalDepths& depths, const Box& box, int cells);

  /// The cosine-weighted share of its view that the mesh fills, for a surface that faces along or
  /// against each axis: an ambient cube. The fourth numbers are unused.
  struct Cube {
    vec4 along, against;
  };

  /// It has faded to nothing at this distance from the box's middle.
  [[nodiscard]] vec3 reach() const { return 1.0F + margin_; }

  /// The place must be within reach.
  [[nodiscard]] Cube at(vec3 place) const {
    const vec3 beyond = glm::max(glm::abs(place) - 1.0F, 0.0F) / margin_;
    glm::ivec3 node;
    vec3 share;
    for (int axis = 0; axis < 3; ++axis) {
      const float from_middle = std::min(std::abs(place[axis]), 1.0F) * half_cells_ +
                                kOuterCells * std::sqrt(beyond[axis]);
      const float position = half_cells_ + kOuterCells + std::copysign(from_middle, place[axis]);
      node[axis] = std::min(int(position), side_ - 2);
      share[axis] = position - float(node[axis]);
    }
    const auto blend = [](const Cube& from, const Cube& to, float t) {
      return Cube{from.along + t * (to.along - from.along),
                  from.against + t * (to.against - from.against)};
    };
    const auto in_row = [&](int y, int z) {
      const Cube* first = &cubes_[((node.z + z) * side_ + node.y + y) * side_ + node.x];
      return blend(first[0], first[1], share.x);
    };
    return blend(blend(in_row(0, 0), in_row(1, 0), share.y),
                 blend(in_row(0, 1), in_row(1, 1), share.y), share.z);
  }

 private:
  /// On each side of the box. They widen outwards, as the field flattens.
  static constexpr int kOuterCells = 8;

  [[nodiscard]] float place_of(int node, int axis) const;
  void fade_out();

  vec3 margin_;
  float half_cells_;
  int side_;  ///< In nodes.
  std::vector<Cube> cubes_;
};

/// How far a field reaches past a box of this size, in metres. There the box fills about a
/// hundredth of the view.
double field_margin(dvec3 size);

}  // namespace seep

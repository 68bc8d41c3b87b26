#pragma once

#include "render/baked/directional_depths.h"

namespace seep {

/// What a mesh hides from the points around it: Malmer and others, "Fast precomputed ambient
/// occlusion for proximity shadows", 2007. It moves with its object, and holds for any sun.
///
/// Places are given in its box's own terms, from -1 to 1 across the box.
struct OcclusionField {
  /// The maps must cover the whole sphere. `cells` is how many span the box each way.
  OcclusionField(const DirectionalDepths& depths, const Box& box, int cells);

  /// On each side of the box. They widen with the square of their number, as the field flattens.
  static constexpr int kOuterCells = 8;
  static constexpr int kBits = 10;

  /// The cosine-weighted share of its view that the mesh fills, for a surface that faces along each
  /// axis, and against it: an ambient cube. Each share has kBits, with x's the lowest.
  struct Cube {
    std::uint32_t along, against;
  };

  vec3 margin;  ///< How far it reaches past the box. It has faded to nothing there.
  float half_cells;
  int side;                 ///< In nodes.
  std::vector<Cube> cubes;  ///< x runs fastest.

 private:
  [[nodiscard]] float place_of(int node, int axis) const;
  void store(std::span<const std::array<vec4, 2>> sums);
};

/// How far a field reaches past a box of this size, in metres. There the box fills about a
/// hundredth of the view.
double field_margin(dvec3 size);

}  // namespace seep

#pragma once

#include "render/scene/land_chunks.h"

namespace seep {

/// Where a vertex lies among a patch's own, if their cells have been halved `splits` times.
inline dvec2 unsplit(ivec2 vertex, int splits) {
  return dvec2(vertex) / double(1 << splits);
}

/// The crags on one patch of the land, as vertices at any spacing show them.
class CragSurface {
 public:
  struct Point {
    vec3 ground;
    float stride;  ///< The spacing that it counts as, which is more on a wall.
    bool exposed = false;
    Outcrop outcrop;
    vec3 shift{0};  ///< From the ground.

    [[nodiscard]] vec3 position() const { return ground + shift; }
  };

  /// Its vertices are those of the patch, with the cells halved `splits` times.
  CragSurface(const LandChunks& chunks, std::size_t patch, int splits);

  [[nodiscard]] CragSurface finer(int more) const { return {chunks_, patch_, splits_ + more}; }
  [[nodiscard]] const Crags& crags() const { return chunks_.land().crags; }
  [[nodiscard]] int splits() const { return splits_; }
  [[nodiscard]] dvec2 step() const { return step_; }
  [[nodiscard]] float spacing() const { return float(std::max(step_.x, step_.y)); }
  [[nodiscard]] Point at(ivec2 vertex) const;
  /// The rise at a vertex, with only what a surface that has so many `fewer_splits` would show.
  [[nodiscard]] float coarser_rise(ivec2 vertex, int fewer_splits) const;
  /// Whether a point lies in the rock or the ground.
  [[nodiscard]] bool holds(vec3 point) const;

 private:
  [[nodiscard]] const LandPatch& patch() const { return chunks_.land().patches[patch_]; }
  [[nodiscard]] dvec2 place_of(ivec2 vertex) const;
  [[nodiscard]] vec3 way_at(dvec2 place) const;
  /// All of a point but its shift.
  [[nodiscard]] Point unshifted(dvec2 place, int fewer_splits = 0) const;

  const LandChunks& chunks_;
  std::size_t patch_;
  int splits_;
  dvec2 step_;
};

}  // namespace seep

#pragma once

#include "render/soft/visibility.h"

namespace seep {

/// Depth maps of a mesh from many directions, which tell what it hides from any point.
///
/// They are drawn of the mesh stretched to fill a cube, so a long wall is resolved across its
/// thickness as well as along it.
class DirectionalDepths {
 public:
  /// The directions are spread evenly over the part of the sphere above `lowest_y`.
  DirectionalDepths(const Mesh& mesh, std::span<const Cutout* const> cutouts, int directions,
                    float lowest_y);

  struct Map {
    vec3 way;                   ///< Of length 1, in the mesh's own space.
    glm::mat4 texel_from_mesh;  ///< To a column, a row, and a depth that is greater further out.
    Grid<float> depths;

    /// Whether the mesh lies that way from a point, which is given as `texel_from_mesh` gives it.
    [[nodiscard]] bool hides(vec3 texel) const {
      if (!(std::min(texel.x, texel.y) >= 0 && std::max(texel.x, texel.y) < kSide)) return false;
      return depths(int(texel.x), int(texel.y)) > std::max(texel.z, 0.0F);
    }
  };
  [[nodiscard]] std::span<const Map> maps() const { return maps_; }

  /// For each vertex of a version of the mesh: the mean of the directions that are open, of length
  /// 1, and then their cosine-weighted share.
  [[nodiscard]] std::vector<vec4> bent_normals(const Mesh& mesh) const;
  /// For each vertex, the share of the directions that are open, whichever way it faces.
  [[nodiscard]] std::vector<float> open_shares(const Mesh& mesh) const;

  /// The area of level ground that the mesh hides, on average over the directions whose y is in a
  /// range.
  [[nodiscard]] float hidden_ground(Interval sines) const;

  static constexpr int kSide = 96;

 private:
  vec3 size_;
  std::vector<Map> maps_;
};

/// A box around a mesh, with some thickness even if the mesh is flat.
Box solid_bounds(Box box);

}  // namespace seep

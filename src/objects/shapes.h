#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/mesh.h"

namespace seep {

/// A built-in mesh of one part, about a metre across each way, that stands on y = 0.
struct Shape {
  std::string_view name;
  std::uint32_t color;  ///< 0xRRGGBB.
  Mesh (*make)(std::uint32_t seed);
  std::optional<Box> hull;  ///< If the seed shapes it, a box that holds it with any seed.
  /// Such a shape is nearly convex, and this makes it with fewer triangles. See MeshFamily.
  Mesh (*make_coarse)(std::uint32_t seed, int coarseness) = nullptr;
  bool stony = false;  ///< It is drawn chipped and cracked.

  /// With its material.
  [[nodiscard]] Mesh mesh(std::uint32_t seed) const;
};

std::span<const Shape> shapes();

/// Stretches a mesh along its axes, by factors above zero.
void scale_mesh(Mesh& mesh, dvec3 factors);

}  // namespace seep

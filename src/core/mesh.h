#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/image.h"

namespace seep {

struct Material {
  std::string name;
  vec3 albedo{0.6F};  ///< Linear. It multiplies the texture.
  float roughness = 0.8F;
  std::shared_ptr<const Image> texture;  ///< sRGB. Where alpha is under a half there is a hole.
  bool leaf = false;                     ///< It is thin, lets light through, and flutters.
  bool crown = false;    ///< Its normals are those of a whole mass of leaves, and have no back.
  bool sprays = false;   ///< It is many small cards, each of two triangles.
  bool rounded = false;  ///< Each of those stands for a round mass of leaves.
  bool stony = false;    ///< It is lit with the facets and the lichen of rock.
};

/// Three vertex indices, counter-clockwise when seen from the front.
using Triangle = std::array<std::uint32_t, 3>;

/// The triangles of a mesh that share a material.
struct MeshPart {
  Material material;
  std::vector<Triangle> triangles;
};

/// Triangles over vertices that each have a position, a unit normal and a UV.
struct Mesh {
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  std::vector<vec2> uvs;  ///< v = 0 is the bottom row of a texture.
  std::vector<MeshPart> parts;
  /// Those of its file, if `uvs` were changed to place a texture. Otherwise it is empty.
  std::vector<vec2> file_uvs;

  [[nodiscard]] const std::vector<vec2>& own_uvs() const {
    return file_uvs.empty() ? uvs : file_uvs;
  }
  /// Adds a copy of a vertex, which may be its own, and returns the copy's index.
  std::uint32_t add_vertex_of(const Mesh& from, std::uint32_t vertex);
  /// Those of every part, in order.
  [[nodiscard]] std::vector<Triangle> triangles() const;
  /// It points out of a triangle's front, and its length is the area.
  [[nodiscard]] dvec3 area_normal(const Triangle& triangle) const;
  /// For each vertex, the first one that has the same position.
  [[nodiscard]] std::vector<std::uint32_t> welded_vertices() const;

  [[nodiscard]] Mesh without_unused_vertices() const;
  [[nodiscard]] std::size_t triangle_count() const {
    std::size_t count = 0;
    for (const MeshPart& part : parts) count += part.triangles.size();
    return count;
  }
};

double surface_area(const Mesh& mesh);
Box bounds_of(const Mesh& mesh);

}  // namespace seep

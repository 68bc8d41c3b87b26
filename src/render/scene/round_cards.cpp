#include "render/scene/round_cards.h"

namespace seep {
namespace {

void round_part(const MeshPart& part, std::span<vec3> positions, const View& view) {
  for (std::size_t i = 0; i + 1 < part.triangles.size(); i += 2) {
    const auto [a, b, c] = part.triangles[i];
    const std::uint32_t d = part.triangles[i + 1][2];
    const vec3 middle = (positions[a] + positions[c]) / 2.0F;
    const vec3 way = view.orthographic ? view.forward : glm::normalize(middle - view.eye + 1e-9F);
    const vec3 across = glm::cross(positions[c] - positions[a], positions[d] - positions[b]);
    const vec3 normal = across / (glm::length(across) + 1e-30F);
    const float cosine = glm::dot(normal, way);
    // Its foreshortened side is sheared out to this share of its length, and then the whole is
    // shrunk.
    const float side = std::sqrt(std::abs(cosine));
    const float scale = std::sqrt(side);
    const vec3 shear =
        (normal - cosine * way) * std::copysign(side / ((1 + side) * (1 + side * side)), cosine);
    for (const std::uint32_t corner : {a, b, c, d}) {
      const vec3 offset = positions[corner] - middle;
      positions[corner] = middle + scale * (offset - glm::dot(offset, way) * shear);
    }
  }
}

}  // namespace

void round_cards(const Mesh& mesh, std::span<vec3> positions, const View& view) {
  const std::size_t count = mesh.positions.size();
  for (const MeshPart& part : mesh.parts) {
    for (std::size_t first = 0; part.material.rounded && first < positions.size(); first += count)
      round_part(part, positions.subspan(first, count), view);
  }
}

}  // namespace seep

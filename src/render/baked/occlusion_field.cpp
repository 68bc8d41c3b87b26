#include "render/baked/occlusion_field.h"

#include "core/interrupt.h"

namespace seep {

double field_margin(dvec3 size) {
  std::array sides{size.x, size.y, size.z};
  std::ranges::sort(sides);
  return std::min(2.5 * std::sqrt(sides[1] * sides[2]), 6 * sides[1]);
}

OcclusionField::OcclusionField(const DirectionalDepths& depths, const Box& box, int cells)
    : margin(2 * field_margin(box.size()) / box.size()),
      half_cells(float(cells) / 2),
      side(cells + 2 * kOuterCells + 1) {
  std::vector<std::array<vec4, 2>> sums(std::size_t(side) * side * side);
  const float weight = 4 / float(depths.maps().size());  // A solid angle, over π.
  std::vector<std::array<vec3, 3>> steps(side);
  for (const DirectionalDepths::Map& map : depths.maps()) {
    stop_if_interrupted();
    for (int node = 0; node < side; ++node) {
      for (int axis = 0; axis < 3; ++axis) {
        steps[node][axis] =
            vec3(map.texel_from_mesh[axis]) * (place_of(node, axis) * float(box.size()[axis] / 2));
      }
    }
    const vec3 middle = map.texel_from_mesh * vec4(box.center(), 1);
    const vec4 along(weight * glm::max(map.way, 0.0F), 0);
    const vec4 against(weight * glm::max(-map.way, 0.0F), 0);
    std::array<vec4, 2>* sum = sums.data();
    for (int row = 0; row < side * side; ++row) {
      const vec3 start = middle + steps[row % side][1] + steps[row / side][2];
      for (int x = 0; x < side; ++x, ++sum) {
        if (map.hides(start + steps[x][0])) *sum = {(*sum)[0] + along, (*sum)[1] + against};
      }
    }
  }
  store(sums);
}

float OcclusionField::place_of(int node, int axis) const {
  // A node on a face of the box is taken just outside it, since a wall's own face may lie there.
  constexpr float kOutside = 2.5F / DirectionalDepths::kSide;
  const float from_middle = float(node) - (half_cells + kOuterCells);
  const float outer = (std::abs(from_middle) - half_cells) / kOuterCells;
  if (outer < 0) return from_middle / half_cells;
  return std::copysign(1 + std::max(margin[axis] * outer * outer, kOutside), from_middle);
}

void OcclusionField::store(std::span<const std::array<vec4, 2>> sums) {
  const auto fade = [&](int node) {
    return std::min(float(std::min(node, side - 1 - node)) / 2, 1.0F);
  };
  for (int i = 0; i < int(sums.size()); ++i) {
    const float kept = fade(i % side) * fade(i / side % side) * fade(i / side / side);
    const auto packed = [&](vec3 shares) {
      const glm::uvec3 levels = glm::min(kept * shares, 1.0F) * float((1 << kBits) - 1) + 0.5F;
      return levels.x | levels.y << kBits | levels.z << 2 * kBits;
    };
    cubes.push_back({packed(sums[i][0]), packed(sums[i][1])});
  }
}

}  // namespace seep

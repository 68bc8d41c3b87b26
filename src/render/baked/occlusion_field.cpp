#include "render/baked/occlusion_field.h"

#include "core/interrupt.h"

namespace seep {

double field_margin(dvec3 size) {
  std::array sides{size.x, size.y, size.z};
  std::ranges::sort(sides);
  return std::min(2.5 * std::sqrt(sides[1] * sides[2]), 6 * sides[1]);
}

OcclusionField::OcclusionField(const DirectionalDepths& depths, const Box& box, int cells)
    : margin_(2 * field_margin(box.size()) / box.size()),
      half_cells_(float(cells) / 2),
      side_(cells + 2 * kOuterCells + 1),
      cubes_(std::size_t(side_) * side_ * side_) {
  const float weight = 4 / float(depths.maps().size());  // A solid angle, over π.
  std::vector<std::array<vec3, 3>> steps(side_);
  for (const DirectionalDepths::Map& map : depths.maps()) {
    stop_if_interrupted();
    for (int node = 0; node < side_; ++node) {
      for (int axis = 0; axis < 3; ++axis) {
        steps[node][axis] =
            vec3(map.texel_from_mesh[axis]) * (place_of(node, axis) * float(box.size()[axis] / 2));
      }
    }
    const vec3 middle = map.texel_from_mesh * vec4(box.center(), 1);
    const vec4 along(weight * glm::max(map.way, 0.0F), 0);
    const vec4 against(weight * glm::max(-map.way, 0.0F), 0);
    Cube* cube = cubes_.data();
    for (int row = 0; row < side_ * side_; ++row) {
      const vec3 start = middle + steps[row % side_][1] + steps[row / side_][2];
      for (int x = 0; x < side_; ++x, ++cube) {
        if (map.hides(start + steps[x][0])) *cube = {cube->along + along, cube->against + against};
      }
    }
  }
  fade_out();
}

float OcclusionField::place_of(int node, int axis) const {
  // A node on a face of the box is taken just outside it, since a wall's own face may lie there.
  constexpr float kOutside = 2.5F / DirectionalDepths::kSide;
  const float from_middle = float(node) - (half_cells_ + kOuterCells);
  const float outer = (std::abs(from_middle) - half_cells_) / kOuterCells;
  if (outer < 0) return from_middle / half_cells_;
  return std::copysign(1 + std::max(margin_[axis] * outer * outer, kOutside), from_middle);
}

void OcclusionField::fade_out() {
  const auto fade = [&](int node) {
    return std::min(float(std::min(node, side_ - 1 - node)) / 2, 1.0F);
  };
  for (int i = 0; i < int(cubes_.size()); ++i) {
    const float kept = fade(i % side_) * fade(i / side_ % side_) * fade(i / side_ / side_);
    cubes_[i] = {glm::min(kept * cubes_[i].along, 1.0F), glm::min(kept * cubes_[i].against, 1.0F)};
  }
}

}  // namespace seep

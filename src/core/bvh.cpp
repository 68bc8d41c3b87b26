#include "core/bvh.h"

#include <algorithm>
#include <numeric>

namespace seep {

Bvh::Bvh(std::span<const Box> boxes) : order_(boxes.size()) {
  if (boxes.empty()) return;
  std::iota(order_.begin(), order_.end(), 0);
  std::vector<vec3> centers;
  centers.reserve(boxes.size());
  for (const Box& box : boxes) centers.emplace_back(box.center());
  nodes_.push_back({.first = 0, .count = std::uint32_t(boxes.size())});
  split(0, boxes, centers);
  nodes_.shrink_to_fit();
}

/// Halves a leaf across the axis along which its boxes lie furthest apart.
void Bvh::split(std::size_t node, std::span<const Box> boxes, const std::vector<vec3>& centers) {
  constexpr std::uint32_t kMostInLeaf = 4;
  const Node leaf = nodes_[node];
  const std::span members = std::span(order_).subspan(leaf.first, leaf.count);
  if (leaf.count <= kMostInLeaf) {
    Box bounds;
    for (const std::uint32_t member : members) bounds.add(boxes[member]);
    // The margin is more than is lost in rounding to floats, or in a caller's own arithmetic.
    const double margin = 1e-6 * (glm::length(bounds.low) + glm::length(bounds.high));
    nodes_[node] = {bounds.low - margin, bounds.high + margin, leaf.first, leaf.count};
    return;
  }
  vec3 low = centers[members[0]];
  vec3 high = low;
  for (const std::uint32_t member : members) {
    low = glm::min(low, centers[member]);
    high = glm::max(high, centers[member]);
  }
  const vec3 spread = high - low;
  const int axis = spread.x > std::max(spread.y, spread.z) ? 0 : 1 + int(spread.z > spread.y);
  const std::uint32_t half = leaf.count / 2;
  std::ranges::nth_element(members, members.begin() + half, {},
                           [&](std::uint32_t member) { return centers[member][axis]; });

  const auto left = std::uint32_t(nodes_.size());
  nodes_.push_back({.first = leaf.first, .count = half});
  nodes_.push_back({.first = leaf.first + half, .count = leaf.count - half});
  split(left, boxes, centers);
  split(left + 1, boxes, centers);
  nodes_[node] = {glm::min(nodes_[left].low, nodes_[left + 1].low),
                  glm::max(nodes_[left].high, nodes_[left + 1].high), left, 0};
}

}  // namespace seep

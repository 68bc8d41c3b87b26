#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/math.h"

namespace seep {

/// A bounding volume hierarchy: it finds, among many boxes, those that something may touch.
class Bvh {
 public:
  Bvh() = default;
  explicit Bvh(std::span<const Box> boxes);

  /// Calls `visit(index)` for each box that `touches(box)`, and for a few beside them, in no set
  /// order. `touches` must also hold for any box around such a one.
  template <class Touches, class Visit>
  void search(const Touches& touches, const Visit& visit) const {
    std::array<std::uint32_t, 64> waiting;
    waiting[0] = 0;
    for (std::size_t count = nodes_.empty() ? 0 : 1; count > 0;) {
      const Node& node = nodes_[waiting[--count]];
      if (!touches(Box{node.low, node.high})) continue;
      for (std::uint32_t i = 0; i < node.count; ++i) visit(order_[node.first + i]);
      for (std::uint32_t i = 0; node.count == 0 && i < 2; ++i) waiting[count++] = node.first + i;
    }
  }

  /// About what it takes for each box.
  static constexpr double kBytesPerBox = 26;

 private:
  /// A leaf has `count` places in `order_`. Any other node has two children side by side.
  struct Node {
    vec3 low, high;
    std::uint32_t first, count;
  };

  void split(std::size_t node, std::span<const Box> boxes, const std::vector<vec3>& centers);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> order_;
};

}  // namespace seep

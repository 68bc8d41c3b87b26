#include "terrain/catchment.h"

#include <algorithm>

namespace seep {
namespace {

/// Each cell's height and its index.
std::vector<std::pair<float, int>> from_the_top(const Grid<float>& heights) {
  std::vector<std::pair<float, int>> order;
  order.reserve(heights.values().size());
  for (const float height : heights.values()) order.emplace_back(height, int(order.size()));
  std::ranges::sort(order, std::greater());
  return order;
}

}  // namespace

Grid<Catchment> catchments_of(const Grid<float>& heights, vec2 cell, float reach,
                              float cliff_slope) {
  std::array<float, kAround.size()> per_metre{};
  std::array<float, kAround.size()> kept{};
  for (std::size_t i = 0; i < kAround.size(); ++i) {
    per_metre[i] = 1 / glm::length(vec2(kAround[i]) * cell);
    kept[i] = std::exp(-1 / (per_metre[i] * reach));
  }
  const float width = std::sqrt(cell.x * cell.y);
  Grid<vec2> gathered(heights.size());  // The whole area, and that of cliffs.
  for (const auto& [height, index] : from_the_top(heights)) {
    const ivec2 at(index % heights.width(), index / heights.width());
    std::array<float, kAround.size()> shares{};
    float steepest = 0;
    float sum = 1e-20F;
    for (std::size_t i = 0; i < kAround.size(); ++i) {
      if (!heights.holds(at + kAround[i])) continue;
      const float slope = std::max(height - heights[at + kAround[i]], 0.0F) * per_metre[i];
      steepest = std::max(steepest, slope);
      sum += shares[i] = slope * slope;
    }
    gathered[at] += width * vec2(1, glm::smoothstep(0.8F, 1.1F, steepest / cliff_slope));
    for (std::size_t i = 0; i < kAround.size(); ++i) {
      if (shares[i] > 0) gathered[at + kAround[i]] += gathered[at] * (kept[i] * shares[i] / sum);
    }
  }
  return make_grid(heights.size(), [&](int x, int z) {
    return Catchment{gathered(x, z).x, gathered(x, z).y / gathered(x, z).x};
  });
}

}  // namespace seep

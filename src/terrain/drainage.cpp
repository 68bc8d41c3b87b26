#include "terrain/drainage.h"

#include <queue>
#include <utility>

namespace seep {
namespace {

constexpr int kOutlet = -1;
constexpr int kUnreached = -2;

}  // namespace

Drainage::Drainage(HeightField ground, const Area& catchment, double sea_level)
    : ground_(std::move(ground)),
      catchment_(catchment),
      width_(ground_.heights.width()),
      downstream_(ground_.heights.values().size(), kUnreached),
      gathered_(downstream_.size()),
      taken_(downstream_.size()) {
  const Grid<float>& heights = ground_.heights;
  using Entry = std::tuple<float, int, int>;  // On level ground, the first to come goes first.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
  int arrivals = 0;
  const auto reach = [&](int vertex, int from) {
    downstream_[vertex] = from;
    front.emplace(heights.values()[vertex], arrivals++, vertex);
  };
  for (int index = 0; index < std::ssize(downstream_); ++index) {
    const ivec2 at = vertex_of(index);
    if (!heights.holds(at - 1) || !heights.holds(at + 1) || heights[at] < sea_level)
      reach(index, kOutlet);
    gathered_[index] = int(catchment.holds(place_of(index)));
  }
  std::vector<int> order;
  while (!front.empty()) {
    const int index = order.emplace_back(std::get<2>(front.top()));
    front.pop();
    for (const ivec2 step : kAround) {
      const int next = index + step.y * width_ + step.x;
      if (heights.holds(vertex_of(index) + step) && downstream_[next] == kUnreached)
        reach(next, index);
    }
  }
  std::ranges::reverse(order);
  for (const int index : order) {
    if (downstream_[index] >= 0) gathered_[downstream_[index]] += gathered_[index];
  }
}

dvec2 Drainage::place_of(int index) const {
  return ground_.area.origin + dvec2(vertex_of(index)) * ground_.spacing();
}

std::vector<dvec2> Drainage::take_stream() {
  constexpr int kLargestOverSpring = 60;  // In the land that each drains.
  int mouth = kOutlet;
  for (int index = 0; index < std::ssize(gathered_); ++index) {
    if (!taken_[index] && catchment_.holds(place_of(index)) &&
        (mouth < 0 || gathered_[index] > gathered_[mouth]))
      mouth = index;
  }
  int spring = mouth;
  for (int higher = mouth; higher >= 0;) {
    spring = std::exchange(higher, kOutlet);
    int most = gathered_[mouth] / kLargestOverSpring;
    for (const ivec2 step : kAround) {
      const int next = spring + step.y * width_ + step.x;
      if (!ground_.heights.holds(vertex_of(spring) + step) || downstream_[next] != spring ||
          gathered_[next] <= most)
        continue;
      most = gathered_[next];
      higher = next;
    }
  }
  std::vector<dvec2> stream;
  for (int index = spring; index >= 0; index = downstream_[index]) {
    stream.push_back(place_of(index));
    if (taken_[index]) break;
    taken_[index] = true;
  }
  return stream;
}

std::vector<Drainage::Channel> Drainage::channels(double least_area) const {
  const double cell = ground_.spacing().x * ground_.spacing().y;
  std::vector<Channel> found;
  std::vector<int> indices(gathered_.size(), kOutlet);
  for (int vertex = 0; vertex < std::ssize(gathered_); ++vertex) {
    if (gathered_[vertex] * cell <= least_area) continue;
    indices[vertex] = int(found.size());
    found.push_back({place_of(vertex), gathered_[vertex] * cell, downstream_[vertex]});
  }
  for (Channel& channel : found) channel.next = channel.next < 0 ? kOutlet : indices[channel.next];
  return found;
}

Grid<float> Drainage::beds(double least_area) const {
  const double least = least_area / (ground_.spacing().x * ground_.spacing().y);
  return make_grid(ground_.heights.size(),
                   [&](int x, int z) { return float(gathered_[z * width_ + x] > least); });
}

Grid<float> hollow_depths(const Grid<float>& heights, const Grid<std::uint8_t>& outside) {
  const ivec2 size = heights.size();
  Grid<float> depths(size, -1);
  using Shore = std::tuple<float, int, int>;  // A level, and where it is.
  std::priority_queue<Shore, std::vector<Shore>, std::greater<>> shore;
  const auto flood = [&](ivec2 at, float level) {
    if (!depths.holds(at) || depths[at] >= 0) return;
    depths[at] = std::max(level - heights[at], 0.0F);
    shore.emplace(std::max(level, heights[at]), at.x, at.y);
  };
  each_at_edge(size, [&](ivec2 at) { flood(at, -HUGE_VALF); });
  for (int i = 0; i < std::ssize(outside.values()); ++i) {
    if (outside.values()[i] != 0) flood({i % size.x, i / size.x}, -HUGE_VALF);
  }
  while (!shore.empty()) {
    const auto [level, x, z] = shore.top();
    shore.pop();
    for (const ivec2 step : kSides) flood(ivec2(x, z) + step, level);
  }
  return depths;
}

}  // namespace seep

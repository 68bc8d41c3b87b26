// Noises of the cells around some scattered points: Worley, "A cellular texture basis function",
// 1996.
#include <algorithm>
#include <array>
#include <optional>
#include "core/math.h"
#include "core/random.h"
#include "noise/lattice.h"

namespace seep {
namespace {

/// Where in its cell a point may lie. Near the middle, it gives a field with about four sides.
constexpr Interval kScattered{0.1, 0.9}, kFieldLike{0.26, 0.74};

/// Where a cell's point lies in it. Along the third axis it glides from one random place to
/// another.
vec2 feature_point(Random stream, std::uint32_t x, std::uint32_t y, LatticePlace depth,
                   Interval room) {
  const auto on_layer = [&](std::uint32_t layer) {
    Random random = stream.fork(std::uint64_t(x) << 32 | y).fork(layer);
    return vec2{random.uniform(room.low, room.high), random.uniform(room.low, room.high)};
  };
  return depth.blend == 0 ? on_layer(depth.cell)
                          : glm::mix(on_layer(depth.cell), on_layer(depth.cell + 1), depth.blend);
}

using Points = std::array<vec2, 9>;

ivec2 step_to(std::size_t point) {
  return {int(point % 3) - 1, int(point / 3) - 1};
}

std::size_t nearest_of(const Points& points, vec2 place) {
  const auto farness = [&](vec2 point) { return glm::dot(point - place, point - place); };
  return std::ranges::min_element(points, {}, farness) - points.begin();
}

/// Adds `value_of(points, place, square)`. The points and the place are from that square's corner.
template <class Value>
void add_from_points(const Octave& octave, Interval room, float* sum, const Value& value_of) {
  const LatticePlace depth = smooth_place(octave.z);
  const Random stream(octave.seed);
  std::vector<LatticePlace> columns(octave.xs.size());
  std::ranges::transform(octave.xs, columns.begin(), smooth_place);
  std::vector<Points> around(columns.size());
  std::optional<std::uint32_t> known_row;
  for (const double y : octave.ys) {
    const LatticePlace row = smooth_place(y);
    for (std::size_t x = 0; known_row != row.cell && x < columns.size(); ++x) {
      for (int i = 0; i < 9; ++i) {
        const ivec2 step = step_to(i);
        around[x][i] = x > 0 && columns[x].cell == columns[x - 1].cell
                           ? around[x - 1][i]
                           : vec2(step) + feature_point(stream, columns[x].cell + step.x,
                                                        row.cell + step.y, depth, room);
      }
    }
    known_row = row.cell;
    for (std::size_t x = 0; x < columns.size(); ++x) {
      *sum++ += octave.weight * value_of(around[x], vec2(columns[x].fraction, row.fraction),
                                         glm::uvec2(columns[x].cell, row.cell));
    }
  }
}

}  // namespace

void add_cellular_octave(const Octave& octave, float* sum) {
  add_from_points(octave, kScattered, sum,
                  [](const Points& points, vec2 place, glm::uvec2 /*square*/) {
                    float nearest = 0.69F;
                    for (const vec2 point : points)
                      nearest = std::min(nearest, glm::dot(point - place, point - place));
                    return 2.4F * std::sqrt(nearest) - 1;  // Its mean is near 0.
                  });
}

void add_cells_octave(const Octave& octave, float* sum) {
  const Random stream = Random(octave.seed).fork("cells");
  add_from_points(
      octave, kFieldLike, sum, [&](const Points& points, vec2 place, glm::uvec2 square) {
        square += glm::uvec2(step_to(nearest_of(points, place)));
        return float(stream.fork(std::uint64_t(square.x) << 32 | square.y).uniform(-1, 1));
      });
}

void add_cell_edges_octave(const Octave& octave, float* sum) {
  add_from_points(
      octave, kFieldLike, sum, [](const Points& points, vec2 place, glm::uvec2 /*square*/) {
        const vec2 own = points[nearest_of(points, place)];
        float to_edge = 0.5F;
        for (const vec2 other : points) {
          if (other != own)
            to_edge = std::min(to_edge,
                               glm::dot((own + other) / 2.0F - place, glm::normalize(other - own)));
        }
        return 1 - 4 * to_edge;
      });
}

}  // namespace seep

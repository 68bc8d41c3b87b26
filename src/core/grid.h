#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <algorithm>
#include "core/math.h"

namespace seep {

/// A rectangle of values, stored row by row. On the terrain, column 0 is the lowest x and row 0
/// the lowest z.
template <class T>
class Grid {
 public:
  Grid() = default;
  explicit Grid(ivec2 size, T fill = T{})
      : size_(size), values_(std::size_t(size.x) * std::size_t(size.y), fill) {}

  [[nodiscard]] ivec2 size() const { return size_; }
  [[nodiscard]] int width() const { return size_.x; }
  [[nodiscard]] int height() const { return size_.y; }
  [[nodiscard]] bool empty() const { return values_.empty(); }

  T* row(int y) { return values_.data() + std::ptrdiff_t(y) * size_.x; }
  [[nodiscard]] const T* row(int y) const { return values_.data() + std::ptrdiff_t(y) * size_.x; }
  T& operator()(int x, int y) { return row(y)[x]; }
  const T& operator()(int x, int y) const { return row(y)[x]; }

  T& operator[](ivec2 at) { return row(at.y)[at.x]; }
  const T& operator[](ivec2 at) const { return row(at.y)[at.x]; }
  [[nodiscard]] bool holds(ivec2 at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y;
  }

  std::span<T> values() { return values_; }
  [[nodiscard]] std::span<const T> values() const { return values_; }

 private:
  ivec2 size_{0, 0};
  std::vector<T> values_;
};

/// A grid of `value_at(x, y)`, which is called from several threads.
template <class Function>
auto make_grid(ivec2 size, const Function& value_at) {
  Grid<decltype(value_at(0, 0))> grid(size);
#pragma omp parallel for schedule(static) if (grid.values().size() > 30000)
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) grid(x, y) = value_at(x, y);
  }
  return grid;
}

/// The steps to the four cells that share a side with one.
inline constexpr std::array<ivec2, 4> kSides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
/// And to the eight that touch it.
inline constexpr std::array<ivec2, 8> kAround{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Calls `visit(cell)` for each cell at the edge of a grid, and twice for a corner.
template <class Visit>
void each_at_edge(ivec2 size, const Visit& visit) {
  for (int x = 0; x < size.x; ++x) {
    visit(ivec2(x, 0));
    visit(ivec2(x, size.y - 1));
  }
  for (int y = 0; y < size.y; ++y) {
    visit(ivec2(0, y));
    visit(ivec2(size.x - 1, y));
  }
}

/// The centre of cell (x, y) as a fraction of a grid of `size` cells.
inline dvec2 cell_center(int x, int y, ivec2 size) {
  return (dvec2(x, y) + 0.5) / dvec2(size);
}

/// Bilinear interpolation at a position in columns and rows, which is clamped to the grid.
template <class T>
T interpolate(const Grid<T>& grid, dvec2 position) {
  const ivec2 last = grid.size() - 1;
  position = glm::clamp(position, dvec2(0), dvec2(last));
  const ivec2 a(position);
  const ivec2 b = glm::min(a + 1, last);
  const vec2 f(position - dvec2(a));
  const T near = grid(a.x, a.y) + (grid(b.x, a.y) - grid(a.x, a.y)) * f.x;
  const T far = grid(a.x, b.y) + (grid(b.x, b.y) - grid(a.x, b.y)) * f.x;
  return near + (far - near) * f.y;
}

/// The same with Catmull and Rom's cubic, which leaves no creases.
inline float interpolate_smoothly(const Grid<float>& grid, dvec2 position) {
  const ivec2 last = grid.size() - 1;
  position = glm::clamp(position, dvec2(0), dvec2(last));
  const ivec2 cell(position);
  const auto weights_at = [](float t) {
    return 0.5F * vec4(t * (t * (2 - t) - 1), 2 + t * t * (3 * t - 5), t * (1 + t * (4 - 3 * t)),
                       t * t * (t - 1));
  };
  const vec4 across = weights_at(float(position.x - cell.x));
  const glm::ivec4 columns = glm::clamp(cell.x + glm::ivec4(-1, 0, 1, 2), 0, last.x);
  vec4 rows;
  for (int i = 0; i < 4; ++i) {
    const float* row = grid.row(std::clamp(cell.y + i - 1, 0, last.y));
    rows[i] =
        glm::dot(across, vec4(row[columns.x], row[columns.y], row[columns.z], row[columns.w]));
  }
  return glm::dot(weights_at(float(position.y - cell.y)), rows);
}

/// Spreads each value over its neighbours, with weights 1, 2, 1 each way.
template <class T>
Grid<T> blurred(Grid<T> grid) {
  for (const ivec2 step : {ivec2(1, 0), ivec2(0, 1)}) {
    grid = make_grid(grid.size(), [&](int x, int y) {
      return (grid[glm::max(ivec2(x, y) - step, 0)] + 2.0F * grid(x, y) +
              grid[glm::min(ivec2(x, y) + step, grid.size() - 1)]) /
             4.0F;
    });
  }
  return grid;
}

/// Half as many cells each way, each the mean of four. They are summed as `Sum`s.
template <class T, class Sum = T>
Grid<T> halved(const Grid<T>& grid) {
  const ivec2 size = glm::max(grid.size() / 2, 1);
  return make_grid(size, [&](int x, int y) {
    const ivec2 low = ivec2(x, y) * grid.size() / size;
    const ivec2 high = glm::min(low + 1, grid.size() - 1);
    Sum sum =
        Sum(grid[low]) + Sum(grid(high.x, low.y)) + Sum(grid(low.x, high.y)) + Sum(grid[high]);
    if constexpr (!std::is_same_v<T, Sum>) sum += Sum(2);  // Whole numbers are rounded.
    return T(sum / Sum(4));
  });
}

/// Interpolates a grid whose values are cells that tile the unit square.
template <class T>
T sample_cells(const Grid<T>& grid, dvec2 fraction) {
  return interpolate(grid, fraction * dvec2(grid.size()) - 0.5);
}

/// Interpolates a grid whose outermost values lie on the edges of the unit square.
template <class T>
T sample_vertices(const Grid<T>& grid, dvec2 fraction) {
  return interpolate(grid, fraction * dvec2(grid.size() - 1));
}

/// `sample_vertices` at the centre of each of `size` cells, but quicker.
template <class T>
Grid<T> at_cell_centers(const Grid<T>& vertices, ivec2 size) {
  struct Between {
    int first, second;
    float share;
  };
  const auto lines = [&](int axis) {
    const int last = vertices.size()[axis] - 1;
    std::vector<Between> all;
    for (int i = 0; i < size[axis]; ++i) {
      const double place = (i + 0.5) / size[axis] * last;
      all.push_back({int(place), std::min(int(place) + 1, last), float(place - int(place))});
    }
    return all;
  };
  const std::vector<Between> columns = lines(0);
  const std::vector<Between> rows = lines(1);
  return make_grid(size, [&](int x, int y) {
    const auto along = [&, column = columns[x]](const T* row) {
      return row[column.first] + (row[column.second] - row[column.first]) * column.share;
    };
    const T near = along(vertices.row(rows[y].first));
    return near + (along(vertices.row(rows[y].second)) - near) * rows[y].share;
  });
}

}  // namespace seep

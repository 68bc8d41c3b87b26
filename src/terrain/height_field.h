#pragma once

#include "core/grid.h"
#include "core/mesh.h"

namespace seep {

/// What erosion has done at each vertex, from 0 to 1.
struct Wear {
  Grid<float> flow;      ///< How much water has passed.
  Grid<float> sediment;  ///< How much it has laid down.
};

/// Where a vertex lies from the nearest river.
struct Bank {
  float from_edge;  ///< Below zero in the water.
  float level;
  float from_middle;

  Bank operator+(Bank other) const {
    return {from_edge + other.from_edge, level + other.level, from_middle + other.from_middle};
  }
  Bank operator*(float factor) const {
    return {from_edge * factor, level * factor, from_middle * factor};
  }
  Bank operator-(Bank other) const { return *this + other * -1; }
};

/// Ground as heights at a grid of vertices that reaches from edge to edge of an area. Each cell is
/// two triangles, cut from its (low x, high z) corner to its (high x, low z) corner.
struct HeightField {
  Area area;
  Grid<float> heights;
  std::shared_ptr<const Wear> wear;  ///< Null if it is not eroded.
  Grid<vec2> slopes;  ///< Of a tile, whose edges take them from its neighbours. Otherwise empty.
  std::shared_ptr<const Grid<Bank>> banks;  ///< Null if there are no rivers.
  /// How far each vertex is from the middle of a wash, in its half widths. Null if there are none.
  std::shared_ptr<const Grid<float>> across_washes;

  [[nodiscard]] dvec2 spacing() const { return area.size / dvec2(heights.size() - 1); }
  [[nodiscard]] vec3 vertex(int column, int row) const {
    const dvec2 point = area.origin + dvec2(column, row) * spacing();
    return {point.x, heights(column, row), point.y};
  }
};

/// The height of the triangle over a point. Past the edge, the edge's height.
float height_at(const HeightField& field, dvec2 point);

/// The lowest and the highest vertex.
Interval height_span(const HeightField& field);

/// The rise per metre along x and z at each vertex.
Grid<vec2> slopes_of(const HeightField& field);

/// The unit normal of ground with this rise per metre.
inline vec3 normal_of(vec2 slope) {
  return glm::normalize(vec3(-slope.x, 1, -slope.y));
}

/// The two upward triangles of a cell, in a field that is `width` vertices wide.
inline std::array<Triangle, 2> cell_triangles(int column, int row, int width) {
  const auto a = std::uint32_t(row * width + column);
  const std::uint32_t b = a + width;
  return {{{a, b, a + 1}, {a + 1, b, b + 1}}};
}

/// The field as one part, with UVs that put a map's first row at the lowest z.
Mesh to_mesh(const HeightField& field);

}  // namespace seep

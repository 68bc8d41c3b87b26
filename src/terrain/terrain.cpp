#include "terrain/terrain.h"
#include <algorithm>
#include <utility>
#include "terrain/shaping.h"

namespace seep {
namespace {

/// A tile is made with a margin, from which its edges get their slopes.
HeightField uneroded(const TerrainParams& terrain, double time) {
  const SamplePoints points = vertices_of(terrain.area, terrain.resolution);
  if (!terrain.is_tile) return {terrain.area, shape_terrain(terrain, points, time, 0)};
  const Area wider{points.first - points.spacing, terrain.area.size + 2.0 * points.spacing};
  const HeightField whole{
      wider, shape_terrain(terrain, {wider.origin, points.spacing, points.count + 2}, time, 0)};
  const auto cropped = [&](const auto& grid) {
    return make_grid(points.count, [&](int x, int z) { return grid(x + 1, z + 1); });
  };
  return {terrain.area, cropped(whole.heights), nullptr, cropped(slopes_of(whole))};
}

/// How far in from the edge a vertex lies, as a share of the side.
double inset_of(ivec2 vertex, ivec2 size) {
  const dvec2 share = dvec2(glm::min(vertex, size - 1 - vertex) - 1) / dvec2(size - 1);
  return glm::min(share.x, share.y);
}

constexpr double kErosionMargin = 0.06;

HeightField eroded_field(const TerrainParams& terrain) {
  HeightField field = uneroded(terrain, 0);
  const bool alone = terrain.border == Border::block && !terrain.is_tile;
  const ivec2 size = terrain.resolution;
  erode(field, *terrain.erosion, make_grid(size, [&](int x, int z) {
          return alone ? 1 : ease_in(inset_of({x, z}, size), kErosionMargin);
        }));
  if (terrain.is_tile) {
    const Grid<vec2> edges = std::exchange(field.slopes, {});
    const Grid<vec2> inner = slopes_of(field);
    field.slopes = make_grid(size, [&](int x, int z) {
      return inset_of({x, z}, size) < 0 ? edges(x, z) : inner(x, z);
    });
  }
  return field;
}

/// They follow the land under any dunes.
std::vector<WashReach> washes_of(TerrainParams terrain) {
  constexpr int kMostCells = 768;
  terrain.dunes.reset();
  const int sides = terrain.border == Border::horizon ? 1 << kFineRings : 1;
  const dvec2 size = terrain.area.size * double(sides);
  const Area area{terrain.area.center() - size / 2.0, size};
  const ivec2 cells = area.square_cells(std::min(sides * (terrain.resolution.x - 1), kMostCells));
  return trace_washes(*terrain.washes, make_far_terrain(terrain, area, cells + 1, 0));
}

}  // namespace

void add_washes(HeightField& field, const TerrainParams& terrain) {
  if (!terrain.washes) return;
  carve_washes(field, terrain.kept->washes.get([&] { return washes_of(terrain); }),
               terrain.washes->depth, terrain.dunes);
}

Grid<std::uint8_t> TerrainParams::outside_at(const SamplePoints& points) const {
  if (!outside) return {};
  return make_grid(points.count, [&](int x, int z) {
    const dvec2 fraction =
        glm::clamp(area.fraction(points.first + dvec2(x, z) * points.spacing), 0.0, 1.0);
    return (*outside)[ivec2(fraction * dvec2(outside->size() - 1) + 0.5)];
  });
}

bool TerrainParams::moves() const {
  if (heightmap && layers.empty()) return false;
  const auto evolves = [](const TerrainLayer& layer) {
    return !layer.heightmap && layer.noise.moves();
  };
  return layered_height().length() != 0 &&
         ((!heightmap && noise.moves()) || std::ranges::any_of(layers, evolves));
}

Interval TerrainParams::layered_height() const {
  Interval range = height;
  for (const TerrainLayer& layer : layers) {
    const bool partly = !layer.mask.is_whole();
    const Interval below = std::exchange(range, partly ? range : Interval{HUGE_VAL, -HUGE_VAL});
    for (int corner = 0; corner < 4; ++corner) {
      const double both =
          blend_heights(layer.blend, below.at(corner & 1), layer.height.at(corner >> 1));
      range = {std::min(range.low, both), std::max(range.high, both)};
    }
  }
  return range;
}

Interval TerrainParams::full_height() const {
  const dvec2 near = slope * area.origin;
  const dvec2 far = slope * (area.origin + area.size);
  const dvec2 least = glm::min(near, far);
  const dvec2 most = glm::max(near, far);
  const Interval level = layered_height();
  return {level.low + least.x + least.y,
          level.high + most.x + most.y + (dunes ? dunes->height : 0)};
}

dvec2 TerrainParams::travel(double time) const {
  return moves() && !heightmap ? -noise.scroll * time / noise.frequency : dvec2(0);
}

const HeightField& still_terrain(const TerrainParams& terrain) {
  return terrain.kept->terrain.get([&] {
    HeightField field = terrain.erosion ? eroded_field(terrain) : uneroded(terrain, 0);
    add_washes(field, terrain);
    if (terrain.drain)
      cut_outlets(field, *terrain.drain,
                  terrain.outside_at(vertices_of(terrain.area, terrain.resolution)));
    return field;
  });
}

HeightField make_terrain(const TerrainParams& terrain, double time) {
  return terrain.is_worked() ? still_terrain(terrain) : uneroded(terrain, time);
}

Interval usual_heights(const TerrainParams& terrain) {
  const Area area = terrain.is_tile ? Area{{0, 0}, terrain.area.size} : terrain.area;
  const Interval span =
      height_span({area, shape_terrain(terrain, vertices_of(area, ivec2(49)), 0, 0)});
  const double margin = std::max(1e-3 * area.longer_side() - span.length(), 0.0) / 2;
  return {span.low - margin, span.high + margin};
}

double terrain_height(const TerrainParams& terrain, dvec2 point, double time) {
  if (terrain.is_worked() && terrain.area.holds(point))
    return height_at(still_terrain(terrain), point);
  return shape_terrain(terrain,
                       {point, vertices_of(terrain.area, terrain.resolution).spacing, {1, 1}}, time,
                       0)(0, 0);
}

HeightField make_far_terrain(const TerrainParams& terrain, const Area& area, ivec2 resolution,
                             double time) {
  const SamplePoints points = vertices_of(area, resolution);
  return {area, shape_terrain(terrain, points, time, glm::max(points.spacing.x, points.spacing.y))};
}

void erode_ring(HeightField& ring, const Erosion& erosion) {
  const ivec2 size = ring.heights.size();
  erode(ring, erosion, make_grid(size, [&](int x, int z) {
          const double inset = inset_of({x, z}, size);
          return ease_in(std::min(inset, 0.24 - inset), kErosionMargin / 2);
        }));
}

}  // namespace seep

#include "render/scene/crag_tile.h"

namespace seep {
namespace {

constexpr int kMargin = 1;  ///< In vertices, around a tile that is being made.

/// A vertex with its turn, on ground of a slope. Its shading is blurred, or a wall that lies askew
/// to the cells would have teeth. The shader makes the edges sharp again.
CragTile::Vertex shaded(const Grid<CragTile::Vertex>& vertices, ivec2 at, vec2 step, vec2 slope) {
  Outcrop mean;
  vec3 along_x(1, slope.x, 0);
  vec3 along_z(0, slope.y, 1);
  for (int i = 0; i < 9; ++i) {
    const ivec2 way(i % 3 - 1, i / 3 - 1);
    const vec2 weights = 0.5F - 0.25F * vec2(glm::abs(way));
    const CragTile::Vertex& other = vertices[at + way];
    mean = mean + other.outcrop * (weights.x * weights.y);
    along_x += other.shift * (float(way.x) * weights.y / (2 * step.x));
    along_z += other.shift * (float(way.y) * weights.x / (2 * step.y));
  }
  // Rock ends on the ground before its wall, or snow and turf would climb that in teeth.
  mean.bare = std::min(2.2F * mean.bare, 1.0F);
  mean.rise = vertices[at].outcrop.rise;
  return {mean, vertices[at].shift,
          glm::normalize(glm::cross(along_z, along_x) + 1e-9F) - normal_of(slope)};
}

/// The way from a vertex of a patch of so many cells into the patch around it, or the one within
/// it. It is 0 where the vertex touches neither.
ivec2 way_out(ivec2 vertex, ivec2 cells, bool is_ring) {
  const auto on = [&](ivec2 edge) { return ivec2(glm::equal(vertex, edge)); };
  const ivec2 low = cells / 4;
  const ivec2 high = 3 * low;
  if (is_ring && vertex == glm::clamp(vertex, low, high)) return on(low) - on(high);
  return on(cells) - on(ivec2(0));
}

std::vector<CragTile::Hem> hems_of(const CragTile& tile, const Land& land, std::size_t patch) {
  constexpr float kDip = 0.5F;
  const ivec2 cells = (land.patches[patch].field.heights.size() - 1) * (1 << tile.splits);
  std::vector<CragTile::Hem> hems;
  for (ivec2 at(0); at.y < tile.ground.height(); ++at.y) {
    for (at.x = 0; at.x < tile.ground.width(); ++at.x) {
      const vec2 way = way_out(tile.first + at, cells, patch > 0);
      if (way == vec2(0)) continue;
      const vec3 point = tile.ground[at];
      const float reach = std::max(tile.own[at].outcrop.rise, tile.spacing);
      const float slope = (height_on(land, vec2(point.x, point.z) + reach * way) - point.y) / reach;
      hems.push_back({at, {way.x, slope - kDip, way.y}});
    }
  }
  return hems;
}

}  // namespace

void CragTile::place(std::vector<vec3>& positions, bool as_caster) const {
  constexpr float kOverlap = 0.03F;  // In cells. It hides the pinholes between unlike tiles.
  constexpr float kSunk = 0.4F;      // In cells, along the normal.
  const ivec2 size = ground.size();
  const auto point = [&](ivec2 at) { return ground[at] + shown[at].shift; };
  positions.clear();
  for (ivec2 at(0); at.y < size.y; ++at.y) {
    for (at.x = 0; at.x < size.x; ++at.x) {
      const ivec2 within = glm::min(glm::max(at, 1), glm::max(size - 2, 0));
      vec3 position = point(at);
      if (within != at) position += kOverlap * (position - point(within));
      if (as_caster) {
        const vec3 corner = point(glm::max(at - 1, 0));
        const vec3 across = point({std::max(at.x, 1), std::max(at.y - 1, 0)}) - corner;
        const vec3 down = point({std::max(at.x - 1, 0), std::max(at.y, 1)}) - corner;
        position -= kSunk * spacing * glm::normalize(glm::cross(down, across));
      }
      positions.push_back(position);
    }
  }
  for (const auto& [at, tuck] : hems)
    positions[at.y * size.x + at.x] = ground[at] + shown[at].outcrop.rise * tuck;
}

CragTile make_crag_tile(const LandChunks& chunks, const LandChunk& chunk, int splits, ivec2 first) {
  const CragSurface surface(chunks, chunk.patch, splits);
  CragTile tile{.splits = splits, .first = first, .spacing = surface.spacing()};
  const ivec2 size = chunk.cells + 1;
  tile.ground = Grid<vec3>(size);
  tile.strides = Grid<float>(size);
  tile.craggy = false;
  const Grid<CragTile::Vertex> vertices = make_grid(size + 2 * kMargin, [&](int x, int z) {
    const ivec2 at = ivec2(x, z) - kMargin;
    const CragSurface::Point point = surface.at(first + at);
    if (tile.ground.holds(at)) {
      tile.ground[at] = point.ground;
      tile.strides[at] = point.stride;
      tile.craggy |= point.exposed;
    }
    return CragTile::Vertex{point.outcrop, point.shift};
  });
  tile.widest_stride = std::ranges::max(tile.strides.values());
  float skew = 0;
  tile.own = make_grid(size, [&](int x, int z) {
    const vec2 slope = interpolate(chunks.slopes(chunk.patch), tile.place_of({x, z}));
    skew += slope.x * slope.y;
    return shaded(vertices, ivec2(x, z) + kMargin, surface.step(), slope);
  });
  tile.crossed = splits > 0 && skew < 0;
  tile.shown = tile.own;
  tile.hems = hems_of(tile, chunks.land(), chunk.patch);
  if (tile.craggy) tile.slabs = Slabs(surface, first, chunk.cells);
  return tile;
}

}  // namespace seep

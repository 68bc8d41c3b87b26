#include "objects/texel_sites.h"

#include <algorithm>

#include "core/cpu.h"
#include "core/parallel.h"

namespace seep {
namespace {

using Corners = std::array<dvec2, 3>;

double cross_of(dvec2 a, dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

/// The corners' weights at a point. One is negative if the point is outside.
dvec3 weights_at(const Corners& c, dvec2 point) {
  const dvec3 areas(cross_of(c[1] - point, c[2] - point), cross_of(c[2] - point, c[0] - point),
                    cross_of(c[0] - point, c[1] - point));
  const double whole = areas.x + areas.y + areas.z;
  return whole == 0 ? dvec3(-1) : areas / whole;
}

/// The weights at the nearest point of the triangle's edges, and how far that is.
std::pair<dvec3, double> nearest_edge(const Corners& c, dvec2 point) {
  std::pair<dvec3, double> best{dvec3(0), HUGE_VAL};
  for (int from = 0; from < 3; ++from) {
    const dvec2 edge = c[(from + 1) % 3] - c[from];
    const double along = std::clamp(
        glm::dot(point - c[from], edge) / std::max(glm::dot(edge, edge), 1e-30), 0.0, 1.0);
    const double distance = glm::distance(point, c[from] + along * edge);
    if (distance >= best.second) continue;
    best = {dvec3(0), distance};
    best.first[from] = 1 - along;
    best.first[(from + 1) % 3] = along;
  }
  return best;
}

/// Calls `visit(triangle, corners, centre, texel)` for each texel near each triangle, in a band
/// of rows.
template <class Visit>
void walk_band(const MappedMesh& shape, ivec2 size, ivec2 band, int margin, const Visit& visit) {
  std::uint32_t index = 0;
  for (const Triangle& triangle : shape.mesh.triangles()) {
    Corners corners;
    for (int i = 0; i < 3; ++i)
      corners[i] =
          dvec2(shape.map_uvs[triangle[i]].x, 1 - shape.map_uvs[triangle[i]].y) * dvec2(size);
    ivec2 first =
        ivec2(glm::floor(glm::min(glm::min(corners[0], corners[1]), corners[2]))) - margin;
    ivec2 last = ivec2(glm::floor(glm::max(glm::max(corners[0], corners[1]), corners[2]))) + margin;
    if (!shape.wraps) {
      first = glm::max(first, 0);
      last = glm::min(last, size - 1);
    }
    for (int y = first.y; y <= last.y; ++y) {
      const int row = (y % size.y + size.y) % size.y;
      if (row < band.x || row >= band.y) continue;
      for (int x = first.x; x <= last.x; ++x)
        visit(index, corners, dvec2(x, y) + 0.5,
              ivec2(shape.wraps ? (x % size.x + size.x) % size.x : x, row));
    }
    ++index;
  }
}

/// Each texel meets its triangles in their order, and on one thread.
template <class Visit>
void walk_texels(const MappedMesh& shape, ivec2 size, int margin, const Visit& visit) {
  const int bands = std::min(thread_count(), 4);
  for_each_in_parallel(bands, [&](std::size_t band) {
    walk_band(shape, size, ivec2(band, band + 1) * size.y / bands, margin, visit);
  });
}

double least_of(dvec3 weights) {
  return std::min({weights.x, weights.y, weights.z});
}

}  // namespace

Grid<TexelSite> texel_sites(const MappedMesh& shape, ivec2 size) {
  Grid<TexelSite> sites(size);
  Grid<float> distances(size, kMapPadding);
  walk_texels(shape, size, 0,
              [&](std::uint32_t triangle, const Corners& corners, dvec2 center, ivec2 at) {
                const dvec3 weights = weights_at(corners, center);
                if (least_of(weights) < 0) return;
                sites(at.x, at.y) = {triangle, weights};
                distances(at.x, at.y) = 0;
              });
  walk_texels(shape, size, kMapPadding,
              [&](std::uint32_t triangle, const Corners& corners, dvec2 center, ivec2 at) {
                if (distances(at.x, at.y) == 0) return;
                const auto [weights, distance] = nearest_edge(corners, center);
                if (distance >= distances(at.x, at.y)) return;
                sites(at.x, at.y) = {triangle, weights};
                distances(at.x, at.y) = float(distance);
              });
  return sites;
}

double overlap_of(const MappedMesh& shape, ivec2 size) {
  Grid<int> covers(size);
  walk_texels(shape, size, 0,
              [&](std::uint32_t /*triangle*/, const Corners& corners, dvec2 center, ivec2 at) {
                covers(at.x, at.y) += int(least_of(weights_at(corners, center)) > 1e-6);
              });
  const auto over = [&](int most) {
    return double(std::ranges::count_if(covers.values(), [&](int count) { return count > most; }));
  };
  return over(0) == 0 ? 1 : over(1) / over(0);
}

}  // namespace seep

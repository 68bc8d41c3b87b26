#include "render/scene/simplify.h"
#include <meshoptimizer.h>
#include "core/interrupt.h"
#include "terrain/shaping.h"

namespace seep {
namespace {

constexpr int kBlockCells = 64;

std::vector<Triangle> fewer_triangles(const Mesh& mesh, const std::vector<Triangle>& triangles,
                                      double error, unsigned options) {
  stop_if_interrupted();
  if (triangles.empty()) return {};
  const float* positions = &mesh.positions[0].x;
  const float size = meshopt_simplifyScale(positions, mesh.positions.size(), sizeof(vec3));
  std::vector<Triangle> fewer(triangles.size());
  fewer.resize(meshopt_simplify(fewer[0].data(), triangles[0].data(), 3 * triangles.size(),
                                positions, mesh.positions.size(), sizeof(vec3), 0,
                                float(std::min(error / size, 1.0)), options, nullptr) /
               3);
  return fewer.empty() ? triangles : fewer;
}

/// How far a triangle of a field's vertices passes above or below those that it covers. Infinite if
/// it is folded over.
double height_error(const Grid<float>& heights, const Triangle& triangle) {
  std::array<ivec2, 3> corners{};
  for (int i = 0; i < 3; ++i)
    corners[i] = ivec2(triangle[i] % heights.width(), triangle[i] / heights.width());
  const auto& [a, b, c] = corners;
  const auto area_of = [](dvec2 from, dvec2 to) { return from.y * to.x - from.x * to.y; };
  const double whole = area_of(b - a, c - a);
  if (whole <= 0) return whole == 0 ? 0 : HUGE_VAL;
  const ivec2 first = glm::min(glm::min(a, b), c);
  const ivec2 last = glm::max(glm::max(a, b), c);
  double worst = 0;
  for (ivec2 at = first; at.y <= last.y; ++at.y) {
    for (at.x = first.x; at.x <= last.x; ++at.x) {
      const dvec3 weights =
          dvec3(area_of(b - at, c - at), area_of(c - at, a - at), area_of(a - at, b - at)) / whole;
      if (std::min({weights.x, weights.y, weights.z}) >= 0)
        worst = std::max(
            worst,
            std::abs(glm::dot(weights, dvec3(heights[a], heights[b], heights[c])) - heights[at]));
    }
  }
  return worst;
}

/// meshoptimizer's error is a mean, so it is asked for less and less until the worst is within
/// bounds. In a small block, one stubborn spot costs little. Flattening it first keeps triangles
/// from folding over.
std::vector<Triangle> simplify_block(const Grid<float>& heights, double error) {
  HeightField flat{{{0, 0}, heights.size() - 1}, heights};
  const Interval span = height_span(flat);
  const double squash = 0.04 * flat.area.longer_side() / std::max(span.length(), error);
  for (float& height : flat.heights.values()) height = float((height - span.low) * squash);
  const Mesh mesh = to_mesh(flat);
  for (int attempt = 0; attempt < 16; ++attempt) {
    std::vector<Triangle> fewer = fewer_triangles(mesh, mesh.parts[0].triangles,
                                                  0.55 * error * squash * std::pow(0.84, attempt),
                                                  meshopt_SimplifyLockBorder);
    if (std::ranges::none_of(fewer, [&](const Triangle& triangle) {
          return height_error(heights, triangle) > error;
        }))
      return fewer;
  }
  return mesh.parts[0].triangles;
}

}  // namespace

Mesh simplify_mesh(Mesh mesh, double error) {
  if (error == 0) return mesh;
  for (MeshPart& part : mesh.parts)
    part.triangles = fewer_triangles(mesh, part.triangles, error, 0);
  return mesh.without_unused_vertices();
}

double kept_share(const TerrainParams& terrain, double error) {
  constexpr int kPieces = 3;
  // A small terrain is simplified about as quickly as it could be sampled.
  if (error == 0 || glm::min(terrain.resolution.x, terrain.resolution.y) <= 4 * kBlockCells)
    return 1;
  const dvec2 spacing = vertices_of(terrain.area, terrain.resolution).spacing;
  double kept = 0;
  for (int piece = 0; piece < kPieces; ++piece) {
    const SamplePoints points{terrain.area.at(dvec2(0.1 + 0.3 * piece)), spacing,
                              ivec2(kBlockCells + 1)};
    kept += double(simplify_block(shape_terrain(terrain, points, 0, 0), error).size());
  }
  return kept / (kPieces * 2 * kBlockCells * kBlockCells);
}

Mesh simplify_terrain(const HeightField& field, double error) {
  Mesh mesh = to_mesh(field);
  if (error == 0) return mesh;
  const ivec2 cells = field.heights.size() - 1;
  std::vector<Triangle>& triangles = mesh.parts[0].triangles = {};
  for (int z = 0; z < cells.y; z += kBlockCells) {
    for (int x = 0; x < cells.x; x += kBlockCells) {
      const Grid<float> block =
          make_grid(glm::min(cells - ivec2(x, z), kBlockCells) + 1,
                    [&](int column, int row) { return field.heights(x + column, z + row); });
      for (Triangle triangle : simplify_block(block, error)) {
        for (std::uint32_t& corner : triangle)
          corner =
              (z + corner / block.width()) * field.heights.width() + x + corner % block.width();
        triangles.push_back(triangle);
      }
    }
  }
  return mesh.without_unused_vertices();
}

}  // namespace seep

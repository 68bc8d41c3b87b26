#include "terrain/horizon.h"

#include "core/parallel.h"

namespace seep {
namespace {

/// Bends a ring to meet the land within it, from which its lack of fine octaves and its own
/// sediment would part it.
void join_ring(HeightField& ring, const HeightField& inner) {
  const ivec2 cells = ring.heights.size() - 1;
  const HeightField plain = ring;
  ring.heights = make_grid(cells + 1, [&](int x, int z) {
    const ivec2 rim = glm::clamp(ivec2(x, z), cells / 4, cells * 3 / 4);
    const double away = glm::distance(dvec2(x, z), dvec2(rim));
    if (away >= cells.x / 8.0) return plain.heights(x, z);
    // This part is never drawn, but it casts the ring's shadows.
    if (away == 0) return float(height_at(inner, plain.area.at(dvec2(x, z) / dvec2(cells))));
    // The gap is averaged along ever more of the rim, or it would be drawn out into furrows.
    double gap = 0;
    for (int tap = -4; tap <= 4; ++tap) {
      const dvec2 along = glm::clamp(dvec2(rim) + tap * away / 4 * dvec2(rim.x == x, rim.y == z),
                                     dvec2(cells / 4), dvec2(cells * 3 / 4));
      const dvec2 point = plain.area.at(along / dvec2(cells));
      gap += (height_at(inner, point) - height_at(plain, point)) / 9;
    }
    return plain.heights(x, z) + float(gap) * (1 - ease_in(away, cells.x / 8.0));
  });
}

/// They start past the rings that rivers run through, and stand in rows with lowland between.
void raise_ranges(HeightField& ring, const TerrainParams& terrain) {
  constexpr Interval kRising{2, 6.5};  // In sides of the terrain, from its middle.
  const double side = terrain.area.longer_side();
  const double width = std::max(5.5 * terrain.ranges, 2 * side);
  const SamplePoints points = vertices_of(ring.area, ring.heights.size());
  const NoiseParams ridges{.seed = terrain.ranges_seed,
                           .frequency = 0.7 / width,
                           .octaves = 6,
                           .gain = 0.54,
                           .fractal = Fractal::ridged};
  const Grid<float> crests = sample_noise(ridges, points, 0, points.spacing.x);
  const Grid<float> massifs = sample_noise(
      {.seed = terrain.ranges_seed + 1, .frequency = 0.3 / width, .octaves = 2}, points, 0);
  // Where crests cross, they would rise to a cone. This notches it, and gives it shoulders.
  const Grid<float> shoulders = sample_noise(
      {.seed = terrain.ranges_seed + 2, .frequency = 4.5 / width, .octaves = 3, .gain = 0.6},
      points, 0, points.spacing.x);
  ring.heights = make_grid(points.count, [&](int x, int z) {
    const double out =
        glm::distance(points.first + dvec2(x, z) * points.spacing, terrain.area.center()) / side;
    const double crest = ridges.range().fraction(crests(x, z));
    const double massif = glm::smoothstep(-0.15F, 0.25F, massifs(x, z));
    const double summit =
        0.1 + 0.9 * glm::smoothstep(0.12, 1.15, crest) * (1 + 0.42 * shoulders(x, z));
    return ring.heights(x, z) +
           float(terrain.ranges * massif * summit * ease_in(out - kRising.low, kRising.length()));
  });
}

std::vector<HeightField> build_rings(const TerrainParams& terrain, double time) {
  const std::vector<int> cells = ring_cells(terrain);
  std::vector<HeightField> rings(cells.size());
  for_each_in_parallel(rings.size(), [&](std::size_t i) {
    const dvec2 size = terrain.area.size * double(2 << i);
    rings[i] = make_far_terrain(terrain, {terrain.area.center() - size / 2.0, size},
                                ivec2(cells[i] + 1), time);
    if (terrain.ranges > 0 && i > 0) raise_ranges(rings[i], terrain);
    if (terrain.erosion && i < kFineRings) erode_ring(rings[i], *terrain.erosion);
    if (i < kFineRings) add_washes(rings[i], terrain);
    if (i < 2) carve_rivers(rings[i], terrain.rivers);
  });
  for (std::size_t i = 0; i < rings.size(); ++i)
    join_ring(rings[i], i == 0 ? make_terrain(terrain, time) : rings[i - 1]);
  return rings;
}

const std::vector<HeightField>& still_rings(const TerrainParams& terrain) {
  return terrain.kept->rings.get([&] { return build_rings(terrain, 0); });
}

}  // namespace

bool is_level(const TerrainParams& terrain) {
  return terrain.full_height().length() == 0 && terrain.rivers.empty() && terrain.ranges == 0;
}

std::vector<int> ring_cells(const TerrainParams& terrain) {
  const int fine = std::clamp(round_up(terrain.resolution.x - 1, 4), 128, 384);
  std::vector<int> cells;
  for (int ring = 0; ring < kRings && terrain.border == Border::horizon; ++ring) {
    const int coarse = terrain.ranges > 0 && ring < kFineRings + 2 ? 256 : 128;  // For a skyline.
    cells.push_back(is_level(terrain) ? 16 : ring < kFineRings ? std::max(fine, coarse) : coarse);
  }
  return cells;
}

std::vector<HeightField> make_rings(const TerrainParams& terrain, double time) {
  return terrain.moves() ? build_rings(terrain, time) : still_rings(terrain);
}

std::size_t still_patch_at(const TerrainParams& terrain, dvec2 point) {
  if (terrain.border == Border::block) return 0;
  std::size_t patch = 0;
  for (bool outside = !terrain.area.holds(point); outside && patch < kRings; ++patch)
    outside = !still_rings(terrain)[patch].area.holds(point);
  return patch;
}

const HeightField& still_field(const TerrainParams& terrain, std::size_t patch) {
  return patch == 0 ? still_terrain(terrain) : still_rings(terrain)[patch - 1];
}

const HeightField& still_field_at(const TerrainParams& terrain, dvec2 point) {
  return still_field(terrain, still_patch_at(terrain, point));
}

double ground_height(const TerrainParams& terrain, dvec2 point, double time) {
  return terrain.moves() ? terrain_height(terrain, point, time)
                         : height_at(still_field_at(terrain, point), point);
}

}  // namespace seep

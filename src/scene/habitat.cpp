#include "scene/habitat.h"
#include <algorithm>
#include <utility>
#include "objects/shelter.h"
#include "water/bodies.h"
#include "water/source.h"

namespace seep {
namespace {

using Marks = Grid<std::uint8_t>;

Marks flooded_cells(const Scene& scene, const Grid<float>& heights) {
  std::vector<WaterBody> highest = scene.water.bodies;
  for (WaterBody& body : highest) body.level = Track<1>::Value(body.level.highest());
  Bodies bodies(highest, scene.terrain.area, heights);
  bodies.set_time(0);
  return make_grid(heights.size(), [&](int x, int z) {
    return std::uint8_t(heights(x, z) < bodies.at_texel(x, z).level);
  });
}

void mark_downhill(Marks& wet, ivec2 at, const Grid<float>& heights) {
  while (std::exchange(wet[at], 1) == 0) {
    const ivec2 from = at;
    float steepest = 0;
    for (int i = 0; i < 9; ++i) {
      const ivec2 step(i % 3 - 1, i / 3 - 1);
      const float fall = i != 4 && heights.holds(from + step)
                             ? (heights[from] - heights[from + step]) / glm::length(vec2(step))
                             : 0;
      if (fall > steepest) at = from + step;
      steepest = std::max(steepest, fall);
    }
  }
}

Grid<float> water_distances(const Scene& scene, const Grid<float>& heights) {
  const Area& area = scene.terrain.area;
  const dvec2 cell = area.size / dvec2(heights.size());
  const Marks flooded = flooded_cells(scene, heights);
  Marks wet = flooded;
  for (const Source& source : scene.water.sources) {
    if (source.doses || scene.terrain.scrolls()) continue;
    const Spill spill{source.position.at(0), source.line, source.radius};
    for (const TexelShare& under :
         source.image ? footprint(*source.image, wet.size()) : footprint(spill, area, wet.size()))
      mark_downhill(wet, under.texel, heights);
  }
  const Grid<float> to_water = distance_map(wet, cell);
  const Grid<float> to_land = distance_map(
      make_grid(wet.size(), [&](int x, int z) { return std::uint8_t(flooded(x, z) == 0); }), cell);
  const auto half = float(glm::min(cell.x, cell.y) / 2);
  return make_grid(wet.size(), [&](int x, int z) {
    return flooded(x, z) != 0 ? half - to_land(x, z) : std::max(to_water(x, z) - half, half / 2);
  });
}

/// Ground is inside an object if the next face above it looks up, or is very near.
Marks occupied_cells(const Scene& scene, const Grid<float>& heights) {
  std::vector<Object> still;
  std::ranges::remove_copy_if(scene.objects, std::back_inserter(still), &Object::moves);
  if (still.empty()) return {};
  const Shelter shelter(still, 0, {0, 1, 0});
  return make_grid(heights.size(), [&](int x, int z) {
    const dvec2 place = scene.terrain.area.at(cell_center(x, z, heights.size()));
    const auto roof = shelter.above({place.x, heights(x, z), place.y});
    return std::uint8_t(
        roof && ((roof->normal.y > 0 && still[roof->object].shape->mesh.triangle_count() > 2) ||
                 roof->point.y - heights(x, z) < 0.003 * scene.terrain.area.longer_side()));
  });
}

}  // namespace

Habitat habitat_of(const Scene& scene, const HeightField& terrain, double time) {
  const bool scrolls = scene.terrain.scrolls();
  Habitat habitat{
      terrain, terrain.area.square_cells(scrolls ? 256 : 512),
      scrolls ? scene.terrain.full_height().length() / 2 : height_span(terrain).length(),
      scene.terrain.travel(time)};
  const bool seeks_water = std::ranges::any_of(scene.foliage, [](const Species& species) {
    return species.density.moisture || species.density.water_distance;
  });
  const bool has_water =
      !scene.water.bodies.empty() || (seeks_water && !scene.water.sources.empty());
  if (!has_water && scene.objects.empty()) return habitat;
  const Grid<float> heights = at_cell_centers(terrain.heights, habitat.cells);
  if (has_water) habitat.water_distance = water_distances(scene, heights);
  if (!scrolls) habitat.occupied = occupied_cells(scene, heights);
  return habitat;
}

}  // namespace seep

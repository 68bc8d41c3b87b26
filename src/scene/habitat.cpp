#include "scene/habitat.h"
#include <algorithm>
#include <utility>
#include "objects/ray_caster.h"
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

Habitat::Headroom headroom_under(const Scene& scene) {
  std::vector<Object> still;
  std::ranges::remove_copy_if(scene.objects, std::back_inserter(still), &Object::moves);
  if (still.empty()) return {};
  // Rays start in the ground, so that they meet a slab that lies right on it.
  const double depth = 1e-5 * scene.terrain.area.longer_side();
  return [caster = std::make_shared<const RayCaster>(still, 0, dvec3(0, 1, 0)),
          depth](dvec3 ground) { return caster->headroom(ground - dvec3(0, depth, 0)) - depth; };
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
  if (has_water)
    habitat.water_distance =
        water_distances(scene, at_cell_centers(terrain.heights, habitat.cells));
  if (!scrolls) habitat.headroom = headroom_under(scene);
  return habitat;
}

}  // namespace seep

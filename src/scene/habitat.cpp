#include "scene/habitat.h"
#include <algorithm>
#include <utility>
#include "objects/ray_caster.h"
#include "terrain/drainage.h"
#include "water/common/bodies.h"
#include "water/inflow/source.h"

namespace seep {
namespace {

using Marks = Grid<std::uint8_t>;

/// Of bodies at their highest. Past the terrain, there is only the sea.
Grid<float> flood_levels(const Scene& scene, const Grid<float>& heights, bool on_terrain) {
  std::vector<WaterBody> highest = scene.water.bodies;
  std::erase_if(highest, [&](const WaterBody& body) { return body.position && !on_terrain; });
  for (WaterBody& body : highest) body.level = Track<1>::Value(body.level.highest());
  Bodies bodies(highest, scene.terrain.area, heights);
  bodies.set_time(0);
  return make_grid(heights.size(), [&](int x, int z) { return bodies.at_texel(x, z).level; });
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

/// Storms keep the beds of drained land's rivers clear of plants.
bool has_storm_rivers(const Scene& scene) {
  return scene.terrain.drain && !scene.water.rain.empty();
}

void find_water(const Scene& scene, bool on_terrain, Habitat& habitat) {
  const Area& area = habitat.surface.area;
  const Grid<float> heights = at_cell_centers(habitat.surface.heights, habitat.cells);
  const dvec2 cell = area.size / dvec2(heights.size());
  habitat.water_level = flood_levels(scene, heights, on_terrain);
  constexpr double kLeastCatchment = 3e6;
  const Grid<float> beds =
      on_terrain && has_storm_rivers(scene)
          ? at_cell_centers(Drainage(habitat.surface, area, -HUGE_VAL).beds(kLeastCatchment),
                            habitat.cells)
          : Grid<float>(habitat.cells);
  const Marks flooded = make_grid(heights.size(), [&](int x, int z) {
    return std::uint8_t(heights(x, z) < habitat.water_level(x, z) || beds(x, z) > 0.3F);
  });
  Marks wet = flooded;
  for (const Source& source : scene.water.sources) {
    if (!on_terrain || source.doses || scene.terrain.scrolls()) continue;
    const Spill spill{source.position.at(0), source.line, source.radius};
    for (const Share& under :
         source.image ? footprint(*source.image, wet.size()) : footprint(spill, area, wet.size()))
      mark_downhill(wet, texel_of(under.site), heights);
  }
  const Grid<float> to_water = distance_map(wet, cell);
  const Grid<float> to_land = distance_map(
      make_grid(wet.size(), [&](int x, int z) { return std::uint8_t(flooded(x, z) == 0); }), cell);
  const auto half = float(glm::min(cell.x, cell.y) / 2);
  const Grid<Bank> banks =
      habitat.surface.banks ? at_cell_centers(*habitat.surface.banks, habitat.cells) : Grid<Bank>();
  habitat.water_distance = make_grid(wet.size(), [&](int x, int z) {
    const float distance =
        flooded(x, z) != 0 ? half - to_land(x, z) : std::max(to_water(x, z) - half, half / 2);
    return banks.empty() ? distance : std::min(distance, banks(x, z).from_edge);
  });
}

void find_turf(const Scene& scene, const Grid<GroundShares>& shares, Habitat& habitat) {
  // Thin turf gives way first where rain stands.
  const bool puddles = scene.ground.grass_cover < 1 && !scene.water.rain.empty() &&
                       habitat.surface.area.size == scene.terrain.area.size &&
                       !scene.terrain.moves();
  const Grid<float> hollows =
      puddles ? hollow_depths(at_cell_centers(habitat.surface.heights, habitat.cells))
              : Grid<float>(habitat.cells);
  habitat.turf = make_grid(habitat.cells, [&](int x, int z) {
    return glm::smoothstep(0.4F, 0.72F, shares(x, z)[std::size_t(GroundMaterial::grass)]) *
           (1 - ease_in(hollows(x, z), 2e-4 * habitat.side));
  });
}

void find_turf_and_snow(const Scene& scene, double time, Habitat& habitat) {
  const bool seeks_turf = std::ranges::any_of(
      scene.foliage, [](const Species& species) { return species.density.turf; });
  if (!scene.ground.has_snow() && !(seeks_turf && scene.ground.has_materials())) return;
  const Grid<GroundShares> shares =
      ground_shares(scene.ground, scene.terrain, habitat.surface, habitat.cells, time);
  if (seeks_turf) find_turf(scene, shares, habitat);
  if (!scene.ground.has_snow()) return;
  constexpr float kLingering = 0.78F;  // The depth of what lies under the snow line.
  const Grid<float> heights = at_cell_centers(habitat.surface.heights, habitat.cells);
  const double fray = fray_of(scene.terrain);
  habitat.snow = make_grid(habitat.cells, [&](int x, int z) {
    return shares(x, z)[std::size_t(GroundMaterial::snow)] *
           glm::mix(kLingering, 1.0F, ease_in(heights(x, z) - *scene.ground.snow_above, 2 * fray));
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

SpotFinder spots_in_vessels(const Scene& scene, std::vector<Pose> poses) {
  return [&scene, poses = std::move(poses)](std::size_t index, Random* random) {
    const Object& object = scene.objects[index];
    const Inside& inside = object.inside();
    const dvec3 middle(inside.hollow->lowest.x, inside.soil.high.y, inside.hollow->lowest.z);
    const dvec3 spot = random != nullptr ? inside.spot_on_soil(*random) : middle;
    const Pose frame = inside.frame(poses[index]);
    return SoilSpot{frame.place(spot - dvec3(0, inside.voxels.voxel.y, 0)), frame.turn({0, 1, 0})};
  };
}

Habitat habitat_of(const Scene& scene, const HeightField& terrain, double time) {
  const bool scrolls = scene.terrain.scrolls();
  Habitat habitat{
      terrain, terrain.area.square_cells(scrolls ? 256 : 512),
      scrolls ? scene.terrain.full_height().length() / 2 : height_span(terrain).length(),
      scene.terrain.travel(time)};
  habitat.side = terrain.area.longer_side();
  habitat.heights = height_span(terrain);
  habitat.crags = Crags(scene.ground, scene.terrain);
  const bool seeks_water = std::ranges::any_of(scene.foliage, [](const Species& species) {
    return species.density.moisture || species.density.water_distance;
  });
  if (scene.water.has_surface() || has_storm_rivers(scene) ||
      (seeks_water && !scene.water.sources.empty()))
    find_water(scene, true, habitat);
  find_turf_and_snow(scene, time, habitat);
  if (!scrolls) habitat.headroom = headroom_under(scene);
  std::vector<Pose> poses;
  poses.reserve(scene.objects.size());
  for (const Object& object : scene.objects) poses.push_back(object.pose_at(time));
  habitat.spot_in = spots_in_vessels(scene, std::move(poses));
  return habitat;
}

Biotope biotope_of(const Scene& scene, const HeightField& terrain,
                   std::span<const HeightField> rings, double time) {
  std::vector<Habitat> habitats{habitat_of(scene, terrain, time)};
  if (scene.terrain.is_tile ||
      scene.terrain.moves()) {  // They must not depend on what part this is.
    habitats[0].heights = usual_heights(scene.terrain);
    habitats[0].relief = habitats[0].heights.length();
  }
  for (const HeightField& ring : rings) {
    Habitat habitat{.surface = ring,
                    .cells = ring.area.square_cells(256),
                    .side = habitats[0].side,
                    .heights = habitats[0].heights};
    if (scene.water.has_surface()) find_water(scene, false, habitat);
    find_turf_and_snow(scene, time, habitat);
    habitats.push_back(std::move(habitat));
  }
  return Biotope(std::move(habitats));
}

}  // namespace seep

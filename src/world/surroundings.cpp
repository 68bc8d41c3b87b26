#include "world/surroundings.h"
#include "foliage/cover.h"
#include "scene/habitat.h"

namespace seep {

Grid<std::uint8_t> texels_outside(const Scene& scene) {
  return scene.terrain.outside_at(
      cells_of(scene.water.area_over(scene.terrain.area), scene.water.resolution));
}

Bodies first_bodies(const Scene& scene, const HeightField& terrain) {
  Bodies bodies(scene.water.bodies, scene.water.area_over(terrain.area),
                scene.water.at_texels(terrain.heights));
  bodies.add_rivers(scene.water, terrain);
  bodies.set_time(0);
  return bodies;
}

Surroundings surroundings_of(const Scene& scene) {
  Surroundings around;
  around.terrain = make_terrain(scene.terrain, 0);
  around.pattern = ground_pattern(scene.ground, scene.terrain.area, scene.water.resolution);
  if (scene.terrain.moves())
    around.moving_terrain = [&](double time) { return make_terrain(scene.terrain, time); };
  around.velocity = scene.terrain.travel(1);
  around.travelled_pattern = [&](dvec2 travel) {
    return ground_pattern(scene.ground,
                          {scene.terrain.area.origin - travel, scene.terrain.area.size},
                          scene.water.resolution);
  };
  if (scene.water.heeds_plants() && !scene.foliage.empty() && !scene.terrain.scrolls()) {
    const Habitat habitat = habitat_of(scene, around.terrain, 0);
    around.cover = cover_map(plant_stands(scene.foliage, habitat), habitat, scene.water.resolution);
  }
  if (scene.water.soil_flow) {
    const Grid<GroundShares> shares =
        ground_shares(scene.ground, scene.terrain, around.terrain, scene.water.resolution, 0);
    around.rock = make_grid(shares.size(), [&](int x, int z) {
      return shares(x, z)[std::size_t(GroundMaterial::rock)];
    });
  }
  around.outside = texels_outside(scene);
  around.objects = scene.objects;
  around.sun = scene.sun;
  around.wind_strength = [&](double time) { return scene.wind.strength_at(time); };
  around.wind_changes = scene.wind.keys.has_value();
  around.fps = scene.fps;
  return around;
}

}  // namespace seep

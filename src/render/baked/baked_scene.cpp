#include "render/baked/baked_scene.h"

#include "render/baked/lie.h"

namespace seep {
namespace {

/// As large and as far out as any plant of a species can be, in any frame.
std::vector<Plant> outermost_plants(const Species& species, const Area& area) {
  const auto height = float(species.height.high);
  const vec3 scale =
      species.mesh ? 1.2F * vec3(height)
                   : vec3(species.width.value_or(height), height, 1.8 * species.curve * height);
  const dvec2 far = area.origin + area.size;
  return {{{area.origin.x, 0, area.origin.y}, scale}, {{far.x, 0, far.y}, scale}};
}

Box caster_bounds(const RenderScene& scene, std::span<const PlantModel> plants) {
  const Interval heights = scene.ground.land->heights;
  Box bounds;
  for (const ObjectInstance& instance : scene.objects) {
    const Box reach = instance.object->rough_reach();
    bounds.add(reach);
    if (!scene.ground.change || !instance.object->grounded) continue;
    const Area& area = scene.ground.terrain->area;  // It may be carried anywhere lower.
    const dvec2 end = area.origin + area.size;
    const double size = glm::length(reach.size());
    bounds.add(Box{dvec3(area.origin.x, heights.low, area.origin.y) - size,
                   dvec3(end.x, reach.high.y, end.y) + size});
  }
  for (std::size_t i = 0; i < plants.size(); ++i) {
    const Stand& stand = (*scene.stands)[i];
    if (const auto vessel = stand.species.vessel) {
      const Box reach = scene.objects[*vessel].object->rough_reach();
      bounds.add(Box{reach.low - 2 * stand.species.height.high,
                     reach.high + 2 * stand.species.height.high});
      continue;
    }
    const std::vector<Plant> outermost =
        outermost_plants(stand.species, scene.ground.terrain->area);
    for (const Plant& plant : (stand.travels || scene.ground.change) && !stand.species.is_sown()
                                  ? outermost
                                  : stand.plants) {
      const float reach = plants[i].lod.reach(plant, scene.wind);
      const Interval roots = scene.ground.moves ? heights : Interval{plant.root.y, plant.root.y};
      bounds.add({plant.root.x - reach, roots.low, plant.root.z - reach});
      bounds.add({plant.root.x + reach, roots.high + plant.scale.y, plant.root.z + reach});
    }
  }
  for (const FlockInstance& instance : scene.flocks) {
    const FlockParams& flock = *instance.flock;
    // Birds turn back at their radius and their altitude, which takes them a while.
    const double reach = 1.5 * flock.radius + 2 * flock.speed;
    bounds.add({flock.center.x - reach, heights.low, flock.center.y - reach});
    bounds.add({flock.center.x + reach, heights.high + 1.5 * flock.altitude.high + flock.speed,
                flock.center.y + reach});
  }
  return bounds;
}

}  // namespace

BakedScene Bakery::bake(const RenderScene& scene) {
  const Area& area = scene.ground.terrain->area;
  const std::span<const PlantModel> plants = plants_.get([&] {
    std::vector<PlantModel> models;
    for (const Stand& stand : *scene.stands) models.emplace_back(stand, area, albedos_);
    return models;
  });
  return {
      scene,
      land_.of(scene.ground.land, [&] { return LandChunks(scene.ground.land); }),
      plants,
      objects_.get([&] { return ObjectModels(scene.objects, albedos_); }),
      casters_.get([&] { return caster_bounds(scene, plants); }),
      [this, &scene, &area, plants] {
        return canopy_.of(scene.stands, [&] { return bake_canopy(*scene.stands, plants, area); });
      },
      scene.biotope ? cover_.of(scene.biotope,
                                [&] { return bake_cover(*scene.stands, plants, *scene.biotope); })
                    : nullptr,
      [this, &scene] {
        return lie_.of(scene.biotope, [&] { return bake_lie(*scene.biotope, scene.ground.moves); });
      }};
}

}  // namespace seep

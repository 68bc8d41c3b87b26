#include "render/baked/plant_model.h"

#include "render/baked/directional_depths.h"

namespace seep {

PlantModel::PlantModel(const Stand& stand, const Area& area, Paints& paints) : lod(stand, area) {
  for (const MeshPart& part : stand.model.parts) {
    cutouts.push_back(paints.cutout(part.material));
    mean_albedos.push_back(paints.mean_albedo(part.material));
  }
  if (std::ranges::count(cutouts, nullptr) == std::ssize(cutouts)) cutouts.clear();

  constexpr int kDirections = 48;
  constexpr float kLowestWay = 0.1F;  // Other plants and the land hide what is lower.
  std::optional<DirectionalDepths> depths;
  if (stand.species.mesh) depths.emplace(stand.model, cutouts, kDirections, kLowestWay);
  for (const PlantLod::Level& level : lod.levels()) {
    open_sky.push_back(depths ? depths->open_shares(level.model)
                              : std::vector<float>(level.model.positions.size(), 1));
  }
}

}  // namespace seep

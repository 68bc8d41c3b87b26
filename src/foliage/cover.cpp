#include "foliage/cover.h"

namespace seep {
namespace {

float solidity_of(const Species& species) {
  return species.habit == Habit::herb ? 0.25F : 0.6F;
}

Grid<float> sown_leaf_density(const Species& species, const Habitat& habitat) {
  Random random(0);
  const vec3 scale = draw_plant(species, {0, 0}, 0.5, 0, random).scale;
  Grid<float> density = density_map(species.density, habitat);
  for (float& value : density.values())
    value *= float(species.per_m2) * solidity_of(species) * scale.x * scale.y;
  return density;
}

/// The area of a stand's leaves over each square metre, smoothed over about a plant's height.
Grid<float> leaf_density(const Stand& stand, const Area& area) {
  const double cell = 0.5 * stand.species.height.high;
  const ivec2 size = area.square_cells(int(glm::clamp(area.longer_side() / cell, 1.0, 512.0)));
  const auto cells_per_area = float(double(size.x) * size.y / (area.size.x * area.size.y));
  const float solidity = solidity_of(stand.species);
  Grid<float> density(size);
  for (const Plant& plant : stand.plants) {
    // It is shared among four cells, so that a plant that travels does not jump.
    const dvec2 place = glm::clamp(area.fraction({plant.root.x, plant.root.z}) * dvec2(size) - 0.5,
                                   dvec2(0), dvec2(size - 1));
    for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
      const vec2 share = glm::abs(1.0 - dvec2(corner) - glm::fract(place));
      density[glm::min(ivec2(place) + corner, size - 1)] +=
          share.x * share.y * solidity * plant.scale.x * plant.scale.y * cells_per_area;
    }
  }
  return blurred(std::move(density));
}

}  // namespace

Grid<float> cover_map(std::span<const Stand> stands, const Habitat& habitat, ivec2 size) {
  std::vector<Grid<float>> densities;
  densities.reserve(stands.size());
  for (const Stand& stand : stands)
    densities.push_back(stand.species.is_sown() ? sown_leaf_density(stand.species, habitat)
                                                : leaf_density(stand, habitat.surface.area));
  return make_grid(size, [&](int x, int z) {
    double leaves = 0;
    for (const Grid<float>& density : densities)
      leaves += sample_cells(density, cell_center(x, z, size));
    return float(1 - std::exp(-leaves));
  });
}

}  // namespace seep

#include "foliage/built_in.h"
#include <array>

#include "core/parallel.h"
#include "foliage/model.h"

namespace seep {

std::span<const BuiltInPlant> built_in_plants() {
  static constexpr std::array<BuiltInPlant, 26> kPlants{{
      {"blade", nullptr, 10'000, {0.3, 0.6}, 1, 0, Habit::model},
      {"grass", grow_grass, 5000, {0.3, 0.6}, 1, 0},
      {"tussock", grow_tussock, 500, {0.3, 0.7}, 1.5, 0},
      {"oat_grass", grow_oat_grass, 2000, {0.5, 0.9}, 1.1, 0},
      {"reed", grow_reed, 500, {1.2, 2}, 1.6, 0, Habit::herb, 3},
      {"wheat", grow_wheat, 5000, {0.8, 1.1}, 1.2, 0},
      {"fern", grow_fern, 200, {0.4, 0.8}, 2, 0, Habit::herb, 3},
      {"flower", grow_flower, 500, {0.3, 0.6}, 1.3, 0},
      {"umbel", grow_umbel, 200, {0.6, 1.1}, 1.8, 0},
      {"spike", grow_spike, 200, {0.5, 1.1}, 1.8, 0},
      {"dock", grow_dock, 200, {0.15, 0.4}, 3, 0},
      {"hassock", grow_hassock, 100, {0.35, 0.8}, 4, 1, Habit::shrub, 3},
      {"bush", grow_bush, 60, {0.8, 1.6}, 5, 2, Habit::shrub, 3},
      {"scrub", grow_scrub, 60, {0.5, 1.5}, 8, 1, Habit::shrub, 3},
      {"agave", grow_agave, 30, {0.4, 1.1}, 1000, 0, Habit::shrub, 2},
      {"broadleaf", grow_broadleaf, 12, {5, 9}, 7, 1, Habit::tree, kTreeShapes},
      {"conifer", grow_conifer, 20, {6, 12}, 9, 0.4, Habit::tree, kTreeShapes, Shed::needles},
      {"birch", grow_birch, 15, {7, 14}, 5, 1.2, Habit::tree, kTreeShapes, Shed::leaves, true},
      {"pine", grow_pine, 15, {9, 18}, 9, 0.6, Habit::tree, kTreeShapes, Shed::needles},
      {"dead_tree", grow_dead_tree, 4, {5, 10}, 30, 0.1, Habit::tree, 3},
      {"palm", grow_palm, 10, {6, 12}, 5, 2, Habit::tree, 3},
      {"cactus", grow_cactus, 10, {2, 6}, 1000, 0, Habit::tree, 4},
      {"stone", grow_stone, 100, {0.1, 0.6}, 1, 0, Habit::litter, 6},
      {"log", grow_log, 10, {0.3, 0.7}, 1, 0, Habit::litter, 3},
      {"fallen_leaves", grow_fallen_leaves, 500, {0.04, 0.06}, 1, 0, Habit::litter, 3},
      {"fallen_cones", grow_fallen_cones, 200, {0.035, 0.055}, 1, 0, Habit::litter, 3},
  }};
  return kPlants;
}

void grow_model(const BuiltInPlant& plant, Species& species) {
  // How far each coarser version errs, by the plant's Habit.
  constexpr std::array<vec2, 5> kErrors{{{0, 0},
                                         {1.0F / 100, 1.0F / 36},
                                         {1.0F / 220, 1.0F / 90},
                                         {1.0F / 480, 1.0F / 190},
                                         {1.0F / 45, 1.0F / 16}}};
  species.habit = plant.habit;
  species.shed = plant.shed;
  constexpr double kLeastForCloseUp = 0.6;  // In metres. What is lower seldom fills a picture.
  constexpr double kLeastForSprigs = 2;     // The leaves of a lower shrub are small enough.
  // A tree that stands alone shows its whole outline, and there are few to draw.
  const bool alone = plant.habit == Habit::tree && species.is_sown() && species.per_m2 < 5e-4;
  const vec2 errors = kErrors[std::size_t(plant.habit)] * (alone ? 3.2F : plant.airy ? 2.2F : 1);
  // So that one model, placed by the table of plants, is exactly each of some counted herbs.
  species.shapes.resize(plant.habit == Habit::herb && !species.is_sown() ? 1 : plant.shapes);
  for_each_in_parallel(species.shapes.size(), [&](std::size_t index) {
    const auto number = int(index);
    PlantBuilder finest(species.seed, number, 0);
    plant.grow(finest);
    PlantShape& shape = species.shapes[index];
    shape.mesh = std::make_shared<const Mesh>(finest.finish(finest.height()));
    shape.reach = std::ranges::max(profile_of(*shape.mesh));
    if (finest.has_close_up &&
        species.height.high >=
            (species.habit == Habit::shrub ? kLeastForSprigs : kLeastForCloseUp)) {
      PlantBuilder close(species.seed, number, 0);
      close.close_up = true;
      plant.grow(close);
      shape.close_up = std::make_shared<const Mesh>(close.finish(finest.height()));
    }
    for (const int coarseness : {1, 2}) {
      PlantBuilder coarse(species.seed, number, coarseness);
      plant.grow(coarse);
      shape.coarse.push_back(
          {std::make_shared<const Mesh>(coarse.finish(finest.height())), errors[coarseness - 1]});
    }
  });
  species.mesh = species.shapes[0].mesh;
}

}  // namespace seep

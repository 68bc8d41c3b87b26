#pragma once

#include <span>
#include <string_view>
#include "foliage/plant_builder.h"
#include "foliage/species.h"

namespace seep {

/// A kind of plant, with the defaults of its species. To add one, write its `grow` and give it a
/// row.
struct BuiltInPlant {
  std::string_view name;
  void (*grow)(PlantBuilder&);  ///< Null for the blade.
  int count;
  Interval height;
  double stiffness;
  double flutter;
  Habit habit = Habit::herb;
  int shapes = 1;
  Shed shed = Shed::leaves;
  bool airy = false;  ///< The sky shows between its sprays, and would show up coarser ones.
};

std::span<const BuiltInPlant> built_in_plants();

/// Gives a species the shapes of a plant, by the species' seed, each with its coarser versions.
void grow_model(const BuiltInPlant& plant, Species& species);

// In herbs.cpp, trees.cpp, palms.cpp and litter.cpp. Every version of a plant must draw the same
// random numbers.
void grow_grass(PlantBuilder& plant);
void grow_tussock(PlantBuilder& plant);
void grow_hassock(PlantBuilder& plant);
void grow_oat_grass(PlantBuilder& plant);
void grow_umbel(PlantBuilder& plant);
void grow_spike(PlantBuilder& plant);
void grow_dock(PlantBuilder& plant);
void grow_agave(PlantBuilder& plant);
void grow_reed(PlantBuilder& plant);
void grow_wheat(PlantBuilder& plant);
void grow_fern(PlantBuilder& plant);
void grow_flower(PlantBuilder& plant);
void grow_bush(PlantBuilder& plant);
void grow_scrub(PlantBuilder& plant);
void grow_broadleaf(PlantBuilder& plant);
void grow_conifer(PlantBuilder& plant);
void grow_birch(PlantBuilder& plant);
void grow_pine(PlantBuilder& plant);
void grow_dead_tree(PlantBuilder& plant);
void grow_palm(PlantBuilder& plant);
void grow_cactus(PlantBuilder& plant);
void grow_stone(PlantBuilder& plant);
void grow_fallen_leaves(PlantBuilder& plant);
void grow_fallen_cones(PlantBuilder& plant);
void grow_log(PlantBuilder& plant);

}  // namespace seep

#pragma once

#include "render/baked/plant_model.h"

namespace seep {

/// How red, green and blue vary from plant to plant.
inline constexpr vec3 kLeafTint{0.5F, 0.35F, 0.2F};

/// Whether a sown species belongs to the upper of a Cover's two layers.
bool is_tall(const Species& species);

/// What sown plants come to on average, over all the land: their shade, and their look from afar.
struct Cover {
  /// Each patch of the land has a square of so many cells, under that of the one before.
  static constexpr int kCells = 384;

  /// The mean colour of the leaves, and the share of the sky that gets through them to the ground.
  Grid<vec4> tall, low;
  /// The share of the tall layer that is needles, and its height. That is a harmonic mean, since
  /// a few oaks do not shade all of a hedge.
  Grid<vec2> stands;
  float tall_height = 1, low_height = 1;
  float tall_leaves = 0;      ///< Their area over that of the terrain.
  CrownForm crown;            ///< The mean of the tall layer.
  std::vector<float> shares;  ///< Of each stand, in its layer's leaves on the terrain.
  /// If above 0, the Canopy is made around the camera, and `tall` also has the plants that are
  /// counted.
  double tallest_woody = 0;
};

Cover bake_cover(std::span<const Stand> stands, std::span<const PlantModel> models,
                 const Biotope& biotope);

}  // namespace seep

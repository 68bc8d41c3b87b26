// The cards that show a crown's leaves, at each coarseness.
#pragma once

#include "foliage/leaf_textures.h"
#include "foliage/plant_builder.h"

namespace seep {

/// A leafy twig.
struct Spray {
  dvec3 middle, way, normal;
  dvec3 heart;  ///< Of the mass of leaves that it belongs to.
  double length;
};

/// A conifer's limb, from where its needles start to its tip.
struct Bough {
  dvec3 from, to;
  std::size_t first, count;  ///< Of its sprays.
};

/// A card for each, or in a close-up four smaller ones that face four ways.
void add_spray_cards(PlantBuilder& plant, std::span<const Spray> sprays, const LeafTexture& leaves);

/// A card stands for several sprays that lie close together, and hides as much.
void add_cluster_cards(PlantBuilder& plant, std::span<const Spray> sprays,
                       const LeafTexture& leaves);

/// A bough is a roof of two cards, or from further off one card, and hides as much as its sprays.
void add_bough_cards(PlantBuilder& plant, std::span<const Spray> sprays,
                     std::span<const Bough> boughs, const LeafTexture& needles);

}  // namespace seep

// A tree as a trunk, limbs, branches and sprays of leaves, after Weber and Penn, "Creation and
// rendering of realistic trees", 1995. Lengths are shares of its height, and angles are radians.
#pragma once

#include "foliage/leaf_textures.h"
#include "foliage/plant_builder.h"

namespace seep {

struct TreeForm {
  Material bark;
  const LeafTexture* leaves = nullptr;  ///< Null if it is bare.
  std::uint32_t leaf_color = 0;

  int stems = 1;
  double splay = 1.15;  ///< How much further the last of several leans than the first.
  double leader = 0.9;  ///< The trunk's length.
  double radius = 0.018;
  double crookedness = 0.1;
  double crown_base = 0.3;
  double breadth = 0.3;  ///< The crown's radius where it is widest,
  double widest = 0.35;  ///< which is this far up it.
  double roundness = 1;  ///< 0 is a cone, and 1 a dome.
  int limbs = 16;        ///< With billows, it sets how many of those there are.
  double billow = 0;     ///< If above 0, its one stem has billows of this radius: see billows.h.
  int whorl = 0;         ///< If above 0, limbs are flat boughs, in tiers of so many.
  double low_angle = 1.3, top_angle = 0.4;  ///< Of limbs, from upright.
  double rise = 0.4;                        ///< How far a limb turns upwards along its length.
  double limb_radius = 0.5;                 ///< Of the longest, over the trunk's.
  int stubs = 0;                            ///< Dead limbs under the crown.

  double branch_gap = 0.045;
  double branch_length = 0.45;  ///< Over its limb's.
  double flatness = 0.5;        ///< At 1, a limb's branches lie in one plane.
  double spray_length = 0.07;
  double spray_gap = 0.02;
  double droop = 0.1;  ///< How far sprays hang.

  /// At a share of the way up the crown.
  [[nodiscard]] double crown_radius(double up) const;
  [[nodiscard]] bool is_shrub() const { return stems > 1; }
};

void grow_tree(PlantBuilder& plant, const TreeForm& form);

}  // namespace seep

// Each kind of tree, as it grows in the open at its prime, and how age and crowding change that.
#include "foliage/bark_textures.h"
#include "foliage/branching.h"
#include "foliage/built_in.h"

namespace seep {
namespace {

void grow_at_its_age(PlantBuilder& plant, TreeForm form) {
  form.breadth *= plant.random.uniform(0.9, 1.1);
  switch (TreeShape(plant.shape)) {
    case TreeShape::old:
      form.radius *= 1.35;
      form.crookedness *= 1.4;
      form.breadth *= 1.15;
      form.branch_gap *= 1.15;
      form.stubs += 2;
      break;
    case TreeShape::young:
      form.radius *= 0.65;
      form.crown_base *= 0.6;
      form.breadth *= 0.78;
      form.leader = glm::mix(form.leader, 0.95, 0.6);
      form.spray_length *= 1.15;
      form.billow *= 0.9;
      break;
    case TreeShape::crowded:
    case TreeShape::suppressed: {
      // In a stand a tree sheds its lower limbs, and puts its wood into height.
      const double shed = TreeShape(plant.shape) == TreeShape::crowded ? 0.3 : 0.2;
      form.radius *= 0.42 + shed;
      form.crown_base += (shed + (form.billow > 0 ? 0.1 : 0)) * (1 - form.crown_base);
      form.leader = glm::mix(form.leader, 0.95, 0.4);
      form.breadth *= 0.5 + shed;
      form.crookedness *= 0.75;
      form.billow *= 0.85;
      form.limbs = int(form.limbs * (1.15 - shed));
      form.stubs += form.limbs / 4;
      break;
    }
    default:
      break;
  }
  grow_tree(plant, form);
}

}  // namespace

void grow_broadleaf(PlantBuilder& plant) {
  grow_at_its_age(plant, {.bark = furrowed_bark(),
                          .leaves = &broad_leaves(),
                          .leaf_color = 0x728f46,
                          .leader = 0.68,
                          .radius = 0.026,
                          .crookedness = 0.12,
                          .crown_base = 0.2,
                          .breadth = 0.42,
                          .widest = 0.3,
                          .limbs = 32,
                          .billow = 0.11,
                          .rise = 0.3,
                          .branch_gap = 0.036,
                          .flatness = 0.35,
                          .spray_length = 0.088,
                          .droop = 0.3});
}

void grow_birch(PlantBuilder& plant) {
  grow_at_its_age(plant, {.bark = birch_bark(),
                          .leaves = &small_leaves(),
                          .leaf_color = 0x809c4e,
                          .leader = 0.93,
                          .radius = 0.013,
                          .crookedness = 0.075,
                          .crown_base = 0.24,
                          .breadth = 0.25,
                          .widest = 0.3,
                          .roundness = 0.6,
                          .limbs = 28,
                          .low_angle = 0.95,
                          .top_angle = 0.5,
                          .rise = 0.1,
                          .limb_radius = 0.32,
                          .branch_gap = 0.032,
                          .flatness = 0.3,
                          .spray_length = 0.075,
                          .spray_gap = 0.017,
                          .droop = 1.1});
}

void grow_conifer(PlantBuilder& plant) {
  grow_at_its_age(plant, {.bark = scaly_bark(),
                          .leaves = &fir_needles(),
                          .leaf_color = 0x587446,
                          .leader = 1,
                          .radius = 0.014,
                          .crookedness = 0.012,
                          .crown_base = 0.1,
                          .breadth = 0.21,
                          .widest = 0.05,
                          .roundness = 0,
                          .limbs = 150,
                          .whorl = 7,
                          .low_angle = 2.2,
                          .top_angle = 1.35,
                          .rise = 0.75,
                          .limb_radius = 0.11,
                          .spray_length = 0.054,
                          .spray_gap = 0.023,
                          .droop = 0.75});
}

void grow_pine(PlantBuilder& plant) {
  grow_at_its_age(plant, {.bark = plated_bark(),
                          .leaves = &pine_needles(),
                          .leaf_color = 0x607a53,
                          .leader = 0.92,
                          .radius = 0.017,
                          .crookedness = 0.06,
                          .crown_base = 0.42,
                          .breadth = 0.31,
                          .widest = 0.45,
                          .roundness = 0.6,
                          .limbs = 27,
                          .billow = 0.08,
                          .rise = -0.25,
                          .limb_radius = 0.4,
                          .stubs = 5,
                          .branch_gap = 0.02,
                          .flatness = 1,
                          .spray_length = 0.066,
                          .droop = -0.25});
}

void grow_dead_tree(PlantBuilder& plant) {
  const bool snag = plant.shape == 2;
  grow_tree(plant, {.bark = bare_wood(),
                    .leader = snag ? 1 : 0.8,
                    .radius = snag ? 0.02 : 0.027,
                    .crookedness = snag ? 0.04 : 0.16,
                    .crown_base = 0.24,
                    .breadth = snag ? 0.17 : 0.38,
                    .limbs = snag ? 34 : 17,
                    .low_angle = snag ? 1.8 : 1.15,
                    .top_angle = snag ? 1.2 : 0.4,
                    .stubs = 7,
                    .branch_gap = 0.036});
}

void grow_scrub(PlantBuilder& plant) {
  grow_tree(plant, {.bark = bare_wood(),
                    .leaves = &scant_leaves(),
                    .leaf_color = 0x8f966c,
                    .stems = 14 - 3 * plant.shape,
                    .splay = 1.3 - 0.3 * plant.shape,
                    .leader = 0.9,
                    .radius = 0.009,
                    .crookedness = 0.25,
                    .crown_base = 0.14 + 0.04 * plant.shape,
                    .breadth = 0.3 - 0.06 * plant.shape,
                    .limbs = 7 - plant.shape,
                    .low_angle = 1.2,
                    .top_angle = 0.5,
                    .limb_radius = 0.5,
                    .branch_gap = 0.14,
                    .spray_length = 0.19,
                    .spray_gap = 0.1,
                    .droop = -0.4});
}

void grow_bush(PlantBuilder& plant) {
  grow_tree(plant, {.bark = furrowed_bark(),
                    .leaves = &shrub_leaves(),
                    .leaf_color = 0x627c44,
                    .stems = 7 + plant.shape,
                    .leader = 0.75,
                    .radius = 0.011,
                    .crookedness = 0.16,
                    .crown_base = 0.1,
                    .breadth = 0.27,
                    .limbs = 6,
                    .low_angle = 1.35,
                    .top_angle = 0.6,
                    .limb_radius = 0.35,
                    .branch_gap = 0.105,
                    .spray_length = 0.195,
                    .spray_gap = 0.07,
                    .droop = 0.1});
}

}  // namespace seep

#include "foliage/built_in.h"
#include "foliage/leaf_textures.h"

namespace seep {
namespace {

using Limb = PlantBuilder::Arc;

Material bark() {
  return {"bark", to_linear(rgb(0x66523f)), 0.95F};
}
Material leaves(std::uint32_t color, std::shared_ptr<const Image> texture) {
  return {"leaves", to_linear(rgb(color)), 0.8F, std::move(texture), true, true};
}

/// A ball of cards. It is lit partly as itself and partly as a piece of the whole crown.
void add_clump(PlantBuilder& plant, dvec3 middle, double radius, dvec3 heart, int cards) {
  const int every = 1 + plant.coarseness;
  for (int i = 0; i < cards; ++i) {
    const dvec3 way = plant.any_way();
    const dvec3 facing = glm::normalize(way + 0.7 * plant.any_way());
    const dvec3 right = glm::normalize(glm::cross(facing, plant.any_way()));
    const dvec3 point =
        middle + radius * plant.random.uniform(0.45, 0.85) * way * dvec3(1, 0.75, 1);
    const double half = 0.52 * radius * std::pow(every, 0.35);
    const double lightness = 1.9 + 0.9 * way.y + 0.9 * glm::dot(way, glm::normalize(point - heart));
    if (i % every == 0)
      plant.card(point, half * right, half * glm::cross(facing, right),
                 std::clamp(int(lightness), 0, 3), glm::mix(middle, heart, 0.45));
  }
}

}  // namespace

void grow_bush(PlantBuilder& plant) {
  const Material green = leaves(0x669a3e, broad_leaves());
  plant.use(green);
  for (int i = 0; i < 8; ++i) {
    const Limb stem{{0, -0.05, 0}, plant.random.uniform(0.55, 0.75), 2.4 * i, 0.15 * i, 0.25};
    plant.use(bark());
    plant.tube(stem, {0.018, 0.012, 0.005}, 4);
    plant.use(green);
    add_clump(plant, stem.at(1), plant.random.uniform(0.28, 0.36), {0, 0.15, 0}, 18);
  }
}

void grow_broadleaf(PlantBuilder& plant) {
  Random& random = plant.random;
  const Material green = leaves(0x77a640, broad_leaves());
  plant.use(green);
  const Limb trunk{{0, -0.05, 0},
                   0.85,
                   random.uniform(0, 2 * kPi),
                   random.uniform(0, 0.12),
                   random.uniform(-0.35, 0)};
  const dvec3 heart = trunk.at(0.62);
  const double breadth = random.uniform(0.26, 0.36);
  add_clump(plant, trunk.at(1), 0.16, heart, 24);
  plant.use(bark());
  plant.tube(trunk, {0.046, 0.029, 0.026, 0.023, 0.018, 0.013, 0.008, 0.003}, 8);
  constexpr int kLimbs = 10;
  for (int i = 0; i < kLimbs; ++i) {
    const double up = double(i) / (kLimbs - 1);
    const Limb limb{trunk.at(0.36 + 0.42 * up),
                    breadth * random.uniform(0.8, 1.2) * (1.1 - 0.45 * up),
                    2.4 * i + random.uniform(-0.4, 0.4), 1.35 - 0.5 * up, -0.4};
    const Limb twig{limb.at(0.5), 0.55 * limb.length, limb.heading + (i % 2 == 0 ? 1 : -1),
                    random.uniform(0.6, 1.5), -0.2};
    plant.use(bark());
    plant.tube(limb, {0.015 - 0.006 * up, 0.009 - 0.003 * up, 0.003}, 5);
    if (plant.coarseness == 0) plant.tube(twig, {0.006, 0.002}, 4);
    plant.use(green);
    add_clump(plant, limb.at(1), random.uniform(0.12, 0.16), heart, 18);
    add_clump(plant, twig.at(1), random.uniform(0.1, 0.13), heart, 12);
  }
}

void grow_conifer(PlantBuilder& plant) {
  Random& random = plant.random;
  plant.use(leaves(0x4d8048, needles()));
  const double breadth = random.uniform(0.22, 0.3);
  constexpr int kBoughs = 150;
  const int every = 1 + plant.coarseness;
  for (int i = 0; i < kBoughs; ++i) {
    const double up = std::pow((i + 0.5) / kBoughs, 1.1);
    const Limb bough{{0, 0.2 + 0.75 * up, 0},
                     (0.035 + breadth * (1 - up)) * random.uniform(0.75, 1.15),
                     2.4 * i,
                     2.05 - 0.75 * up * up * up + random.uniform(-0.12, 0.12),
                     0};
    const double roll = random.uniform(-0.7, 0.7);
    const dvec3 right =
        std::cos(roll) * bough.side() + std::sin(roll) * glm::cross(bough.side(), bough.way_at(0));
    const int lightness = std::min(int(random.uniform(0, 2.2) + 2 * up), 3);
    if (i % every == 0)
      plant.card(bough.at(0.5), 0.36 * std::sqrt(every) * bough.length * right,
                 0.5 * bough.length * bough.way_at(0), lightness,
                 bough.root - dvec3(0, 0.7 * bough.length, 0));
  }
  for (const dvec3 right : {dvec3(0.025, 0, 0), dvec3(0, 0, 0.025)})
    plant.card({0, 0.96, 0}, right, {0, 0.05, 0}, 3, {0, 0.85, 0});
  plant.use(bark());
  plant.tube({{0, -0.05, 0}, 1, 0, 0, 0}, {0.022, 0.016, 0.011, 0.006, 0.001}, 7);
}

}  // namespace seep

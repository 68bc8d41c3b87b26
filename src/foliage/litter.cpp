// Dead leaves, cones and wood that lie on the ground.
#include <utility>

#include "foliage/bark_textures.h"
#include "foliage/built_in.h"
#include "foliage/leaf_textures.h"

namespace seep {
namespace {

/// The `index`th of some places that are spread evenly over a disc, along a spiral from `turn`.
dvec2 strewn(Random& random, int index, int count, double radius, double turn) {
  const double out = radius * std::sqrt((index + random.uniform()) / count);
  const double round = 2.4 * index + turn + random.uniform(-0.5, 0.5);
  return out * dvec2(std::cos(round), std::sin(round));
}

/// Of a log's broken end, which faces along x or against it. They are longest on the side where it
/// tore.
void add_splinters(PlantBuilder& plant, dvec3 end, double way, double radius) {
  constexpr int kSplinters = 16;
  Random own(plant.shape);  // Every version must draw the same from the plant's.
  for (int i = 0; i < kSplinters; ++i) {
    const double angle = 2.4 * i;
    const dvec3 out =
        0.74 * std::sqrt((i + 0.5) / kSplinters) * dvec3(0, std::cos(angle), std::sin(angle));
    const double length = own.uniform(0.3, 1.2) * (1.2 + out.z - 0.8 * out.y);
    const dvec3 root = end + radius * (out - dvec3(0.6 * way, 0, 0));
    plant.limb(std::array<PlantBuilder::Ring, 2>{{{root, 0.36 * radius},
                                                  {end + radius * (out + dvec3(way * length, 0, 0)),
                                                   0.02 * radius}}},
               3);
  }
}

}  // namespace

void grow_fallen_leaves(PlantBuilder& plant) {
  constexpr std::array<std::pair<const char*, std::uint32_t>, 3> kAges{
      {{"fresh", 0xbc9c6c}, {"dry", 0xa07e58}, {"old", 0x746450}}};
  constexpr int kLeaves = 21;
  Random& random = plant.random;
  for (int i = 0; i < kLeaves; ++i) {
    const dvec2 place = strewn(random, i, kLeaves, 7, 0);
    const PlantBuilder::Arc leaf{{place.x, random.uniform(0.05, 0.3), place.y},
                                 random.uniform(1.5, 2.4),
                                 random.uniform(0, 2 * kPi),
                                 random.uniform(1, 1.5),
                                 random.uniform(-0.5, 1)};
    const double droop = random.uniform(-0.7, 0.4);
    const double twist = random.uniform(-0.6, 0.6);
    plant.use({.name = kAges[i % 3].first,
               .albedo = to_linear(rgb(kAges[i % 3].second)),
               .roughness = 0.9F,
               .texture = dead_leaf()});
    if (plant.coarseness == 2 && i % 4 != 0) continue;
    plant.frond({.rib = leaf, .droop = droop, .twist = twist, .breadth = 0.32},
                3 - plant.coarseness);
  }
}

void grow_fallen_cones(PlantBuilder& plant) {
  constexpr int kCones = 3;
  constexpr int kTwigs = 6;
  Random& random = plant.random;
  const auto lying = [&](int i, int count, double height) {
    const dvec2 place = strewn(random, i, count, 8, count);
    return dvec3(place.x, height, place.y);
  };
  const auto level_way = [&] {
    const double heading = random.uniform(0, 2 * kPi);
    return dvec3(std::cos(heading), 0, std::sin(heading));
  };
  Material scales = scaly_bark();
  scales.albedo *= vec3(0.75F, 0.6F, 0.45F);
  plant.use(scales);
  for (int i = 0; i < kCones; ++i) {
    const dvec3 base = lying(i, kCones, 0.4);
    const dvec3 way = level_way();
    const double length = random.uniform(1.8, 3.2);
    std::vector<PlantBuilder::Ring> rings;
    const int steps = std::array{12, 4, 2}[plant.coarseness];
    for (int step = 0; step <= steps; ++step) {
      const double along = double(step) / steps;
      const double girth = std::sqrt(along) * (1 - along * along * along);
      rings.push_back({base + along * length * way,
                       0.02 + girth * (plant.coarseness == 0 && step % 2 == 0 ? 0.6 : 0.75)});
    }
    plant.limb(rings, std::array{7, 5, 3}[plant.coarseness]);
  }
  plant.use({"twig", to_linear(rgb(0x4d4236)), 0.9F});
  for (int i = 0; i < kTwigs; ++i) {
    const dvec3 from = lying(i, kTwigs, 0.1);
    const dvec3 way = level_way();
    const dvec3 knot = from + random.uniform(1.5, 4) * way + dvec3(0, random.uniform(0, 0.4), 0);
    const dvec3 tip = knot + random.uniform(1, 3) * (way + 0.5 * level_way());
    if (plant.coarseness < 2 || i % 2 == 0)
      plant.limb(std::array<PlantBuilder::Ring, 3>{{{from, 0.1}, {knot, 0.08}, {tip, 0.04}}}, 3);
  }
}

void grow_log(PlantBuilder& plant) {
  constexpr double kRadius = 0.02;
  Random& random = plant.random;
  Material wood = plant.shape == 2 ? bare_wood() : furrowed_bark();
  wood.albedo *= plant.shape == 2 ? 0.6F : 0.9F;  // It is rotting.
  plant.use(wood);
  const double length = kRadius * random.uniform(18, 30);
  const double bow = kRadius * random.uniform(0.6, 1.3) * (1 + plant.shape % 2);
  const auto sweep = [&](double x) { return bow * std::sin(4.5 * x / length + plant.shape); };
  std::vector<PlantBuilder::Ring> rings;
  for (int i = 0; i <= 6; ++i) {
    const double x = length * (i / 6.0 - 0.5);
    const dvec3 middle{x, kRadius * random.uniform(0.2, 0.6),
                       sweep(x) + kRadius * random.uniform(-0.5, 0.5)};
    if (i == 0) rings.push_back({middle - dvec3(0.3 * kRadius, 0, 0), 0.02 * kRadius});
    if (i % (1 + plant.coarseness) == 0)
      plant.extend(rings, {middle, kRadius * (1.1 - 0.055 * i), i % 6 == 0 ? 0.1 : 0.04});
    if (i == 6) plant.extend(rings, {middle + kRadius * dvec3(0.3, 0, 0), 0.02 * kRadius});
  }
  plant.has_close_up = true;
  plant.limb(rings, plant.close_up ? 20 : std::array{11, 6, 4}[plant.coarseness]);
  if (plant.close_up) {
    add_splinters(plant, rings.front().middle, -1, 1.1 * kRadius);
    add_splinters(plant, rings.back().middle, 1, 0.77 * kRadius);
  }
  for (int i = 0; i < 4 - 2 * plant.coarseness; ++i) {
    const double x = length * random.uniform(-0.2, 0.4);
    const dvec3 from(x, 0.6 * kRadius, sweep(x));
    // A limb sweeps towards the tip, and most have snapped short.
    const double side = i % 2 == 0 ? 1 : -1;
    const double reach = kRadius * (1.3 + 2.6 * std::pow(random.uniform(0, 1), 2));
    const dvec3 out = reach * dvec3{random.uniform(0.4, 0.9), random.uniform(0.1, 1),
                                    side * random.uniform(0.4, 0.9)};
    const dvec3 on =
        reach * dvec3{0.8, random.uniform(-0.3, 0.5), side * random.uniform(-0.1, 0.5)};
    plant.limb(std::array<PlantBuilder::Ring, 4>{{{from, 0.45 * kRadius},
                                                  {from + out, 0.26 * kRadius},
                                                  {from + out + on, 0.17 * kRadius},
                                                  {from + out + 1.15 * on, 0.01 * kRadius}}},
               5);
  }
}

}  // namespace seep

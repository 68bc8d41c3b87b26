// Grasses, and the other herbs that show no flowers.
#include "foliage/built_in.h"
#include "foliage/leaf_textures.h"
#include "foliage/shoots.h"

namespace seep {

void grow_grass(PlantBuilder& plant) {
  plant.use(matter("blades", 0x6a8741));
  for (int i = 0; i < 20; ++i) {
    // The later blades are short and lie further out, so that tufts run together into turf.
    const bool turf = i >= 11;
    const Arc blade = turf ? shoot(plant, i, 0.62, {0.3, 0.6}, {0.1, 0.9}, {0.3, 1.2})
                           : shoot(plant, i, 0.26, {0.6, 1.15}, {0.03, 0.45}, {0.3, 1.7});
    if (plant.coarseness == 0) plant.leaf(blade, 0.026 + 0.006 * (i % 4), turf ? 2 : 4);
    if (plant.coarseness == 1 && (!turf || i % 2 == 0)) plant.leaf(blade, 0.042, turf ? 2 : 4);
    if (plant.coarseness == 2 && !turf && i % 4 != 3)
      plant.leaf(
          {blade.root, 0.92 * blade.length, blade.heading, 0.6 * blade.lean, 0.6 * blade.curl},
          0.056, 4);
  }
}

void grow_tussock(PlantBuilder& plant) {
  constexpr int kBlades = 66;
  const int every = std::array{1, 2, 5}[plant.coarseness];
  for (int i = 0; i < kBlades; ++i) {
    // Last year's blades have died, and lie over round its foot.
    const double age = double(i) / kBlades;
    plant.use(age < 0.75 ? matter("blades", 0x7a9440) : matter("thatch", 0x857550));
    const Arc blade = shoot(plant, i, 0.05 + 0.15 * age, {0.9 - 0.45 * age, 1.15 - 0.4 * age},
                            {0.7 * age, 0.2 + 0.8 * age}, {0.2, 1 + age});
    if (i % every == 0) plant.leaf(blade, 0.021 * std::pow(every, 0.8), 4);
  }
}

/// Mops of grass that are so dense as to be lit as domes. Each shape has one more than the last.
void grow_hassock(PlantBuilder& plant) {
  constexpr int kSheaves = 52;
  Material sheaves = matter("sheaves", 0x7c8a4a, 1);
  sheaves.texture = grass_sheaf();
  sheaves.crown = true;
  plant.use(sheaves);
  for (int mop = 0; mop <= plant.shape; ++mop) {
    const double size = mop == 0 ? 1 : plant.random.uniform(0.55, 0.8);
    const dvec3 foot = (mop == 0 ? 0 : 0.85) * dvec3(std::cos(2.0 * mop), 0, std::sin(2.0 * mop));
    for (int i = 0; i < kSheaves; ++i) {
      const double age = std::sqrt((i + 0.5) / kSheaves);
      // The outer ones are short and stand apart, so that it has no clean edge.
      const double length = size * (1.15 - 0.5 * age * age * age);
      Arc rib = shoot(plant, i, 0.75 * size * age * age, {0.6 * length, 1.25 * length},
                      {0.2 * age, 0.12 + 0.5 * age}, {0.15 + 0.3 * age, 0.6 + 1.1 * age});
      rib.root += foot;
      plant.frond({.rib = rib,
                   .droop = 0.3,
                   .twist = plant.random.uniform(-1.2, 1.2),
                   .heart = foot - dvec3(0, 0.1, 0),
                   .breadth = 0.16},
                  std::array{5, 3, 2}[plant.coarseness]);
    }
  }
}

void grow_oat_grass(PlantBuilder& plant) {
  constexpr int kSpikelets = 18;
  plant.use(matter("heads", 0xb3a478));
  for (int i = 0; i < 3; ++i) {
    const Arc stem = shoot(plant, i, 0.16, {0.55, 0.82}, {0.02, 0.2}, {0.05, 0.4});
    const Arc head{stem.at(1), 0.2, stem.heading, stem.lean + stem.curl, 0.6};
    plant.use(matter("stems", 0x84934c));
    plant.leaf({stem.root, 1.1 * stem.length, stem.heading, stem.lean, 1.2 * stem.curl}, 0.009, 4,
               0.2);
    plant.use(matter("heads", 0));
    plant.leaf(head, plant.coarseness == 0 ? 0.003 : 0.014, 3, 1);
    for (int spikelet = 0; spikelet < kSpikelets; ++spikelet) {
      const double along = 0.85 * spikelet / kSpikelets;
      const Arc own{head.at(along), 0.055 - 0.03 * along, plant.random.uniform(0, 2 * kPi),
                    plant.random.uniform(0.2, 0.7), 0.9};
      if (plant.coarseness == 0) plant.leaf(own, 0.0062, 2, 1);
    }
  }
}

void grow_dock(PlantBuilder& plant) {
  constexpr int kLeaves = 11;
  Material leaves = matter("leaves", 0x5e7c42, 0.6F);
  leaves.texture = veined_leaf();
  plant.use(leaves);
  for (int i = 0; i < kLeaves; ++i) {
    const double age = double(i) / kLeaves;
    const Arc rib = shoot(plant, i, 0.1, {0.8, 1.25}, {0.7 * age, 0.25 + 0.7 * age}, {0.7, 1.7});
    plant.frond({.rib = rib, .droop = -0.4, .twist = plant.random.uniform(-0.9, 0.9)},
                std::array{7, 4, 2}[plant.coarseness]);
  }
}

void grow_agave(PlantBuilder& plant) {
  constexpr int kLeaves = 34;
  plant.use({"flesh", to_linear(rgb(0x84906f)), 0.7F});
  for (int i = 0; i < kLeaves; ++i) {
    const double age = double(i) / kLeaves;
    plant.leaf(shoot(plant, i, 0.03 + 0.1 * age, {0.85, 1.05}, {1.3 * age, 0.1 + 1.3 * age},
                     {-0.3, 0.7 * age}),
               0.12 + 0.08 * age, 5, 0.55);
  }
}

/// Each shape is more weathered than the last, and has fewer heads.
void grow_reed(PlantBuilder& plant) {
  const double worn = plant.shape;
  for (int i = 0; i < 11; ++i) {
    const bool dead = i % (4 - plant.shape) == 1;
    plant.use(dead ? matter("thatch", 0x655638) : matter("leaves", 0x688540));
    const Interval lean{0.02, 0.2 + (dead ? 0.25 : 0.07) * worn};
    const Interval curl{0.1, (dead ? 2 : 1.1) + 0.35 * worn};
    plant.leaf(shoot(plant, i, 0.09, {dead ? 0.45 : 0.6, 0.95}, lean, curl), 0.018, 6);
  }
  for (int i = plant.shape; i < 2; ++i) {
    const Arc stem = shoot(plant, i, 0.07, {0.72, 0.88}, {0, 0.1 + 0.15 * worn}, {0, 0.1});
    plant.use(matter("leaves", 0));
    // A strip would taper to nothing, and leave the head afloat.
    plant.tube(stem, {0.0046, 0.004, 0.0033}, 3);
    plant.leaf(tip_of(stem, 0.15), 0.004, 1);
    plant.use({"heads", to_linear(rgb(0x705638)), 1});
    if (plant.coarseness == 0)
      plant.tube(
          tip_of(stem, 0.08),
          {0.002, 0.0052, 0.006, 0.0062, 0.0059, 0.0062, 0.006, 0.0061, 0.0057, 0.005, 0.0015}, 7);
    if (plant.coarseness > 0) plant.tube(tip_of(stem, 0.08), {0.006, 0.006}, 3);
  }
}

void grow_wheat(PlantBuilder& plant) {
  plant.use(matter("straw", 0xd2ac52));
  for (int i = 0; i < 3; ++i) {
    const Arc stem = shoot(plant, i, 0.1, {0.7, 0.85}, {0, 0.1}, {0.1, 0.45});
    add_stem(plant, stem, 0.0035);
    for (const double share : {0.3, 0.6})
      plant.leaf(offshoot(plant, stem, share, 0.24, 2), 0.014, 4, 0.5);
    const Arc ear = tip_of(stem, 0.11);
    if (plant.coarseness > 0) {
      plant.tube(ear, {0.012, 0.009}, 3);
      continue;
    }
    plant.tube(ear, {0.003, 0.012, 0.008, 0.013, 0.008, 0.012, 0.007, 0.01, 0.002}, 4);
    for (int awn = 0; awn < 8; ++awn)
      plant.leaf({ear.at(0.2 + 0.1 * awn), 0.085, ear.heading + 0.5 * (awn % 3 - 1),
                  ear.lean + (awn % 2 == 0 ? 0.35 : -0.2), 0},
                 0.002, 1);
  }
}

void grow_fern(PlantBuilder& plant) {
  Material fronds = matter("fronds", 0x628a3e, 0.85F);
  fronds.texture = fern_frond();
  plant.use(fronds);
  const int segments = std::array{10, 5, 3}[plant.coarseness];
  const double sprawl = 0.1 * plant.shape;
  for (int i = 0; i < 11 - 2 * plant.shape; ++i) {
    const Arc rib = shoot(plant, i, 0.05, {1 - 2 * sprawl, 1.45},
                          {0.15 + 0.05 * i, 0.25 + (0.06 + 0.3 * sprawl) * i}, {1.1, 1.7});
    plant.frond({.rib = rib, .droop = 0.25, .twist = plant.random.uniform(-0.5, 0.5)}, segments);
  }
  Material withered = matter("withered", 0x86603c, 0.95F);
  withered.texture = fern_frond();
  plant.use(withered);
  for (int i = 0; i < 2; ++i) {
    const Arc rib = shoot(plant, i, 0.05, {0.8, 1.15}, {0.7, 1.1}, {0.9, 1.3});
    plant.frond({.rib = rib, .droop = 0.8, .twist = plant.random.uniform(-1, 1), .breadth = 0.12},
                (segments + 1) / 2);
  }
}

}  // namespace seep

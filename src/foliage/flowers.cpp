#include "foliage/built_in.h"
#include "foliage/leaf_textures.h"
#include "foliage/shoots.h"

namespace seep {
namespace {

/// It is widest near its blunt end.
void add_petal(PlantBuilder& plant, const Arc& arc, double width) {
  const auto corner = [&](double along, double across) {
    return PlantBuilder::Vertex{
        arc.at(along) + across * width / 2 * arc.side(),
        glm::cross(arc.side(), arc.way_at(along)) + 0.4 * across * arc.side()};
  };
  plant.polygon(std::array{corner(0, 0), corner(0.45, 0.85), corner(0.8, 1), corner(1, 0.4),
                           corner(1, -0.4), corner(0.8, -1), corner(0.45, -0.85)});
}

/// A tiny flower: a shallow cup with five lobes, at the end of an arc.
void add_floret(PlantBuilder& plant, const Arc& stalk, double radius) {
  const dvec3 way = stalk.way_at(1);
  for (int lobe = 0; lobe < 5; ++lobe) {
    const double round = 2 * kPi * lobe / 5 + stalk.heading;
    const dvec3 out =
        std::cos(round) * stalk.side() + std::sin(round) * glm::cross(way, stalk.side());
    const dvec3 tip = stalk.at(1) + radius * (out + 0.4 * way);
    const dvec3 across = 0.5 * radius * glm::cross(way, out);
    const dvec3 normal = way - 0.4 * out;
    plant.polygon(std::array<PlantBuilder::Vertex, 3>{
        {{stalk.at(1), normal}, {tip - across, normal}, {tip + across, normal}}});
  }
}

/// A low dome of tiny flowers.
void add_umbellet(PlantBuilder& plant, dvec3 middle, double radius) {
  constexpr int kFlorets = 8;
  for (int i = 0; i < kFlorets; ++i) {
    add_floret(plant,
               {middle - dvec3(0, radius, 0), 1.35 * radius, 2.4 * i + 99 * middle.x,
                0.85 * std::sqrt((i + 0.2) / kFlorets), 0},
               0.36 * radius);
  }
}

Material buds() {
  return matter("buds", 0x666a4c);
}

/// Flowers grow in whorls, which crowd together towards the tip. They open from the foot, so the
/// lowest are over and the highest still in bud.
void add_raceme(PlantBuilder& plant, const Arc& head, const Material& petals, Random random) {
  constexpr int kWhorls = 10;
  constexpr int kInAWhorl = 5;
  for (int i = 0; i < kWhorls * kInAWhorl; ++i) {
    const int whorl = i / kInAWhorl;
    const double along = std::pow((whorl + random.uniform(0, 0.25)) / kWhorls, 0.75);
    const double size = (1 - 0.7 * along * along) * random.uniform(0.6, 1.2);
    const Arc stalk{head.at(along), 0.016 * size, 2.4 * i, random.uniform(0.9, 1.5) - 0.5 * along,
                    0.3};
    const bool open = along > random.uniform(-0.3, 0.25) && along < random.uniform(0.7, 1);
    plant.use(open ? petals : buds());
    if (open && plant.close_up) {
      add_floret(plant, stalk, 0.0115 * size);
    } else {
      plant.leaf({stalk.root, (open ? 1.6 : 1.0) * stalk.length, stalk.heading, stalk.lean, 0.3},
                 (open ? 0.017 : 0.009) * size, 2, 1);
    }
  }
}

}  // namespace

void grow_umbel(PlantBuilder& plant) {
  constexpr int kRays = 11;
  plant.has_close_up = true;
  const Material petals = matter("petals", 0xe6e6d4, 0.9F);
  const Material stems = matter("stems", 0x5f8440);
  plant.use(petals);
  plant.use(stems);
  const Arc stalk = shoot(plant, 0, 0.02, {0.55, 0.65}, {0, 0.12}, {0, 0.1});
  add_stem(plant, stalk, 0.005);
  for (int i = 0; i < 5; ++i) {
    const Arc branch{stalk.at(1 - 0.11 * i), plant.random.uniform(0.25, 0.4), 2.4 * i,
                     i == 0 ? 0.1 : plant.random.uniform(0.45, 0.75), i == 0 ? 0 : -0.5};
    plant.use(stems);
    add_stem(plant, branch, 0.0028);
    const double spread = plant.random.uniform(0.04, 0.065);
    const auto add_florets = [&](dvec3 middle, double radius) {
      plant.use(petals);
      plant.close_up ? add_umbellet(plant, middle, 1.1 * radius)
                     : plant.tube({middle, 0.55 * radius, branch.heading, 0.2, 0}, {radius, 0}, 5);
    };
    if (plant.coarseness > 0) add_florets(branch.at(1) + dvec3(0, 0.02, 0), 0.85 * spread);
    for (int ray = 0; ray < kRays && plant.coarseness == 0; ++ray) {
      const double out = std::sqrt((ray + 0.3) / kRays);
      const Arc own{branch.at(1), spread * (0.9 + 0.3 * out), 2.4 * ray, out, 0};
      plant.use(stems);
      plant.leaf(own, 0.003, 1);
      add_florets(own.at(1), 0.24 * spread);
    }
  }
  Material leaves = matter("leaves", 0x5a8c3c, 0.85F);
  leaves.texture = fern_frond();
  plant.use(leaves);
  for (int i = 0; i < 4; ++i) {
    plant.frond({.rib = {stalk.at(0.15 * i), 0.42 - 0.04 * i, 2.4 * i, 0.5, 1}, .droop = 0.2},
                3 - plant.coarseness);
  }
}

void grow_spike(PlantBuilder& plant) {
  plant.has_close_up = true;
  const Material petals = matter("petals", 0x9c64a0, 0.9F);
  plant.use(petals);
  for (int i = 0; i < 3; ++i) {
    const Arc stem = shoot(plant, i, 0.08, {0.5, 0.75}, {0.02, 0.25}, {-0.25, 0.2});
    const Arc head = tip_of(stem, plant.random.uniform(0.17, 0.28));
    plant.use(matter("stems", 0x557a3a));
    add_stem(plant, stem, 0.005);
    for (int leaf = 0; leaf < 8; ++leaf) {
      const Arc own{stem.at(0.25 + 0.1 * leaf), 0.15 - 0.01 * leaf, 2.4 * leaf + i, 0.8, 0.7};
      if (leaf % (1 + 2 * plant.coarseness) == 0) plant.leaf(own, 0.026, 3, 1);
    }
    plant.use(buds());
    if (plant.coarseness == 0) {
      plant.tube(head, {0.004, 0.003, 0.001}, 3);
      add_raceme(plant, head, petals, Random(i));
    } else {
      plant.use(petals);
      plant.tube(head, {0.012, 0.012, 0.001}, 3);
    }
  }
}

void grow_flower(PlantBuilder& plant) {
  const Material petals = matter("petals", 0xf6f2e8, 0.8F);
  plant.use(petals);
  const int count = 6 + int(plant.random.bits() % 7);
  for (int i = 0; i < 5; ++i) {
    const Arc stem = shoot(plant, i, 0.12, {0.6, 1}, {0.03, 0.3}, {0, 0.4});
    const double size = plant.random.uniform(0.042, 0.07);
    plant.use(matter("stems", 0x5d8d36));
    add_stem(plant, stem, 0.006);
    plant.leaf(offshoot(plant, stem, 0.05 + 0.12 * i, 0.26, 1.2), 0.045, 4, 1);
    plant.use({"hearts", to_linear(rgb(0xe8b020)), 0.9F});
    plant.tube(tip_of(stem, 0.25 * size), {0.25 * size, 0.19 * size, 0}, 6);
    plant.use(petals);
    for (int petal = 0; petal < count; ++petal) {
      // The head nods the way that the stem leans.
      const double round = 2 * kPi * petal / count;
      const Arc own{stem.at(1), size * (1 + 0.08 * std::sin(7.0 * petal + i)), stem.heading + round,
                    0.85 + 0.1 * i + 0.6 * std::cos(round), 0.5};
      plant.coarseness == 0 ? add_petal(plant, own, 4.2 * size / count)
                            : plant.leaf(own, 4.4 * size / count, 3, 1);
    }
  }
}

}  // namespace seep

// Trees with no branching crown.
#include "core/color.h"
#include "foliage/bark_textures.h"
#include "foliage/built_in.h"
#include "foliage/leaf_textures.h"

namespace seep {
namespace {

/// Its two rows of leaflets hang from the midrib.
void add_frond(PlantBuilder& plant, const PlantBuilder::Arc& rib, dvec3 heart) {
  const int segments = std::array{7, 4, 2}[plant.coarseness];
  std::vector<PlantBuilder::Vertex> vertices;
  for (int i = 0; i <= segments; ++i) {
    const double along = double(i) / segments;
    const dvec3 above = glm::cross(rib.side(), rib.way_at(along));
    for (const double side : {-1.0, 0.0, 1.0}) {
      const dvec3 point =
          rib.at(along) + rib.length * (0.17 * side * rib.side() - 0.09 * std::abs(side) * above);
      vertices.push_back({point, point - heart, {(side + 1) / 2, along}});
    }
  }
  plant.sheet(vertices, 3);
}

/// A column with a rounded top, through some points.
void add_column(PlantBuilder& plant, std::initializer_list<dvec3> points, double radius) {
  std::vector<PlantBuilder::Ring> rings;
  for (const dvec3 point : points) rings.push_back({point, radius * (rings.empty() ? 0.8 : 1)});
  const dvec3 top = rings.back().middle;
  if (plant.coarseness < 2) rings.push_back({top + dvec3(0, 0.7 * radius, 0), 0.75 * radius});
  rings.push_back({top + dvec3(0, 1.2 * radius, 0), 0.02 * radius});
  plant.limb(rings, std::array{12, 7, 4}[plant.coarseness]);
}

}  // namespace

void grow_palm(PlantBuilder& plant) {
  constexpr int kFronds = 34;
  Random& random = plant.random;
  const Material fronds{"leaves", to_linear(rgb(0x788850)), 0.55F, palm_frond(), true, true};
  plant.use(fronds);
  const double lean = random.uniform(0.08, 0.3);
  const PlantBuilder::Arc trunk{
      {0, -0.03, 0}, 0.85 - 0.12 * plant.shape, random.uniform(0, 2 * kPi), lean, -1.3 * lean};
  for (int i = 0; i < kFronds; ++i) {
    const double age = double(i) / kFronds;
    add_frond(plant,
              {trunk.at(1), random.uniform(0.28, 0.35), 2.4 * i, 0.15 + 1.9 * age,
               random.uniform(0.9, 1.5) * (1.1 - 0.6 * age)},
              trunk.at(0.9));
  }
  plant.use({"dead_leaves", to_linear(rgb(0x9a7c50)), 0.8F, palm_frond(), true, true});
  for (int i = 0; i < 12 - 3 * plant.shape; ++i)
    add_frond(plant,
              {trunk.at(0.98), random.uniform(0.2, 0.28), 2.4 * i, random.uniform(2.1, 2.6), 0.5},
              trunk.at(0.95));
  plant.use(ringed_bark());
  const int segments = std::array{12, 6, 3}[plant.coarseness];
  std::vector<PlantBuilder::Ring> rings;
  for (int i = 0; i <= segments; ++i) {
    const double along = double(i) / segments;
    rings.push_back(
        {trunk.at(along), 0.016 + 0.016 * std::exp(-9 * along) + 0.007 * std::pow(along, 12)});
  }
  plant.limb(rings, std::array{10, 6, 3}[plant.coarseness]);
}

void grow_cactus(PlantBuilder& plant) {
  constexpr double kRadius = 0.045;
  Random& random = plant.random;
  plant.use(ribbed_skin());
  add_column(plant, {{0, -0.06, 0}, {0, 0.3, 0}, {random.uniform(-0.02, 0.02), 0.95, 0}}, kRadius);
  for (int arm = 0; arm < (plant.shape + 2) % 4 + int(plant.shape == 1); ++arm) {
    const double heading = 2.4 * arm + random.uniform(0, 0.8);
    const dvec3 out = random.uniform(0.14, 0.2) * dvec3(std::cos(heading), 0, std::sin(heading));
    const dvec3 from(0, random.uniform(0.28, 0.52), 0);
    add_column(plant,
               {from, from + 0.4 * out, from + 0.64 * out + dvec3(0, 0.012, 0),
                from + 0.83 * out + dvec3(0, 0.035, 0), from + 0.95 * out + dvec3(0, 0.068, 0),
                from + out + dvec3(0, 0.11, 0),
                from + 1.03 * out + dvec3(0, random.uniform(0.18, 0.36), 0)},
               0.78 * kRadius);
  }
}

}  // namespace seep

// What lies on the ground.
#include "foliage/bark_textures.h"
#include "foliage/built_in.h"

namespace seep {

/// A stone is what some random planes leave of a ball: a few make its faces, and many chip its
/// edges.
void grow_stone(PlantBuilder& plant) {
  constexpr int kFaces = 14;
  constexpr int kChips = 40;
  constexpr double kSharpness = 45;
  plant.use(weathered_stone());
  std::vector<dvec3> planes;
  planes.reserve(kFaces + kChips);
  for (int i = 0; i < kFaces + kChips; ++i) {
    const dvec3 way = plant.any_way();
    planes.push_back(
        way / (i < kFaces ? plant.random.uniform(0.45, 0.75) : plant.random.uniform(0.72, 0.95)));
  }
  const dvec3 stretch{plant.random.uniform(1.2, 1.8), 1, plant.random.uniform(0.9, 1.3)};
  const int rings = std::array{18, 8, 3}[plant.coarseness];
  const int sides = std::array{34, 13, 5}[plant.coarseness];
  std::vector<PlantBuilder::Vertex> vertices;
  for (int ring = 0; ring <= rings; ++ring) {
    const double down = 0.02 + 2.3 * (1 - double(ring) / rings);
    for (int side = 0; side <= sides; ++side) {
      const double round = -2 * kPi * side / sides;
      const dvec3 way(std::sin(down) * std::cos(round), std::cos(down),
                      std::sin(down) * std::sin(round));
      double sum = 1;
      dvec3 normal = way;
      for (const dvec3 plane : planes) {
        const double nearness = std::pow(std::max(glm::dot(plane, way), 0.0), kSharpness);
        sum += nearness;
        normal += nearness * glm::normalize(plane);
      }
      const dvec3 point = stretch * way * std::pow(sum, -1 / kSharpness) *
                          dvec3(ring == rings ? 0 : 1, 1, ring == rings ? 0 : 1);
      vertices.push_back({point + dvec3(0, 0.15, 0), normal / stretch,
                          0.2 * (1.2 + down) * glm::normalize(dvec2(way.x, way.z)) * down});
    }
  }
  plant.sheet(vertices, sides + 1);
}

void grow_log(PlantBuilder& plant) {
  constexpr double kRadius = 0.02;
  Random& random = plant.random;
  plant.use(plant.shape == 2 ? bare_wood() : furrowed_bark());
  const double length = kRadius * random.uniform(18, 30);
  std::vector<PlantBuilder::Ring> rings;
  for (int i = 0; i <= 6; ++i) {
    const dvec3 middle{length * (i / 6.0 - 0.5), kRadius * random.uniform(0.45, 0.7),
                       kRadius * random.uniform(-0.4, 0.4)};
    if (i == 0) rings.push_back({middle - dvec3(0.2 * kRadius, 0, 0), 0.02 * kRadius});
    if (i % (1 + plant.coarseness) == 0)
      rings.push_back({middle, kRadius * (1.05 - 0.06 * i), i == 0 ? 0.25 : 0.04});
    if (i == 6) rings.push_back({middle + dvec3(2 * kRadius, 0.2 * kRadius, 0), 0.02 * kRadius});
  }
  plant.limb(rings, std::array{11, 6, 4}[plant.coarseness]);
  for (int i = 0; i < 4 - 2 * plant.coarseness; ++i) {
    const dvec3 from(length * random.uniform(-0.2, 0.4), 0.6 * kRadius, 0);
    const dvec3 way =
        kRadius * dvec3{random.uniform(0.5, 2), random.uniform(0.5, 1.4), i % 2 == 0 ? 3 : -3};
    plant.limb(
        std::array<PlantBuilder::Ring, 2>{{{from, 0.35 * kRadius}, {from + way, 0.08 * kRadius}}},
        4);
  }
}

}  // namespace seep

#include "foliage/shoots.h"

#include "core/color.h"

namespace seep {

Material matter(const char* name, std::uint32_t color, float roughness) {
  return {.name = name, .albedo = to_linear(rgb(color)), .roughness = roughness, .leaf = true};
}

Arc shoot(PlantBuilder& plant, int index, double spread, Interval length, Interval lean,
          Interval curl) {
  Random& random = plant.random;
  const double heading = 2.4 * index + random.uniform(-0.5, 0.5);
  const double out = spread * random.uniform(0.3, 1);
  return {{out * std::cos(heading), -0.02, out * std::sin(heading)},
          length.at(random.uniform()),
          heading,
          lean.at(random.uniform()),
          curl.at(random.uniform())};
}

Arc offshoot(PlantBuilder& plant, const Arc& stem, double share, double length, double curl) {
  return {stem.at(share), length * plant.random.uniform(0.7, 1.2), plant.random.uniform(0, 2 * kPi),
          plant.random.uniform(0.2, 0.5), curl};
}

void add_stem(PlantBuilder& plant, const Arc& stem, double radius) {
  plant.coarseness == 0
      ? plant.tube(stem, {radius, radius, 0.9 * radius, 0.8 * radius, 0.7 * radius}, 3)
      : plant.leaf(stem, 3.5 * radius, 4);
}

Arc tip_of(const Arc& stem, double length) {
  return {stem.at(1), length, stem.heading, stem.lean + stem.curl, stem.curl / 3};
}

}  // namespace seep

#include "render/scene/spray.h"

#include <bit>

#include "core/random.h"

namespace seep {

std::vector<Streak> river_spray(const Mesh& surface, double width, vec3 eye, double phase) {
  constexpr double kWidthsInSight = 7;
  constexpr double kMostDrops = 48;  // From one vertex.
  constexpr double kBlur = 0.07;     // Of a drop's flight.
  const double size = std::min(width / 8, 1.5);
  std::vector<Streak> drops;
  for (std::size_t i = 0; i < surface.positions.size(); ++i) {
    const vec3 from = surface.positions[i];
    const float shown = ease_in(kWidthsInSight - glm::distance(from, eye) / width, 3);
    const dvec3 downstream(surface.normals[i].x, 0, surface.normals[i].z);
    const double gradient = glm::length(downstream);
    if (shown == 0 || gradient < 0.1 || surface.normals[i].y < 0.1F) continue;
    Random random =
        Random(std::bit_cast<std::uint32_t>(from.x)).fork(std::bit_cast<std::uint32_t>(from.z));
    const double vigour = std::pow(random.uniform(), 2);
    const double beat = random.uniform();
    for (int drop = 0; drop < int(kMostDrops * vigour); ++drop) {
      const dvec3 start =
          dvec3(from) + size * dvec3{random.uniform(-0.2, 0.2), 0, random.uniform(-0.2, 0.2)};
      const dvec3 reach = size * (downstream * (random.uniform(0.2, 0.7) / gradient) +
                                  dvec3{random.uniform(-0.2, 0.2), 0, random.uniform(-0.2, 0.2)});
      const double height = size * vigour * random.uniform(0.05, 0.4);
      const auto at = [&](double flown) {
        return vec3(start + flown * reach + dvec3(0, 4 * height * flown * (1 - flown), 0));
      };
      const double flown = glm::fract(2 * phase + beat + random.uniform(0, 0.4));
      drops.push_back({at(flown), at(flown - kBlur), float(size * random.uniform(0.004, 0.013)),
                       shown * ease_in(gradient - 0.1, 0.1) *
                           float((1 - flown * flown) * random.uniform(0.2, 0.8))});
    }
  }
  return drops;
}

}  // namespace seep

#include "render/scene/spray.h"

#include <bit>

#include "core/random.h"

namespace seep {

std::vector<Streak> river_spray(const Mesh& surface, double width, vec3 eye, double phase) {
  constexpr double kWidthsInSight = 5;
  constexpr double kMostDrops = 240;  // From one vertex.
  constexpr double kLeastGradient = 0.07;
  constexpr float kFaintest = 0.02F;
  constexpr double kBlur = 0.035;  // Of a drop's flight.
  const double size = std::min(width / 8, 1.5);
  std::vector<Streak> drops;
  for (std::size_t i = 0; i < surface.positions.size(); ++i) {
    const vec3 from = surface.positions[i];
    // Drops that are further off than a few metres are under a pixel, and would look like salt.
    const double range = glm::distance(from, eye);
    const float shown = ease_in(kWidthsInSight - range / width, 3) / float(1 + range * range / 40);
    const dvec3 downstream(surface.normals[i].x, 0, surface.normals[i].z);
    const double gradient = glm::length(downstream);
    if (shown < kFaintest || gradient < kLeastGradient || surface.normals[i].y < 0.1F) continue;
    Random random =
        Random(std::bit_cast<std::uint32_t>(from.x)).fork(std::bit_cast<std::uint32_t>(from.z));
    const double vigour = std::pow(random.uniform(), 2);
    const double beat = random.uniform();
    for (int drop = 0; drop < int(kMostDrops * vigour); ++drop) {
      const dvec3 start =
          dvec3(from) + size * dvec3{random.uniform(-0.2, 0.2), 0, random.uniform(-0.2, 0.2)};
      const dvec3 reach = size * (downstream * (random.uniform(0.2, 0.7) / gradient) +
                                  dvec3{random.uniform(-0.2, 0.2), 0, random.uniform(-0.2, 0.2)});
      const double height = size * vigour * std::min(0.35 + 4 * gradient, 1.0) *
                            (0.03 + 0.37 * std::pow(random.uniform(), 3));
      const auto at = [&](double flown) {
        return vec3(start + flown * reach + dvec3(0, 4 * height * flown * (1 - flown), 0));
      };
      const double flown = glm::fract(2 * phase + beat + random.uniform(0, 0.4));
      drops.push_back({.head = at(flown),
                       .tail = at(flown - kBlur),
                       .width = float(random.uniform(0.002, 0.008)),
                       .opacity = shown * ease_in(gradient - kLeastGradient, 0.08) *
                                  float((1 - flown * flown) * random.uniform(0.2, 0.8)),
                       .openness = {0.6F * glm::fract(0.618F * float(drop)), 2},
                       .brightness = 1.6F});
    }
  }
  return drops;
}

}  // namespace seep

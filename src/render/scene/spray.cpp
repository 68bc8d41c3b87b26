#include "render/scene/spray.h"

#include <bit>

#include "core/random.h"

namespace seep {
namespace {

constexpr double kLeastGradient = 0.07;
constexpr float kFaintest = 0.02F;

/// A vertex of broken water.
struct Breaker {
  dvec3 place;
  dvec3 downstream;  ///< As long as the gradient.
  double size;       ///< Of what it throws, in metres.
  double vigour;
  double phase;

  [[nodiscard]] double gradient() const { return glm::length(downstream); }
  [[nodiscard]] dvec3 scatter(Random& random) const {
    return size * dvec3{random.uniform(-0.2, 0.2), 0, random.uniform(-0.2, 0.2)};
  }
};

void add_drops(std::vector<Streak>& spray, const Breaker& from, float shown, Random random) {
  constexpr double kMostDrops = 240;
  constexpr double kBlur = 0.035;  // Of a drop's flight.
  const double gradient = from.gradient();
  for (int drop = 0; shown >= kFaintest && drop < int(kMostDrops * from.vigour); ++drop) {
    const dvec3 start = from.place + from.scatter(random);
    dvec3 reach = from.downstream * (from.size * random.uniform(0.2, 0.7) / gradient);
    reach += from.scatter(random);
    const double height = from.size * from.vigour * std::min(0.35 + 4 * gradient, 1.0) *
                          (0.2 + 0.45 * std::pow(random.uniform(), 3));
    const auto at = [&](double flown) {
      return vec3(start + flown * reach + dvec3(0, 4 * height * flown * (1 - flown), 0));
    };
    const double flown = glm::fract(from.phase + random.uniform(0, 0.4));
    spray.push_back({.head = at(flown),
                     .tail = at(flown - kBlur),
                     .width = float(random.uniform(0.003, 0.011)),
                     .opacity = shown * float((1 - flown * flown) * random.uniform(0.2, 0.8)),
                     .openness = {0.6F * glm::fract(0.618F * float(drop)), 2},
                     .brightness = 2});
  }
}

/// Faint puffs that rise and thin out. Without them, white water has the outline of a solid.
void add_mist(std::vector<Streak>& spray, const Breaker& from, float shown, Random random) {
  constexpr double kMostPuffs = 12;
  const dvec3 way = from.downstream / from.gradient();
  for (int puff = 0; puff < int(kMostPuffs * from.vigour); ++puff) {
    const double flown = glm::fract(from.phase + random.uniform(0, 0.7));
    const dvec3 middle = from.place + 1.3 * from.scatter(random) + 0.4 * from.size * flown * way;
    const double radius = from.size * random.uniform(0.08, 0.22) * (0.6 + 0.7 * flown);
    spray.push_back({.head = middle + dvec3(0, (1 + flown) * radius, 0),
                     .tail = middle - dvec3(0, radius, 0),
                     .width = float(radius),
                     .opacity = shown * float(0.28 * flown * (1 - flown)),
                     .openness = {0.5F * glm::fract(0.618F * float(puff)), 2},
                     .brightness = 1.5F});
  }
}

}  // namespace

std::vector<Streak> river_spray(const Mesh& surface, double width, vec3 eye, double phase) {
  constexpr double kWidthsInSight = 5;
  std::vector<Streak> spray;
  for (std::size_t i = 0; i < surface.positions.size(); ++i) {
    const vec3 place = surface.positions[i];
    const dvec3 downstream(surface.normals[i].x, 0, surface.normals[i].z);
    const double gradient = glm::length(downstream);
    const double range = glm::distance(place, eye);
    const float shown =
        ease_in(kWidthsInSight - range / width, 3) * ease_in(gradient - kLeastGradient, 0.08);
    if (shown < kFaintest || surface.normals[i].y < 0.1F) continue;
    Random random =
        Random(std::bit_cast<std::uint32_t>(place.x)).fork(std::bit_cast<std::uint32_t>(place.z));
    const Breaker breaker{place, downstream, std::min(width / 8, 1.5),
                          std::pow(random.uniform(), 2), 2 * phase + random.uniform()};
    // Drops that are further off than a few metres are under a pixel, and would look like salt.
    add_drops(spray, breaker, shown / float(1 + range * range / 260), random);
    add_mist(spray, breaker, shown * ease_in(gradient - 0.1, 0.12), random.fork("mist"));
  }
  return spray;
}

}  // namespace seep

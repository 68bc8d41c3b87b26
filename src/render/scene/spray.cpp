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

/// A splash: a plume of drops that leave together and fan out. Drops that flew singly would look
/// like salt.
void add_splash(std::vector<Streak>& spray, const Breaker& from, float shown, Random random) {
  constexpr double kMostDrops = 420;
  constexpr double kBlur = 0.035;  // Of a drop's flight.
  const double gradient = from.gradient();
  const double vigour = from.vigour * from.vigour;
  const dvec3 aim = from.downstream * (0.4 * from.size / gradient) + 1.2 * from.scatter(random);
  for (int drop = 0; drop < int(kMostDrops * vigour); ++drop) {
    const double force = random.uniform();
    const dvec3 start = from.place + 0.35 * from.scatter(random);
    const dvec3 reach = (0.4 + force) * aim + 2.6 * force * from.scatter(random);
    const double height = from.size * std::min(0.35 + 4 * gradient, 1.0) *
                          (0.2 + vigour * (0.1 + 0.4 * force * force));
    const auto at = [&](double flown) {
      return vec3(start + flown * reach + dvec3(0, 4 * height * flown * (1 - flown), 0));
    };
    const double flown = glm::fract(from.phase + random.uniform(0, 0.5));
    spray.push_back({.head = at(flown),
                     .tail = at(flown - kBlur),
                     .width = float(glm::mix(0.009, 0.003, force) * random.uniform(0.5, 1)),
                     .opacity = shown * float((1 - flown * flown) * random.uniform(0.25, 0.8)),
                     .openness = {0.4F * glm::fract(0.618F * float(drop)), 2},
                     .brightness = 3.4F});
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
                     .opacity = shown * float(0.19 * flown * (1 - flown)),
                     .openness = {0.5F * glm::fract(0.618F * float(puff)), 2},
                     .brightness = 2.2F});
  }
}

/// Gouts that leap clear of a fall and drop beside it, so that it has no ruled edge.
void add_veil(std::vector<Streak>& spray, const Breaker& from, float shown, Random random) {
  constexpr double kMostGouts = 50;
  const dvec3 way = from.downstream / from.gradient();
  for (int gout = 0; gout < int(kMostGouts * from.vigour); ++gout) {
    const dvec3 start = from.place + 2.0 * from.scatter(random);
    const double size = from.size * random.uniform(0.5, 1.5);
    const auto at = [&](double flown) {
      return vec3(start + size * flown * (1.1 * way + dvec3(0, 0.3 - 2.4 * flown, 0)));
    };
    const double flown = glm::fract(from.phase + random.uniform(0, 0.6));
    spray.push_back({.head = at(flown + 0.06),
                     .tail = at(flown - 0.06),
                     .width = float(0.035 * size * (0.5 + flown)),
                     .opacity = shown * float(0.8 * flown * (1 - flown)),
                     .brightness = 2.8F});
  }
}

}  // namespace

std::vector<Streak> river_spray(const Mesh& surface, double width, vec3 eye, double phase) {
  constexpr double kRapidsInSight = 5;  // In widths.
  constexpr double kFallsInSight = 23;  // Past that, the surface has fewer rows.
  std::vector<Streak> spray;
  for (std::size_t i = 0; i < surface.positions.size(); ++i) {
    const vec3 place = surface.positions[i];
    const dvec3 downstream(surface.normals[i].x, 0, surface.normals[i].z);
    const double gradient = glm::length(downstream);
    const double range = glm::distance(place, eye);
    const double widths = range / width;
    const float rapid =
        ease_in(kRapidsInSight - widths, 3) * ease_in(gradient - kLeastGradient, 0.08);
    const float fall = ease_in(kFallsInSight - widths, 8) * ease_in(widths - 1.5, 3) *
                       ease_in(gradient - 0.48, 0.22);
    if (std::max(rapid, fall) < kFaintest || surface.normals[i].y < 0.1F) continue;
    Random random =
        Random(std::bit_cast<std::uint32_t>(place.x)).fork(std::bit_cast<std::uint32_t>(place.z));
    const Breaker breaker{place, downstream, std::min(width / 8, 1.5),
                          std::pow(random.uniform(), 2), 2 * phase + random.uniform()};
    const float in_current = ease_in(0.45 - std::abs(surface.uvs[i].x), 0.12);
    const auto add = [&](auto kind, std::string_view name, const Breaker& from, float shown) {
      if (shown >= kFaintest) kind(spray, from, shown, random.fork(name));
    };
    add(add_splash, "splash", breaker, in_current * rapid / float(1 + range * range / 600));
    add(add_mist, "mist", breaker, rapid * ease_in(gradient - 0.1, 0.12));
    add(add_veil, "veil", breaker, in_current * fall);
    // A fall also smokes, in fewer, larger and slower puffs.
    const Breaker smoker{place, downstream, 5 * breaker.size, 0.25 * breaker.vigour,
                         phase + random.uniform()};
    add(add_mist, "smoke", smoker, 0.45F * fall);
  }
  return spray;
}

}  // namespace seep

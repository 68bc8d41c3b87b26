#include "foliage/wood.h"

namespace seep {
namespace {

/// With twice as many rings, on a curve through those given: Dubuc's four-point scheme.
std::vector<Axis::Ring> rounded(std::span<const Axis::Ring> rings) {
  std::vector<Axis::Ring> more{rings[0]};
  for (std::size_t i = 1; i < rings.size(); ++i) {
    const Axis::Ring& a = rings[i - 1];
    const Axis::Ring& b = rings[i];
    const dvec3 outer =
        rings[i > 1 ? i - 2 : 0].middle + rings[std::min(i + 1, rings.size() - 1)].middle;
    more.push_back({(9.0 * (a.middle + b.middle) - outer) / 16.0, (a.radius + b.radius) / 2});
    more.push_back(b);
  }
  return more;
}

}  // namespace

dvec3 leaning(double angle, double heading) {
  return {std::sin(angle) * std::cos(heading), std::cos(angle),
          std::sin(angle) * std::sin(heading)};
}

Axis::Ring Axis::at(double share) const {
  const double place = std::min(share, 1 - 1e-9) * double(rings.size() - 1);
  const Ring& a = rings[std::size_t(place)];
  const Ring& b = rings[std::size_t(place) + 1];
  return {glm::mix(a.middle, b.middle, glm::fract(place)),
          glm::mix(a.radius, b.radius, glm::fract(place))};
}

void Axis::thicken_to(double radius) {
  for (Ring& ring : rings) ring.radius = std::max(ring.radius, radius);
}

Crotch crotch_at(const Axis& parent, double share) {
  const Axis::Ring ring = parent.at(share);
  return {ring, parent.at(std::max(share - 3 * ring.radius / parent.length, 0.0)).middle};
}

dvec3 Axis::way_at(double share) const {
  return glm::normalize(at(std::min(share + 0.05, 1.0)).middle -
                        at(std::max(share - 0.05, 0.0)).middle);
}

Axis Wood::grow(Ring base, dvec3 way, double length, int segments, double crookedness, double rise,
                double straightening) {
  Axis axis{{base}, length};
  const dvec3 first = way;
  for (int i = 1; i <= segments; ++i) {
    const double left = 1 - double(i) / segments;
    axis.rings.push_back(
        {axis.rings.back().middle + way * (length / segments),
         kThinnestTwig + (base.radius - kThinnestTwig) * left * (0.75 + 0.25 * left)});
    way = glm::normalize(way + crookedness * plant_.any_way() + rise / segments * kUpright +
                         straightening * (first - way));
  }
  return axis;
}

Axis Wood::grow_to(Ring base, dvec3 end, dvec3 lean, int segments, double crookedness) {
  const double length = glm::distance(base.middle, end);
  Axis axis = grow(base, glm::normalize((end - base.middle) / length + lean), length, segments,
                   crookedness, 0, 0.3);
  const dvec3 miss = end - axis.rings.back().middle;
  for (int i = 1; i <= segments; ++i)
    axis.rings[i].middle += miss * std::pow(double(i) / segments, 1.7);
  return axis;
}

void Wood::add_fork(const Axis& limb, const Crotch& from) {
  std::vector<Ring> rings = limb.rings;
  if (plant_.coarseness == 0) {
    const Ring base = rings[0];
    const double collar = std::min(1.1 * from.ring.radius, 0.08 * limb.length);
    rings[0] = {glm::mix(base.middle, from.below, 0.1) + collar * limb.way_at(0),
                1.18 * base.radius};
    rings.insert(rings.begin(), {from.below, base.radius});
  }
  add(rings);
}

void Wood::add(std::span<const Ring> rings) {
  constexpr std::array kLeastRadius{0.0, 0.0016, 0.0045};
  constexpr std::array kSidesInARadius{650.0, 300.0, 170.0};
  const int coarseness = plant_.coarseness;
  const double radius = rings[0].radius;
  if (radius < kLeastRadius[coarseness] * (leafy_ ? 1 : 0.4)) return;
  std::vector<Ring> kept;
  for (std::size_t i = 0; i + 1 < rings.size(); i += 1 + coarseness) kept.push_back(rings[i]);
  kept.push_back(rings.back());
  const int sides = std::clamp(int(radius * kSidesInARadius[coarseness]) + 2, 3, 6);
  if (plant_.close_up && sides > 3) {
    plant_.limb(rounded(kept), 2 * sides - 2);
  } else {
    plant_.limb(kept, sides);
  }
}

}  // namespace seep

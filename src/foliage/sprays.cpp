#include "foliage/sprays.h"

namespace seep {
namespace {

/// Orders sprays so that each run of `each` of them lies close together, by halving their box.
void gather(std::span<Spray> sprays, std::size_t each) {
  if (sprays.size() <= each) return;
  dvec3 mean(0);
  dvec3 spread(0);
  for (const Spray& spray : sprays) mean += spray.middle / double(sprays.size());
  for (const Spray& spray : sprays) spread += (spray.middle - mean) * (spray.middle - mean);
  const int axis = spread.x > std::max(spread.y, spread.z) ? 0 : 1 + int(spread.z > spread.y);
  std::ranges::stable_sort(sprays, {}, [&](const Spray& spray) { return spray.middle[axis]; });
  const std::size_t half = ((sprays.size() - 1) / each + 1) / 2 * each;
  gather(sprays.first(half), each);
  gather(sprays.subspan(half), each);
}

void add_square(PlantBuilder& plant, const Spray& spray, dvec3 middle, double half, int quarter) {
  plant.card(middle, half * glm::normalize(glm::cross(spray.way, spray.normal)), half * spray.way,
             quarter, spray.heart);
}

void add_sprigs(PlantBuilder& plant, const Spray& spray, const LeafTexture& leaves) {
  const dvec3 side = glm::normalize(glm::cross(spray.way, spray.normal));
  const dvec3 up = glm::cross(side, spray.way);
  for (std::size_t i = 0; i < kSprigs.size(); ++i) {
    const Sprig sprig = kSprigs[i];
    Spray own = spray;
    own.way =
        glm::normalize(spray.way + sprig.turn * (side + plant.random.uniform(-0.6, 0.6) * up));
    own.normal = up + 0.75 * plant.any_way();
    const double half = sprig.length * spray.length / 2;
    add_square(plant, own,
               spray.middle + (sprig.start - 0.5) * spray.length * spray.way + half * own.way, half,
               leaves.compound ? 1 : int(i % 2));
  }
}

}  // namespace

void add_spray_cards(PlantBuilder& plant, std::span<const Spray> sprays,
                     const LeafTexture& leaves) {
  for (std::size_t i = 0; i < sprays.size(); ++i) {
    const Spray& spray = sprays[i];
    plant.close_up ? add_sprigs(plant, spray, leaves)
                   : add_square(plant, spray, spray.middle, spray.length / 2,
                                leaves.compound ? 0 : int(i % 2));
  }
}

void add_cluster_cards(PlantBuilder& plant, std::span<const Spray> sprays,
                       const LeafTexture& leaves) {
  const bool coarsest = plant.coarseness == 2;
  const std::size_t each = coarsest ? 9 : 4;
  const double crowding = coarsest ? 0.75 : 0.85;  // Those sprays hid some of each other.
  const int quarter = 1 + plant.coarseness;
  std::vector<Spray> gathered(sprays.begin(), sprays.end());
  gather(gathered, each);
  for (std::size_t first = 0; first < gathered.size(); first += each) {
    const std::span own = std::span(gathered).subspan(first, std::min(each, sprays.size() - first));
    dvec3 middle(0);
    for (const Spray& spray : own) middle += spray.middle / double(own.size());
    const Spray& usual = *std::ranges::min_element(
        own, {}, [&](const Spray& spray) { return glm::distance(spray.middle, middle); });
    const double area = double(own.size()) * crowding * leaves.cover[0] / leaves.cover[quarter];
    add_square(plant, usual, glm::mix(middle, usual.middle, 0.5),
               0.5 * usual.length * std::sqrt(area), quarter);
  }
}

void add_bough_cards(PlantBuilder& plant, std::span<const Spray> sprays,
                     std::span<const Bough> boughs, const LeafTexture& needles) {
  constexpr double kCrowding = 0.78;
  constexpr Interval kPitches{0.45, 1.35};  // Of a roof's sides, in radians.
  const int quarter = 1 + plant.coarseness;
  for (const Bough& bough : boughs) {
    const std::span own = sprays.subspan(bough.first, bough.count);
    double area = 0;
    for (const Spray& spray : own) area += kCrowding * spray.length * spray.length;
    const dvec3 along = (bough.to - bough.from) / 2.0;
    const double width =
        area * needles.cover[0] / needles.cover[quarter] / (2 * glm::length(along));
    const dvec3 side = glm::normalize(glm::cross(along, dvec3(1e-3, 1, 0)));
    const dvec3 under = glm::normalize(glm::cross(along, side));
    const auto slope = [&](double hand) {
      const double pitch = kPitches.at(plant.random.uniform());
      return hand * std::cos(pitch) * side + std::sin(pitch) * under;
    };
    const dvec3 middle = bough.from + along;
    if (plant.coarseness == 2) {
      plant.card(middle + 0.2 * width * under, width / 2 * slope(bough.first % 2 == 0 ? 1 : -1),
                 along, quarter, own[0].heart);
      continue;
    }
    for (const double hand : {-1.0, 1.0}) {
      const dvec3 across = width / 4 * slope(hand);
      plant.card(middle + 0.75 * across, across, along, quarter, own[0].heart);
    }
  }
}

}  // namespace seep

#include "foliage/sprays.h"

namespace seep {
namespace {

struct Cluster {
  const Spray* spray;
  dvec3 middle;
  double half;  ///< Of its side.
};

/// Where a cluster touches the nearest of those that are deeper in the crown. With no twig under
/// it, one that stood further out would seem to float.
dvec3 drawn_in(const Cluster& cluster, std::span<const Cluster> clusters) {
  constexpr double kWidestGap = 0.68;  // In halves of its side.
  const auto depth = [&](const Cluster& each) {
    return glm::distance(each.middle, cluster.spray->heart);
  };
  dvec3 gap = cluster.spray->heart - cluster.middle;
  for (const Cluster& other : clusters) {
    if (depth(other) < depth(cluster) - 0.5 * cluster.half &&
        glm::distance(other.middle, cluster.middle) < glm::length(gap))
      gap = other.middle - cluster.middle;
  }
  return cluster.middle +
         gap * std::max(1 - kWidestGap * cluster.half / (glm::length(gap) + 1e-9), 0.0);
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
  const std::size_t each = coarsest ? 11 : 4;
  const double crowding = coarsest ? 0.78 : 0.88;  // Those sprays hid some of each other.
  const int quarter = 1 + plant.coarseness;
  std::vector<Cluster> clusters;
  for (std::size_t first = 0; first < sprays.size(); first += each) {
    const std::span own = sprays.subspan(first, std::min(each, sprays.size() - first));
    const Spray& spray = own[own.size() / 2];
    const double area = double(own.size()) * crowding * leaves.cover[0] / leaves.cover[quarter];
    const double half = 0.5 * spray.length * std::sqrt(area);
    dvec3 near(0);
    double nearby = 0;
    for (const Spray& other : own) {
      if (glm::distance(other.middle, spray.middle) > 1.5 * half) continue;
      near += other.middle;
      ++nearby;
    }
    clusters.push_back({&spray, near / nearby, half});
  }
  for (const Cluster& cluster : clusters)
    add_square(plant, *cluster.spray, drawn_in(cluster, clusters), cluster.half, quarter);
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

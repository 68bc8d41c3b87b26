#include "world/clearance.h"

#include "scene/habitat.h"
#include "terrain/crags.h"
#include "terrain/horizon.h"

namespace seep {

namespace {

/// Whether something broader than a trunk stands within so many metres, in the middle of the view.
bool is_screened(dvec3 eye, dvec3 target, std::span<const Clearance::Obstacle> nearby,
                 double metres) {
  constexpr double kTrunk = 0.35;
  const double reach = std::min(glm::distance(eye, target) / 2, metres);
  const dvec3 ahead = (target - eye) * (reach / (glm::distance(eye, target) + 1e-9));
  const dvec3 aside(-ahead.z, 0, ahead.x);
  return std::ranges::any_of(nearby, [&](const Clearance::Obstacle& each) {
    const dvec3 toward = dvec3(each.plant.root) - eye;
    const double along =
        std::clamp((toward.x * ahead.x + toward.z * ahead.z) / (reach * reach + 1e-9), 0.0, 1.0);
    const double widest = 0.45 * std::min(along, 1.1 - along);
    const double across =
        std::clamp(glm::dot(toward, aside) / (reach * reach + 1e-9), -widest, widest);
    // Moved off the plant's axis, a point is outside a trunk but still within a crown.
    return each.holds(eye + along * ahead + across * aside, 0) &&
           each.holds({each.plant.root.x + 2 * kTrunk, eye.y + along * ahead.y, each.plant.root.z},
                      0);
  });
}

/// Whether a tree stands so close ahead that its trunk would cut the picture in two.
bool is_split(dvec3 eye, dvec3 target, std::span<const Clearance::Obstacle> nearby) {
  constexpr double kReach = 6;
  const dvec2 ahead = glm::normalize(dvec2(target.x - eye.x, target.z - eye.z) + 1e-9);
  return std::ranges::any_of(nearby, [&](const Clearance::Obstacle& each) {
    const dvec3 toward = dvec3(each.plant.root) - eye;
    const double along = toward.x * ahead.x + toward.z * ahead.y;
    return along < std::min(kReach, glm::distance(eye, target) / 2) &&
           std::abs(toward.x * ahead.y - toward.z * ahead.x) < 0.5 * along &&
           toward.y + each.plant.scale.y > along;
  });
}

/// The share of some points, close by and all over the view, that are within a plant. So close,
/// it would show only a piece of itself.
double looming(dvec3 eye, dvec3 target, std::span<const Clearance::Obstacle> nearby) {
  constexpr glm::ivec3 kProbes{7, 4, 9};  // Across, up and ahead.
  constexpr int kCount = kProbes.x * kProbes.y * kProbes.z;
  const double reach = std::min(glm::distance(eye, target) / 2, 3.0);
  const dvec3 ahead = glm::normalize(target - eye + 1e-9);
  const dvec3 aside(-ahead.z, 0, ahead.x);
  std::vector<Clearance::Obstacle> close;
  std::ranges::copy_if(nearby, std::back_inserter(close), [&](const Clearance::Obstacle& each) {
    return std::hypot(each.plant.root.x - eye.x, each.plant.root.z - eye.z) <
           2 * reach + std::ranges::max(*each.profile) * each.plant.scale.x;
  });
  int within = 0;
  for (int i = 0; i < kCount; ++i) {
    const dvec3 share = dvec3(glm::ivec3(i, i / kProbes.x, i / (kProbes.x * kProbes.y)) % kProbes) /
                        dvec3(kProbes - 1);
    const dvec3 way = ahead + (1.7 * share.x - 0.85) * aside + dvec3(0, share.y - 0.5, 0);
    const dvec3 point = eye + reach * (0.2 + 0.8 * share.z) * way;
    within += int(std::ranges::any_of(
        close, [&](const Clearance::Obstacle& each) { return each.holds(point, 0.3); }));
  }
  return double(within) / kCount;
}

/// How far the ground just ahead rises into the middle of the view, as a sum of slopes.
double walling(const Scene& scene, dvec3 eye, dvec3 target) {
  constexpr std::array kRangesAndSlopes{dvec2(3, 0),    dvec2(6, 0),    dvec2(10, 0),
                                        dvec2(16, 0.1), dvec2(26, 0.2), dvec2(42, 0.25)};
  const double distance = glm::distance(eye, target) + 1e-9;
  const dvec3 ahead = (target - eye) / distance;
  double sum = 0;
  for (const dvec2 probe : kRangesAndSlopes) {
    if (probe.x > distance / 2) break;
    for (const double aside : {-0.35, 0.0, 0.35}) {
      const dvec3 point = eye + probe.x * (ahead + aside * dvec3(-ahead.z, 0, ahead.x));
      const dvec2 place(point.x, point.z);
      const double rise = ground_height(scene.terrain, place, 0) +
                          crag_rise(scene.ground, scene.terrain, place) - point.y;
      sum += std::max(rise / probe.x - probe.y - 0.5 * std::abs(aside), 0.0);
    }
  }
  return sum;
}

}  // namespace

Clearance::Clearance(const Scene& scene, const HeightField& terrain)
    : scene_(scene), biotope_(biotope_of(scene, terrain, make_rings(scene.terrain, 0), 0)) {
  const Habitat habitat = habitat_of(scene, terrain, 0);
  for (const Species& species : scene.foliage) {
    if (!species.mesh || species.is_low_herb()) continue;
    stands_.push_back(scene.terrain.scrolls() && !species.is_sown()
                          ? TravellingStand(species, habitat, scene.terrain.repeat()).in(habitat)
                          : plant_stand(species, habitat));
    std::vector<Profile>& profiles = profiles_.emplace_back();
    for (std::size_t shape = 0; shape < species.shape_count(); ++shape)
      profiles.push_back(profile_of(model_of(species, shape)));
  }
}

bool Clearance::Obstacle::holds(dvec3 point, double margin) const {
  const double up = (point.y - plant.root.y) / plant.scale.y;
  const double reach =
      (*profile)[std::size_t(std::clamp(up, 0.0, 0.999) * double(profile->size()))];
  return up < 1.1 && std::hypot(point.x - plant.root.x, point.z - plant.root.z) <
                         reach * plant.scale.x + margin;
}

std::vector<Clearance::Obstacle> Clearance::around(dvec2 point, double reach) const {
  const Area square{point - reach, dvec2(2 * reach)};
  std::vector<Obstacle> nearby;
  for (std::size_t i = 0; i < stands_.size(); ++i) {
    each_plant_within(stands_[i], &biotope_, nullptr, square, [&](std::span<const Plant> plants) {
      for (const Plant& plant : plants) {
        if (square.holds({plant.root.x, plant.root.z}))
          nearby.push_back({plant, &profiles_[i][plant.shape]});
      }
    });
  }
  return nearby;
}

double Clearance::tallest() const {
  double height = 0;
  for (const Stand& stand : stands_) height = std::max(height, stand.species.height.high);
  return height;
}

dvec3 Clearance::clear_of_plants(dvec3 point, dvec3 target) const {
  constexpr int kTries = 600;
  constexpr double kMargin = 0.1;  // Of a plant's height.
  constexpr double kLeastMargin = 1;
  const dvec2 start(point.x, point.z);
  const double furthest = 1.5 * std::max(tallest(), scene_.ground.crags);
  const std::vector<Obstacle> nearby = around(start, furthest + 1.5 * tallest());
  const auto is_blocked = [&](dvec3 eye) {
    return std::ranges::any_of(nearby, [&](const Obstacle& each) {
      return each.holds(eye, std::max(kMargin * each.plant.scale.y, kLeastMargin));
    });
  };
  const double above = point.y - footing_height(scene_.ground, scene_.terrain, start, 0);
  std::optional<dvec3> best;
  double least = HUGE_VAL;
  for (int i = 0; i < kTries && least > 0; ++i) {
    const dvec2 place = start + furthest * std::sqrt(double(i) / kTries) *
                                    dvec2(std::cos(2.4 * i), std::sin(2.4 * i));
    const dvec3 eye(
        place.x, i == 0 ? point.y : footing_height(scene_.ground, scene_.terrain, place, 0) + above,
        place.y);
    if (is_blocked(eye)) continue;
    const double fault =
        int(is_screened(eye, target, nearby, 7)) + 0.5 * int(is_split(eye, target, nearby)) +
        0.25 * int(is_screened(eye, target, nearby, 15)) + walling(scene_, eye, target);
    if (fault >= least) continue;
    if (const double all = fault + 4 * looming(eye, target, nearby); all < least)
      std::tie(best, least) = std::pair(eye, all);
  }
  if (best) return *best;
  while (is_blocked(point)) point.y += kMargin * tallest();
  return point;
}

}  // namespace seep

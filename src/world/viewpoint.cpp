#include "world/viewpoint.h"

#include "terrain/crags.h"
#include "terrain/horizon.h"
#include "world/clearance.h"
#include "world/framing.h"
#include "world/surroundings.h"

namespace seep {
namespace {

constexpr int kTries = 40;
constexpr ivec2 kRays{9, 7};

class Scout {
 public:
  Scout(const Scene& scene, const HeightField& terrain)
      : scene_(scene),
        terrain_(terrain),
        side_(terrain.area.longer_side()),
        clearance_(scene, terrain),
        bodies_(first_bodies(scene, terrain)) {
    for (const Species& species : scene.foliage) {
      if (species.is_thin())
        herbs_ = std::max(herbs_, std::min(species.height.high, kTallestLowHerb));
    }
    for (const Object& object : scene.objects) objects_.push_back(object.rough_reach());
  }

  /// `level` is 0 on foot, 1 at the treetops and 2 in the air.
  [[nodiscard]] Viewpoint draw(int level, Random& random) const {
    const double on_foot = std::max(std::min(kEyeHeight, side_ / 12), 1.4 * herbs_);
    const double treetop = std::max({1.2 * clearance_.tallest(), side_ / 100, 2 * on_foot});
    const double wanted = std::array{on_foot, treetop, std::max(2 * treetop, side_ / 14)}[level] *
                          random.uniform(1, level == 0 ? 1.1 : 1.7);
    const dvec2 place = terrain_.area.at({random.uniform(0.1, 0.9), random.uniform(0.1, 0.9)});
    const double floor =
        std::max(footing_height(scene_.ground, scene_.terrain, place, 0), water_at(place));
    const double sight = is_in_fog(floor) ? extinction_of(1) / weather_.fog_per_metre : HUGE_VAL;
    // Over a small terrain, haze would hide the ground from a greater height.
    const double height = std::max(std::min({wanted, sight / 10, side_ / 2}), on_foot);
    const dvec3 eye(place.x, floor + height, place.y);
    const double heading = random.uniform(0, 2 * kPi);
    const double fov = to_radians(scene_.camera.fov_degrees);
    const double down = std::min(fov * (level == 0 ? random.uniform(-0.12, 0.16)
                                                   : random.uniform(0.08, 0.22 + 0.05 * level)),
                                 1.0);
    return {eye, eye + 8 * height * dvec3(std::cos(heading), -std::tan(down), std::sin(heading))};
  }

  /// 0 for a view that will do, and more the worse it is.
  [[nodiscard]] double fault_of(const Viewpoint& view) const {
    const dvec3 eye = view.position;
    const double height = eye.y - std::max(ground_at(eye), water_at({eye.x, eye.z}));
    const double close = std::min(4 * height, std::max(clearance_.tallest(), 2 * height));
    // Trees as near as they are tall fill the picture.
    const double screening = std::max(close, clearance_.tallest());
    const std::vector<Clearance::Obstacle> plants = clearance_.around(
        {eye.x, eye.z},
        height > 2 * clearance_.tallest() ? 0 : screening + clearance_.tallest() / 2);
    const Pose pose = looking_at(eye, view.look_at);
    const dvec2 half =
        std::tan(to_radians(scene_.camera.fov_degrees) / 2) * dvec2(scene_.camera.aspect, 1);
    double blocked = 0;
    double screened = 0;  // Of the middle row.
    double land = 0;
    double far = 0;
    double sky = 0;
    for (int ray = 0; ray < kRays.x * kRays.y; ++ray) {
      const dvec3 way = glm::normalize(
          pose.turn({half * (2.0 * cell_center(ray % kRays.x, ray / kRays.x, kRays) - 1.0), -1}));
      const double range = range_along(eye, way, height / 2);
      const double share = 1.0 / (kRays.x * kRays.y);
      const dvec3 end = eye + std::min(range, side_) * way;
      // Ground is bound to be close at the foot of the picture.
      const bool walled = (range < close && range * -way.y < 0.6 * height) ||
                          meets_crag(eye, way, std::min({range, 10 * height, scene_.ground.crags}));
      blocked += walled || meets_anything(eye, way, std::min(close, range), plants) ? share : 0;
      if (ray / kRays.x == kRays.y / 2 &&
          meets_anything(eye, way, std::min(screening, range), plants))
        screened += 1.0 / kRays.x;
      land += std::isfinite(range) && water_at({end.x, end.z}) < ground_at(end) ? share : 0;
      sky += std::isfinite(range) ? 0 : share;
      far += range > 3 * close ? share : 0;
    }
    const bool inside = std::ranges::any_of(
        plants, [&](const Clearance::Obstacle& each) { return each.holds(eye, 0.4 * height); });
    // Mist that lies in the valleys is best seen from above it.
    const double misted = weather_.fog_height && is_in_fog(eye.y - height) ? 0.2 : 0;
    return int(inside) + misted + std::max(blocked - 0.1, 0.0) +
           0.5 * std::max(screened - 0.5, 0.0) + std::max(0.35 - land, 0.0) +
           std::max(0.4 - far, 0.0) + std::max(0.2 - sky, 0.0);
  }

 private:
  [[nodiscard]] bool is_in_fog(double y) const {
    return weather_.fog_per_metre > 0 && y < weather_.fog_height.value_or(HUGE_VAL);
  }
  [[nodiscard]] double ground_at(dvec3 point) const {
    const dvec2 place(point.x, point.z);
    return terrain_.area.holds(place) ? height_at(terrain_, place)
                                      : ground_height(scene_.terrain, place, 0);
  }
  [[nodiscard]] double water_at(dvec2 place) const {
    return bodies_.at_point({place.x, 0, place.y}).level;
  }

  /// Infinite for the sky.
  [[nodiscard]] double range_along(dvec3 eye, dvec3 way, double first) const {
    double range = first;
    while (range < 8 * side_ && (eye + range * way).y > ground_at(eye + range * way)) range *= 1.25;
    return range < 8 * side_ ? range : HUGE_VAL;
  }

  /// Crags underfoot do not count.
  [[nodiscard]] bool meets_crag(dvec3 eye, dvec3 way, double reach) const {
    return scene_.ground.crags > 0 && way.y > -0.2 &&
           std::ranges::any_of(std::array{0.2, 0.4, 0.65, 0.9}, [&](double share) {
             const dvec3 point = eye + share * reach * way;
             const double above = point.y - ground_at(point);
             return above > 0 &&
                    above < crag_rise(scene_.ground, scene_.terrain, {point.x, point.z});
           });
  }

  [[nodiscard]] bool meets_anything(dvec3 eye, dvec3 way, double reach,
                                    std::span<const Clearance::Obstacle> plants) const {
    const auto nearest_to = [&](dvec3 point) {
      const dvec3 level(way.x, 0, way.z);
      return eye + way * std::clamp(glm::dot(point - eye, level) / (glm::dot(level, level) + 1e-12),
                                    0.0, reach);
    };
    return std::ranges::any_of(plants,
                               [&](const Clearance::Obstacle& each) {
                                 return each.holds(nearest_to(each.plant.root), 0);
                               }) ||
           std::ranges::any_of(objects_, [&](const Box& box) {
             const dvec3 point = nearest_to(box.center());
             return point == glm::clamp(point, box.low, box.high);
           });
  }

  const Scene& scene_;
  const HeightField& terrain_;
  double side_;
  Weather weather_ = scene_.weather_at(0);
  double herbs_ = 0;  ///< The height of those that a Clearance leaves out.
  Clearance clearance_;
  Bodies bodies_;
  std::vector<Box> objects_;
};

}  // namespace

Viewpoint draw_viewpoint(const Scene& scene, const HeightField& terrain) {
  Random random = scene.random("viewpoint").fork(*scene.camera.viewpoint);
  if (scene.terrain.border == Border::block) {
    const dvec3 target = framing_target(scene, terrain);
    const dvec3 back = framing_position(scene, terrain, target) - target;
    return {
        target + yaw_pitch_roll({0, random.uniform(0, 360), 0}) * back * random.uniform(0.8, 1.1),
        target};
  }
  const Scout scout(scene, terrain);
  const int level = std::array{0, 0, 1, 1, 2}[random.bits() % 5];
  Viewpoint best;
  double least = HUGE_VAL;
  for (int attempt = 0; attempt < kTries && least > 0; ++attempt) {
    // Where no place on foot will do, it rises.
    const Viewpoint view = scout.draw(std::max(level, 3 * attempt / kTries), random);
    if (const double fault = scout.fault_of(view); fault < least)
      std::tie(best, least) = std::pair(view, fault);
  }
  return best;
}

}  // namespace seep

#include "render/scene/falling_water.h"

#include "objects/ray_caster.h"

namespace seep {
namespace {

/// The same in every frame, so that a streak can be followed as it falls.
dvec3 next_spot(Random& random) {
  return {random.uniform(), random.uniform(), random.uniform()};
}

/// Rain fills a cube that lies ahead of the eye, and wraps round as that moves.
void add_rain(const Scene& scene, const Rain& rain, const Frame& frame,
              std::vector<Streak>& streaks) {
  constexpr double kMostStreaks = 9000;
  constexpr double kCubesASecond = 0.55;
  constexpr double kLength = 0.022;  // Of the cube's side.
  constexpr double kOpacity = 0.4;
  const double side =
      scene.terrain.area.longer_side() * (scene.terrain.border == Border::block ? 3 : 1);
  const dvec3 fall(rain.slant.x, -1, rain.slant.y);
  const dvec3 forward = frame.camera.pose.turn({0, 0, -1});
  const dvec3 middle = frame.camera.pose.position + side / 2 * forward;
  const double share =
      rain.mm_per_hour.at(frame.time).x / std::max(rain.mm_per_hour.highest(), 1e-9);
  Random random(1);
  for (int i = 0; i < int(kMostStreaks * share * scene.water_look.streaks); ++i) {
    const dvec3 place =
        glm::fract(next_spot(random) + kCubesASecond * frame.time * fall - middle / side) - 0.5;
    // They fade out before they wrap, and before they pass the eye.
    const double fade = (1 - glm::smoothstep(0.35, 0.5, glm::length(place))) *
                        glm::smoothstep(0.05, 0.2, glm::dot(place, forward) + 0.5);
    if (fade > 0) {
      streaks.push_back({middle + side * place, middle + side * (place - kLength * fall),
                         float(kOpacity * fade)});
    }
  }
}

void add_spout(const Scene& scene, const Source& source, const Frame& frame,
               std::vector<Streak>& streaks) {
  constexpr double kStreaks = 120;
  constexpr double kFallsASecond = 2.7;
  constexpr double kTailAge = 0.85;
  constexpr double kNozzle = 0.3;  // Of the radius at the ground.
  const dvec2 place = source.position.at(frame.time);
  const dvec3 spout(place.x, *source.height, place.y);
  const auto hit = RayCaster(scene.objects, frame.time, {0, 1, 0}).below(spout);
  const double ground = height_at(*frame.terrain, place);
  const double drop = spout.y - (hit ? std::max(hit->point.y, ground) : ground);
  Random random(2);
  for (int i = 0; drop > 0 && i < int(kStreaks * scene.water_look.streaks); ++i) {
    const dvec3 spot = next_spot(random);
    const dvec3 aside = source.radius * std::sqrt(spot.x) *
                        dvec3(std::cos(2 * kPi * spot.z), 0, std::sin(2 * kPi * spot.z));
    const auto at = [&](double age) {
      return spout + aside * glm::mix(kNozzle, 1.0, age) - dvec3(0, drop * age * age, 0);
    };
    const double age = glm::fract(spot.y + kFallsASecond * frame.time);
    streaks.push_back({at(age), at(kTailAge * age), 0.5F});
  }
}

}  // namespace

std::vector<Streak> falling_water(const Scene& scene, const Frame& frame) {
  std::vector<Streak> streaks;
  for (const Rain& rain : scene.water.rain) {
    if (rain.active.holds(frame.time)) add_rain(scene, rain, frame, streaks);
  }
  for (const Source& source : scene.water.sources) {
    const bool from_spout =
        source.height && !source.image && !source.doses && source.line == dvec2(0);
    if (from_spout && source.active.holds(frame.time)) add_spout(scene, source, frame, streaks);
  }
  return streaks;
}

}  // namespace seep

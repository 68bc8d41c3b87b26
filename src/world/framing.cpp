#include "world/framing.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "terrain/horizon.h"

namespace seep {
namespace {

/// Those of the terrain, up to the top of any object or water body.
Interval framed_heights(const Scene& scene, const HeightField& terrain) {
  Interval heights = height_span(terrain);
  heights.high += scene.tallest_sown();
  for (const Object& object : scene.objects)
    heights.high = std::max(heights.high, object.reach().high.y);
  for (const WaterBody& body : scene.water.bodies)
    heights.high = std::max(heights.high, body.level.highest());
  return heights;
}

dvec3 block_viewpoint(const Scene& scene, const HeightField& terrain, dvec3 target) {
  const dvec3 back = glm::normalize(dvec3(0.5, 0.62, 1));
  const double half_view = std::tan(to_radians(scene.camera.fov_degrees) / 2) / 1.06;
  const bool perspective = scene.camera.projection == ProjectionKind::perspective;
  const Interval heights = framed_heights(scene, terrain);
  const double base = block_base(terrain.area, heights);
  const Pose pose = looking_at(back, dvec3(0));

  double distance = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const dvec2 place = terrain.area.at(dvec2(corner & 1, corner >> 1 & 1));
    const dvec3 offset = dvec3(place.x, corner < 4 ? base : heights.high, place.y) - target;
    for (int turn = 0; turn < (scene.camera.orbit ? 24 : 1); ++turn) {
      const dvec3 seen =
          glm::conjugate(pose.rotation) * (yaw_pitch_roll({0, 15.0 * turn, 0}) * offset);
      const double off_axis = std::max(std::abs(seen.y), std::abs(seen.x) / scene.camera.aspect);
      distance = std::max(distance, off_axis / half_view + (perspective ? seen.z : 0));
    }
  }
  return target + distance * back;
}

struct Standoff {
  double reach;     ///< From the target, on the level.
  double headroom;  ///< Over the ground.
};

/// Over sown plants, the camera draws back until it still sees the horizon. If the terrain is too
/// small to be seen from there, the camera stands among them instead.
Standoff standoff_of(const Scene& scene, double side) {
  const Standoff usual{0.42 * side, std::max(0.05 * side, 1.5 * scene.tallest_sown())};
  if (scene.tallest_sown() == 0 || scene.camera.projection == ProjectionKind::orthographic)
    return usual;
  const double reach = usual.headroom / std::tan(to_radians(0.35 * scene.camera.fov_degrees));
  if (reach < 2 * side) return {std::max(reach, usual.reach), usual.headroom};
  return {usual.reach, std::min(usual.headroom, std::max(0.05 * side, kEyeHeight))};
}

dvec3 landscape_viewpoint(const Scene& scene, const HeightField& terrain, dvec3 target) {
  const auto [reach, headroom] = standoff_of(scene, terrain.area.longer_side());
  const dvec2 aim(target.x, target.z);
  // An orthographic view has no horizon to show, and must not cut into the ground.
  const double pitch = scene.camera.projection == ProjectionKind::orthographic
                           ? 60
                           : 0.25 * scene.camera.fov_degrees;
  double height = target.y + reach * std::tan(to_radians(pitch));
  for (int turn = 0; turn < (scene.camera.orbit ? 48 : 1); ++turn) {
    const dvec2 way(std::sin(turn * kPi / 24), std::cos(turn * kPi / 24));
    for (int step = 8; step <= 32; ++step) {
      const double along = step / 32.0;
      const dvec2 point = aim + reach * along * way;
      // Only sown plants take a camera past the terrain of its own accord.
      const HeightField& land = scene.tallest_sown() > 0 && !scene.terrain.moves()
                                    ? still_field_at(scene.terrain, point)
                                    : terrain;
      const double ground = scene.terrain.moves()
                                ? scene.terrain.full_height().at(0.5 + 0.25 * along)
                                : height_at(land, point);
      height = std::max(height, target.y + (ground - target.y) / along + headroom);
    }
  }
  return {aim.x, height, aim.y + reach};
}

}  // namespace

dvec3 framing_target(const Scene& scene, const HeightField& terrain) {
  const dvec2 center = terrain.area.center();
  if (scene.terrain.border == Border::block) {
    // In perspective the near corner reaches lowest, so the aim is under the middle.
    const bool near_corner_looms = scene.camera.projection == ProjectionKind::perspective;
    const Interval heights = framed_heights(scene, terrain);
    const double middle = (block_base(terrain.area, heights) + heights.high) / 2;
    return {center.x, middle - (near_corner_looms ? 0.12 * terrain.area.longer_side() : 0),
            center.y};
  }
  double height = height_at(terrain, center);
  for (const WaterBody& body : scene.water.bodies) {
    if (!body.position) height = std::max(height, body.level.highest());
  }
  return {center.x, height, center.y};
}

dvec3 framing_position(const Scene& scene, const HeightField& terrain, dvec3 target) {
  return scene.terrain.border == Border::block ? block_viewpoint(scene, terrain, target)
                                               : landscape_viewpoint(scene, terrain, target);
}

}  // namespace seep

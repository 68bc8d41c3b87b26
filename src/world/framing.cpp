#include "world/framing.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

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

dvec3 landscape_viewpoint(const Scene& scene, const HeightField& terrain, dvec3 target) {
  const double side = terrain.area.longer_side();
  const double reach = 0.42 * side;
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
      const double ground = scene.terrain.moves()
                                ? scene.terrain.full_height().at(0.5 + 0.25 * along)
                                : height_at(terrain, aim + reach * along * way);
      height = std::max(height, target.y + (ground - target.y) / along +
                                    std::max(0.05 * side, 1.5 * scene.tallest_sown()));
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

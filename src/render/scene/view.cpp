#include "render/scene/view.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace seep {
namespace {

/// The near plane is as far off as it safely can be, which keeps depth precise at the horizon.
Interval depth_range(const Frame& frame) {
  const HeightField& terrain = *frame.terrain;
  const dvec3 eye = frame.camera.pose.position;
  const dvec2 above(eye.x, eye.z);
  const double side = terrain.area.longer_side();
  const double clearance = std::abs(eye.y - height_at(terrain, above));
  const double away = glm::distance(above, terrain.area.center()) + clearance;
  if (frame.camera.view_height) return {0, 8 * side + 2 * away};
  return {glm::max(0.03 * clearance, 1e-5 * side), 200 * side + 2 * away};
}

}  // namespace

Projection projection_of(const Frame& frame, ivec2 picture) {
  const Camera& camera = frame.camera;
  const Interval depths = depth_range(frame);
  const double aspect = double(picture.x) / picture.y;
  const double half = camera.view_height.value_or(0) / 2;
  return {
      glm::translate(glm::mat4_cast(glm::conjugate(camera.pose.rotation)), -camera.pose.position),
      camera.view_height
          ? glm::ortho(-half * aspect, half * aspect, -half, half, depths.low, depths.high)
          : glm::perspective(to_radians(camera.fov_degrees), aspect, depths.low, depths.high),
      depths};
}

View camera_view(const Frame& frame, ivec2 picture, const Tile& tile) {
  const Projection projection = projection_of(frame, picture);
  const dvec2 zoom = dvec2(picture) / dvec2(tile.size);
  const dvec2 middle = (2.0 * dvec2(tile.corner) + dvec2(tile.size)) / dvec2(picture) - 1.0;
  const glm::dmat4 crop =
      glm::scale(glm::translate(glm::scale(glm::dmat4(1), dvec3(zoom, 1)), dvec3(-middle, 0)),
                 dvec3(1, -1, 1));

  const Pose& pose = frame.camera.pose;
  const dvec3 forward = pose.rotation * dvec3(0, 0, -1);
  // The sky is seen in perspective even behind an orthographic view.
  const dvec2 half =
      dvec2(picture) / double(picture.y) * std::tan(to_radians(frame.camera.fov_degrees) / 2);
  const dvec3 right = pose.rotation * dvec3(half.x, 0, 0);
  const dvec3 down = pose.rotation * dvec3(0, -half.y, 0);
  return {glm::mat4(crop * projection.clip_from_view * projection.view_from_world),
          vec3(pose.position),
          vec3(forward),
          frame.camera.view_height.has_value(),
          float(picture.y * projection.clip_from_view[1][1] / 2),
          projection.depths,
          {vec3(forward + middle.x * right + middle.y * down), vec3(right / zoom.x),
           vec3(down / zoom.y)}};
}

View mirrored(View view, float level) {
  view.clip_from_world =
      glm::scale(glm::translate(view.clip_from_world, vec3(0, 2 * level, 0)), vec3(1, -1, 1));
  view.eye.y = 2 * level - view.eye.y;
  view.forward.y = -view.forward.y;
  view.mirrored = true;
  return view;
}

Frustum::Frustum(const View& view) {
  const glm::mat4 rows = glm::transpose(view.clip_from_world);
  planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1],
             rows[3] + rows[2]};
  for (vec4& plane : planes_) plane /= glm::length(vec3(plane));
}

}  // namespace seep

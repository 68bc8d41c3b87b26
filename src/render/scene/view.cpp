#include "render/scene/view.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace seep {
namespace {

/// The near plane is as far off as it safely can be.
Interval depth_range(const Camera& camera, const HeightField& terrain) {
  const dvec3 eye = camera.pose.position;
  const dvec2 above(eye.x, eye.z);
  const double side = terrain.area.longer_side();
  const double clearance = std::abs(eye.y - height_at(terrain, above));
  const double away = glm::distance(above, terrain.area.center()) + clearance;
  if (camera.view_height) return {0, 8 * side + 2 * away};
  return {glm::max(0.03 * clearance, 1e-5 * side), 200 * side + 2 * away};
}

}  // namespace

Projection projection_of(const Camera& camera, const HeightField& terrain, ivec2 picture) {
  const Interval depths = depth_range(camera, terrain);
  const double aspect = double(picture.x) / picture.y;
  const double half = camera.view_height.value_or(0) / 2;
  return {
      glm::translate(glm::mat4_cast(glm::conjugate(camera.pose.rotation)), -camera.pose.position),
      camera.view_height
          ? glm::ortho(-half * aspect, half * aspect, -half, half, depths.low, depths.high)
          : glm::perspective(to_radians(camera.fov_degrees), aspect, depths.low, depths.high),
      depths};
}

View camera_view(const Camera& camera, const HeightField& terrain, ivec2 picture) {
  const Projection projection = projection_of(camera, terrain, picture);
  const glm::dmat4 clip = glm::transpose(projection.clip_from_view * projection.view_from_world);
  const dvec2 half = dvec2(picture) / 2.0;
  const glm::dmat4 rows(
      half.x * clip[0] + (half.x - 0.5) * clip[3], (half.y - 0.5) * clip[3] - half.y * clip[1],
      camera.view_height ? (clip[3] - clip[2]) / 2.0 : glm::dvec4(0, 0, 0, projection.depths.low),
      clip[3]);

  const dvec3 forward = camera.pose.turn({0, 0, -1});
  const double pixel = std::tan(to_radians(camera.fov_degrees) / 2) / half.y;
  const dvec3 right = camera.pose.turn({pixel, 0, 0});
  const dvec3 down = camera.pose.turn({0, -pixel, 0});
  return {
      glm::mat4(glm::transpose(rows)),
      picture,
      vec3(camera.pose.position),
      vec3(forward),
      camera.view_height.has_value(),
      float(half.y * projection.clip_from_view[1][1]),
      projection.depths,
      {vec3(forward - (half.x - 0.5) * right - (half.y - 0.5) * down), vec3(right), vec3(down)}};
}

View mirrored(View view, float level) {
  view.raster_from_world =
      glm::scale(glm::translate(view.raster_from_world, vec3(0, 2 * level, 0)), vec3(1, -1, 1));
  view.eye.y = 2 * level - view.eye.y;
  view.forward.y = -view.forward.y;
  for (vec3& ray : view.rays) ray.y = -ray.y;
  view.mirror_level = level;
  return view;
}

glm::dmat3 axes_toward(dvec3 toward) {
  toward = glm::normalize(toward);
  const dvec3 up = std::abs(toward.y) > 0.999 ? dvec3(0, 0, -1) : dvec3(0, 1, 0);
  const dvec3 across = glm::normalize(glm::cross(up, toward));
  return glm::transpose(glm::dmat3(across, glm::cross(across, toward), toward));
}

View parallel_view(const glm::dmat3& axes, const Box& box, ivec2 size) {
  const dvec3 scale = dvec3(size, 1) / box.size();
  const glm::dmat4 place =
      glm::translate(glm::scale(glm::translate(glm::dmat4(1), {-0.5, -0.5, 0}), scale), -box.low);
  return {glm::mat4(place * glm::dmat4(axes)),
          size,
          vec3(dvec3(dvec2(box.center()), box.high.z) * axes),
          vec3(dvec3(0, 0, -1) * axes),
          true,
          float(std::min(scale.x, scale.y)),
          {0, box.size().z}};
}

Frustum::Frustum(const View& view, const Tile& tile) {
  const glm::mat4 rows = glm::transpose(view.raster_from_world);
  const vec2 low = vec2(tile.corner) - 0.5F;
  const vec2 high = low + vec2(tile.size);
  planes_ = {rows[0] - low.x * rows[3], high.x * rows[3] - rows[0], rows[1] - low.y * rows[3],
             high.y * rows[3] - rows[1], rows[3] - rows[2]};
  for (vec4& plane : planes_) plane /= glm::length(vec3(plane));
}

}  // namespace seep

#include "objects/ray_caster.h"

#include <algorithm>

namespace seep {
namespace {

/// A quick test, with room for rounding, of whether x = y = 0 lies well outside a triangle.
bool misses_origin(dvec2 a, dvec2 b, dvec2 c) {
  const dvec3 areas(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
  const double least = std::min(std::min(areas.x, areas.y), areas.z);
  const double most = std::max(std::max(areas.x, areas.y), areas.z);
  return std::min(-least, most) > 1e-4 * (most - least);
}

/// The z of a triangle where it covers x = y = 0, if it does.
std::optional<double> depth_at_origin(dvec3 a, dvec3 b, dvec3 c) {
  if (std::min({a.x, b.x, c.x}) > 0 || std::max({a.x, b.x, c.x}) < 0 ||
      std::min({a.y, b.y, c.y}) > 0 || std::max({a.y, b.y, c.y}) < 0)
    return std::nullopt;
  dvec3 weights(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
  weights /= weights.x + weights.y + weights.z;
  // The slack lets no ray slip between two triangles.
  if (!glm::all(glm::greaterThanEqual(weights, dvec3(-1e-9)))) return std::nullopt;
  return glm::dot(weights, dvec3(a.z, b.z, c.z));
}

}  // namespace

RayCaster::RayCaster(std::span<const Object> objects, double time, dvec3 toward) {
  axes_[2] = glm::normalize(toward);
  axes_[0] = glm::normalize(
      glm::cross(axes_[2], std::abs(axes_[2].z) < 0.9 ? dvec3(0, 0, 1) : dvec3(1, 0, 0)));
  axes_[1] = glm::cross(axes_[2], axes_[0]);
  std::vector<Box> boxes;
  for (const Object& object : objects) {
    Instance& instance = instances_.emplace_back(Instance{object.mesh, object.pose_at(time)});
    for (const dvec3 corner : object.mesh->summary.hull.corners())
      instance.bounds.add(in_ray_space(instance.pose.place(corner)));
    for (int i = 0; i < 3; ++i) instance.axes[i] = instance.pose.turn_back(axes_[i]);
    boxes.push_back(instance.bounds);
    top_ = std::max(top_, instance.bounds.high.z);
  }
  bvh_ = Bvh(boxes);
}

dvec3 RayCaster::in_ray_space(dvec3 point) const {
  return {glm::dot(point, axes_[0]), glm::dot(point, axes_[1]), glm::dot(point, axes_[2])};
}

RayCaster::Crossing RayCaster::cross_object(std::uint32_t object, dvec3 point, double way,
                                            bool any) const {
  const Instance& instance = instances_[object];
  const Pose& pose = instance.pose;
  const Mesh& mesh = instance.mesh->plain();
  const ObjectMesh::Tree& tree = instance.mesh->tree();
  Crossing first;

  // The slab test, in the mesh's own space.
  const dvec3 origin = pose.turn_back(point - pose.position);
  const dvec3 per_metre = glm::clamp(way / instance.axes[2], -1e100, 1e100);
  double reach = HUGE_VAL;
  const auto meets = [&](const Box& box) {
    double entry = 0;
    double exit = reach;
    for (int axis = 0; axis < 3; ++axis) {
      const double to_low = (box.low[axis] - origin[axis]) * per_metre[axis];
      const double to_high = (box.high[axis] - origin[axis]) * per_metre[axis];
      entry = std::max(entry, std::min(to_low, to_high));
      exit = std::min(exit, std::max(to_low, to_high));
    }
    return entry <= exit;
  };

  const dvec3 place = in_ray_space(point);
  tree.bvh.search(meets, [&](std::uint32_t index) {
    const Triangle& triangle = tree.triangles[index];
    const auto across = [&](int i) {
      const dvec3 offset = dvec3(mesh.positions[triangle[i]]) - origin;
      return dvec2(glm::dot(offset, instance.axes[0]), glm::dot(offset, instance.axes[1]));
    };
    if (misses_origin(across(0), across(1), across(2))) return;
    // This is done in the world, where a face that two objects share is as far from both.
    const auto corner = [&](int i) {
      return in_ray_space(pose.place(mesh.positions[triangle[i]])) - place;
    };
    const std::optional<double> depth = depth_at_origin(corner(0), corner(1), corner(2));
    if (!depth || way * *depth <= 0) return;
    const dvec3 normal = pose.turn(mesh.area_normal(triangle));
    if (std::abs(glm::dot(normal, axes_[2])) <= 1e-6 * glm::length(normal))
      return;  // Seen edge on.
    const Crossing crossing{way * *depth, object, index, glm::normalize(normal)};
    if (crossing.precedes(first)) first = crossing;
    reach = any ? -1 : first.distance;
  });
  return first;
}

template <class Visit>
void RayCaster::each_candidate(dvec3 point, double way, const Visit& visit) const {
  Box ray;
  ray.add(in_ray_space(point));
  (way > 0 ? ray.high.z : ray.low.z) = way * HUGE_VAL;
  bvh_.search([&](const Box& box) { return box.meets(ray); },
              [&](std::uint32_t object) {
                if (instances_[object].bounds.meets(ray)) visit(object);
              });
}

std::optional<RayCaster::Hit> RayCaster::nearest(dvec3 point, double way) const {
  Crossing first;
  each_candidate(point, way, [&](std::uint32_t object) {
    const Crossing crossing = cross_object(object, point, way);
    if (crossing.precedes(first)) first = crossing;
  });
  if (!first.exists()) return std::nullopt;
  return Hit{first.object, point + way * first.distance * axes_[2], first.normal};
}

std::optional<RayCaster::Hit> RayCaster::over(dvec3 point) const {
  if (instances_.empty()) return std::nullopt;
  const std::optional<Hit> hit = below(point + axes_[2] * (top_ + 1 - glm::dot(point, axes_[2])));
  return hit && glm::dot(hit->point - point, axes_[2]) > 0 ? hit : std::nullopt;
}

bool RayCaster::covers(dvec3 point) const {
  bool found = false;
  each_candidate(point, 1, [&](std::uint32_t object) {
    found = found || cross_object(object, point, 1, true).exists();
  });
  return found;
}

bool RayCaster::others_may_cover(dvec3 point, std::size_t own) const {
  bool found = false;
  each_candidate(point, 1, [&](std::uint32_t object) { found |= object != own; });
  return found;
}

double RayCaster::headroom(dvec3 point) const {
  double least = HUGE_VAL;
  each_candidate(point, 1, [&](std::uint32_t object) {
    const Crossing crossing = cross_object(object, point, 1);
    const bool inside =
        glm::dot(crossing.normal, axes_[2]) > 0 && instances_[object].mesh->summary.triangles > 2;
    least = std::min(least, inside ? 0 : crossing.distance);
  });
  return least;
}

}  // namespace seep

#include "core/convex_solid.h"

#include <numeric>
#include <utility>

namespace seep {
namespace {

void clip_face(std::vector<dvec3>& corners, const ConvexSolid::Plane& by) {
  const std::vector<dvec3> whole = std::exchange(corners, {});
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const dvec3 next = whole[(i + 1) % whole.size()];
    const dvec2 out = dvec2(glm::dot(whole[i], by.normal), glm::dot(next, by.normal)) - by.offset;
    if (out.x <= 0) corners.push_back(whole[i]);
    if (out.x * out.y < 0) corners.push_back(glm::mix(whole[i], next, out.x / (out.x - out.y)));
  }
}

}  // namespace

void ConvexSolid::cut(const Plane& plane) {
  const dvec3 right = 9.0 * glm::normalize(glm::cross(plane.normal, dvec3(0.3, 0.1, 0.9)));
  const dvec3 up = glm::cross(plane.normal, right);
  const dvec3 middle = plane.offset * plane.normal;
  Face fresh{plane, {middle + right, middle + up, middle - right, middle - up}};
  for (Face& face : faces) {
    clip_face(fresh.corners, face.plane);
    clip_face(face.corners, plane);
  }
  faces.push_back(std::move(fresh));
}

void ConvexSolid::drop_empty_faces() {
  std::erase_if(faces, [](const Face& face) { return face.corners.size() < 3; });
}

double ConvexSolid::reach(dvec3 way) const {
  double furthest = 0;
  for (const Face& face : faces) {
    for (const dvec3 corner : face.corners) furthest = std::max(furthest, glm::dot(corner, way));
  }
  return furthest;
}

dvec3 mean_of(std::span<const dvec3> corners) {
  return std::accumulate(corners.begin(), corners.end(), dvec3(0)) / double(corners.size());
}

}  // namespace seep

#include "core/polygon.h"
#include <algorithm>

namespace seep {

vec3 area_normal(const std::vector<vec3>& positions, std::span<const std::uint32_t> corners) {
  vec3 sum(0);
  const vec3 first = positions[corners[0]];
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum += glm::cross(positions[corners[i - 1]] - first, positions[corners[i]] - first);
  }
  return sum;
}

void triangulate(const std::vector<vec3>& positions, std::vector<std::uint32_t> corners,
                 std::vector<Triangle>& triangles) {
  const vec3 normal = area_normal(positions, corners);
  const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return glm::dot(area_normal(positions, Triangle{a, b, c}), normal);
  };
  const auto triangle_at = [&](std::size_t i) {
    return Triangle{corners[i], corners[(i + 1) % corners.size()],
                    corners[(i + 2) % corners.size()]};
  };
  const auto is_ear = [&](const Triangle& t) {
    return turn(t[0], t[1], t[2]) > 0 &&
           std::none_of(corners.begin(), corners.end(), [&](std::uint32_t p) {
             return std::find(t.begin(), t.end(), p) == t.end() && turn(t[0], t[1], p) >= 0 &&
                    turn(t[1], t[2], p) >= 0 && turn(t[2], t[0], p) >= 0;
           });
  };
  while (corners.size() >= 3) {
    std::size_t ear = 0;
    while (ear < corners.size() && !is_ear(triangle_at(ear))) ++ear;
    ear %= corners.size();  // A polygon that crosses itself may have none.
    triangles.push_back(triangle_at(ear));
    corners.erase(corners.begin() + std::ptrdiff_t((ear + 1) % corners.size()));
  }
}

}  // namespace seep

#pragma once

#include <array>
#include <glm/mat4x4.hpp>

#include "world/frame.h"

namespace seep {

/// A rectangle of a picture's pixels, counted from its top left. It may overhang the picture.
struct Tile {
  ivec2 corner;
  ivec2 size;
};

/// How the world is projected onto a target.
struct View {
  glm::mat4 clip_from_world;
  vec3 eye;
  vec3 forward;
  bool orthographic;
  float pixels_per_metre;  ///< At a depth of 1 m, unless orthographic.
  Interval depths;         ///< The near and far planes.
  /// The direction of sight at the middle of the target, and what x and y in clip space add.
  std::array<vec3, 3> rays;
  bool mirrored = false;

  [[nodiscard]] float depth_of(vec3 point) const { return glm::dot(point - eye, forward); }
  /// How many pixels a metre covers at a depth.
  [[nodiscard]] float scale_at(float depth) const {
    return orthographic ? pixels_per_metre : pixels_per_metre / glm::max(depth, 1e-6F);
  }
};

/// A camera's matrices, in OpenGL's conventions.
struct Projection {
  glm::dmat4 view_from_world;
  glm::dmat4 clip_from_view;
  Interval depths;
};

Projection projection_of(const Frame& frame, ivec2 picture);

/// The frame's camera, for one tile of a picture. Clip space has y down, so that a target's first
/// row is the tile's top.
View camera_view(const Frame& frame, ivec2 picture, const Tile& tile);

/// What is seen in a level mirror at this height.
View mirrored(View view, float level);

/// The sides of a view, to cull against.
class Frustum {
 public:
  explicit Frustum(const View& view);

  [[nodiscard]] bool touches(vec3 center, float radius) const {
    bool inside = true;
    for (const vec4 plane : planes_) inside &= glm::dot(vec3(plane), center) + plane.w > -radius;
    return inside;
  }
  [[nodiscard]] bool touches(const Box& box) const {
    return touches(box.center(), float(glm::length(box.size()) / 2));
  }

 private:
  std::array<vec4, 5> planes_;
};

}  // namespace seep

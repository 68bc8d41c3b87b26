#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <optional>

#include "world/frame.h"

namespace seep {

/// A rectangle of a picture's pixels, counted from its top left. It may overhang the picture.
struct Tile {
  ivec2 corner;
  ivec2 size;
};

/// A camera's matrices, in OpenGL's conventions.
struct Projection {
  glm::dmat4 view_from_world;
  glm::dmat4 clip_from_view;
  Interval depths;  ///< The near and far planes.
};

Projection projection_of(const Camera& camera, const HeightField& terrain, ivec2 picture);

/// How the world is projected onto a picture.
struct View {
  /// Once divided by w, x and y are in pixels, whose centres are at whole numbers, and z is the
  /// reversed depth: 1 at the near plane, and towards 0 far off.
  glm::mat4 raster_from_world;
  ivec2 size;
  vec3 eye;
  vec3 forward;
  bool orthographic;
  float pixels_per_metre;  ///< At a depth of 1 m, unless orthographic.
  Interval depths;
  /// The view ray of pixel 0, 0, and what a pixel to the right and one down add. They are in
  /// perspective even for an orthographic view, which needs them for its sky.
  std::array<vec3, 3> rays;
  std::optional<float> mirror_level;  ///< In a mirror, what is below this is cut off.

  [[nodiscard]] float depth_of(vec3 point) const { return glm::dot(point - eye, forward); }
  /// In metres along `forward`.
  [[nodiscard]] float depth_from(float reversed) const {
    return orthographic ? float(depths.high) * (1 - reversed) : float(depths.low) / reversed;
  }
  [[nodiscard]] float reversed_from(float depth) const {
    return orthographic ? 1 - depth / float(depths.high) : float(depths.low) / depth;
  }
  /// How many pixels a metre covers at a depth.
  [[nodiscard]] float scale_at(float depth) const {
    return orthographic ? pixels_per_metre : pixels_per_metre / glm::max(depth, 1e-6F);
  }
  [[nodiscard]] vec3 ray_at(vec2 pixel) const {
    return rays[0] + pixel.x * rays[1] + pixel.y * rays[2];
  }
};

View camera_view(const Camera& camera, const HeightField& terrain, ivec2 picture);

/// What is seen in a level mirror at this height.
View mirrored(View view, float level);

/// Axes across, down and against parallel rays that come from `toward`, as the rows of a matrix.
glm::dmat3 axes_toward(dvec3 toward);

/// An orthographic view, whose pixels tile the x and y of a box that is given in such axes.
View parallel_view(const glm::dmat3& axes, const Box& box, ivec2 size);

/// The sides of a tile of a view, to cull against.
class Frustum {
 public:
  Frustum(const View& view, const Tile& tile);

  [[nodiscard]] bool touches(vec3 center, float radius) const {
    bool inside = true;
    for (const vec4 plane : planes_) inside &= glm::dot(vec3(plane), center) + plane.w > -radius;
    return inside;
  }
  [[nodiscard]] bool touches(const Box& box) const {
    return touches(box.center(), float(glm::length(box.size()) / 2));
  }
  /// How far a point is past the side that it is furthest past, or 0.
  [[nodiscard]] float outside_by(vec3 point) const {
    float most = 0;
    for (const vec4 plane : planes_) most = glm::max(most, -glm::dot(vec3(plane), point) - plane.w);
    return most;
  }

 private:
  std::array<vec4, 5> planes_;
};

}  // namespace seep

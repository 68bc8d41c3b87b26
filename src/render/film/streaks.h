#pragma once

#include "render/scene/render_scene.h"
#include "render/soft/visibility.h"

namespace seep {

/// Falling water over one tile, as lines that taper and are hidden by what is nearer.
class StreakLayer {
 public:
  StreakLayer(std::span<const Streak> streaks, const View& view, const Visibility& solids,
              vec3 color);

  /// The row starts at a pixel of the picture.
  void lay_over(ivec2 start, std::span<vec4> radiance) const;

 private:
  /// The ends are in pixels, with their reversed depths.
  void draw(vec3 tail, vec3 head, float ink, const Visibility& solids);

  ivec2 corner_;
  Grid<float> transmittance_;
  vec3 color_;
};

}  // namespace seep

// How the air hides what is far off. shaders/air.glsl applies it.
#pragma once

#include "scene/scene.h"

namespace seep {

struct Haze {
  double per_metre;
  double horizon_per_metre;  ///< One over the distance at which the land ends.

  [[nodiscard]] double transmittance(double metres) const;
};

/// Rain thickens it, and so does a mist that lies under it.
Haze haze_of(const Scene& scene, const Weather& weather);

/// It is even up to `top` less `thinning`, and gone at `top`.
struct Fog {
  double per_metre = 0;
  double top = 0;
  double thinning = 1;
  bool billows = false;  ///< Its top rises and falls by about the thinning.

  /// The optical depth straight up from a height.
  [[nodiscard]] double depth_over(double height) const;
};

/// Fog that has no height of its own reaches well over the eye and the land.
Fog fog_of(const Scene& scene, const Weather& weather, double eye_height);

}  // namespace seep

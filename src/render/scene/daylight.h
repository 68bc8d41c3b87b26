#pragma once

#include "scene/scene.h"

namespace seep {

/// The light of the sun and the sky, in linear RGB and ready for tone mapping. A white surface
/// that faces a light shows that light's colour.
struct Daylight {
  vec3 toward_sun;  ///< Of length 1.
  vec3 sun;
  vec3 zenith;
  vec3 horizon;      ///< Away from the sun.
  vec3 glow;         ///< The horizon under the sun.
  vec3 cloud_shade;  ///< What the sky adds to a cloud's unlit side.
};

Daylight daylight_of(const Sun& sun);

/// How the air hides what is far off. shaders/environment.glsl applies it.
struct Haze {
  double per_metre;
  double horizon_per_metre;  ///< One over the distance at which the land ends.

  [[nodiscard]] double transmittance(double metres) const;
};

Haze haze_of(const Scene& scene);

}  // namespace seep

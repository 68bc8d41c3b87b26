#pragma once

#include "render/scene/clouds.h"
#include "weather/weather.h"

namespace seep {

/// The light of the sun or the moon and of the sky, in linear RGB. A white surface that faces a
/// light shows that light's colour.
struct Daylight {
  vec3 toward_sun;  ///< Of length 1. At night, this and all that is said of the sun are the moon's.
  vec3 sun;         ///< What gets through an overcast and fog.
  vec3 disc;        ///< That, before the clouds.
  vec3 toward_glow;      ///< The sun itself, by night too.
  Grid<vec3> clear_sky;  ///< As `sky_view` lays it out.
  Grid<vec3> panorama;   ///< Small, with the clouds and the fog spread evenly.

  vec3 horizon;    ///< Away from the sun.
  vec3 glow;       ///< The horizon under the sun.
  vec3 thin_haze;  ///< It is bluer than the horizon.
  vec3 fog;        ///< What it has scattered many times.

  vec3 sun_on_clouds, sky_on_clouds;
  vec3 overcast;  ///< At the zenith.
  vec3 mean_cloud;
  float stars;

  double exposure;  ///< The stops by which an eye opens up to it, in the open.
  double dimness;   ///< The stops by which it still looks darker than noon.
};

/// `fog_overhead` is an optical depth. A sky's `image` is not adapted to, and has no moon.
Daylight daylight_of(const Weather& weather, const Clouds& clouds, double fog_overhead, bool image);

}  // namespace seep

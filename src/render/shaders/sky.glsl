// What lies behind everything else. A point is a direction, and then 1 if the sun may show.
#include "point.glsl"

#ifdef FRAGMENT
// In squares of radians.
const float SUN_DISC = 0.00012, SUN_RIM = 0.00022, SUN_HALO = 0.0012;

void main() {
  vec4 point = point_attribute(0);
  vec3 way = unit(point.xyz);
  vec3 radiance = sky_toward(way);
#ifndef SKY_IMAGE
  float from_sun = dot(way - toward_sun, way - toward_sun);
  float glare = 0.5 * SUN_HALO / (from_sun + SUN_HALO) + 12.0 * (1.0 - smoothstep(SUN_DISC, SUN_RIM, from_sun));
  radiance += sun_color * (point.w * glare * smoothstep(0.0, 0.02, way.y));
  // Below the horizon there is only the backdrop of a block.
  radiance = mix(radiance, 0.85 * cloud_shade + 0.16 * horizon_color, smoothstep(0.0, 0.8, -way.y));
#endif
  result = vec4(radiance, 1.0);
}
#endif

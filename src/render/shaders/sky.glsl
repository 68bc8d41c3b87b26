// What lies behind everything else. A point is a direction, and then 1 if the sun may show.
#include "point.glsl"

#ifdef FRAGMENT
// In squares of radians.
const float SUN_DISC = 0.00012, SUN_RIM = 0.00022, SUN_HALO = 0.0012;

// Each cell of a grid on a cube may hold one, which is about a pixel wide.
float stars_toward(vec3 way) {
  const float CELLS = 46.0;
  vec3 sides = abs(way);
  vec3 cell = floor(way * (CELLS / max(sides.x, max(sides.y, sides.z))) + 0.5);
  vec4 chance = chance_of(cell);
  float width = max(0.75 * pixel_metres * eye.w, 4e-4);
  vec3 off = way - unit(cell + 0.6 * (chance.xyz - 0.5));
  return square(square(square(square(chance.w)))) * square(6e-4 / width) * exp(-dot(off, off) / square(width));
}

void shade_point() {
  vec4 point = point_attribute(0);
  vec3 way = unit(point.xyz);
#ifdef SKY_IMAGE
  vec3 radiance = sky_toward(way, vec3(0.0), 1.0);
#else
  float from_sun = dot(way - toward_sun, way - toward_sun);
  float halo = SUN_HALO / (from_sun + SUN_HALO);
  float disc = 1.0 - smoothstep(SUN_DISC, SUN_RIM, from_sun);
  vec3 beyond = disc_color * (14.0 * disc + 0.25 * halo);
#ifdef NIGHT
  disc *= mix(1.0, 0.3 + 0.08 * cloud_map_at(90.0 * (way - toward_sun).xy), stars);  // The moon has seas.
  beyond = mix(beyond, disc_color * (8.0 * disc + 0.2 * halo), stars) + 45.0 * sky_light.g * stars * stars_toward(way) * smoothstep(0.0, 0.25, way.y);
#endif
  vec3 radiance = sky_toward(way, point.w * beyond, 1.0) + point.w * sun_color * (0.25 * halo + (2.0 * disc + 0.3 * halo + 5.0 * halo * halo * (1.0 - stars)) * cloud_clearing) * smoothstep(0.0, 0.004, way.y);
#ifdef RAIN
  // Far rain hangs from the cloud in curtains.
  float curtains = cloud_map_at(way.xz * (4.0 + 0.3 * way.y) * inversesqrt(dot(way.xz, way.xz) + 1e-9) + cloud_origin);
  radiance = mix(radiance, horizon_color, rainfall * saturate(0.5 + 0.25 * curtains) * (1.0 - smoothstep(0.05, 0.4, way.y)));
#endif
  // Below the horizon there is only the backdrop of a block.
  radiance = mix(radiance, 0.3 * sky_light + 0.08 * horizon_color, smoothstep(0.0, 0.55, -way.y));
#endif
  result = vec4(fogged_sky(radiance, way, eye.y + under_mirror), 1.0);
}
#endif

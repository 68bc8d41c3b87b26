// The surface of a water body. A point is its position and the sun's clearance; its normal, and how
// much further along the view's axis the bed is; and a sum of the bed's radiances, with their number.
#include "point.glsl"

#ifdef FRAGMENT
uniform sampler2D mirror_map;

const float SWELL_SCALE = 0.23;  // Long waves, over the ripples' own scale.
const float WAVE_STEEPNESS = 0.3;
const float WATER_ROUGHNESS = 0.14;
// How far a tilt shifts what is mirrored, across and down the picture. Reflections smear downwards.
const vec2 MIRROR_SWAY = vec2(0.05, 0.2);

// The sky, and over it what stands in the mirror.
vec3 mirrored_in_body(vec3 point, vec3 normal, ViewRay ray) {
  vec4 place = mirror_from_world * vec4(point, 1.0);
  vec2 sway = vec2(dot(normal.xz, vec2(-forward.z, forward.x)), dot(normal.xz, forward.xz));
  vec4 seen = textureLod(mirror_map, place.xy / max(place.w, 1e-9) + MIRROR_SWAY * sway, 0.0);
  seen *= step(abs(point.y - mirror_level) * grain_per_metre, 1e-3);
  return (1.0 - seen.a) * mirrored_sky(normal, ray.way) + seen.rgb;
}

void main() {
  vec4 first = point_attribute(0);
  vec4 second = point_attribute(1);
  vec3 position = first.xyz;
  vec4 canopy = canopy_floor_at(position);
#if defined(WETNESS)
  result = vec4(1.0, 0.0, 0.0, 1.0);
#elif defined(SURFACE)
  result = vec4(water_color, canopy.a * (0.5 + 0.5 * second.y));
#else
  ViewRay ray = view_ray_to(position);
  float level = second.y;  // 0 on the wall of water at a block's side.
  float path = second.w / max(dot(ray.way, forward), 1e-3);
  // Refraction bends a slanting ray down, so what counts is the bed's depth and not its distance.
  float depth = path * mix(0.5, abs(ray.way.y), level);
  float shallow = depth * grain_per_metre;
  float footprint = footprint_of(ray, second.xyz) * grain_per_metre;
  vec2 ripples = level * ripples_at(position.xz * grain_per_metre, footprint);
  vec2 swell = level * ripples_at(position.xz * grain_per_metre * SWELL_SCALE, footprint * SWELL_SCALE);
  vec2 slope = WAVE_STEEPNESS * ripple_strength * (ripples + swell);
  vec3 normal = unit(second.xyz - vec3(slope.x, 0.0, slope.y));
  float sun = land_sun_of(first.w) * cast_shadow(position, second.xyz, 0.0);
  vec3 ambient = canopy.a * sky_light;

  // Ripples gather sunlight into a net of bright lines on the bed.
  float net = square(square(saturate(1.0 - 3.0 * length(ripples))));
  float caustics = 1.0 + level * sun * net * min(6.0 * ripple_strength, 1.0) * smoothstep(0.0, 0.08, shallow);
  vec3 through = water_transmittance(depth);
  vec3 radiance = (1.0 - through) * deep_water(mix(0.4, 1.0, sun), ambient);

  float covered = smoothstep(0.0, 0.012, shallow);  // The very edge is only a film.
  float mirrored = covered * fresnel(2.0 * WATER_REFLECTANCE, abs(dot(normal, ray.way)));
  radiance = mix(radiance, mirrored_in_body(position, normal, ray), mirrored);
  radiance += sun_color * (sun * covered * ggx_specular(normal, ray.way, WATER_ROUGHNESS));

  float lace = 1.0 - shallow / (0.05 * foam + 1e-6) + 1.3 * ripples.x + 1.6 * swell.y;
  float white = level * min(2.0 * foam, 0.9) * smoothstep(0.1, 0.9, lace) * smoothstep(0.0, 0.003, shallow);
  radiance = mix(radiance, foam_color(sun, ambient), white);
  through *= (1.0 - mirrored) * (1.0 - white);

  // The bed has been seen through the air already.
  vec4 bed = point_attribute(2);
  float air = transmittance_along(ray);
  result = vec4(through * caustics * bed.rgb / max(bed.a, 1.0) + air * radiance + (1.0 - through) * airlight(ray, air), 1.0);
#endif
}
#endif

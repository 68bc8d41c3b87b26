// The land. With TERRAIN its WATER is that of the maps, and otherwise the damp rim of a sea.
//
// Every step from dry ground to open water is a smooth function of saturation and depth: the
// ground darkens, then gleams, then its hollows fill, and then the water hides it.
#include "view.glsl"
#include "maps.glsl"
#include "land.glsl"

#ifdef FRAGMENT
#include "light.glsl"
#include "clouds.glsl"
#include "shadow.glsl"
#include "wet.glsl"

uniform sampler2D ground_colors;
uniform vec4 patch_area;  // Its origin, and one over its size.
uniform vec3 soil_color;
uniform float mud;
uniform float planted;  // 0 past the terrain.
uniform sampler2D contact_map;
uniform float damp_height;
out vec4 color;

#ifdef FLOW
uniform sampler2D flow_map;
uniform float flow_phase;

// Ripples that the stream carries along: a slope, and then how much foam there is. Two copies slide
// in turn, and each fades out before it has stretched too far.
vec3 current_at(vec3 point) {
  vec2 flow = 2.0 * textureLod(flow_map, terrain_place(point), 0.0).rg - 1.0;
  vec2 place = 1.1 * grain_scale * point.xz;
  float phase = fract(flow_phase + 0.5 * texture(ripple_map, 0.13 * place).r);
  vec3 first = texture(ripple_map, place - 0.5 * flow * (phase - 0.5)).gbr;
  vec3 second = texture(ripple_map, place + 0.37 - 0.5 * flow * (fract(phase + 0.5) - 0.5)).gbr;
  float share = abs(2.0 * phase - 1.0);
  vec3 waves = (mix(first, second, share) - 0.5) * inversesqrt(share * share + square(1.0 - share));
  float speed = length(flow);
  return vec3(0.5 * speed * waves.xy, smoothstep(0.0, 0.5, speed + 0.9 * waves.z - 1.1 + foam));
}
#else
vec3 current_at(vec3 point) { return vec3(0.0); }
#endif

vec3 water_normal(vec2 place, float depth, vec2 current) {
  vec2 slope = ripples_at(place);
  // A thin sheet follows the ground; a pool lies level.
  slope = current + slope * ripple_strength * (0.4 - 0.2 / (1.0 + 0.3 * depth)) +
          surface.xy * (0.35 / (1.0 + 0.25 * depth));
  return normalize(vec3(-slope.x, 1.0, -slope.y));
}

void main() {
  Sight sight = sight_of(position);
  vec4 grain = grain_at(position);
  vec3 paint = texture(ground_colors, (position.xz - patch_area.xy) * patch_area.zw, -1.0).rgb;
  vec2 water = vec2(0.0);
#if defined(WATER) && defined(TERRAIN)
  water = water_at(position);
#elif defined(WATER)
  water.x = 1.0 - smoothstep(0.0, damp_height + 1e-6, position.y - sea_level);
#endif
#ifdef STAGES
  paint = 0.8 * stage_color(water.x);
  grain *= 0.2;
#undef WATER
#endif

  // Where the ground is part grass and part soil, the grain decides which shows.
  float green = saturate(8.0 * (paint.g - paint.r));
  paint *= 1.0 + 0.14 * grain.r + (0.12 + 0.1 * green) * grain.a;
  vec2 slope = surface.xy + 0.4 * grain.gb;
#ifndef LEVEL
  // Steep ground also gets coarser crags, which still show from afar.
  float steep = min(dot(surface.xy, surface.xy), 1.0) * grain_strength;
  vec3 crags = 2.0 * texture(grain_map, laid(crag_u, crag_v, position), 0.0).rgb - 1.0;
  paint *= 1.0 + 0.12 * steep * crags.r;
  slope += 1.3 * steep * crags.gb;
#endif
  float roughness = 0.9;
  float sun = smoothstep(-1.0, 1.0, surface.z);
  float sky = surface.w;
#ifdef OBJECTS
  sun *= cast_shadow(position, 2.5);
  sky *= 1.0 - textureLod(contact_map, terrain_place(position), 0.0).r;
#elif defined(PLANTS)
  sun *= cast_shadow(position, 0.9);
#endif
#ifdef PLANTS
  float hidden = planted * cover_at(position).x;
  sky *= 1.0 - 0.6 * hidden;
  sun *= 1.0 - 0.35 * hidden;
#endif

#ifdef WATER
  float flooded = flooded_share(water.y, grain);
  float wet = max(water.x, flooded);
  wet = saturate(wet + wet * (1.0 - wet) * -1.2 * grain.r);
  float gloss = smoothstep(0.5, 1.0, wet);
  paint = wet_color(mix(paint, soil_color, mud * green * 0.7 * flooded), wet - 0.15 * flooded);
  roughness = mix(0.9, 0.36, gloss);
  slope = mix(slope, surface.xy, 0.4 * gloss);
#endif

  vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
  vec3 light = to_linear(paint) *
               (sun_color * (sun * saturate(dot(normal, toward_sun))) + ambient(normal) * sky);

#ifdef WATER
  light = mix(deep_water(sun, sky), light, clearness(water.y * water_film));
  vec3 current = current_at(position);
  normal = normalize(mix(normal, water_normal(position.xz * grain_scale, water.y, current.xy), flooded));
  roughness = mix(roughness, 0.16, flooded);
  float mirrored = mix(0.14 * gloss, 1.0 - 0.75 / (1.0 + 0.2 * water.y), flooded);
#ifdef BODIES
  float emerged = smoothstep(-0.01, 0.0, (position.y - level_at(position)) * grain_scale);
  mirrored = max(mirrored, 0.45 * smoothstep(0.8, 1.0, wet) * (1.0 - green)) * emerged;
  roughness = mix(0.9, roughness, emerged);
#endif
  light = mix(light, mirrored_sky(normal, sight.ray) * sky, mirrored * mirrored_share(normal, sight.ray));
  light += sun_color * (sun * min(sun_glint(normal, sight.ray, roughness), 2.0) * mix(0.3, 1.0, gloss));
  light = mix(light, foam_color(sun), 0.8 * current.z * smoothstep(0.5, 3.0, water.y) * min(10.0 * foam, 1.0));
#else
  light += sun_color * (0.3 * sun * sun_glint(normal, sight.ray, roughness));
#endif
#ifdef BODIES
  light = through_body(light, position, sight, sun);
#endif
  color = dithered(to_display(through_haze(light, sight)));
}
#endif

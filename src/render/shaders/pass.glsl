// Data about what each sample shows. One of PLANT, OBJECT, GROUND, SIDES and SKY names the surface,
// and one of DEPTH, NORMAL, MOTION, WETNESS and MASK the pass.
#include "view.glsl"
#include "maps.glsl"

#if defined(PLANT)
#include "plant_input.glsl"
VARYING vec3 position;
VARYING vec3 normal;
VARYING vec3 next_position;
#ifdef VERTEX
void main() {
  place_vertex();
  position = vertex_position;
#ifdef NORMAL
  normal = vertex_normal_tint.xyz;
#endif
#ifdef MOTION
  next_position = vertex_next_position;
#endif
}
#endif
#elif defined(OBJECT)
#include "object_input.glsl"
#elif defined(SKY)
#include "screen.glsl"
#else
#include "land.glsl"
#endif

#ifdef FRAGMENT

uniform vec2 in_mask;  // Whether the surface is, and whether water on it is.
uniform float sky_depth;
uniform mat4 next_clip_from_world;
uniform vec2 tile_pixels;
out vec4 value;

vec2 motion(vec4 now, vec4 next) {
  vec4 from = clip_from_world * now;
  vec4 to = next_clip_from_world * next;
  return from.w > 0.0 && to.w > 0.0 ? (to.xy / to.w - from.xy / from.w) * 0.5 * tile_pixels : vec2(0.0);
}

void main() {
  float saturation = 0.0;
  float flooded = 0.0;
#ifndef SKY
  vec3 point = position;
  Sight sight = sight_of(point);
#endif
  vec3 facing = vec3(0.0);
#if defined(PLANT)
  paint_at(uv);
  facing = faceforward(normal, sight.ray, normal);
#elif defined(OBJECT)
  paint_at(uvs.xy);
  facing = faceforward(normal, sight.ray, normal);
#elif defined(GROUND)
  facing = vec3(-surface.x, 1.0, -surface.y);
#elif defined(SIDES)
  facing = vec3(surface.x, 0.0, surface.y);
#endif
#if defined(MOTION) && defined(SIDES)
  vec3 next = point;
#elif defined(MOTION) && !defined(SKY)
  vec3 next = next_position;
#else
  vec3 next = vec3(0.0);
#endif

#if defined(WATER) && defined(OBJECT)
  saturation = water_in_map(uvs.zw).x;
#elif defined(WATER)
  vec2 water = water_at(point);
  saturation = water.x;
  flooded = flooded_share(water.y, grain_at(point));
#endif
#if defined(BODIES) && !defined(PLANT) && !defined(SKY)
  float depth = level_at(point) - point.y;
#ifdef SIDES
  flooded = step(surface.z, point.y) * step(0.0, depth);
  depth *= step(0.0, dot(facing, sight.ray));
#endif
  if (depth > 0.0) {
    next = point = entry_point(point, sight, depth);
    facing = vec3(0.0, 1.0, 0.0);
    flooded = 1.0;
  }
#endif

  value = vec4(0.0);
#if defined(WETNESS)
  value.r = max(saturation, flooded);
#elif defined(MASK)
  value.r = mix(in_mask.x, in_mask.y, flooded);
#elif defined(SKY) && defined(DEPTH)
  value.r = sky_depth;
#elif defined(SKY) && defined(MOTION)
  vec4 ray = vec4(ray_through(screen), 0.0);
  value.rg = motion(ray, ray);
#elif defined(SKY)
#elif defined(DEPTH)
  value.r = dot(point - eye.xyz, forward);
#elif defined(NORMAL)
  value.rgb = normalize(facing);
#else
  value.rg = motion(vec4(point, 1.0), vec4(next, 1.0));
#endif
}
#endif

// What PlantGeometry sends, and the holes that a texture cuts. Needs view.glsl, and with BODIES
// maps.glsl.

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec4 vertex_normal_tint;
// The height along the plant, the sun that the land lets through, the wind's push, and open sky.
layout(location = 2) in vec4 vertex_state;
layout(location = 3) in vec2 vertex_uv;
layout(location = 4) in vec3 vertex_next_position;
layout(location = 5) in vec4 vertex_material;  // Its part's albedo and roughness.
#endif

VARYING vec2 uv;

#ifdef VERTEX
float height_over_water() {
#ifdef BODIES
  return vertex_position.y - level_at(vertex_position);
#else
  return 1.0;
#endif
}

void place_vertex() {
  project(vertex_position);
#ifdef BODIES
  gl_ClipDistance[0] = height_over_water();
#endif
#ifdef TEXTURED
  uv = vec2(vertex_uv.x, 1.0 - vertex_uv.y);
#endif
}
#else
#include "paint.glsl"
#endif

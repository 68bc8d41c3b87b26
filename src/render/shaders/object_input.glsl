// A vertex shader for what ObjectGeometry sends. Needs view.glsl.
VARYING vec3 position;
VARYING vec3 normal;
VARYING vec3 own_position;
VARYING vec3 own_normal;
VARYING vec4 uvs;  // Of its texture, and of its maps.
VARYING vec3 next_position;
uniform mat4 world_from_object;

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_uvs;
layout(location = 3) in vec3 vertex_motion;  // Zero, but for birds.
uniform mat4 next_from_object;

void main() {
  own_position = vertex_position;
  own_normal = vertex_normal;
  position = (world_from_object * vec4(vertex_position, 1.0)).xyz;
  next_position = (next_from_object * vec4(vertex_position + vertex_motion, 1.0)).xyz;
  normal = mat3(world_from_object) * vertex_normal;
  uvs = vertex_uvs;
  project(position);
}
#else
#include "paint.glsl"
#endif

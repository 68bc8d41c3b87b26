// What every shader of points starts with. A fragment of the target is one point of a list, and not
// a pixel of the picture, so none may take a derivative. One of RADIANCE, SURFACE and WETNESS says
// which Quantity it works out. The uniform blocks are declared in passes/shader_interface.h.
#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() { gl_Position = vec4(corner, 0.0, 1.0); }
#else
uniform sampler2D points;
out vec4 result;

void shade_point();

// No point is discarded. But llvmpipe compiles a shader twice over, unless it might discard.
void main() {
  shade_point();
  if (gl_FragCoord.x < 0.0) discard;
}

vec4 point_attribute(int index) {
  ivec2 at = ivec2(gl_FragCoord.xy);
  return texelFetch(points, ivec2(at.x * POINT_WIDTH + index, at.y), 0);
}

// The light that nearby objects send, and the share of the view that they fill.
vec4 occluders() {
#ifdef OCCLUDERS
  return point_attribute(POINT_WIDTH - 1);
#else
  return vec4(0.0);
#endif
}

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }
vec2 unit(vec2 way) { return way * inversesqrt(max(dot(way, way), 1e-20)); }
vec3 unit(vec3 way) { return way * inversesqrt(max(dot(way, way), 1e-20)); }

// Four numbers from 0 to 1, for a cell with whole coordinates.
vec4 chance_of(vec3 cell) {
  uvec3 whole = uvec3(ivec3(cell) + 65536);
  uint bits = whole.x * 0x9e3779b1u ^ whole.y * 0x85ebca77u ^ whole.z * 0xc2b2ae3du;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  bits = (bits ^ bits >> 13) * 0x297a2d39u;
  bits ^= bits >> 16;
  return vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0;
}

// A cubic within 0.2% of the sRGB curve, and much cheaper than pow.
vec3 to_linear(vec3 c) { return c * (c * (c * 0.3053 + 0.6822) + 0.0125); }

#include "view.glsl"
#include "filtering.glsl"
#include "maps.glsl"
#include "ribs.glsl"
#include "facets.glsl"
#include "beds.glsl"
#include "environment.glsl"
#include "air.glsl"
#include "brdf.glsl"
#include "cover.glsl"
#include "leaves.glsl"
#include "ambient.glsl"
#include "shadow.glsl"
#include "wet.glsl"
#include "rain.glsl"
#endif

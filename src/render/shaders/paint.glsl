// A material's texture, for fragment shaders.
uniform sampler2D paint_map;

// Its sRGB colour, or without TEXTURED white. A sample in a hole is discarded.
vec3 paint_at(vec2 place) {
#ifdef TEXTURED
  vec4 texel = texture(paint_map, place, -0.5);
  if (texel.a < 0.5) discard;
  return texel.rgb / texel.a;
#else
  return vec3(1.0);
#endif
}

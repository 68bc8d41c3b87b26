// Writes a triangle's id and its reversed depth, as SoftRasterizer does.
VARYING vec2 uv;
VARYING vec2 depth_and_w;
flat VARYING vec2 fade;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 uv_and_fade;

void main() {
  vec4 clip = clip_from_world * vec4(position, 1.0);
  gl_Position = clip;
  gl_ClipDistance[0] = position.y - mirror_level;
  gl_ClipDistance[1] = dot(kept_side, vec4(position, 1.0));
  uv = vec2(uv_and_fade.x, 1.0 - uv_and_fade.y);
  fade = uv_and_fade.zw;
  depth_and_w = clip.zw;
}
#else
uniform sampler2D alphas;
out uint id;

#ifdef HOLES
// See Cutout. Each level lies under the one before.
float alpha_here() {
  vec2 across = dFdx(uv * alpha_size);
  vec2 down = dFdy(uv * alpha_size);
  float texels = abs(across.x * down.y - across.y * down.x) / float(SAMPLES);
  int level = int(min(0.5 * log2(max(texels, 1.0)), alpha_levels - 1.0));
  int top = 0;
  for (int i = 0; i < level; ++i) top += int(alpha_size.y) >> i;
  ivec2 size = ivec2(alpha_size) >> level;
  vec2 place = fract(uv - 0.5 / vec2(size)) * vec2(size);
  vec4 four = texelFetch(alphas, min(ivec2(place), size - 1) + ivec2(0, top), 0);
  vec2 rows = mix(four.xz, four.yw, fract(place.x));
  return mix(rows.x, rows.y, fract(place.y));
}
#endif

void main() {
  uint triangle = uint(gl_PrimitiveID);
  id = numbering.x + triangle / numbering.y * numbering.z + triangle % numbering.y;
  // OpenGL's own depth would be squeezed into the upper half of its range, where floats are coarse.
  gl_FragDepth = depth_and_w.x / depth_and_w.y;
  float dither = numbering.w == 1u ? (float(39u * (triangle % numbering.y / 2u) % 64u) + 0.5) / 64.0 : sample_dither;
  bool hole = fade != vec2(0.0, 1.0) && (dither < fade.x || dither >= fade.y);
#ifdef HOLES
  hole = alpha_here() <= 0.5 || hole;
#endif
  if (hole) discard;  // It comes last, so no derivative follows it.
}
#endif

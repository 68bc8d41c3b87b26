// Maps over the terrain. See passes/maps.h for what they hold.
uniform sampler2D albedo_map;
uniform sampler2D grain_map;
uniform sampler2D octave_map;
uniform sampler2D fracture_map;
uniform sampler2D water_map;
uniform sampler2D level_map;

vec2 terrain_place(vec3 point) { return (point.xz - terrain_area.xy) * terrain_area.zw; }
vec2 water_place(vec3 point) { return (point.xz - water_area.xy) * water_area.zw; }

// Saturation, and the depth of free water in films.
vec2 water_at(vec3 point) {
  vec2 texel = textureLod(water_map, water_place(point), 0.0).rg;
  return vec2(texel.r, 8.0 * texel.g / max(1.0 - texel.g, 1e-5));
}

// 1 above any water body, and 0 just under one.
float emerged_share(vec3 point) {
#ifdef BODIES
  vec2 place = water_place(point);
  float inside = textureLod(level_map, place, 0.0).r;
  float level = place == clamp(place, -1e-4, 1.0001) ? inside : sea_level;
  return smoothstep(-0.01, 0.0, (point.y - level) * grain_per_metre);
#else
  return 1.0;
#endif
}

// 0 on land that moves. What is laid on that must slide with it, and repeat as it does.
float stillness() { return step(broadest_octave, -0.5); }

vec2 laid(vec3 u, vec3 v, vec3 point) {
  return point.x * vec2(u.x, v.x) + point.z * vec2(u.y, v.y) + vec2(u.z, v.z);
}

// Close-up detail: a height, its two slopes and a speckle, each from -1 to 1. The footprint is in
// its own tiles.
vec4 grain_at(vec2 place, float footprint) {
  return 2.0 * trilinear(grain_map, vec2(grain_texels), fract(place), footprint * grain_texels) - 1.0;
}

// The same at any range. Of its octaves, each a quarter the size of the last, it takes the three
// that a pixel can show, and so needs no mipmaps. The footprint is in tiles of octave 0.
vec4 octaves_from(float broadest, sampler2D tile, vec2 place, float footprint) {
  const float TEXEL_FOOTPRINTS = 1.7;  // Of the finest, at its full strength.
  const float FINEST = 6.5;            // Past this, a float cannot place a texel.
  float level = min(-0.5 * rough_log2(TEXEL_FOOTPRINTS * footprint * grain_texels), FINEST);
  float first = max(floor(level) - 1.0, broadest);
  place *= intBitsToFloat((127 + 2 * int(first)) << 23);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 3; ++i) {
    float octave = first + float(i);
    float weight = saturate(min(level + 1.0 - octave, octave + 2.0 - level));
    sum += weight * (textureLod(tile, place + 0.37 * octave, 0.0) - 0.5);
    place *= 4.0;
  }
  return 1.5 * sum;
}

vec4 octaves_of(sampler2D tile, vec2 place, float footprint) { return octaves_from(0.0, tile, place, footprint); }

// A speckle from -1 to 1. It fades with the level from one octave to the next.
float speckle_at(vec2 place, float level) {
  place *= intBitsToFloat((127 + int(floor(level))) << 23);
  vec2 weights = vec2(1.0 - fract(level), fract(level));
  vec2 both = vec2(textureLod(octave_map, place, 0.0).a, textureLod(octave_map, 2.0 * place, 0.0).a);
  return dot(2.0 * both - 1.0, weights) * inversesqrt(dot(weights, weights));
}

// A material's texture, in linear light, or white if it has none. The footprint is in UVs.
vec3 paint_at(vec2 uv, float footprint) {
#ifdef TEXTURED
  float texels = footprint * sqrt(albedo_map_size.x * albedo_map_size.y);
  vec4 texel = trilinear(albedo_map, albedo_map_size, fract(vec2(uv.x, -uv.y)), texels);
  return to_linear(min(texel.rgb / max(texel.a, 1e-3), 1.0));
#else
  return vec3(1.0);
#endif
}

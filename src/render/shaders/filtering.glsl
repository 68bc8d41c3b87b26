// Reads a MipAtlas, whose first level is `size` texels. Places are from 0 to 1.

vec4 atlas_level(sampler2D atlas, vec2 size, vec2 place, float level) {
  float scale = intBitsToFloat((127 - int(level)) << 23);
  vec2 origin = level == 0.0 ? vec2(1.0)
                             : vec2(floor(size.x * (1.0 - 2.0 * scale)) + 3.0 * level - 2.0, size.y + 3.0);
  vec2 whole = vec2(size.x + 48.0, floor(1.5 * size.y) + 5.0);
  return textureLod(atlas, (origin + place * max(floor(size * scale), 1.0)) / whole, 0.0);
}

// Within a tenth of log2, which is all that choosing a level needs.
float rough_log2(float x) { return float(floatBitsToInt(x)) / 8388608.0 - 127.0; }

float level_for(vec2 size, float texels) {
  return clamp(rough_log2(texels), 0.0, max(floor(rough_log2(max(size.x, size.y))) - 0.01, 0.0));
}

// The mean over about this many texels of the first level.
vec4 trilinear(sampler2D atlas, vec2 size, vec2 place, float texels) {
  float level = level_for(size, texels);
  return mix(atlas_level(atlas, size, place, floor(level)),
             atlas_level(atlas, size, place, floor(level) + 1.0), fract(level));
}

// At half the cost, where a step from one level to the next does not show.
vec4 bilinear(sampler2D atlas, vec2 size, vec2 place, float texels) {
  return atlas_level(atlas, size, place, floor(level_for(size, texels) + 0.4));
}

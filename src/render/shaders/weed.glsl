// Lily pads and duckweed, in rafts on shallow, still water. The numbers were chosen by eye.
struct Weed {
  float share;  // Of the pixel.
  vec3 albedo;
};

// One to a cell. It is its share of a pixel that is so many cells wide, and its tone.
vec2 pad_at(vec2 place, float layer, float plenty, float pixel) {
  vec2 cell = floor(place);
  vec4 chance = chance_of(vec3(cell, layer));
  float radius = 0.17 + 0.29 * chance.z;
  vec2 offset = place - cell - 0.5 - (chance.xy - 0.5) * (1.0 - 2.0 * radius);
  radius *= saturate(4.0 * (1.15 * plenty - chance.w));
  float slit = dot(unit(offset), unit(chance.yx - 0.5));
  float inside = min(radius - length(offset), 2.0 * radius * (0.965 + 0.06 * chance.x - slit));
  // It is warped, its veins run out from its middle, and its rim is wet and dark.
  float tone = 0.8 * fract(7.0 * chance.z) - 0.4 + 2.2 * dot(offset, chance.zx - 0.5) + 0.1 * cos(17.0 * slit) - 0.7 * saturate(1.0 - 22.0 * inside) + 0.1;
  return vec2(saturate(inside / pixel + 0.5) * saturate(10.0 * radius), tone);
}

// `footprint` is in metres, and so is `depth`, which is that of the bed.
Weed weed_at(vec3 position, float depth, float footprint) {
#ifdef WEED
  const float RAFTS = 130.0, FRAYING = 14.0, PADS = 0.3;  // In metres.
  const vec3 PAD = vec3(0.07, 0.115, 0.038), SCUM = vec3(0.11, 0.15, 0.035);
  vec4 rafts = grain_at(position.xz / RAFTS, footprint / RAFTS), ragged = grain_at(position.zx / FRAYING, footprint / FRAYING);
  float sheltered = 1.3 * weed - 0.62 - 0.4 * depth + 0.45 * ragged.r;
  float plenty = smoothstep(0.0, 0.3, sheltered + rafts.r) * smoothstep(0.08, 0.25, depth);
  float pixel = footprint / PADS;
  vec2 under = pad_at(position.xz / PADS, 0.0, plenty, pixel);
  vec2 over = pad_at(mat2(0.8, 0.6, -0.6, 0.8) * position.xz / (1.3 * PADS), 1.0, 0.7 * plenty, pixel);
  vec2 pads = mix(vec2(0.5 * plenty, ragged.a), vec2(max(under.x, over.x), mix(under.y - 0.15, over.y, over.x)), saturate(1.6 - 1.5 * pixel));
  float specks = speckle_at(position.xz / FRAYING, min(-rough_log2(0.6 * footprint * grain_texels / FRAYING), 4.0));
  float scum = 0.85 * smoothstep(0.0, 0.25, sheltered - 0.6 * rafts.r + 0.5 * ragged.a - 0.6 * depth + 0.25 * specks - 0.2);
  float share = pads.x + scum * (1.0 - pads.x);
  return Weed(share * smoothstep(0.0, 0.03, depth), mix(SCUM * (1.0 + 0.5 * specks), PAD * (1.0 + pads.y * vec3(0.85, 0.7, 0.6)), pads.x / max(share, 1e-4)));
#else
  return Weed(0.0, vec3(0.0));
#endif
}

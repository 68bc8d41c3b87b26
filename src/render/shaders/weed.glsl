// Lily pads and duckweed, in rafts on shallow, still water. The numbers were chosen by eye.
struct Weed {
  float share;  // Of the pixel.
  vec3 albedo;
  float gloss;  // About 1.
};

struct Pad {
  float share;  // Of the pixel, with the dark water that its lifted rim hides from the sky.
  vec3 tint;
  float gloss;
};

// One to a cell. A pixel is so many cells wide, and `away` is the level way from the eye.
Pad pad_at(vec2 place, vec2 away, float layer, float plenty, float pixel) {
  vec2 cell = floor(place);
  vec4 chance = chance_of(vec3(cell, layer));
  float radius = 0.16 + 0.26 * chance.z;
  vec2 offset = place - cell - 0.5 - (chance.xy - 0.5) * (0.85 - 2.0 * radius);
  radius *= saturate(4.0 * (1.15 * plenty - chance.w));
  vec2 outward = unit(offset);
  float slit = dot(outward, unit(chance.yx - 0.5));
  // Its rim is wavy, and the crests lift from the water. There they turn to the light, and cast shade.
  float wave = sin(7.0 * outward.x + 20.0 * chance.x) * sin(6.0 * outward.y + 20.0 * chance.y);
  float inside = min(radius * (1.0 + 0.05 * wave) - length(offset), 2.0 * radius * (0.965 + 0.06 * chance.x - slit));
  float rim = square(saturate(1.0 - inside / (0.6 * radius + 1e-3))), toward = -dot(outward, away);
  float leaf = saturate(inside / pixel + 0.5), shade = saturate((inside + 0.07 * saturate(0.5 + wave) * saturate(toward + 0.3)) / pixel + 0.5);
  float tone = 0.7 * fract(7.0 * chance.z) - 0.35 + 0.12 * cos(17.0 * slit) * (1.0 - rim) + rim * (0.55 * wave - 0.3 * toward);
  float withered = saturate(4.0 * fract(13.0 * chance.x) - 3.2 + rim * (0.6 + wave));
  vec3 tint = (1.0 + tone * vec3(0.85, 0.7, 0.6)) * mix(vec3(1.0), vec3(1.7, 0.95, 0.8), withered);
  return Pad(max(leaf, 0.85 * shade) * saturate(10.0 * radius), tint * max(leaf, 0.1), leaf * max(0.9 + 1.6 * (chance.y - 0.5) - 3.0 * dot(offset, chance.zx - 0.5) - rim * wave, 0.0));
}

// `footprint` is in metres, and so is `depth`, which is that of the bed.
Weed weed_at(vec3 position, float depth, float footprint) {
#ifdef WEED
  const float RAFTS = 130.0, FRAYING = 14.0, PADS = 0.3;  // In metres.
  const vec3 PAD = vec3(0.07, 0.115, 0.038), SCUM = vec3(0.11, 0.15, 0.035);
  vec4 rafts = grain_at(position.xz / RAFTS, footprint / RAFTS), ragged = grain_at(position.zx / FRAYING, footprint / FRAYING);
  float sheltered = 1.3 * weed - 0.62 - 0.4 * depth + 0.45 * ragged.r;
  // It must change little across a pad, or that would be torn.
  float broad = max(footprint, 2.5 * PADS);
  float rafted = grain_at(position.xz / RAFTS, broad / RAFTS).r + 0.6 * grain_at(position.zx / FRAYING, broad / FRAYING).r;
  float plenty = smoothstep(0.0, 0.3, 1.3 * weed - 0.62 - 0.4 * depth + rafted) * smoothstep(0.08, 0.25, depth);
  float pixel = footprint / PADS;
  const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
  vec2 away = unit(position.xz - eye.xz);
  Pad under = pad_at(position.xz / PADS, away, 0.0, plenty, 1.2 * pixel);
  Pad over = pad_at(TURN * position.xz / (1.4 * PADS), TURN * away, 1.0, 0.7 * plenty, 0.9 * pixel);
  float near = saturate(1.6 - 1.5 * pixel), on_top = over.share / (over.share + under.share * (1.0 - over.share) + 1e-4);
  Pad pads = Pad(mix(0.5 * plenty, max(under.share, over.share), near), mix(vec3(1.0 + 0.7 * ragged.a), mix(0.9 * under.tint, over.tint, on_top), near),
                 mix(1.0, mix(under.gloss, over.gloss, on_top), near));
  float specks = speckle_at(position.xz / FRAYING, min(-rough_log2(0.6 * footprint * grain_texels / FRAYING), 4.0));
  float scum = 0.85 * smoothstep(0.0, 0.25, sheltered - 0.6 * rafts.r + 0.5 * ragged.a - 0.6 * depth + 0.25 * specks - 0.2);
  float share = pads.share + scum * (1.0 - pads.share);
  float padded = pads.share / max(share, 1e-4);
  return Weed(share * smoothstep(0.0, 0.03, depth), mix(SCUM * (1.0 + 0.5 * specks), PAD * pads.tint, padded), mix(0.8, pads.gloss, padded));
#else
  return Weed(0.0, vec3(0.0), 0.0);
#endif
}

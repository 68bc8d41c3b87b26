// Dry ground at every range. Colours here are sRGB, and the numbers were chosen by eye.
uniform sampler2D share_map;
uniform sampler2D pebble_map;
uniform sampler2D litter_map;

// How much the grain mottles the colour and tilts the normal, and the same of a cliff's strata.
const float GRAIN_TONE = 0.1, SPECKLE_TONE = 0.1, GRAIN_TILT = 0.26;
const float STRATA_TONE = 0.17, STRATA_TILT = 1.0;
const float CLOSE_TILE = 2.3;  // In metres.
const float COBBLE_SCALE = 0.25;  // Of scree and of a river's bed, against pebbles.
const vec3 DARK_LITTER = vec3(0.36, 0.28, 0.2), PALE_LITTER = vec3(0.56, 0.42, 0.26);

struct Finish {
  vec3 paint;
  vec2 tilt;
  vec4 grain;
};

vec4 close_texel(sampler2D atlas, vec2 place, float footprint) {
  return trilinear(atlas, vec2(close_texels), fract(place), footprint * close_texels / CLOSE_TILE);
}

// Beds that lie level, seen from the side.
vec4 strata_at(vec3 position, vec2 broad, float bend, float footprint) {
#ifdef LEVEL
  return vec4(0.0);
#else
  return grain_octaves(vec2(broad.x + broad.y, 3.5 * position.y * broad_u.x + bend), 2.2 * footprint * broad_u.x);
#endif
}

// The tone and the slope of ripples that are a length apart. They fade before they would flicker.
vec3 sand_ripples(float across, float wavelength, float footprint) {
  float phase = fract(across / wavelength);
  float slope = 6.0 * phase * (1.0 - phase) * (1.0 - 0.6 * phase) - 0.7;
  return saturate(1.3 - 4.0 * footprint / wavelength) * vec3(0.08, 0.5 * wind_way) * slope;
}

// `shares` are of sand, rock, grass and snow. A map blurs one into the next, so here each takes
// what it leads in, with a ragged edge.
vec4 sharpened(vec4 shares, vec4 grain, vec4 strata, inout vec3 paint) {
  float soil = saturate(1.0 - dot(shares, vec4(1.0)));
  float rough = grain.r + 0.7 * grain.a;
  vec4 leads = shares * max(1.0 + 0.7 * vec4(-grain.r, strata.r + 0.5 * rough, rough, -strata.r - 0.4 * rough), 0.1);
  leads *= leads * leads;
  float soil_lead = pow(max(soil * (1.0 - 0.5 * rough), 1e-3), 3.0);
  float whole = 1.0 / (dot(leads, vec4(1.0)) + soil_lead);
  mat4x3 colors = mat4x3(sand_color, rock_color, grass_color, snow_color);
  paint *= whole * (colors * leads + soil_lead * soil_color + 1e-3 / whole) / (colors * shares + soil * soil_color + 1e-3);
  return leads * whole;
}

Finish finish_at(vec3 position, vec2 slope, float footprint, float saturation) {
  vec2 place = clamp((position.xz - patch_area.xy) * patch_area.zw, 0.0, 1.0);
  float texels = 0.7 * footprint * patch_area.z * paint_size.x;
  vec3 paint = bilinear(paint_map, paint_size, place, texels).rgb;
  vec2 broad = laid(broad_u, broad_v, position);
  vec4 grain = grain_strength * grain_octaves(broad, footprint * broad_u.x);
  vec4 strata = grain_strength * strata_at(position, broad, 0.004 * paint.r, footprint);
  float steep = smoothstep(0.15, 0.9, dot(slope, slope));
  vec3 detail = vec3(GRAIN_TONE * grain.r + SPECKLE_TONE * grain.a, GRAIN_TILT * grain.gb);  // A tone and a tilt.
#ifdef MATERIALS
  vec4 blurred = bilinear(share_map, paint_size, place, texels);
  vec4 shares = sharpened(blurred, grain, strata, paint);
  float soil = saturate(1.0 - dot(shares, vec4(1.0)));
  steep = max(steep * (1.0 - 0.7 * (shares.z + shares.x + shares.w)), 0.5 * shares.y);
  detail *= 1.0 - 0.6 * shares.x - 0.7 * shares.w + 0.5 * shares.y;

  // Wider noise pushes the close tiles about, so that their repeats do not line up.
  vec2 wide_place = laid(close_u, close_v, position);
  vec4 wide = 2.0 * textureLod(octave_map, wide_place, 0.0) - 1.0;
  vec2 close = 16.0 * wide_place + 0.06 * wide.r;
  // Scree lies where a slope is not quite a cliff.
  float cobbles = max(smoothstep(0.05, 0.2, blurred.y) * (1.0 - smoothstep(0.7, 0.95, blurred.y)), riverbed * smoothstep(0.3, 0.6, saturation));
  float scale = cobbles > 0.5 ? COBBLE_SCALE : 1.0;
  vec4 pebbles = close_texel(pebble_map, scale * close, scale * footprint);
  float stony = grain_strength * abs(2.0 * cobbles - 1.0) * (soil + cobbles * (shares.y + 0.5 * shares.x) + 0.1 * shares.x) * saturate(0.8 + cobbles + wide.r);
  detail += stony * (pebbles.rgb - 0.5) * vec3(1.7, 3.0, 3.0);
  paint = mix(paint, rock_color, stony * pebbles.a * (0.5 + 0.4 * cobbles));

  vec4 litter = close_texel(litter_map, close, footprint) - 0.5;
  detail.x += grain_strength * shares.z * 0.9 * litter.b;
  paint.r *= 1.0 + shares.z * grain_strength * (0.12 * grain.r + 0.3 * litter.b);
#ifdef SAND
  float across = dot(position.xz, wind_way) + 0.45 * wide.r;
  detail += shares.x * grain_strength * (1.0 - saturation) * (1.0 - steep) * saturate(0.8 + wide.r) *
            (sand_ripples(across, 0.14, footprint) + 0.4 * sand_ripples(across + 1.2 * wide.r, 1.3, footprint));
#endif
#ifdef COVER
  float shaded = smoothstep(0.3, 0.6, 1.0 - tall_cover_at(position).a + 0.25 * grain.r + 0.4 * litter.r) * (1.0 - shares.w) * (1.0 - cobbles);
  float mossy = smoothstep(0.0, 0.25, moss - 0.6 + 0.5 * (grain.r + wide.r) + 0.5 * litter.a + 0.3 * shares.y);
  vec3 fallen = mix(DARK_LITTER, PALE_LITTER, litter.g + 0.5) * (1.0 + 1.4 * litter.r);
  shaded *= mix(1.0 - shares.y - shares.x, 1.0, mossy);
  paint = mix(paint, mix(fallen, sqrt(MOSS) * (1.15 + litter.a), mossy), shaded);
  detail = mix(detail, vec3(GRAIN_TONE * grain.r, GRAIN_TILT * grain.gb), shaded);
#endif
#endif
  vec2 downhill = slope * inversesqrt(dot(slope, slope) + 0.05);
  vec2 ledges = STRATA_TILT * (1.0 + dot(slope, slope)) * (downhill * strata.b + 0.35 * strata.g);
  detail = mix(detail, 0.5 * detail + vec3(STRATA_TONE * (strata.r + 0.5 * strata.a), ledges), steep);
  return Finish(paint * (1.0 + detail.x), detail.yz, grain);
}

// Sown plants on average: see baked/cover.h.
#ifdef COVER
uniform sampler2D tall_cover;
uniform sampler2D low_cover;
uniform sampler2D stand_map;
uniform sampler2D lie_map;
uniform sampler2D gust_map;

vec2 cover_place(vec3 point) {
  vec2 from_middle = 2.0 * terrain_place(point) - 1.0;
  int exponent = (floatBitsToInt(max(abs(from_middle.x), abs(from_middle.y))) >> 23) - 126;
  int ring = clamp(exponent, 0, int(cover_patches) - 1);
  vec2 place = 0.5 + from_middle * intBitsToFloat((126 - ring) << 23);
  return vec2(place.x, (clamp(place.y, 0.5 / cover_cells, 1.0 - 0.5 / cover_cells) + float(ring)) / cover_patches);
}

// Each is the colour of the leaves, and the share of the sky that gets through them.
vec4 tall_cover_at(vec3 point) { return textureLod(tall_cover, cover_place(point), 0.0); }
vec4 low_cover_at(vec3 point) { return textureLod(low_cover, cover_place(point), 0.0); }
float needles_at(vec3 point) { return textureLod(stand_map, cover_place(point), 0.0).r; }
// A hedge among woods is not in the shade of leaves as high as theirs.
float tall_height_at(vec3 point) { return textureLod(stand_map, cover_place(point), 0.0).g; }

// See baked/lie.h. The first two are in standard deviations.
struct Lie {
  float gathered, raised, under_cliffs, snow;
};

Lie lie_at(vec3 point) {
  vec4 texel = textureLod(lie_map, cover_place(point), 0.0) - vec4(0.5, 0.5, 0.0, 0.0);
  return Lie(6.0 * texel.r, 6.0 * texel.g, texel.b, texel.a);
}

// The share of the sky that gets through the tall layer to a height.
float tall_transmittance_at(vec3 point, float height) {
  return pow(max(tall_cover_at(point).a, 1e-3), 1.0 - smoothstep(0.3, 1.1, height / tall_height_at(point)));
}

float low_transmittance_at(vec3 point, float height) {
  return pow(max(low_cover_at(point).a, 1e-3), saturate(1.0 - 0.85 * height / cover_heights.y));
}

// How far the Canopy holds at a point. Past it, the tall layer stands in.
float canopy_share_at(vec3 point) {
#ifdef CANOPY
  return 1.0 - smoothstep(0.5, 0.85, distance(point.xz, canopy_window.xy) * canopy_window.z);
#else
  return 0.0;
#endif
}

// The width of a pixel over that at which the ground has taken over from each layer.
vec2 past_handovers(vec3 point) { return pixel_metres_of_camera * mix(1.0, distance(point, eye.xyz), eye.w) / handovers; }

float gust_at(vec3 point) { return textureLod(gust_map, (point.xz - gust_area.xy) * gust_area.zw, 0.0).r; }
#endif

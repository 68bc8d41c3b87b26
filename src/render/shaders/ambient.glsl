// Light from the sky, and light that has bounced. What hides the sky was baked at three scales: the
// land's skyline, the Canopy, and each object's OcclusionField. Whatever share of its view a surface
// does not see sky in, it sees the thing that hides it, lit about as that thing is.
uniform sampler2D terrain_colors;
uniform sampler2D canopy_floor;
uniform sampler3D canopy_volume;
uniform sampler3D canopy_sides;

// What a leaf lets through, over what it reflects. Chlorophyll passes least of the blue.
const vec3 LEAF_TRANSMITTANCE = vec3(1.0, 1.05, 0.45);

// The share of the sun that the land's own skyline lets by.
float land_sun_of(float clearance) { return smoothstep(-1.0, 1.0, clearance); }

// No sky is as bright on both sides of the sun, which is all the form that rock in shade has.
float sidelong(vec3 normal) { return dot(normal.xz, vec2(toward_sun.z, -toward_sun.x)) / max(length(toward_sun.xz), 0.3); }

vec2 canopy_place(vec3 point) { return (point.xz - canopy_area.xy) * canopy_area.zw; }

// The colour of the leaves nearby, and the share of the sky that gets through them to the ground.
vec4 canopy_floor_at(vec3 point) {
  vec4 leaves = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef CANOPY
  leaves = textureLod(canopy_floor, canopy_place(point), 0.0);
#endif
#ifdef COVER
  leaves = mix(tall_cover_at(point), leaves, canopy_share_at(point));
  vec4 low = low_cover_at(point);
  leaves = vec4(mix(leaves.rgb, low.rgb, leaves.a * (1.0 - low.a) / (1.001 - leaves.a * low.a)), leaves.a * low.a);
#endif
  return vec4(mix(leaves.rgb, rimed(leaves.rgb), snow_on(point.y, 1.0)), leaves.a);
}

// The share of the sky that gets through to a level surface, and to one that faces a way. A blade
// faces every way at once.
vec2 baked_transmittance_at(vec3 point, float height, vec3 normal) {
#ifdef CANOPY
  float layer = sqrt(saturate(height / canopy_height)) * (canopy_layers - 1.0);
  vec3 place = vec3(canopy_place(point), (layer + 0.5) / canopy_layers);
  float level = textureLod(canopy_volume, place, 0.0).r;
#ifdef BLADE
  return vec2(level);
#else
  vec3 sides = textureLod(canopy_sides, place, 0.0).rgb;
  float upright = saturate(sides.r + dot(2.0 * sides.gb - 1.0, normal.xz));
  return vec2(level, mix(upright, level, square(max(normal.y, 0.0))));
#endif
#else
  return vec2(1.0);
#endif
}

vec2 canopy_transmittance_at(vec3 point, float height, vec3 normal) {
  vec2 baked = baked_transmittance_at(point, height, normal);
#ifdef COVER
  float far = tall_transmittance_at(point, height);
  return mix(vec2(far, far * mix(0.5 + 0.5 * far, 1.0, square(max(normal.y, 0.0)))), baked, canopy_share_at(point)) * low_transmittance_at(point, height);
#else
  return baked;
#endif
}

// Under trees, the sky gets in through gaps, and lights what is low down in pools. This is 1 on average.
float pooling_at(vec3 point, float footprint) {
#ifdef COVER
  return 1.0 + (1.0 - tall_cover_at(point).a) * 0.75 * dryness_at(11.0 * point, 11.0 * footprint);
#else
  return 1.0;
#endif
}

// What the leaves of a stand get, on average over their two sides, where nothing hides them.
vec3 light_on_leaves(float land_sun, float land_sky) {
  return 0.5 * land_sky * sky_light + land_sun * (0.18 + 0.14 * toward_sun.y) * sun_color;
}

// What the leaves above a point send down to it. They fill the share that the sky does not, and
// being higher, they are better lit than the point is.
vec3 scattered_by_leaves(vec3 leaf, vec3 light, float transmittance) {
  const float BETTER_LIT = 0.6;  // Fitted to a path tracer's stand of trees.
  const float SCATTERED_AGAIN = 0.07;  // What keeps the deepest shade from black.
  const float GREY = 0.5;  // Wax, twigs and bark send light down too, and it is not green.
  vec3 scattering = mix(leaf, vec3(0.5 * leaf.g + 0.08), GREY) * (1.0 + LEAF_TRANSMITTANCE);
  return scattering / (1.0 - 0.4 * min(scattering, 1.0)) * light * (BETTER_LIT * sqrt(transmittance + SCATTERED_AGAIN) * (1.0 - transmittance));
}

// What sunlit land all round sends to a point. Without it, the shade of a cliff or a cloud would be dull and blue.
vec3 glare_of(vec3 land, float sunlit) {
#ifdef COVER
  return min(mix(land, vec3(luminance(land)), 0.55), 0.4) * (0.42 * (1.0 - 0.8 * sunlit) * max(toward_sun.y, 0.0)) * sun_color;
#else
  return vec3(0.0);
#endif
}

// The light around a point that stands above the ground.
struct Surroundings {
  float sky;   // The share of the upper half of its view that is sky.
  vec3 above;  // What the rest of that half sends, on average over the half.
  vec3 below;  // The mean radiance of the lower half.
};

// `open` is the share of the sky that the point's own plant leaves it. `ground_sun` is the share
// of the ground in sight that the sun reaches, or below zero if only the Canopy can say.
Surroundings surroundings_of(vec3 point, vec3 normal, float height, float land_sun, float land_sky, float open, float ground_sun) {
  const float BLUR = 1.0 / 48.0;  // Of the terrain's side.
  vec4 floor_here = canopy_floor_at(point);
  vec2 canopy = canopy_transmittance_at(point, height, normal);
  vec3 soil = to_linear(bilinear(terrain_colors, terrain_colors_size, clamp(terrain_place(point), 0.0, 1.0),
                                 BLUR * terrain_colors_size.x).rgb);
  vec3 on_leaves = light_on_leaves(land_sun, land_sky);
  vec3 sun_on_ground = land_sun * max(toward_sun.y, 0.0) * sun_color;
  vec3 on_open_ground = land_sky * sky_light + sun_on_ground;
  // The ground in sight reaches as far as the view is open.
  float ground_open = max(floor_here.a, mix(floor_here.a, canopy.y, 0.5 * min(floor_here.a / max(canopy.x, 1e-4), 1.0)));
  vec3 ground = soil * (ground_open * land_sky * sky_light + (ground_sun < 0.0 ? ground_open : ground_sun) * sun_on_ground + scattered_by_leaves(floor_here.rgb, on_leaves, floor_here.a));
  float through = canopy.y * open;
  vec3 lower_leaves = floor_here.rgb * (1.0 + LEAF_TRANSMITTANCE) * on_leaves * (0.4 * through);
  float ground_in_sight = open * min(floor_here.a / max(canopy.x, 1e-4), 1.0);
  return Surroundings(
      through * land_sky,
      scattered_by_leaves(floor_here.rgb, on_leaves, through) + through * ((1.0 - land_sky) * soil * on_open_ground + 1.5 * glare_of(soil, 0.6 * land_sun)),
      mix(lower_leaves, ground, ground_in_sight));
}

#ifdef COVER
// What the sunlit tips of a sward throw on rock that stands among them.
vec3 light_from_sward(vec3 position, float land_sun, float land_sky) {
  vec4 sward = low_cover_at(position);
  return mix(sward.rgb, sward.ggg, 0.4) * light_on_leaves(land_sun, land_sky) * (3.5 * sqrt(1.0 - sward.a) * tall_cover_at(position).a);
}
#endif

// Light from the sky, and light that has bounced. What hides the sky was baked at three scales: the
// land's skyline, the Canopy, and each object's OcclusionField. Whatever share of its view a surface
// does not see sky in, it sees the thing that hides it, lit about as that thing is.
uniform sampler2D terrain_colors;
uniform sampler2D canopy_floor;
uniform sampler3D canopy_volume;

// What a leaf lets through, over what it reflects. Chlorophyll passes least of the blue.
const vec3 LEAF_TRANSMITTANCE = vec3(1.0, 1.05, 0.45);

// The share of the sun that the land's own skyline lets by.
float land_sun_of(float clearance) { return smoothstep(-1.0, 1.0, clearance); }

vec2 canopy_place(vec3 point) { return (point.xz - canopy_area.xy) * canopy_area.zw; }

// The colour of the leaves nearby, and the share of the sky that gets through them to the ground.
vec4 canopy_floor_at(vec3 point) {
#ifdef CANOPY
  return textureLod(canopy_floor, canopy_place(point), 0.0);
#else
  return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

float canopy_transmittance_at(vec3 point, float height) {
#ifdef CANOPY
  float layer = sqrt(saturate(height / canopy_height)) * (canopy_layers - 1.0);
  return textureLod(canopy_volume, vec3(canopy_place(point), (layer + 0.5) / canopy_layers), 0.0).r;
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
  vec3 scattering = leaf * (1.0 + LEAF_TRANSMITTANCE);
  return scattering / (1.0 - 0.5 * min(scattering, 1.0)) * light * (sqrt(transmittance) * (1.0 - transmittance));
}

// The light around a point that stands above the ground.
struct Surroundings {
  float sky;   // The share of the upper half of its view that is sky.
  vec3 above;  // What the rest of that half sends, on average over the half.
  vec3 below;  // The mean radiance of the lower half.
};

// `open` is the share of the sky that the point's own plant leaves it.
Surroundings surroundings_of(vec3 point, float height, float land_sun, float land_sky, float open) {
  const float BLUR = 1.0 / 48.0;  // Of the terrain's side.
  vec4 floor_here = canopy_floor_at(point);
  float canopy = canopy_transmittance_at(point, height);
  vec3 soil = to_linear(bilinear(terrain_colors, terrain_colors_size, clamp(terrain_place(point), 0.0, 1.0),
                                 BLUR * terrain_colors_size.x).rgb);
  vec3 on_leaves = light_on_leaves(land_sun, land_sky);
  vec3 on_open_ground = land_sky * sky_light + land_sun * max(toward_sun.y, 0.0) * sun_color;
  vec3 ground = soil * (floor_here.a * on_open_ground + scattered_by_leaves(floor_here.rgb, on_leaves, floor_here.a));
  float through = canopy * open;
  vec3 lower_leaves = floor_here.rgb * (1.0 + LEAF_TRANSMITTANCE) * on_leaves * (0.7 * through);
  float ground_in_sight = open * min(floor_here.a / max(canopy, 1e-4), 1.0);
  return Surroundings(
      through * land_sky,
      scattered_by_leaves(floor_here.rgb, on_leaves, through) + through * (1.0 - land_sky) * soil * on_open_ground,
      mix(lower_leaves, ground, ground_in_sight));
}

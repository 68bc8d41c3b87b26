// What time does to bark and stone. They are chipped and cracked from however close, stained at the
// foot, and mossy. The numbers were chosen by eye.

// `growth` is a point's height in metres, that as a share of its plant's, and the plant's tint. This
// returns the chips there: a tone, a tilt and a height.
vec4 weather(inout vec3 color, inout vec3 normal, inout float land_sun, vec3 position, vec2 uv, vec3 growth, float leaf, float footprint, ViewRay ray) {
  const float CHIPS_IN_A_UV = 0.17;
  vec4 chips = (1.0 - leaf) * octaves_of(fracture_map, CHIPS_IN_A_UV * uv + 0.37 * growth.z, CHIPS_IN_A_UV * footprint);
  float grit = speckle_at(uv, min(-rough_log2(0.5 * footprint * grain_texels), 6.0));
  chips += vec4(0.4, 0.0, 0.0, 0.25) * (1.0 - leaf) * grit;
#ifdef STONY
  Facets facets = facets_at(position, normal, 2.0 * footprint_of(ray, ray.way), chips.gba);
  facets = with_beds(facets, position, normal, 1.3 * footprint_of(ray, ray.way), chips.gba, 0.75 * bedding);
  chips = vec4(0.6 * chips.r + 1.5 * facets.tone, 0.5 * chips.gb, chips.a);
  normal += 0.8 * facets.turn;
  land_sun *= facets.sun;
  color *= mix(vec3(1.0), to_linear(lichen_at(1.6 * uv * growth.x / max(growth.y, 0.01) + growth.z, 1.2 * footprint_of(ray, ray.way), 0.08 * normal.y)), 1.0 - 0.8 * bedding);
#endif
  normal = unit(normal + vec3(chips.g, chips.b, 0.6 * (chips.a - chips.g)));
  color *= max(1.0 + chips.r + 0.3 * chips.a, 0.2);
  // Its foot is damp, and stained with soil where anything grows.
#if defined(STONY) && defined(COVER)
  float soiled = 1.0 - 0.6 * smoothstep(0.4, 0.8, canopy_floor_at(position).a);
  const float FOOT = 0.33;  // A taller one would shade a small stone as if it were a ball.
#else
  const float soiled = 1.0, FOOT = 0.55;
#endif
  float foot = 1.0 - smoothstep(0.0, FOOT, max(growth.x, growth.y) + 0.25 * chips.a);
  color *= 1.0 - (1.0 - leaf) * foot * min(0.35 + 2.0 * moss, 1.0) * soiled * vec3(0.5, 0.52, 0.6);
#ifdef COVER
  color *= 1.0 - (1.0 - leaf) * vec3(0.64, 0.64, 0.7) * (1.0 - smoothstep(0.07, 0.13, position.y - sea_level + 0.07 * chips.a));  // A lake leaves a wet line on it.
  // Moss grows in the shade, on what faces up and on the foot of a trunk.
  float tufts = dryness_at(500.0 * uv.xyy * vec3(1.0, 0.0, 1.5), 500.0 * footprint);
  float damp = moss * (1.0 - tall_cover_at(position).a) + 0.45 * max(normal.y, 0.5 - 0.4 * growth.x) + 0.2 * tufts - 0.3 * chips.a;
#ifdef STONY
  damp += min(2.0 * moss, 1.0) * (1.0 - low_cover_at(position).a) * tall_cover_at(position).a * (0.36 + 0.75 * foot + 0.4 * dryness_at(110.0 * (position + position.y), 110.0 * footprint_of(ray, ray.way)));  // It also creeps up a stone from the turf.
#endif
  damp -= 0.3 * saturate(1.0 - 3.0 * plant_height) + saturate(1.0 - 12.0 * plant_height);  // A stick or a leaf rots before it is overgrown.
  color = mix(color, MOSS * vec3(0.8, 0.74, 0.95) * max(0.55 + 2.0 * color.g + 0.4 * tufts + chips.b + 1.3 * grit, 0.15), (1.0 - leaf) * smoothstep(0.58, 0.85, damp) * min(4.0 * moss, 1.0) * (1.0 - snow_on(position.y, 1.0)));
#endif
  return chips;
}

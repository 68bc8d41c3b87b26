// The face of bare rock, at every range. The numbers were chosen by eye.

// How much its blocks and its strata mottle the colour, and how much both tilt the normal.
const float CLIFF_TONE = 0.3, STRATA_TONE = 0.6, CLIFF_TILT = 0.85;

// Normals that are blended between vertices make rock look molten. This is the tone and the tilt that turn a
// slope to the nearest of some planes, which meet at sharp edges. `shift` moves those planes.
vec3 chiselled(vec2 slope, vec2 shift) {
  const float PLANES = 2.1, EDGE = 0.1;
  vec2 lean = slope * inversesqrt(1.0 + dot(slope, slope));
  vec2 place = PLANES * vec2(0.8 * lean.x + 0.6 * lean.y, 0.8 * lean.y - 0.6 * lean.x) + shift;
  vec2 off = fract(place) - 0.5;
  vec2 turn = (clamp(off / EDGE, -0.5, 0.5) - off) / PLANES;
  vec2 weathering = 1.0 - 4.0 * abs(fract(vec2(0.37, 0.41) * (place + PLANES * turn)) - 0.5);
  return vec3(0.055 * (weathering.x + weathering.y), 1.4 * vec2(0.8 * turn.x - 0.6 * turn.y, 0.8 * turn.y + 0.6 * turn.x) * sqrt(1.0 + dot(slope, slope)));
}

// Far land is too coarse to be as steep as it should.
float true_steepness(vec2 slope, float footprint) { return length(slope) * (1.0 + min(0.05 * footprint, 0.9)); }

struct Cliff {
  vec3 detail;  // A tone and a tilt.
  float height;
  float exposed;  // To the wind, which strips the snow from ribs and from the faces of beds.
  float rust;   // How much redder it is than its kind, or below 0 how much greyer.
  float ledge;  // 1 where it is level enough to hold snow or turf.
  float sun;    // The share that its own blocks let by.
  vec3 lichen;  // A factor for its colour.
};

// Rock is mapped along whichever axis it faces most, and its fractures hide the ragged seam.
Cliff cliff_at(vec3 position, vec2 slope, vec2 broad, vec4 grain, Gullies gullies, float footprint) {
#ifdef LEVEL
  return Cliff(vec3(0.0), 0.0, 0.0, 0.0, 0.0, 1.0, vec3(1.0));
#else
  const float BEDDING = 1.5;  // How much wider than tall a block is.
  // Rock is too rough to be foreshortened as far as a plane is.
  float tiles = min(footprint, 1.1 * pixel_metres * mix(1.0, distance(position, eye.xyz), eye.w)) * broad_u.x;
  float steepness = length(slope);
  float far = saturate(2.0 * footprint);
  bool faces_x = abs(slope.x) * (1.0 + 0.4 * grain.r) > abs(slope.y);
  bool upright = steepness * (1.0 + 0.4 * grain.r) > 0.9;
  vec2 side = vec2(faces_x ? broad.y : broad.x, BEDDING * position.y * broad_u.x);
  vec4 blocks = octaves_from(broadest_octave, fracture_map, upright ? side : broad, mix(0.5, 0.45, far) * tiles);
  vec2 downhill = slope * inversesqrt(steepness * steepness + 0.05), across = vec2(-downhill.y, downhill.x);
  vec3 normal = normal_of(slope);
  Facets facets = facets_at(position, normal, 1.3 * tiles / broad_u.x, blocks.gba);
#ifdef CRAGS
  facets = with_beds(facets, position, normal, tiles / broad_u.x, blocks.gba, 1.0);
#endif
  // Land that moves has no facets, and its painted blocks stand in.
  blocks.gb *= mix(2.0 - 1.4 * far, 0.5 - 0.3 * far, stillness());
  vec2 tilt = upright ? downhill * blocks.b * min(steepness, 1.2) + across * blocks.g : blocks.gb;
  // Beds lie level, and are thick and thin. A gentle slope would draw them out into stripes.
  // Other rock dips, and is broken at each rib.
  float dipped = (1.0 - level_beds) * (0.55 * broad.x + 0.3 * broad.y + tiles * (13.0 * gullies.height + 7.0 * facets.height + 16.0 * grain.r));
  vec4 shelves = smoothstep(0.5, 1.2, steepness + footprint) *
                 octaves_from(broadest_octave, octave_map, vec2(mix(0.3, 0.09, level_beds) * (broad.x + broad.y), side.y + dipped) + 0.5 * tiles * blocks.a, mix(1.2, 0.9, far) * tiles);
  vec4 beds = bedding * shelves;
  shelves *= saturate(1.2 - 0.06 * footprint);
  // Water flutes a wall, and leaves dark streaks on it. From afar, the gullies take over.
  vec4 ribs = (1.0 - far * (1.0 - bedding * far * saturate(1.5 - 0.4 * footprint))) * smoothstep(0.55, 0.95, steepness) * octaves_from(broadest_octave, octave_map, side * vec2(1.0, 0.24 - 0.1 * bedding) + tiles * blocks.a, tiles);
  // A face shows its beds or its ribs. Both at once would weave a plaid.
  float fluted = smoothstep(-0.15, 0.15, blocks.a - 0.6 * beds.r);
  float stain = ribs.r + 0.4 * ribs.a;
  ribs *= 0.2 + 0.6 * fluted;
  beds.gb *= 1.0 - 0.6 * fluted * (1.0 - far * (1.0 - bedding * far));
  // Folded about its mean, the noise has sharp crests.
  float rib = mix(ribs.g, clamp(-14.0 * ribs.r, -1.0, 1.0) * (ribs.g + 0.1 * sign(ribs.g)), 0.6);
  tilt += across * (0.35 * sign(faces_x ? downhill.x : -downhill.y) * rib) + downhill * (mix(0.55, 0.4 + 0.6 * max(bedding, saturate(steepness - 1.3)), far) * beds.b);
  // A cleft or an overhang is in its own shade, from wherever the light comes.
  float height = blocks.a + 0.25 * ribs.r + beds.r + 0.3 * gullies.height;
  float cleft = smoothstep(0.12, 0.5, 0.7 * blocks.b + mix(0.8, 1.2, far) * beds.b - 0.5 * height - mix(0.25, 0.6, far) * grain.a);
  // Cracks are deep, but none is as long as a mountain.
  float faces = (1.0 - 0.35 * saturate(footprint - 0.4)) * (blocks.r * (1.0 - 0.75 * far) + mix(0.3, 0.7, far) * min(blocks.r + 0.16, 0.0));
  vec3 lichen = lichen_at(upright ? vec2(faces_x ? position.z : position.x, position.y) : position.xz, tiles / broad_u.x, 0.3 * grain.r + 0.1 * facets.height);
  float weathered = (1.0 - 0.6 * bedding) * smoothstep(0.02, 0.12, blocks.a + 0.6 * blocks.g + 0.5 * ribs.a);
  // One bed ends sharply where the next begins.
  float strata = mix(0.35, 0.55, far) * beds.r + 0.08 * bedding * clamp(mix(30.0, 14.0, far) * beds.r, -1.0, 1.0) + mix(0.2, 0.5, far) * beds.a;
  float tone = CLIFF_TONE * (2.0 - stillness()) * (faces + (0.6 + 0.9 * bedding * fluted * far * far) * stain - 0.25 * weathered + 0.06) + STRATA_TONE * mix(0.4 + 0.6 * bedding, bedding, far) * strata + 0.015 * far - (0.04 + mix(0.04, 0.14, far) * bedding) * cleft;
  // With the sun behind the eye a mountain shows no shadows, and only its dark gullies give it form.
  tone += facets.tone + 0.05 * gullies.height - 0.16 * gullies.cut;
  vec3 faceted = unit(normal + facets.turn);
  tilt = 0.5 * CLIFF_TILT / normal.y * tilt - faceted.xz / max(faceted.y, 0.6 * normal.y) - slope;
  height = 0.5 * height + 0.4 * facets.height;
  // From afar, what can lie on a wall shows as thin shelves, and as tongues down its gullies.
  float ledge = normal.y + 0.25 * (faceted.y - normal.y) + far * (0.17 * shelves.a - 0.08 * shelves.b + 0.06 * grain.a - 0.2 * gullies.height + 0.2 * gullies.cut - 0.03);
  return Cliff(grain_strength * vec3(tone, tilt), grain_strength * height,
               grain_strength * (0.7 * ribs.r + 0.5 * ribs.a + 0.5 * beds.b + far * (0.25 * shelves.b - 0.45 * shelves.a) + 0.5 * (1.0 - 0.6 * far) * blocks.b + 0.25 * grain.a + 0.3 * (0.35 * facets.height - 0.6 * facets.turn.y)) + 0.7 * gullies.height,
               grain_strength * (0.5 * grain.r - 1.6 * beds.r + 0.4 * blocks.a + 0.2 * bedding * (1.0 - far) + stain),
               ledge, facets.sun,
               mix(vec3(1.0), lichen, stillness() * grain_strength * (1.0 - 0.8 * bedding)));
#endif
}

// What crags and their slabs do to the ground's materials. The numbers were chosen by eye.
struct Crag {
  float bare, hollow, tone;  // As an Outcrop has them.
  float overhang;            // How much lower its normal's y is than its slope can say.
  float swept;               // How far a slab stands out into the wind, which is what it has of `bare` past 1.
  float slab;                // 1 on a slab, but for where it meets the rock.
};

Crag crag_here() {
#ifdef CRAGS
  vec4 values = point_attribute(2);
  return Crag(min(values.x, 1.0), values.y, values.z, values.w, max(values.x - 1.0, 0.0), saturate(25.0 * (values.x - 1.0)));
#else
  return Crag(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
#endif
}

// A crag's walls are rock. Its ledges hold the grass and the snow that the slope could not.
vec4 on_crags(vec4 shares, Crag crag, Cliff cliff, Gullies gullies, vec4 grain, vec3 position, vec2 slope, float footprint) {
#ifdef CRAGS
  float steepness = length(slope);
  shares.xy += shares.x * smoothstep(0.5, 1.5, footprint) * smoothstep(0.9, 1.15, steepness) * vec2(-1.0, 1.0);  // A coarse map would smear sand up a cliff.
  // Far land is too coarse for the small outcrops of its steep pastures.
  shares.yz += shares.z * 0.5 * smoothstep(1.0, 3.0, footprint) * smoothstep(0.4, 0.85, true_steepness(slope, footprint)) * vec2(1.0, -1.0);
  // Avalanches fill its couloirs, far down past the snow line.
  float couloir = smoothstep(0.7, 1.0, steepness) * saturate(3.0 * footprint - 0.3) * (1.0 - 0.75 * crag.bare) * saturate(0.4 * gullies.cut - 0.9 * gullies.height - 0.15);
  float snow = max(shares.w, snow_on(position.y + snow_fray * (7.0 * couloir - 1.0), 1.0));
  float ledge = cliff.ledge + 0.13 * min(crag.hollow, 1.2) - 0.45 * crag.swept - min(crag.swept, 0.4) * (0.8 * cliff.height + 0.9 * grain.a);
  // The wind and the sun strip a slab, but for where it meets the rock. White facets would look like shards.
  float old = lingering(position.y - 1.5 * snow_fray);
  float slab = crag.slab * max(saturate(1.6 - 3.0 * footprint), old);
  float stripped = slab * (0.17 + 0.5 * old + 0.5 * grain.r);
  float lying = snow * smoothstep(0.5, 0.76, ledge + 0.3 * couloir - stripped);
  // Where moss grows, so does turf, on whatever is level below the snow.
  float fertile = max(3.0 * shares.z, min(3.0 * moss, 1.0) * (1.0 - snow_on(position.y + 2.5 * snow_fray, 1.0)));
  // No blades grow there, so from close by it shrinks to cushions of moss.
  // In damp country, those creep over a low outcrop from the turf around it.
  float crept = min(2.5 * shares.z, 1.0) * saturate(5.0 * moss - 1.2) * (0.17 + 0.5 * grain.r + 0.3 * grain.a);
  float turf = min(fertile, 0.8) * smoothstep(0.66, 0.88, ledge + crept - slab * (0.2 + 0.9 * crept - 0.6 * grain.r - 0.5 * grain.a) - 0.33 * saturate(1.1 - 9.0 * footprint)) * (1.0 - smoothstep(1.0, 1.5, steepness) * saturate(1.5 - 2.0 * footprint));
  // It also gets a hold on scree that has come to rest.
  shares.yz += shares.y * min(fertile, 0.8) * smoothstep(0.08, 0.3, grain.r + 0.5 * grain.a + 0.9 * (0.62 - steepness)) * vec2(-1.0, 1.0);
  return mix(shares, vec4((1.0 - lying) * vec3(0.0, 1.0 - turf, turf), lying), max(crag.bare, shares.y * saturate(footprint - 0.5) * smoothstep(0.6, 0.9, steepness)));
#else
  return shares;
#endif
}

void add_crag(inout Coat coat, Spot spot, Crag crag, Cliff cliff, float rock) {
  vec2 shift = 0.6 * cliff.detail.yz / sqrt(1.0 + dot(spot.slope, spot.slope)) + 0.4 * crag.tone;
  coat.detail += rock * (crag.bare - 0.7 * crag.slab * saturate(6.0 * spot.footprint)) * min(0.2 + 25.0 * spot.footprint, 1.0 - 0.45 * saturate(2.0 * spot.footprint - 0.8)) * chiselled(spot.slope, shift);
  float cleft = smoothstep(0.5, 0.62, crag.hollow - 1.2 * cliff.height - 1.2 * cliff.detail.x);
  coat.detail.x += rock * crag.bare * (0.02 - 0.05 * saturate(1.0 - 12.0 * spot.footprint) * (1.0 - level_beds) + 0.08 * max(crag.tone, -0.4) - 0.12 * cleft);
  // Rain greys what it falls on, and a sheer face is dark, or stays ochre. Seepage draws black streaks down that. So a wall has its form in any light.
  const vec2 STREAKS = vec2(38.0, 420.0);  // A tile's width and height, in metres.
  float wall = rock * crag.bare * min(grain_strength, 1.0) * (1.0 - 0.6 * level_beds) * saturate(1.5 - 1.2 * spot.footprint);
  float sheer = 1.0 - smoothstep(0.3, 0.56, normal_of(spot.slope).y - crag.overhang + 0.14 * cliff.height + 0.12 * crag.tone);
  vec4 seep = grain_at(vec2(spot.position.x + 0.6 * spot.position.z + 0.25 * cliff.height, spot.position.y) / STREAKS, 0.4 * spot.footprint / STREAKS.x);
  float streak = smoothstep(0.0, 0.3, seep.r + 0.45 * seep.a + 0.25 * crag.hollow - 0.12) * smoothstep(0.8, 1.5, length(spot.slope));
  coat.srgb_albedo *= (1.0 + wall * sheer * mix(vec3(-0.07), vec3(0.015, -0.015, -0.055), saturate(0.5 + 0.7 * crag.tone))) * (1.0 - wall * (streak * vec3(0.19, 0.18, 0.16) + 0.11 * clamp(crag.hollow, -0.5, 1.2) - 0.06));
}

// In damp country below the snow, moss fills a near crag's joints and creeps over its tops, and the rock around it is stained.
// Near `turf` on a crag is moss too. It returns the share that is covered.
float add_moss(inout Coat coat, Spot spot, Crag crag, Cliff cliff, float rock, float turf) {
#ifdef ARID
  return 0.0;
#else
  const float PATCHES = 22.0, CUSHIONS = 190.0;  // How much smaller they are than patches of dry grass.
  const float TUFTS = 0.22;                      // Against pebbles, whose shapes they have.
  float damp = rock * crag.bare * saturate(4.0 * moss - 0.6) * saturate(1.3 - 3.0 * spot.footprint) * (1.0 - snow_on(spot.position.y + 3.0 * snow_fray, 1.0));
  vec3 aslant = spot.position + spot.position.y * vec3(0.8, 0.0, -0.6);
  float cushions = dryness_at(CUSHIONS * aslant, CUSHIONS * spot.footprint), patches = dryness_at(PATCHES * aslant, PATCHES * spot.footprint);
  vec4 tufts = close_texel(pebble_map, TUFTS * spot.close, TUFTS * spot.footprint) - 0.5;
  float pile = speckle_at(spot.close / 16.0, min(-rough_log2(0.25 * spot.footprint * close_u.x * grain_texels), 8.0));
  float hold = cliff.ledge - crag.overhang + 0.22 * clamp(crag.hollow, -0.5, 1.5) - 0.35 * cliff.height + 0.3 * patches + 0.16 * cushions;
  coat.srgb_albedo *= 1.0 - damp * smoothstep(0.1, 0.8, hold) * vec3(0.22, 0.22, 0.31);
  float share = 0.92 * saturate(damp * smoothstep(0.76, 0.81, hold + 0.16 * spot.grit + 0.08 * pile) + turf * crag.bare * saturate(1.3 - 14.0 * spot.footprint));
  vec3 living = sqrt(MOSS) * vec3(0.76, 0.75, 0.85) * (0.86 + cushions * vec3(0.2, 0.15, 0.1) + patches * vec3(0.14, 0.05, 0.0) + 0.12 * spot.grit);
  coat.srgb_albedo = mix(coat.srgb_albedo, living, share);
  coat.detail = mix(coat.detail, vec3(0.36 * pile + 0.3 * tufts.r - 0.55 * length(tufts.gb), 2.4 * tufts.gb), share);
  coat.detail.x -= 0.7 * share * (0.92 - share);  // It has a thickness, and its edge is in shade.
  return share;
#endif
}

// The share that is loose stones: scree where a slope is not quite a cliff, and a river's bed.
float cobbles_at(float rock, Crag crag, Cliff cliff, vec2 slope, float saturation, float footprint) {
  float cobbles = max(smoothstep(0.05, 0.2, rock) * (1.0 - smoothstep(0.7, 0.95, rock)), riverbed * smoothstep(0.3, 0.6, saturation));
#ifdef CRAGS
  cobbles = max(cobbles, smoothstep(0.5, 0.8, rock)) * smoothstep(-1.4, -1.1, -length(slope)) * (1.0 - crag.bare);
  // From afar, outcrops that are too small for slabs show through it.
  cobbles *= 1.0 - saturate(0.45 * footprint - 0.5) * smoothstep(0.0, 0.06, cliff.height + 0.4 * cliff.exposed + 0.25 * max(length(slope) - 0.75, -0.15));
#endif
  return cobbles;
}

// A wall that faces the sun would show no relief, so its hollows are shaded the more, and what overhangs is turned from a high sun.
float past_rock_relief(Crag crag, Cliff cliff, vec2 slope, float rock) {
  float facing = dot(normal_of(slope), toward_sun);
  float glare = rock * smoothstep(0.55, 0.9, facing) * smoothstep(0.9, 1.8, length(slope));
  vec3 turn = normal_of(slope + cliff.detail.yz) - normal_of(slope);
  float turned_away = crag.overhang * (toward_sun.y + 0.5 * crag.overhang) / max(facing, 0.1);
  // Where the sun only grazes rock, each block is in the shade of the next. Lit alone, they would look like flakes.
  float grazed = rock * saturate(1.0 - 3.5 * facing) * saturate(0.9 - 1.5 * cliff.height);
  return (1.0 - grazed) * (1.0 - glare * clamp(0.3 - 0.9 * cliff.height - 0.9 * turn.y, 0.0, 0.8)) * saturate(1.0 - turned_away * (1.0 - 0.6 * cliff.height));
}

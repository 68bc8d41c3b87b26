// Where snow lies on the ground, and its surface. The numbers were chosen by eye.

// 1 from so close that a bank of snow has a shape.
float nearness(float footprint) { return min(grain_strength, 1.0) * saturate(1.4 - 7.0 * footprint); }

#if defined(SNOW) && defined(CRAGS) && defined(COVER)
// Under the snow line, old drifts outlast the rest in hollows, and are the fewer the lower they lie.
float old_drift(Crag crag, vec3 position, vec2 slope, float ribs, float footprint) {
  float under = (snow_level - position.y) / snow_fray;
  float sheltered = 0.55 * dryness_at(3.0 * position, 3.0 * footprint + 1.5) + 0.3 * dryness_at(position, footprint) + 0.3 * clamp(lie_at(position).gathered, -1.0, 1.0) -
                    (0.5 - 0.4 * nearness(footprint)) * ribs - crag.bare;
  return smoothstep(0.0, 0.25, sheltered - 0.1 - 0.2 * under) * saturate(3.0 - under) * saturate(4.0 - 3.5 * length(slope));
}

// On far ranges it has melted further up some ribs than others, or its edge would be as level as icing.
float melted_afar(vec3 position, vec2 slope, float ribs, float footprint) {
  float away = length(terrain_place(position) - 0.5);
  float melts_to = snow_level + snow_fray * clamp(0.5 * away, 0.6, 2.0) * (2.0 + 7.0 * ribs + 7.0 * dryness_at(0.04 * position, 0.04 * footprint));
  return smoothstep(0.9, 1.3, away) * smoothstep(0.05, 0.2, length(slope)) * (1.0 - smoothstep(-0.7, 0.7, (position.y - melts_to) / snow_fray));
}
#endif

// The wind strips snow from the ribs of a steep face, and drifts it into the gullies of a bare one.
vec4 scoured(vec4 shares, Crag crag, vec3 position, vec2 slope, float ribs, float footprint) {
#ifdef SNOW
  float height = position.y;
  float stripped = shares.w * 0.8 * smoothstep(0.7, 1.5, true_steepness(slope, footprint) * (1.0 + 1.4 * ribs));
#ifdef CRAGS
  stripped *= max(crag.bare, saturate(3.0 * footprint - 0.3));  // Close by, the rock that shows stands proud.
#endif
  // What lingers under the snow line has rotted into patches, and left grit between them.
  stripped += (shares.w - stripped) * lingering(height) * saturate(3.0 * footprint) * smoothstep(-0.15, 0.35, ribs) * 0.2;
  // The shares of the rock, and of the turf among it, that drifts bury.
  vec2 drifted = vec2(snow_on(height - 2.0 * snow_fray, 1.0) * saturate(0.1 * footprint) * smoothstep(-0.1, 0.25, -ribs), 0.0);
#if defined(CRAGS) && defined(COVER)
  float melted = melted_afar(position, slope, ribs, footprint);
  stripped = mix(stripped, shares.w, melted);
  drifted = (1.0 - melted) * max(drifted, old_drift(crag, position, slope, ribs, footprint) * vec2(1.0, saturate(7.0 * shares.y)));
#endif
  drifted *= shares.yz;
  shares.yzw += vec3(stripped - drifted.x, -drifted.y, drifted.x + drifted.y - stripped);
#endif
  return shares;
}

// How deep thin snow is heaped, about its mean, and the slope of that.
vec3 banks_at(vec3 position) {
  return 3.0 * atlas_level(grain_map, vec2(grain_texels), fract(laid(close_u, close_v, position)), 2.0).rgb - 1.5;
}

// From close by, thin snow lies in banks, which hide the ground behind them. Their flanks are undercut and in shade,
// their rims are granular and dirty, and they wet the ground beside them.
vec4 in_banks(vec4 shares, inout vec3 detail, Spot spot, Stones stones, Crag crag, Cliff cliff) {
#ifdef SNOW
  const float THICK = 0.12;  // In metres.
  float near = nearness(spot.footprint);
  float steepness = length(spot.slope);
  // What is laid from above would be drawn out into spikes up a wall.
  float walled = smoothstep(0.9, 1.5, steepness);
  vec3 way = view_ray_to(spot.position).way;
  vec3 foot = banks_at(spot.position);
  vec3 top = banks_at(spot.position - way * THICK / max(-dot(way, normal_of(spot.slope)), 0.2));
  float thin = saturate(8.0 * shares.w) * saturate(8.0 - 8.0 * shares.w);
  float crumbled = 0.07 * (1.0 - max(walled, crag.bare)) * (stones.pebbles.a - 0.4) + 0.03 * spot.grit;
  vec2 depths = 1.5 * (shares.w - 0.5) + thin * mix(vec2(foot.r, top.r), vec2(0.3 * cliff.height), walled) - max(steepness - 1.5, 0.0) - crumbled;
  float depth = max(depths.x, depths.y - 0.03);
  float lying = smoothstep(-0.04, 0.04, depth);
  float flank = (1.0 - smoothstep(-0.04, 0.16, depths.y)) * saturate(12.0 * (depths.x - depths.y)) * (1.0 - 0.6 * crag.bare);
  float rim = saturate(1.0 - 2.2 * abs(depth));
  vec3 on_snow = vec3(rim * (0.2 * spot.grit - 0.07 * rim) - 0.34 * flank, rim * 2.2 * (1.0 - max(walled, crag.bare)) * top.gb);
  detail += near * thin * mix(vec3(-0.28 * rim, 0.0, 0.0), on_snow, lying);
  vec3 bared = shares.xyz + vec3(0.0, shares.w, 0.0);
  return mix(shares, vec4((1.0 - lying) * bared, lying), near);
#else
  return shares;
#endif
}

// A snowfield thickens from its edge inwards. This is the slope of that, at a place in the maps where it has a depth.
vec2 swell_of_snow(vec2 place, float texels, float depth) {
  vec2 step = max(texels, 0.7) / albedo_map_size;
  vec2 deeper = vec2(bilinear(share_map, albedo_map_size, min(place + vec2(step.x, 0.0), 1.0), texels).w,
                     bilinear(share_map, albedo_map_size, min(place + vec2(0.0, step.y), 1.0), texels).w) - depth;
  return 0.75 * (1.0 - smoothstep(0.5, 1.05, depth)) * deeper / (length(deeper) + 0.04);
}

// It lies in smooth drifts, and only its crust is grainy. Folded about its mean, the noise gives sharp crests.
void add_snow(inout Coat coat, Spot spot, vec4 pebbles, float share, float old) {
  vec2 drifts = clamp(spot.wide.r / (0.14 + 0.3 * spot.footprint), -1.0, 1.0) * spot.wide.gb;
  // Here and there the wind carves it into sastrugi, and elsewhere it heaps long drifts, each with a sharp lip.
  const float CARVED = 0.7, HEAPED = 4.3;  // From one to the next, in metres.
  const float ROUNDED = 0.15;  // Of a rib's width. With sharp troughs, shaded snow would look like camouflage.
  vec2 across = vec2(-wind_way.y, wind_way.x);
  Rib ridge = rib_at(spot.position.xz + 0.3 * spot.wide.ra, wind_way, CARVED, 0.8, spot.footprint + ROUNDED * CARVED);
  Rib drift = rib_at(spot.position.xz + 0.25 * spot.wide.ra, wind_way, HEAPED, 1.3, spot.footprint + 0.2 * ROUNDED * HEAPED);
  float carved = rib_shown(CARVED, spot.footprint) * saturate(ridge.strength - 2.0 * ridge.steps) * saturate(0.4 + 1.5 * spot.wide.r - drift.height);
  float lip = rib_shown(HEAPED, spot.footprint) * drift.strength * drift.side * smoothstep(-0.7, 0.9, drift.height) * saturate(0.6 - 3.0 * drift.steps);
  float rippled = 0.2 * carved * ridge.side + 0.2 * lip;
  coat.detail += share * saturate(2.0 - 1.5 * length(spot.slope)) * vec3(0.06 * rippled, rippled * across);
#if defined(MATERIALS) && !defined(LEVEL)
  // Slides and meltwater score a steep snowfield with runnels, and leave it in swells.
  const float RUNNELS = 2.4, SWELLS = 7.5;
  vec2 down = heading_of(fall_line(spot.slope)), aside = vec2(-down.y, down.x);
  Rib runnel = rib_at(spot.position.xz + 0.08 * spot.wide.ra, down, RUNNELS, 3.2, spot.footprint + ROUNDED * RUNNELS);
  Rib swell = rib_at(spot.position.xz, down, SWELLS, 1.6, spot.footprint);
  float scored = rib_shown(RUNNELS, spot.footprint) * runnel.strength * runnel.side * saturate(0.4 - runnel.height) * saturate(0.5 - swell.height);
  float swollen = rib_shown(SWELLS, spot.footprint) * swell.strength;
  coat.detail += share * stillness() * smoothstep(0.3, 0.6, length(spot.slope)) *
                 vec3(0.02 * swollen * swell.height, aside * (0.2 * scored + 0.18 * swollen * swell.side * (1.0 - square(swell.height))) + 0.3 * swollen * swell.steps * down);
#endif
  // The sun melts old snow into cups, and its dirt gathers on the ridges between them.
  const float CUPS = 0.26;  // Against pebbles, whose shapes they have.
  vec4 cups = close_texel(pebble_map, CUPS * (spot.close + 0.1 * spot.grain.gb), CUPS * spot.footprint) - 0.5;
  coat.detail += share * old * saturate(0.9 + spot.wide.r) * vec3(0.03 * cups.a - 0.03 * length(cups.gb), -0.7 * cups.gb);
  // Dust and grit are left on its crust as it melts.
  float dusty = share * old * nearness(spot.footprint) * saturate(0.55 + 1.6 * spot.wide.r + 1.2 * spot.grain.r);
  coat.srgb_albedo = mix(coat.srgb_albedo, 1.25 * soil_color, dusty * saturate(0.12 + 0.45 * length(cups.gb) + 0.5 * smoothstep(0.35, 0.6, spot.grit)));
  coat.detail.x += share * (0.018 + 0.02 * max(old, spot.underfoot)) * spot.grit;
  coat.detail += share * (vec3(0.02 * abs(spot.wide.r), 0.06 * spot.wide.gb - 0.2 * drifts) + (0.3 + 0.7 * spot.underfoot) * (pebbles.rgb - 0.5) * vec3(0.06, 0.5, 0.5));
}

// Snow that faces the sun is so bright that its relief would not show, so that shades it the more.
float past_snow_relief(vec3 detail, vec2 slope, float snow) {
#ifdef SNOW
  float glare = snow * smoothstep(0.3, 0.75, dot(normal_of(slope), toward_sun));
  vec2 tilt = 0.95 * detail.yz + 1.1 * (slope - fall_line(slope));
  return 1.0 - glare * clamp(0.28 - 2.0 * max(detail.x, -0.1) + 1.3 * dot(tilt, toward_sun.xz + vec2(toward_sun.z, -toward_sun.x)), 0.0, 0.82);
#else
  return 1.0;
#endif
}

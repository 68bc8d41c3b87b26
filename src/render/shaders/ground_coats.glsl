// What each material of the ground looks like from close by. Colours here are sRGB, and the numbers
// were chosen by eye.
uniform sampler2D pebble_map;
uniform sampler2D litter_map;

const float CLOSE_TILE = 2.3;  // In metres.
const float COBBLE_SCALE = 0.5;  // Of scree and of a river's bed, against pebbles.
const vec3 DARK_LITTER = vec3(0.21, 0.18, 0.14), PALE_LITTER = vec3(0.36, 0.3, 0.2), NEEDLES = vec3(0.295, 0.25, 0.19);

// Each material adds its part to this.
struct Coat {
  vec3 srgb_albedo;
  vec3 detail;  // A tone and a tilt.
  float stony;  // The share that loose stones lie on.
};

// A point of the ground, and the noise there that all materials share.
struct Spot {
  vec3 position;
  vec2 slope;
  float footprint;
  vec4 grain;
  vec4 wide;        // It pushes the close tiles about, so that their repeats do not line up.
  vec2 close;       // The place in those tiles.
  vec4 litter;      // A leaf's tone and its hue, a blade's tone, and a tuft's.
  float grit;       // A speckle as fine as the pixels can show.
  float underfoot;  // 1 from so close that single blades and grains show.
};

vec4 close_texel(sampler2D atlas, vec2 place, float footprint) {
  return trilinear(atlas, vec2(close_texels), fract(place), 0.75 * footprint * close_texels / CLOSE_TILE);
}

// 1 where those texels are wider than a pixel.
float magnification(float footprint) { return saturate(1.4 - 0.6 * footprint * close_texels / CLOSE_TILE); }

Spot spot_at(vec3 position, vec2 slope, float footprint, vec4 grain) {
  // What is laid from above would be drawn out into stripes down a steep slope, so that is mapped aslant.
  vec2 steep = stillness() * step(max(abs(slope.yx), 0.7), abs(slope) * (1.0 + vec2(0.5, -0.5) * grain.r));
  vec3 flattened = position;
  flattened.xz += steep * (0.8 * sign(slope) * position.y - 0.4 * position.xz);
  vec2 wide_place = laid(close_u, close_v, flattened);
  vec4 wide = 2.0 * atlas_level(grain_map, vec2(grain_texels), fract(wide_place), 0.0) - 1.0;
  wide *= saturate(1.5 - footprint);  // Or its own repeat would show from afar.
  vec2 close = 16.0 * wide_place + 0.06 * wide.r;
  float grit = stillness() * speckle_at(wide_place, min(-rough_log2(0.55 * footprint * close_u.x * grain_texels), 7.0));
  return Spot(position, slope, footprint, grain, wide, close, close_texel(litter_map, close, footprint) - 0.5, grit, saturate(1.0 - 40.0 * footprint));
}

// The loose stones at a spot.
struct Stones {
  vec4 pebbles;   // As their map has them.
  float cobbles;  // The share of the ground that is scree or a river's bed.
  float whole;    // It falls to 0 along the thin seam where pebbles give way to cobbles.
};

Stones stones_at(Spot spot, float cobbles) {
  float coarse = clamp(10.0 * (cobbles - 0.5) + 3.0 * spot.wide.r, -1.0, 1.0);
  float scale = coarse > 0.0 ? COBBLE_SCALE : 1.0;
  vec4 pebbles = close_texel(pebble_map, scale * spot.close, scale * spot.footprint);
  // Underfoot, that map is magnified and would look blurred, so finer chips take over.
  const float CHIPS = 3.0;
  vec4 chips = close_texel(pebble_map, CHIPS * scale * spot.close, CHIPS * scale * spot.footprint);
  pebbles.rgb += magnification(scale * spot.footprint) * (0.9 * (chips.rgb - 0.5) - 0.55 * (pebbles.rgb - 0.5));
  return Stones(pebbles, cobbles, abs(coarse));
}

void add_pebbles(inout Coat coat, vec4 pebbles, float stony, float rocky) {
  coat.detail += stony * (pebbles.rgb - 0.5) * vec3(1.3, 3.0, 3.0);
  coat.detail.x -= stony * 0.45 * length(pebbles.gb - 0.5);  // Their flanks see less of the sky.
  coat.srgb_albedo = mix(coat.srgb_albedo, rock_color, stony * pebbles.a * rocky);
}

// From close by, one looks down between the blades into their shade.
void add_turf(inout Coat coat, Spot spot, float share) {
  coat.detail.x += share * (0.8 * spot.litter.b + mix(0.22 * spot.grit, 0.3 * spot.grain.a - 0.17, spot.underfoot));
#ifdef COVER
  // Between sown blades there is a dark thatch. A smooth green would look painted.
  coat.detail.x += share * saturate(1.2 - 14.0 * spot.footprint) * (0.32 * spot.grit + 0.25 * spot.litter.b - 0.2);
#endif
  coat.srgb_albedo.r *= 1.0 + share * (0.12 * spot.grain.r + 0.1 * spot.grit + 0.2 * spot.litter.b);
}

// Turf grows in clumps, which show where its blades are too fine to. On bare ground they are rubble,
// once its own pebbles are too small to see. Turf that is `unsown` is rougher, and has to shade itself.
void add_clumps(inout Coat coat, Spot spot, float turf, float unsown, float bare) {
  const float SCALE = 0.125;  // Against pebbles, whose shapes they have.
  vec4 clumps = close_texel(pebble_map, SCALE * (spot.close + 0.15 * spot.grain.gb), SCALE * spot.footprint) - 0.5;
  float clumped = turf * (1.0 - spot.underfoot + 0.5 * unsown);
  float rubble = bare * saturate(30.0 * spot.footprint - 0.5) * saturate(0.7 + spot.wide.r + spot.grain.r);
  coat.detail += (clumped + rubble) * (vec3(0.6, 2.0, 2.0) * clumps.rgb + vec3(0.1 * spot.grain.a - 0.6 * length(clumps.gb), 0.0, 0.0));
  coat.detail.x += turf * unsown * (0.1 * spot.grain.a - 0.16 - 0.25 * saturate(15.0 * spot.footprint) * smoothstep(0.1, 0.4, -spot.grit - 2.0 * clumps.r));
  coat.srgb_albedo *= 1.0 + turf * unsown * vec3(0.0, 0.0, 0.25);
  coat.srgb_albedo *= 1.0 + clumped * (1.0 - 0.65 * unsown) * clumps.r * vec3(0.5, 0.0, 0.3);
}

// The tone and the slope of ripples that are a length apart. They fade before they would flicker.
vec3 sand_ripples(float across, float wavelength, float footprint) {
  // Each climbs to a pale crest, and drops more steeply into a round trough. A sheer drop would look like a line of ink.
  float turn = 6.2832 * fract(across / wavelength);
  float skewed = turn - 0.38 * sin(turn);
  vec2 tone_and_slope = vec2(0.9 * sin(skewed), 0.6 * cos(skewed) - 0.07);
  return saturate(1.3 - 4.0 * footprint / wavelength) * vec3(0.075 * tone_and_slope.x, 0.5 * wind_way * tone_and_slope.y);
}

#ifdef DUNES
// A dune's lee side slips, and so starts at a sharp brink, which the land's cells round off. Here
// each side takes its own slope back. Tongues of sand have run down the face, whose share this returns.
float add_slip_face(inout Coat coat, Spot spot, float share) {
  const float TONGUES = 3.4, TRICKLES = 0.7;  // Their widths in metres.
  Rib tongue = rib_at(spot.position.xz, lee_way, TONGUES, 2.5, spot.footprint);
  Rib trickle = rib_at(spot.position.xz, lee_way, TRICKLES, 3.0, spot.footprint);
  vec2 sides = point_attribute(3).zw;
  float lee = -dot(spot.slope, lee_way), drop = max(sides.y - sides.x, 1e-3);
  float across = saturate((lee - sides.x) / drop);
  float past = smoothstep(-1.0, 1.0, (across - 0.5 + 0.05 * spot.wide.r) / min(0.03 + 0.07 * spot.footprint, 0.12));
  float steeper = drop * (past - across) * smoothstep(0.08, 0.25, drop) * smoothstep(0.1, 0.3, sides.y) * smoothstep(-0.3, -0.1, -sides.x);
  float face = smoothstep(0.25, 0.45, lee + steeper);
  float flank = face * (0.9 * tongue.side * tongue.strength * rib_shown(TONGUES, spot.footprint) +
                        saturate(2.5 * tongue.height) * trickle.side * trickle.strength * rib_shown(TRICKLES, spot.footprint));
  // From close by, each tongue ends in a lobe, and a cross wind has rippled the face.
  const float RIPPLES = 0.1;
  vec2 crests = 0.5 * lee_way + 0.866 * vec2(-lee_way.y, lee_way.x);
  Rib ripple = rib_at(spot.position.xz + 0.07 * spot.wide.ra, crests, RIPPLES, 2.6, spot.footprint);
  float rippled = face * ripple.strength * rib_shown(RIPPLES, spot.footprint) * saturate(0.8 + 0.6 * spot.wide.r - 0.3 * tongue.height);
  float lobes = face * saturate(1.5 - 6.0 * spot.footprint) * clamp(4.0 * trickle.steps, -1.0, 1.0) * trickle.strength;
  coat.detail *= 1.0 - 0.75 * share * face;  // It is smooth, where a grazing sun would pick out every grain.
  coat.detail += share * vec3(0.03 * flank, 0.08 * flank * vec2(-lee_way.y, lee_way.x) - steeper * lee_way);
  coat.detail += share * vec3(0.075 * rippled * (ripple.height + 0.4 * ripple.side) + 0.025 * lobes + 0.06 * face,
                              0.13 * rippled * ripple.side * vec2(crests.y, -crests.x) + 0.04 * lobes * lee_way);
  return face;
}
#endif

// The wind ripples the share of it that is `loose`.
void add_sand(inout Coat coat, Spot spot, float share, float loose) {
#ifdef DUNES
  loose *= 1.0 - add_slip_face(coat, spot, share);
#endif
#ifdef COVER
  loose *= saturate(2.0 - 1.2 * lie_at(spot.position).gathered);  // Floods pack the bed of a wash.
#endif
#if defined(COVER) && defined(WATER)
  // The swash darkens the foot of a beach, and storms have left lines of wrack above it.
  float ashore = min(spot.position.y - sea_level, 9.0) + 0.14 * spot.wide.r + 0.2 * spot.grain.r;
  float wrack = saturate(1.0 - 9.0 * min(abs(ashore - 0.65), 0.04 + abs(ashore - 1.15))) * smoothstep(-0.05, 0.2, spot.grit + spot.grain.a);
  coat.detail.x -= share * (0.17 * smoothstep(-0.36, -0.28, -ashore) * smoothstep(-0.5, 0.0, ashore) + 0.45 * wrack);
#endif
  float across = dot(spot.position.xz, wind_way) + 0.45 * spot.wide.r;
  // Crests fork and end where one set of ripples gives way to another.
  vec3 ripples = mix(sand_ripples(across, 0.14, spot.footprint), sand_ripples(across + 0.1 * spot.wide.g, 0.115, spot.footprint), smoothstep(-0.08, 0.08, spot.wide.a));
  const float RIDGES = 1.1;  // From one to the next of those that coarse grains gather in, in metres.
  Rib ridge = rib_at(spot.position.xz + 0.12 * spot.wide.ra, vec2(wind_way.y, -wind_way.x), RIDGES, 2.2, spot.footprint);
  float ridged = ridge.strength * rib_shown(RIDGES, spot.footprint) * saturate(1.4 - 2.5 * length(spot.slope)) * saturate(0.2 + 25.0 * spot.footprint) * saturate(0.3 + 3.5 * spot.grain.r + 1.5 * spot.grain.a);
  // They grow on the low swells that the wind leaves, and die out in the lee of those, where the sand lies smooth and pale.
  const float SWELLS = 75.0;  // How much smaller they are than patches of dry grass.
  float swell = stillness() * dryness_at(SWELLS * spot.position, SWELLS * spot.footprint + 3.0);
  float grown = mix(0.2, 1.2, smoothstep(-0.55, 0.25, swell + 0.6 * spot.wide.r));
  coat.detail += share * loose * (grown * ripples + vec3(0.025 * (0.9 - grown), 0.0, 0.0) + ridged * ridge.side * vec3(0.03, 0.11 * wind_way));
  // It also sorts the grains into long streaks, dark and pale.
  vec2 combed = vec2(0.22 * dot(spot.position.xz, wind_way), dot(spot.position.xz, vec2(wind_way.y, -wind_way.x))) / 45.0;
  coat.detail.x += share * stillness() * saturate(30.0 * spot.footprint) * dot(grain_at(combed, spot.footprint / 60.0).ra, vec2(0.1, 0.09));
  coat.detail.x += share * (0.2 * spot.litter.a + 0.07 * spot.underfoot * spot.grain.a + 0.085 * spot.grit) * (0.7 + 0.3 * loose);
}

#ifdef COVER
// Returns the share of the sun that it lets by.
float add_gravel(inout Coat coat, Spot spot, float cobbles) {
  float strewn = stillness() * smoothstep(0.15, 0.5, coat.stony);
  float drifts = 0.8 * spot.wide.r + 2.4 * (atlas_level(grain_map, vec2(grain_texels), fract(spot.position.xz / 9.0), 3.0).r - 0.5);
  Gravel gravel = gravel_at(spot.position, spot.slope, vec2(0.7, 0.1) + cobbles * vec2(0.3, 0.6) + drifts * vec2(1.0, 0.3));
  coat.detail *= 1.0 - 0.3 * strewn * gravel.shown;
  coat.srgb_albedo = mix(coat.srgb_albedo, 1.13 * gravel.tint * mix(coat.srgb_albedo, rock_color, 0.25 + 0.7 * cobbles), strewn * gravel.share);
  coat.detail = mix(coat.detail, vec3(0.15 * spot.grit, gravel.slope - spot.slope), strewn * gravel.share);
  coat.detail.x -= strewn * (0.7 * (1.0 - gravel.sky) - 0.04 * gravel.shown);
  return mix(1.0, gravel.sun, strewn);
}

// Where a lake is still enough for weed, silt has buried its stones, and more weed grows on that.
void add_silt(inout Coat coat, Spot spot) {
  const vec3 SILT = vec3(0.27, 0.24, 0.17), SUNKEN_WEED = vec3(0.1, 0.15, 0.06);
  float share = smoothstep(0.03, 0.18, sea_level - spot.position.y + 0.06 * spot.wide.r) * saturate(1.8 * weed);
  float grown = smoothstep(-0.1, 0.2, spot.wide.r + 0.5 * spot.wide.a + 0.5 * spot.litter.b);
  coat.srgb_albedo = mix(coat.srgb_albedo, mix(SILT, SUNKEN_WEED, grown), share);
  coat.detail *= 1.0 - 0.8 * share;
  coat.stony *= 1.0 - share;
}

// Dead leaves or needles, and moss, under trees. They slide off rock and blow off sand.
void add_wood_floor(inout Coat coat, Spot spot, float rock, float sand, float share) {
  vec4 grain = spot.grain, litter = spot.litter;
  // Underfoot, crumbs and needles lie between the leaves, which are magnified and would look blurred.
  const float CRUMBS = 3.0;
  vec4 crumbs = close_texel(litter_map, CRUMBS * spot.close.yx, CRUMBS * spot.footprint) - 0.5;
  litter += magnification(spot.footprint) * (vec4(0.6 * crumbs.r + 0.7 * crumbs.b, crumbs.gba) - 0.45 * litter);
  // In a mixed wood, the leaves that lie highest are on top of the needles.
  float needled = smoothstep(0.45, 0.6, needles_at(spot.position) - 0.7 * litter.r + 0.15 * spot.wide.a);
  float needle = mix(litter.b + 0.25 * crumbs.a, 1.3 * crumbs.b + 0.6 * litter.b, magnification(1.2 * spot.footprint));
  litter.rg = mix(litter.rg, vec2(0.8 * needle, 0.5 * crumbs.a), needled);
  float shaded = share * smoothstep(0.5, 0.75, 1.0 - tall_cover_at(spot.position).a + 0.25 * grain.r + 0.4 * litter.r);
  // Moss grows through needles, where leaves would smother it.
  float cushion = moss * (1.0 + 0.42 * needled) - 0.58 + 0.5 * (grain.r + spot.wide.r) + 0.5 * litter.a - 0.5 * litter.r + 0.3 * rock;
  float mossy = smoothstep(0.0, 0.25, cushion);
  vec3 fallen = mix(mix(DARK_LITTER, PALE_LITTER, litter.g + 0.5), NEEDLES, needled) * (0.95 + 0.6 * litter.r + 0.2 * clamp(14.0 * litter.r + 7.0 * spot.grit + 0.5, -1.0, 1.0) + 0.35 * spot.wide.r + 0.25 * grain.a + 0.2 * spot.grit);
  shaded *= mix(1.0 - rock - sand, 1.0, mossy);
  coat.stony *= 1.0 - shaded;
  coat.srgb_albedo = mix(coat.srgb_albedo, mix(fallen, sqrt(MOSS) * (0.8 + 1.5 * litter.a + 0.35 * grain.a + 0.5 * spot.grit), mossy), shaded);
  vec2 tipped = 1.6 * mix(litter.gr, litter.ab, mossy);  // Each leaf and tuft is tipped its own way.
  coat.detail = mix(coat.detail, 1.8 * vec3(GRAIN_TONE * grain.r, GRAIN_TILT * grain.gb) + vec3(0.0, tipped), 0.6 * shaded);
  coat.detail.yz += shaded * 0.7 * spot.wide.gb;  // Roots and rotten wood heave it into hummocks.
}
#endif

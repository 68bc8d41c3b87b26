// Dry ground at every range. Colours here are sRGB, and the numbers were chosen by eye.
uniform sampler2D share_map;

// How much the grain mottles the colour and tilts the normal.
const float GRAIN_TONE = 0.13, SPECKLE_TONE = 0.1, GRAIN_TILT = 0.3;

#include "cliffs.glsl"
#include "gravel.glsl"
#include "ground_coats.glsl"
#include "crags.glsl"
#include "snow.glsl"
#if defined(ARID) && defined(COVER) && defined(MATERIALS)
#define DESERT
#include "desert.glsl"
#endif

struct GroundMaterial {
  vec3 srgb_albedo;
  vec2 tilt;
  vec4 grain;
  float barren;  // The share that is rock or snow.
  float sandy, snowy;
  float glints;  // Above 0 where a crystal of snow mirrors the sun.
  float sun;  // The share that its own relief lets by.
};

// `shares` are of sand, rock, grass and snow. The rest is soil.
float soil_in(vec4 shares) { return saturate(1.0 - dot(shares, vec4(1.0))); }

// A map blurs one material into the next, so here each takes
// what it leads in, with a ragged edge.
vec4 sharpened(vec4 mapped, vec4 shares, vec4 grain, float crags, inout vec3 srgb_albedo) {
  float soil = soil_in(shares);
  float rough = grain.r + 0.7 * grain.a;
  vec4 leads = shares * max(1.0 + 1.3 * vec4(-grain.r, crags + 0.5 * rough, rough, -crags - 0.4 * rough), 0.1);
  leads *= leads;
  leads *= leads;
  float soil_lead = square(square(max(soil * (1.0 - 0.8 * rough), 1e-2)));
  float whole = 1.0 / (dot(leads, vec4(1.0)) + soil_lead);
  mat4x3 colors = mat4x3(sand_color, rock_color, grass_color, snow_color);
  vec3 tint = (srgb_albedo + 1e-3) / (colors * mapped + soil_in(mapped) * soil_color + 1e-3);
  // The map's hues are those of its grass, and sand is more even than the rest.
  srgb_albedo = whole * (colors * leads + soil_lead * soil_color) * mix(vec3(mix(tint.g, 1.0, 0.6 * whole * leads.x)), tint, whole * leads.z);
  return leads * whole;
}

// The shares as they show, and in `snow_edge` the tone and the tilt where snow ends.
vec4 with_edges(vec4 mapped, vec4 shares, Spot spot, Stones stones, Crag crag, Cliff cliff, inout vec3 srgb_albedo, out vec3 snow_edge) {
  float depth = shares.w, afar = saturate(8.0 * spot.footprint);
  vec4 grain = spot.grain + vec4(0.0, 0.0, 0.0, 0.8 * spot.grit * mix(-0.5 * afar * saturate(1.0 - 3.0 * mapped.z), 1.0, saturate(1.0 - 8.0 * depth)));
  snow_edge = vec3(0.0);
  shares = sharpened(mapped, in_banks(shares, snow_edge, spot, stones, crag, cliff), grain, mix(cliff.height, cliff.exposed, saturate(4.0 * mapped.w)), srgb_albedo);
  // On a far wall it has no edge. Powder dusts the rock around it, which shows through where it is thin.
  float powder = saturate(0.9 * spot.footprint - 0.3) * smoothstep(0.6, 1.0, length(spot.slope)) * (shares.y + shares.w);
  float dusted = powder * (saturate(depth * (1.1 + 1.6 * spot.grit) + 0.1 * spot.grit * saturate(9.0 * depth)) - shares.w) * 0.55;
  srgb_albedo += dusted * (snow_color - rock_color);
#if defined(SAND) && defined(COVER)
  // Turf that runs out onto sand is thin and parched.
  srgb_albedo = mix(srgb_albedo, sand_color * vec3(0.53, 0.57, 0.46), shares.z * 0.85 * smoothstep(0.0, 0.3, mapped.x * (1.0 + 0.8 * spot.grit)));
#endif
  // What snow has only just left is sodden grit, where turf has not yet grown.
  float thawed = shares.z * smoothstep(0.02, 0.14, mapped.w + 0.08 * spot.grit * saturate(30.0 * mapped.w));
  srgb_albedo = mix(srgb_albedo, 0.92 * soil_color, thawed);
  shares.yz += vec2(thawed, -thawed);
  // Where snow thins it is grey, and it wets the rock beside it.
  snow_edge.x += afar * mix(-0.2 * depth, (1.0 - 0.95 * depth) * (0.06 * spot.grit + 0.1 * spot.grain.r) - 0.16 * (1.0 - depth), shares.w);
  // On a ledge it is a cushion, whose rim is rounded and crusted.
  snow_edge.x += shares.w * crag.bare * saturate(1.3 - 2.0 * spot.footprint) * (0.07 * spot.grit + 0.12 * cliff.height - 0.05 - mix(0.08, 0.3, afar) * smoothstep(0.2, 0.9, length(spot.slope) + 0.4 * spot.grit) * (1.25 - depth));
  // What lingers is dirty, most of all at its rim, and stones have rolled onto it.
  float old = mix(0.25 * afar, 0.22, saturate(2.0 * spot.footprint)) * shares.w * lingering(spot.position.y - 1.5 * snow_fray);
  srgb_albedo = mix(srgb_albedo, 1.1 * rock_color, old * saturate(0.12 + 0.4 * spot.grain.r + 0.3 * spot.grain.a + 0.35 * (1.0 - depth) + 0.5 * smoothstep(0.15, 0.4, spot.grit + 0.5 * cliff.exposed)));
  return shares;
}

// `shares` are as `sharpened` gives them. Sand that is `loose` has ripples.
void add_materials(inout Coat coat, Spot spot, Crag crag, Gullies gullies, vec4 shares, Stones stones, float loose) {
  float cobbles = stones.cobbles;
  float soil = soil_in(shares);
  float sand = shares.x;
#ifdef DESERT
  add_pavement(coat, spot, gullies, grain_strength * soil);
  float lag = add_lag(coat, spot, sand);
  soil += 0.8 * lag;
  sand -= lag;
#endif
  float stony = stones.whole * (soil + cobbles * shares.y + (0.5 * cobbles + 0.1) * sand * saturate(2.0 - 4.0 * length(spot.slope))) * saturate(0.8 + cobbles + spot.wide.r);
  coat.detail.x += grain_strength * spot.underfoot * (soil + sand) * (0.16 * smoothstep(0.3, 0.45, abs(spot.grit)) * sign(spot.grit) - 0.07 * soil * spot.grain.a);
  coat.stony = grain_strength * max(stony, cobbles * (shares.y + shares.z));
  add_pebbles(coat, stones.pebbles, grain_strength * stony, 0.4 + 0.25 * cobbles + 0.5 * shares.x);
#ifdef SNOW
  add_snow(coat, spot, stones.pebbles, grain_strength * shares.w, lingering(spot.position.y));
#endif
  coat.detail.x += grain_strength * (soil + 0.8 * shares.y) * 0.2 * spot.grit;  // Stones too far off to draw.
  coat.detail.x -= grain_strength * 0.13 * cobbles * shares.y;  // It is dark between loose stones.
  add_turf(coat, spot, grain_strength * shares.z);
  coat.detail.x -= grain_strength * mix(1.1, 0.4, saturate(14.0 * spot.footprint)) * shares.z * shares.y;  // Turf on rock has a thickness, and its edge is in shade.
#if defined(CRAGS)
  // Nothing is sown on a ledge or a steep bank.
  add_clumps(coat, spot, grain_strength * shares.z, max(crag.bare, smoothstep(0.6, 0.85, length(spot.slope))), grain_strength * (soil + cobbles * shares.y));
#elif defined(COVER)
  add_clumps(coat, spot, grain_strength * shares.z, 0.0, grain_strength * (soil + cobbles * shares.y));
#endif
#ifdef SAND
  add_sand(coat, spot, grain_strength * sand, loose);
#endif
#ifdef COVER
  // On a crag, only moss holds, and only in patches.
  float shed = crag.bare * smoothstep(-0.1, 0.1, 0.15 * length(spot.slope) + spot.grain.r + 0.6 * spot.grain.a - 0.2 * moss);
  add_wood_floor(coat, spot, max(shares.y, crag.bare * (1.0 - sand)), sand, (1.0 - shed) * (1.0 - max(shares.w, snow_on(spot.position.y, 1.0))) * (1.0 - cobbles));
#endif
}

GroundMaterial material_at(vec3 position, vec2 slope, inout Gullies gullies, float footprint, float saturation) {
  Crag crag = crag_here();
  vec2 broad = laid(broad_u, broad_v, position);
  vec4 grain = grain_strength * octaves_from(broadest_octave, octave_map, broad, footprint * broad_u.x);
#ifndef LEVEL
  // It is laid from above, and would be drawn out into stripes down a wall that is close.
  grain *= 1.0 - 0.8 * smoothstep(1.1, 2.2, length(slope)) * saturate(1.0 - footprint);
#endif
  Cliff cliff = cliff_at(position, slope, broad, grain, gullies, footprint);
  vec2 place = (position.xz - patch_area.xy) * patch_area.zw;
#ifdef MATERIALS
  const float FRAYING = 2.2;  // In texels of the maps.
  // Frayed at every scale, the edge of snow would look like peeling paint.
  float melted = max(nearness(footprint), 0.55) * snow_on(position.y + 5.0 * snow_fray, 1.0);
  place += FRAYING * (1.0 - melted) * vec2(grain.r + 0.5 * cliff.height, grain.a + cliff.height) / albedo_map_size;
  place += 2.0 * gullies.height * unit(slope) / albedo_map_size;  // What lies above reaches down the ribs.
#endif
  place = clamp(place, 0.0, 1.0);
  float texels = 0.5 * footprint * patch_area.z * albedo_map_size.x;
  Coat coat = Coat(bilinear(albedo_map, albedo_map_size, place, texels).rgb, vec3(GRAIN_TONE * grain.r + SPECKLE_TONE * grain.a, GRAIN_TILT * grain.gb), 0.0);
  coat.detail.yz *= 0.4 + 0.6 / (1.0 + 8.0 * footprint);  // Ground is rougher from step to step than from field to field.
  vec4 shares = vec4(0.0);
  float sun = 1.0, glints = 0.0;
  float steep = smoothstep(0.15, 0.9, square(true_steepness(slope, footprint)));
#ifdef MATERIALS
  vec4 blurred = bilinear(share_map, albedo_map_size, place, texels);
  Spot spot = spot_at(position, slope, footprint, grain);
  Stones stones = stones_at(spot, cobbles_at(blurred.y + 0.6 * blurred.w * steep, crag, cliff, slope, saturation, footprint));
  vec3 snow_edge;
  shares = scoured(on_crags(blurred, crag, cliff, gullies, grain, position, slope, footprint), crag, position, slope, cliff.exposed, footprint);
  shares = with_edges(blurred, shares, spot, stones, crag, cliff, coat.srgb_albedo, snow_edge);
  float afar = saturate(3.0 * footprint);  // From there, the rock under snow shows in its relief.
  steep = shares.y + steep * (mix(0.1, 0.9, afar) * soil_in(shares) + 0.1 * shares.z + 0.4 * afar * shares.w);
  coat.detail *= 1.0 - 0.75 * shares.x - 0.45 * shares.y + mix(vec3(-0.9, -0.7, -0.7), vec3(-0.45, 0.7, 0.7), afar) * shares.w;
  coat.detail += snow_edge;
  gullies = scaled(gullies, 1.0 - shares.x);
#ifdef SNOW
  coat.detail.yz += min(grain_strength, 1.0) * shares.w * (1.0 - crag.bare) * swell_of_snow(place, texels, blurred.w);
  // Old snow has no flat crystals left to catch the sun.
  glints = grain_strength * shares.w * (1.0 - lingering(position.y - 1.5 * snow_fray)) * saturate(1.1 - 22.0 * footprint) * smoothstep(0.84, 1.0, spot.grit + 0.16 * spot.wide.r);
#endif
#ifdef CRAGS
  steep *= 1.0 - mix(1.0, 0.7, saturate(0.3 * footprint)) * stones.cobbles;  // Scree has no joints.
  // Slabs give a crag its form, and much paint would camouflage their faces.
  float faced = crag.slab * saturate(6.0 * footprint - 0.3);
  cliff.detail *= (1.0 - crag.bare * vec3(0.25, 0.2, 0.2)) * (1.0 - faced * vec3(0.4, 0.55, 0.55));
  gullies = scaled(gullies, 1.0 - 0.8 * faced);
  coat.detail.x -= 0.11 * shares.y * crag.bare * saturate(3.0 * footprint) * (1.0 - level_beds);
  add_crag(coat, spot, crag, cliff, shares.y);
  // Scree is paler than the weathered rock that it fell from.
  coat.detail.x += shares.y * stones.cobbles * (0.13 + 0.2 * spot.wide.r + saturate(12.0 * footprint) * (0.07 + 0.08 * gullies.height + 0.15 * spot.grit));
  // From the air, the outcrops in it stand out dark, and boulders dot it with their shadows.
  float aloft = shares.y * saturate(2.5 * footprint - 0.6) * saturate(2.0 - 0.3 * footprint) * saturate(2.2 - 2.4 * length(slope)) * (1.0 - level_beds);
  coat.detail.x += aloft * (0.04 * stones.cobbles + 0.12 * spot.grit - 0.1 * smoothstep(0.2, 0.32, spot.grit + 0.8 * cliff.height));
  // Meltwater darkens it between snowfields.
  coat.detail.x -= shares.y * saturate(5.0 * footprint - 0.3) * 0.17 * snow_on(position.y + 2.0 * snow_fray, 1.0) * max(saturate(2.0 - 2.0 * length(slope)), 0.7);
  // What grows among rocks is heath, which is darker and browner than a pasture.
  coat.srgb_albedo *= 1.0 - shares.z * max(crag.bare, saturate(1.5 * blurred.y)) * vec3(0.22, 0.24, 0.14);
  // A lone outcrop is weathered, and darkest where the turf ends.
  coat.detail.x -= shares.y * (mix(0.07, 0.17, saturate(6.0 * footprint)) * saturate(3.5 * blurred.z) + 0.5 * crag.bare * (1.0 - crag.bare));
#endif
  add_materials(coat, spot, crag, gullies, shares, stones, (1.0 - saturation) * (1.0 - steep));
#ifdef CRAGS
  steep *= 1.0 - 0.7 * add_moss(coat, spot, crag, cliff, min(grain_strength, 1.0) * shares.y, min(grain_strength, 1.0) * shares.z);
#endif
#ifdef DESERT
  sun = add_badland(coat, spot, min(grain_strength, 1.0) * soil_in(shares));
  // Where sand runs out over soil it is thin, and stones stand through it. A smooth bank would look smeared from the side.
  coat.stony = max(coat.stony, min(grain_strength, 1.0) * shares.x * smoothstep(0.01, 0.12, soil_in(blurred) * (1.0 + 2.5 * spot.wide.r)));
#endif
#if defined(COVER) && defined(WATER)
  add_silt(coat, spot);
#endif
#ifdef COVER
  sun *= add_gravel(coat, spot, stones.cobbles);
#endif
#endif
  coat.detail += steep * cliff.detail;
  coat.srgb_albedo *= 1.0 + steep * cliff.rust * vec3(0.03, -0.03, -0.1) + steep * (cliff.lichen - 1.0);
  sun *= mix(1.0, cliff.sun, saturate(steep * grain_strength)) * past_snow_relief(coat.detail, slope, shares.w * (1.0 - 0.6 * crag.bare * nearness(footprint)) * max(nearness(footprint), 0.8 * min(grain_strength, 1.0)));
  sun *= past_rock_relief(crag, cliff, slope, saturate(steep * grain_strength));
#if defined(CRAGS) && defined(SNOW)
  // Snow smooths over the facets that it lies on.
  coat.detail.yz += 0.55 * shares.w * crag.slab * (0.7 * fall_line(slope) - slope);
#endif
  return GroundMaterial(coat.srgb_albedo * (1.0 + coat.detail.x), coat.detail.yz + gullies.tilt * (1.0 + 0.5 * shares.y * length(slope)), grain, shares.y + shares.w, shares.x, shares.w, glints, sun);
}

// Ground that has MOVED: scars, mud, rills and silt. Colours are sRGB, and the numbers were chosen by eye.
struct Marks {
  vec3 origin;  // Where the ground at this point began. Its patterns have come along.
  float scar, mud, rill, silt;
  float bare;   // The share from which all that covered it is gone.
  float scarp;  // The depth of the scar over that of the soil, or 1 at its foot, where mud leaves it.
  float hollow; // From -1 on a lip or a lobe, to 1 in a gully or at the foot of a scarp.
  float murk;   // How much of what lies under water its load of soil hides.
};

#ifdef MOVED
uniform sampler2D marks_map;
uniform sampler2D drift_map;

#include "crumbs.glsl"

const vec3 SUBSOIL_TINT = vec3(1.2, 1.2, 1.2), MUD_TINT = vec3(0.98, 0.95, 0.84);
const float OPAQUE_LOAD = 3e-5;  // In metres of soil.

// Soil in water is paler than wet ground, since each grain scatters light.
vec3 murky_color(float sandy) { return to_linear(min(mix(soil_color, 0.85 * sand_color, sandy) * vec3(0.94, 0.9, 0.72), 1.0)); }

// Land past the terrain does not move, so marks end raggedly before they reach it.
float inland(vec3 position, float ragged) {
  const float MARGIN = 0.07;
  vec2 to_edge = 0.5 - abs(water_place(position) - 0.5);
  return horizon_per_metre > 0.0 ? smoothstep(0.0, MARGIN * (1.0 + 0.7 * ragged), min(to_edge.x, to_edge.y)) : 1.0;
}

float murk_at(vec3 position, vec2 eddies) {
  vec2 place = water_place(position);
  // A cloud of silt is blurred by eddies that are smaller than the water's texels.
  const float BLUR = 0.025;
  place += 0.02 * eddies;
  float load = 0.0;
  for (int tap = 0; tap < 4; ++tap) load += 0.25 * textureLod(marks_map, place + BLUR * vec2(tap & 1, tap >> 1) - 0.5 * BLUR, 0.0).a;
  return 1.0 - exp(-sqrt(max(load, 0.0) / OPAQUE_LOAD) * (1.0 + 0.5 * eddies.x) * inland(position, eddies.x));
}

vec4 fray_at(vec3 position, float footprint) {
  return grain_at(0.35 * laid(grain_u, grain_v, position), 0.35 * footprint * grain_per_metre + 0.004);
}

// Maps are read a little to one side, or a rill would show the texels that it runs through.
vec3 frayed(vec3 position, float footprint) {
  vec2 aside = fray_at(position, footprint).gb * (0.7 / (water_area.zw * vec2(textureSize(marks_map, 0))));
  return position + vec3(aside.x, 0.0, aside.y);
}

// A steep bed is rough, and hides much of the sheet that it slows. But where the water is deeper than to each side, it
// runs in a thread that is narrower than a texel, and so deeper still.
vec2 gathered_water(vec3 position, vec2 slope) {
  float steepness = min(length(slope), 0.6);
  vec2 aside = vec2(-slope.y, slope.x) * (1.8 / (length(slope) + 1e-4) / (water_area.zw * vec2(textureSize(water_map, 0))));
  vec2 water = water_at(position) * vec2(1.0, square(inland(position, 0.0)));
  float sides = water_at(position + vec3(aside.x, 0.0, aside.y)).y + water_at(position - vec3(aside.x, 0.0, aside.y)).y;
  float thread = saturate(1.0 - 0.52 * (sides + 0.02) / (water.y + 1e-4)) * smoothstep(0.05, 0.25, steepness);
  return vec2(water.x, max(water.y / (1.0 + 1.6 * steepness), sqrt(thread) * min(6.0 * water.y, 1.0)));
}

Marks marks_at(vec3 position, float footprint) {
  vec4 fray = fray_at(position, footprint);
  vec2 place = water_place(frayed(position, footprint));
  float shown = square(inland(position, fray.r));
  vec4 depths = shown * textureLod(marks_map, place, 0.0);
  vec4 drift = shown * textureLod(drift_map, place, 0.0);
  float ragged = 1.0 + 0.7 * fray.r + 0.4 * fray.a;
  // Turf rides in rafts, until it is stretched too far.
  float torn = smoothstep(0.3, 0.7, drift.z * ragged);
  float scar = smoothstep(0.14, 0.3, depths.x * ragged) * (1.0 - smoothstep(0.3, 0.6, depths.y / ragged));
  float mud = smoothstep(0.04, 0.12, depths.y * ragged) * max(torn, smoothstep(2.0, 5.0, length(drift.xy) / marks_thickness)) * (1.0 - scar);
  float rill = smoothstep(0.005, 0.09, -depths.z * ragged);
  float silt = smoothstep(0.01, 0.1, depths.z * ragged) * (1.0 - 0.75 * mud) * (1.0 - scar);
  return Marks(position - vec3(drift.x, 0.0, drift.y), scar, mud, rill, silt, max(max(scar, mud), max(rill, silt)),
               mix(depths.x, 1.0, smoothstep(0.01, 0.12, depths.y)), drift.w / (abs(drift.w) + 0.12), max(murk_at(position, vec2(0.0)), 0.6 * max(mud, scar)));
}

// Broken soil, from boot-sized clods to crumbs: a tilt, a tone, and the share that is a clod's own.
vec4 clods_at(vec3 point, vec4 lumps, float footprint) {
  const vec3 IN_A_METRE = vec3(4.3, 13.0, 41.0);
  vec2 place = point.xz + 0.6 * point.y + 0.035 * lumps.gb + 0.012 * lumps.a;
  vec4 sum = crumb_at(IN_A_METRE.z * place, IN_A_METRE.z * footprint);
  for (int size = 1; size >= 0; --size) {
    vec4 clod = crumb_at(IN_A_METRE[size] * place.yx, IN_A_METRE[size] * footprint).yxzw;
    sum = mix(sum, clod + 0.4 * sum, smoothstep(-0.25, 0.2, lumps.r - 0.2 * float(1 - size)) * (0.4 + 0.6 * clod.w));
  }
  return sum;
}

// `earth` is the colour of the soil under any cover, and `layered` the share of it that has a subsoil.
// It gives the height of what stands out of them, from -1 to 1.
float mark(inout vec3 srgb_albedo, inout vec2 tilt, Marks marks, vec3 earth, float layered, vec3 position, vec2 slope, float footprint) {
  float tiles = footprint * grain_per_metre;
  vec2 here = laid(grain_u, grain_v, position);
  // A slide draws grooves down its scar, and pushes its mud up in lumps.
  vec2 downhill = slope * inversesqrt(dot(slope, slope) + 0.01);
  vec4 grooves = vec4(0.0);
  for (int tap = -2; tap <= 2; ++tap) grooves += 0.5 * grain_at(0.8 * here + 0.03 * float(tap) * downhill, 0.8 * tiles + 0.003);
  grooves.gb -= downhill * dot(downhill, grooves.gb);
  vec4 lumps = grain_at(0.7 * mix(here, laid(grain_u, grain_v, marks.origin), 0.35), tiles);
  vec4 crumbs = octaves_of(octave_map, laid(broad_u, broad_v, position), footprint * broad_u.x);
  vec3 subsoil = earth * mix(vec3(1.0), SUBSOIL_TINT, layered) * (1.0 + 0.09 * grooves.r + 0.04 * grooves.a + 0.13 * crumbs.r + 0.16 * crumbs.a);
  float scarp = 1.0 - smoothstep(0.4, 0.55, marks.scarp * (1.0 + 0.3 * grooves.r + 0.3 * crumbs.r + 0.2 * crumbs.a));
  srgb_albedo = mix(srgb_albedo, mix(earth, subsoil, 0.6), 0.85 * marks.rill);
  // A scarp shows the dark topsoil in section.
  srgb_albedo = mix(srgb_albedo, mix(subsoil, 0.72 * earth, layered * scarp), marks.scar);
  srgb_albedo = mix(srgb_albedo, earth * mix(vec3(1.0), MUD_TINT, layered) * (1.0 + 0.12 * lumps.r + 0.06 * grooves.r), marks.mud);
  srgb_albedo = mix(srgb_albedo, mix(earth * vec3(1.12, 1.08, 1.0), sand_color, 0.25 * layered) * (1.0 + 0.1 * crumbs.r + 0.06 * crumbs.a), marks.silt);
  tilt = mix(tilt, 0.28 * grooves.gb + 0.3 * lumps.gb + 0.42 * crumbs.gb, marks.scar);
  tilt = mix(tilt, layered * 0.55 * lumps.gb + 0.24 * crumbs.gb, marks.mud);
  tilt = mix(tilt, 0.16 * crumbs.gb, marks.silt);
  vec4 clods = clods_at(mix(position, marks.origin, 0.15), lumps, footprint);
  float cloddy = grain_strength * mix(0.25, 1.0, layered) * max(max(marks.scar, marks.mud), 0.6 * marks.rill) * (1.0 - 0.7 * marks.silt);
  // Turf overhangs the head of a scar, and shades it.
  float lip = layered * scarp * smoothstep(0.0, 0.3, marks.scar) * (1.0 - smoothstep(0.75, 1.0, marks.scar));
  srgb_albedo *= (1.0 + 0.3 * cloddy * (clods.z + 0.15)) * (1.0 - 0.4 * lip);
  tilt += 1.1 * cloddy * clods.xy;
  return cloddy * (clods.w - 0.4);
}
#else
Marks marks_at(vec3 position, float footprint) { return Marks(position, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0); }
#endif

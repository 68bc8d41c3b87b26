// The land. If it is MAPPED its WATER is that of the maps, and otherwise the damp rim of a sea
// and what rain has left.
//
// Every step from dry ground to open water is a smooth function of saturation and depth: the ground
// darkens, gleams once a film stands on it, then its hollows fill, and then the water hides it.
//
// A point is its position and the sun's clearance; and then its normal's x, the sunlit land in its
// view, its normal's z and its open sky. That normal's y is 1. Land with CRAGS or DUNES has
// two more attributes: a Crag; and the slope under it, and then the lee slope upwind and downwind
// or, with no DUNES, its height over the ground.
#include "point.glsl"

#ifdef FRAGMENT
vec3 normal_of(vec2 slope) { return unit(vec3(-slope.x, 1.0, -slope.y)); }

// The slope under any crags.
vec2 fall_line(vec2 slope) {
#ifdef CRAGS
  return point_attribute(3).xy;
#else
  return slope;
#endif
}

#include "gullies.glsl"
#include "ground_detail.glsl"
#include "far_plants.glsl"
#include "moved.glsl"
const float DRY_ROUGHNESS = 0.9, WET_ROUGHNESS = 0.45, MUD_ROUGHNESS = 0.32, POOL_ROUGHNESS = 0.13;
// More than water's own share is mirrored head on, so that a puddle seen from above still reads.
const float POOL_REFLECTANCE = 0.06;

struct Soil {
  vec3 albedo;
  vec2 slope;
  float saturation;
  float films;    // The depth of free water.
  float flooded;  // The share that standing water covers. It fills the hollows of the grain first.
  float wet;
  vec4 grain;
  float barren, sandy, snowy, glints, sun;
  Marks marks;
};

vec2 water_here(vec3 position, vec2 slope, float footprint) {
#if defined(MOVED)
  return gathered_water(frayed(position, footprint), slope);
#elif defined(MAPPED)
  return water_at(position);
#elif defined(WATER)
  vec2 water = vec2(1.0 - smoothstep(0.0, damp_height + 1e-6, position.y - sea_level), 0.0);
#ifdef RAIN
  // Puddles lie on level ground, at random.
  const float PUDDLE_SCALE = 0.09;
  float height = grain_at(PUDDLE_SCALE * laid(grain_u, grain_v, position), PUDDLE_SCALE * grain_per_metre * footprint + 0.01).r;
  float under = min(1.3 * sqrt(outlying_water.z) - 0.85, 0.1) - height - 6.0 * length(slope);
  water = max(water, outlying_water.xy + vec2(0.0, 14.0 * max(under, 0.0) * min(50.0 * outlying_water.z, 1.0)));
#endif
  return water;
#else
  return vec2(0.0);
#endif
}

Soil soil_at(vec3 position, vec2 slope, inout Gullies gullies, float footprint) {
  vec2 water = water_here(position, slope, footprint);
  Marks marks = marks_at(position, footprint);
  GroundMaterial material = material_at(marks.origin, slope, gullies, footprint, water.x);
  vec3 srgb_albedo = material.srgb_albedo;
  vec2 tilt = material.tilt;
  float clods = 0.0;
#ifdef MOVED
  clods = mark(srgb_albedo, tilt, marks, mix(srgb_albedo, mix(soil_color, sand_color, material.sandy), mud), 1.0 - material.sandy, position, slope, footprint);
  material.barren = max(material.barren, marks.bare);
#endif
  float flooded = 0.0, wet = 0.0;
#ifdef WATER
  // Its hollows have one size, so that what they hold does not depend on the view.
  vec4 hollows = grain_strength * grain_at(laid(grain_u, grain_v, position), footprint * grain_per_metre);
  hollows.r += 1.5 * clods;
  water.y *= 1.0 - saturate(1.5 * clods) / (1.0 + 0.1 * water.y);  // They stand out of a thin sheet.
  flooded = smoothstep(0.6, 1.0, water.y / max(1.0 + 0.8 * hollows.r, 0.05));
  float grassy = saturate(8.0 * (srgb_albedo.g - srgb_albedo.r));
  srgb_albedo = mix(srgb_albedo, soil_color, 0.7 * mud * grassy * smoothstep(0.4, 1.0, water.y));
  wet = mottled(max(max(water.x, flooded), 0.9 * sprinkled(water.x)), 1.2 * hollows.r);
  tilt *= 1.0 - 0.5 * min(water.y, 1.0);  // A film smooths it.
#endif
#ifdef STAGES
  return Soil(stage_albedo(water.x), slope + 0.2 * GRAIN_TILT * material.grain.gb, 0.0, 0.0, 0.0, 0.0, material.grain, material.barren, material.sandy, material.snowy, material.glints, material.sun, marks);
#else
  vec3 albedo = wet_albedo(to_linear(clamp(srgb_albedo, 0.0, 1.0)), wet - 0.15 * flooded);
  return Soil(albedo, slope + tilt, water.x, water.y, flooded, wet, material.grain, material.barren, material.sandy, material.snowy, material.glints, material.sun, marks);
#endif
}

#ifdef FLOW
uniform sampler2D flow_map;

// Ripples that a flow carries along. Two copies slide in turn, and each fades out before it has
// stretched too far: Vlachos, "Water flow in Portal 2", 2010.
vec3 carried_waves(vec2 place, vec2 slide, float phase, float footprint) {
  vec3 first = waves_at(place - slide * (phase - 0.5), footprint).gbr;
  vec3 second = waves_at(place + 0.37 - slide * (fract(phase + 0.5) - 0.5), footprint).gbr;
  float share = abs(2.0 * phase - 1.0);
  return (mix(first, second, share) - 0.5) * inversesqrt(share * share + square(1.0 - share));
}

// A slope, and then how much foam there is.
vec3 current_at(vec3 point, float footprint) {
  const float FINE = 7.0;
  vec2 flow = 2.0 * textureLod(flow_map, water_place(point), 0.0).rg - 1.0;
  vec2 place = 1.1 * grain_per_metre * point.xz;
  float phase = fract(flow_phase + 0.5 * atlas_level(ripple_map, vec2(ripple_texels), fract(0.13 * place), 0.0).r);
  vec3 broad = carried_waves(place, 0.25 * flow, phase, footprint);
  vec3 fine = carried_waves(FINE * place + 0.25 * broad.xy, 0.2 * FINE * flow, phase, FINE * footprint);
  float speed = length(flow);
  return vec3(speed * (0.3 * broad.xy + 0.55 * fine.xy), smoothstep(0.0, 0.5, speed + 0.5 * broad.z + 0.9 * fine.z - 1.1 + foam));
}

// The small waves of a rill, which run down a slope: their own slope, and then their height.
vec3 riffles_at(vec3 point, vec2 slope, float footprint) {
  const float TILES_IN_A_METRE = 1.5;
  float steepness = length(slope);
  return min(3.0 * steepness, 1.0) * carried_waves(TILES_IN_A_METRE * point.xz, -0.3 * slope / (steepness + 0.05), flow_phase, TILES_IN_A_METRE * footprint);
}
#else
vec3 riffles_at(vec3 point, vec2 slope, float footprint) { return vec3(0.0); }
vec3 current_at(vec3 point, float footprint) { return vec3(0.0); }
#endif

// The light on the ground.
struct Light {
  float sun;
  float sky;
  vec3 bounced;
};

// Light from the ground or its water, and the share that is mirrored by a surface with a normal.
struct Wet {
  vec3 radiance;
  float mirrored;
  vec3 normal;
};

Wet under_water(vec3 radiance, Soil soil, Light light, vec3 position, vec2 slope, ViewRay ray, float footprint) {
  vec3 ambient = light.sky * sky_light + light.bounced;
  radiance = mix(deep_water(pool_color, light.sun, ambient), radiance, water_transmittance(soil.films * water_film));
  vec3 current = current_at(position, footprint * grain_per_metre);
#ifdef MOVED
  // Muddy water is opaque, so its ripples show as light and shade.
  vec3 riffles = riffles_at(position, slope, footprint);
  current.xy += 0.6 * riffles.xy;
  vec3 murky = murky_color(soil.sandy) * max(0.95 + 1.5 * (current.x + current.y) + 0.9 * riffles.z + 0.15 * soil.grain.r, 0.4);
  float stream = soil.films * (1.0 + 0.9 * riffles.z + 0.3 * soil.grain.a);
  radiance *= 1.0 - 0.3 * smoothstep(0.15, 0.4, stream);  // Its banks are sodden.
  radiance = mix(radiance, deep_water(murky, 1.2 * light.sun, ambient), soil.marks.murk * smoothstep(0.36, 0.56, stream));
  soil.flooded = max(soil.flooded, smoothstep(0.45, 0.65, stream) * smoothstep(0.1, 0.3, length(slope)));
#endif
  // A thin sheet follows the ground; a pool lies level, and the wind ruffles it more.
  vec2 surface = current.xy + rain_rings(position.xz, footprint) / (1.0 + 30.0 * dot(slope, slope)) + slope * 0.5 / (1.0 + square(0.6 * soil.films)) +
                 ripples_at(position.xz * grain_per_metre, footprint * grain_per_metre) * ripple_strength * (0.25 - 0.2 / (1.0 + 0.04 * soil.films));
  vec3 normal = normal_of(mix(soil.slope, surface, soil.flooded));
  float emerged = emerged_share(position);
  float pool = soil.flooded * emerged;
  float film = smoothstep(0.02, 0.7, soil.films) * emerged;
#ifdef RAIN
  // Rain gleams in the hollows, and on what leans away from the eye. An even film would look like dust.
  float gleam = smoothstep(0.0, 0.14, dot(slope - soil.slope, ray.way.xz) - 0.3 * soil.grain.r - 0.2 * soil.grain.a);
  film = max(film, min(2.0 * rainfall, 0.8) * mix(0.15, 1.25, gleam) * smoothstep(0.6, 0.95, soil.wet) * emerged);
#endif
  float slick = soil.marks.mud * smoothstep(0.6, 0.95, soil.wet) * emerged;
  film = max(film, slick);
  float cosine = -dot(normal, ray.way);
  // A film follows the grains, so it never mirrors as much as a level surface does at a slant.
  radiance = mix(radiance, light.sky * sky_radiance(reflect(ray.way, normal)) + light.bounced,
                 film * (1.0 - pool) * 0.5 * fresnel(POOL_REFLECTANCE * (1.0 - 0.6 * slick), 0.25 + 0.75 * cosine - 0.1 * slick));
  float white = 0.8 * current.z * smoothstep(0.5, 3.0, soil.films) * min(10.0 * foam, 1.0);
  float mirrored = pool * fresnel(POOL_REFLECTANCE, cosine);
  float dull = slick * (1.0 - pool) * saturate(0.75 + 1.5 * soil.grain.r + 0.7 * soil.grain.a);  // Mud gleams only in its hollows.
  float roughness = mix(mix(DRY_ROUGHNESS, mix(WET_ROUGHNESS, MUD_ROUGHNESS, slick), film), POOL_ROUGHNESS, pool);
  radiance = radiance * (1.0 - mirrored) + sun_color * (light.sun * ggx_specular(normal, ray.way, roughness) * mix(mix(0.3, 0.8, film), 0.12, dull));
  return Wet(mix(radiance, foam_color(light.sun, ambient), white), mirrored * (1.0 - white) * mix(light.sky, 1.0, 0.5), normal);
}

void shade_point() {
  vec4 first = point_attribute(0);
  vec4 second = point_attribute(1);
  vec3 position = first.xyz;
  vec2 slope = -second.xz;

  ViewRay ray = view_ray_to(position);
  vec3 plain_normal = normal_of(slope);
  float footprint = footprint_of(ray, plain_normal);
  Gullies gullies = gullies_at(position, fall_line(slope), footprint);
  Soil soil = soil_at(position, slope, gullies, footprint);
  float sunlit_land = second.y;
  float afar = saturate(3.0 * footprint), hazy = saturate(0.25 * footprint - 0.3);
  // The walls of a ravine light each other, or from afar it would be a black smudge.
  float land_sky = (second.w + (0.4 * afar + 0.7 * hazy) * square(1.0 - second.w)) * max(1.0 + (1.0 + 1.2 * hazy) * (0.2 * gullies.height - 0.25 * gullies.cut), 0.2);
  float land_sun = land_sun_of(first.w + gullies.height);
  vec4 canopy = canopy_floor_at(position);
#if defined(COVER) && defined(CRAGS)
  // A crag stands out of the herbs that the maps have there, and out of their shade.
  float herbs = mix(1.0, max(low_cover_at(position).a, 0.02), crag_here().bare);
  canopy.a = min(canopy.a / herbs, 1.0);
  soil.sun /= 0.4 + 0.6 * herbs;
#ifndef DUNES
  // A tall one stands out of the trees' too.
  canopy.a = pow(max(canopy.a, 1e-3), 1.0 - smoothstep(0.1, 0.6, point_attribute(3).z / max(tall_height_at(position), 1.0)));
#endif
#endif
#if defined(COVER) && defined(SNOW)
  // Light goes to and fro between snow and the snowy crowns over it, and no herbs shade it.
  canopy.a = mix(canopy.a, pow(canopy.a, 0.55), soil.snowy);
#endif
  vec4 objects = occluders();
  // Gullies and scarps are too narrow for the land's own skylines to tell.
  float sky = land_sky * canopy.a * (1.0 - objects.a) * (1.0 - max(0.6 * soil.marks.hollow, 0.2 * soil.marks.hollow));
  float pooling = pooling_at(position, footprint);
  pooling = mix(pooling, 1.0, 0.5 * soil.snowy);
  sky *= pooling;
#ifdef COVER
  vec3 gullied = normal_of(slope + 0.75 * gullies.tilt);
  FarPlants far = far_plants(position, gullied, ray, soil.grain, gullies.cut - gullies.height, soil.barren, land_sun,
                             land_sky * max(1.0 + 2.2 * sidelong(gullied - plain_normal), 0.3));
#else
  FarPlants far = NO_FAR_PLANTS;
#endif
  float bare = 1.0 - far.share;
#if defined(WETNESS)
  result = vec4(bare * max(soil.saturation, soil.flooded), far.share, 0.0, bare * soil.flooded);
#elif defined(SURFACE)
  result = vec4(bare * mix(pool_color, soil.albedo, water_transmittance(soil.films * water_film)) + far.albedo, mix(sky, 0.5 * land_sky, far.share));
#else
  // The land around is taken to be of this point's own colour.
#ifdef CRAGS
  sunlit_land = max(sunlit_land, (mix(0.2, 0.1, max(afar, snow_on(position.y, 1.0))) * soil.barren + 0.75 * (1.0 - plain_normal.y)) * toward_sun.y);  // A wall is steeper than the land that it stands on.
#endif
#ifdef SAND
  sunlit_land += 1.1 * soil.sandy * (1.0 - plain_normal.y) * max(toward_sun.y, 0.0);  // A dune's face looks out on sand, which is brightest towards the sun.
  vec3 around = mix(soil.albedo, 0.85 * to_linear(sand_color), 0.6 * soil.barren);
#else
  vec3 around = soil.albedo;
#endif
#if defined(CRAGS) && defined(SNOW)
  // But a wall looks out on other rock, however stained it is itself, and on any snow.
  vec3 outlook = to_linear(mix(mix(1.15 * rock_color, 1.25 * grass_color, 0.5 * afar), snow_color, 0.5 * snow_on(position.y, 1.0)));
  around = mix(around, max(around, outlook), soil.barren * smoothstep(0.3, 0.8, 1.0 - plain_normal.y));
#endif
  float unshaded = max(shadow_in_maps(position, plain_normal, 0.5, 0.0), sunflecks_at(position, 0.0, footprint));
  float sunlit = land_sun * unshaded * saturate(2.5 * dot(normal_of(soil.slope), toward_sun));
  around = mix(around, vec3(luminance(around)), 0.3 * soil.barren);
#if defined(ARID) && defined(CRAGS)
  // Red rock that lit itself would glow like an ember, and the more so beside the shade at its foot.
  around = mix(around, vec3(0.6, 0.6, 0.66) * luminance(around), 0.6 * soil.barren * (1.0 - afar));
#endif
  vec3 from_land = around * ((1.0 - land_sky) * sky_light + sunlit_land * sun_color) + (1.0 - 0.8 * soil.snowy) * glare_of(around, sunlit);  // Or the shade on snow would not be blue.
#if defined(CRAGS) && defined(COVER)
  // Rock that only the sky lit would be lilac beside the stones at its foot.
  from_land += (0.9 * soil.barren * (1.0 - afar) * saturate(1.3 - normal_of(soil.slope).y)) * light_from_sward(position, land_sun, land_sky);
#endif
  vec3 from_leaves = pooling * scattered_by_leaves(canopy.rgb, light_on_leaves(land_sun, land_sky), canopy.a);
  Light light = Light(land_sun * unshaded * far.sun * soil.sun, far.sky * sky,
                      (1.0 - objects.a) * far.sky * (canopy.a * from_land + from_leaves) + canopy.a * objects.rgb);
  vec3 normal = normal_of(soil.slope);
  // A bump that tilts away from the zenith sees less sky, which gives shaded ground its relief.
  vec3 softened = unit(mix(normal, plain_normal, 0.55 * soil.barren * (1.0 - hazy)));  // Or its facets would look like camouflage.
  float tilted = min((1.0 + softened.y) / (1.0 + plain_normal.y), 1.14);
  // The ledges of a cliff hide it from what is under them too, and the sky is brightest round the sun.
  float relief = mix(1.0, tilted * mix(tilted, 1.0, afar) * clamp(1.0 + 0.8 * dot(softened - plain_normal, toward_sun), 0.3, 1.05 + afar), max(soil.barren, max(0.8 * soil.sandy, 0.7 - 20.0 * footprint)));
  relief *= 1.0 + max(soil.barren, 0.6) * afar * (0.1 * soil.barren + mix(0.5, 0.8, hazy) * sidelong(softened));
#ifdef CRAGS
  // A crag has its form from the open sky, which lies above it and out from the slope.
  vec3 turn = mix(plain_normal, softened, 0.35) - normal_of(fall_line(slope));
  float stops = clamp(1.3 * turn.y + 1.1 * sidelong(turn) + 0.34 - 0.42 * soil.snowy, 0.25 - 0.55 * max(afar, soil.snowy), 0.75);
  stops -= saturate(1.2 - 25.0 * footprint) * (1.0 - soil.snowy) * 0.55 * stops;  // By the lens its blocks do that, and it would look bleached.
  relief *= exp2(soil.barren * (1.0 - afar * (1.0 - 0.8 * crag_here().slab)) * stops);
#endif
#ifdef SNOW
  // In the shade, snow has only its own hollows to give it form. They are blue, as light has gone further through it.
  float hollow = soil.snowy * (1.0 - afar) * clamp(1.3 * dot(soil.slope - fall_line(slope), unit(toward_sun.xz + vec2(toward_sun.z, -toward_sun.x))), -0.25, 0.4);
  vec3 tint = 1.0 - (hollow + 0.1 * soil.snowy) * vec3(1.0, 0.75, 0.35) + 0.07 * soil.snowy;
#else
  const vec3 tint = vec3(1.0);
#endif
  vec3 radiance = soil.albedo * (sun_color * (light.sun * saturate(dot(normal, toward_sun))) +
                                 relief * tint * (sky_radiance(softened) * (light.sky * tilted) + light.bounced));
#ifdef SNOW
  // Snow scatters the sun forwards, and sparkles.
  radiance += sun_color * (light.sun * (1.5 * saturate(dot(normal, toward_sun)) * soil.glints + 1.2 * soil.snowy * ggx_specular(normal, ray.way, 0.62)));
#endif
#if defined(WATER) && !defined(STAGES)
  Wet wet = under_water(radiance, soil, light, position, slope, ray, footprint);
  vec4 air = air_along(ray);
  result = with_mirror(air.a * as_seen(bare * wet.radiance + far.radiance) + air.rgb, air.a * bare * wet.mirrored, wet.normal, ray.way);
#else
  radiance += sun_color * (0.3 * light.sun * ggx_specular(normal, ray.way, DRY_ROUGHNESS));
  result = aerial_perspective(bare * radiance + far.radiance, ray);
#endif
#endif
}
#endif

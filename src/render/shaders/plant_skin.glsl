// What a plant is like at a point, whatever the light: its colour, the way it faces, and its snow.
#if defined(TEXTURED) && !defined(MASSED) && !defined(BLADE)
#define WEATHERED
#include "weathering.glsl"
#endif

struct Skin {
  vec3 color, normal;
  vec3 paint;     // Its texture's own colour, in sRGB.
  float leaf;     // 0 on wood or stone.
  float own_sky;  // The share that its own plant leaves it.
  float up;       // The y of the normal of the leaf itself, and not of a mass of them.
  float upward;   // The share of its view that is above the level.
  float winter, snow;
};

// It is 1 for a crown of upright leaves, which is a hassock.
float grassiness() { return (1.0 - own_build.x) * own_crowns.w * (1.0 - smoothstep(0.15, 0.21, own_build.z)); }

vec3 albedo_at(vec3 position, float along, float tint, float gust) {
  tint *= variation;
  vec3 color = albedo * (1.0 + tint * leaf_tint);
#ifdef MASSED
  // One tree is bluer than the next, or yellower, whether or not it is paler.
  color *= 1.0 + (1.0 - 0.7 * grassiness()) * min(variation, 1.0) * max(abs(3.0 * fract(7.0 * tint) - 1.5) - 0.72, -0.4) * vec3(0.3, 0.0, -0.25);
#endif
  float dryness = variation * dryness_at(position, 0.0);
  float green = translucency * greenness(albedo);
#ifdef WATER
  float lush = green * water_at(position).x;
  dryness = mix(dryness, -0.6, lush);
  color *= 1.0 + lush * LUSH;
#endif
#if defined(COVER) && defined(MASSED)
  // A hassock is parched or rank with the sward that it stands in.
  vec4 sward = low_cover_at(position);
  vec3 as_sward = watered(mix(color, sward.rgb, 0.5), watering_at(position, 0.5 * tint)) * (0.9 + 0.3 * dryness);
  color = mix(color, as_sward, grassiness() * saturate(2.0 - 2.5 * sward.a));
#endif
#ifdef BLADE
#ifdef COVER
  // A sward is patchy from step to step too, and darker towards its roots.
  float clump = variation * green * dryness_at(17.0 * position, 0.0);
  color *= (1.0 + clump * vec3(0.62, 0.4, 0.12)) * mix(0.55, 1.06, smoothstep(0.0, 0.6, along));
#endif
  color = blade_color(color, along, dryness, tint, variation * green, gust);
#ifdef COVER
  color *= mix(vec3(0.26, 0.22, 0.16), vec3(1.0), smoothstep(0.0, 0.22, position.y - sea_level));  // A reed is sodden and slimy where it stands in a lake.
#endif
  color = watered(color, green * watering_at(position, 0.5 * tint));
  color = mix(color, luminance(albedo) * (1.0 + tint * leaf_tint) * WINTER_STRAW, frosted_at(position));
#endif
  return clamp(color, 0.0, 1.0);
}

vec3 impostor_map(vec2 uv, float map, float footprint) {
  vec4 texel = bilinear(albedo_map, albedo_map_size, vec2(uv.x, 1.0 - uv.y - map / 3.0), footprint * sqrt(albedo_map_size.x * albedo_map_size.y));
  return min((texel.rgb + 0.005) / (texel.a + 0.01), 1.0);
}

Skin shape_at(PlantPoint at) {
  Skin skin = Skin(vec3(0.0), unit(at.normal), vec3(0.0), translucency, at.own_sky, unit(at.normal).y, 0.0, 0.0, 0.0);
#ifdef IMPOSTOR
  // See baked/impostors.h.
  float handed = skin.normal.y < 0.0 ? -1.0 : 1.0;  // A mirrored card has its normal reversed.
  vec2 heading = handed * unit(vec3(skin.normal.x, 0.0, skin.normal.z)).xz;
  vec3 own = 2.0 * impostor_map(at.uv, 1.0, at.footprint) - 1.0;
  own.x *= handed;
  skin.normal = unit(vec3(heading.y * own.x + heading.x * own.z, own.y, heading.y * own.z - heading.x * own.x));
  vec3 more = impostor_map(at.uv, 2.0, at.footprint);
  skin.own_sky = more.r;
  skin.leaf = more.g;
  skin.up = 2.0 * more.b - 1.0;
#elif defined(CROWN)
  skin.up = at.card_up;
#endif
#ifdef MASSED
  skin.upward = 0.5 + 0.5 * mix(skin.normal.y, skin.up, AS_THE_CARD);
  skin.upward = mix(skin.upward, 1.0, 0.75 * grassiness());  // Or in the shade it would be darker than the sward.
#else
  // At the rim of a solid, a smoothed normal leans away from the eye, though that is not its back.
  float facing = 0.7 * (1.0 - skin.leaf) - dot(skin.normal, at.ray.way);
  skin.upward = 0.5 + 0.5 * skin.normal.y * clamp(4.0 * facing, -1.0, 1.0);
  skin.upward = mix(skin.upward, 1.0, 0.3 * (1.0 - skin.leaf) * saturate(1.0 - at.height));  // Low down, the land's own skyline has hidden the rest.
  skin.normal = facing < 0.0 ? -skin.normal : skin.normal;
#endif
  return skin;
}

// `chipped` is how far the bark or the stone stands out there.
void add_winter(inout Skin skin, PlantPoint at, float chipped) {
#ifdef BLADE
  skin.leaf *= 1.0 - 0.55 * frosted_at(at.position);
#else
  skin.winter = snow_on(at.position.y - at.height, 1.0);
#ifdef IMPOSTOR
  skin.snow = skin.winter * saturate(0.25 + 0.55 * skin.up) * min(0.3 + 1.4 * skin.own_sky, 1.0);  // A texel holds many leaves, of which some are white.
#else
#ifdef CROWN
  // A spruce holds it on its level boughs. A dome's sprays lie any way, and it caps whole billows of them.
  float domed = dome(own_crowns);
  skin.up = mix(skin.up, 0.3 * skin.up + 0.45 * skin.normal.y + 0.36 * skin.own_sky + 0.03, domed);
#endif
  // A stone melts it, so that has none until most of the ground around is white.
  skin.snow = snow_on(at.position.y - at.height - 0.8 * (1.0 - skin.leaf) * snow_fray, skin.up + skin.leaf * (0.9 * skin.paint.g - 0.55) - 0.5 * saturate(0.4 - skin.own_sky));
  skin.snow *= saturate(skin.leaf + 3.0 * plant_height - 0.6);  // A small one melts its way out.
#ifdef CROWN
  skin.snow *= 1.0 - 0.4 * domed;  // Leaves show through it.
#endif
#if defined(STONY) && defined(TEXTURED) && defined(SNOW) && defined(COVER)
  // Only a boulder in a snowfield keeps a cap, whose outline is the snow's own and not that of a facet.
  float heaped = 0.5 * at.normal.y + 0.4 * at.along + 0.22 * dryness_at(60.0 * at.position, 0.0) + 0.05 * chipped;
  skin.snow *= smoothstep(0.45, 0.75, lie_at(at.position).snow) * smoothstep(0.5, 0.9, at.height) * smoothstep(0.74, 0.77, heaped);
  skin.normal = unit(mix(skin.normal, unit(at.normal) * 0.3 + vec3(0.0, 1.0, 0.0), skin.snow));
  skin.upward = mix(skin.upward, 1.0, skin.snow);
  skin.own_sky = mix(skin.own_sky, 1.0, skin.snow);
#endif
#endif
  skin.color = mix(mix(skin.color, rimed(skin.color), skin.leaf * skin.winter), to_linear(snow_color), skin.snow);
  skin.leaf *= (1.0 - skin.snow) * (1.0 - 0.8 * skin.winter);
#endif
}

// Bark and stone also take some of the point's sun.
Skin skin_at(inout PlantPoint at) {
  Skin skin = shape_at(at);
  skin.paint = paint_at(at.uv, at.footprint);
  skin.color = albedo_at(at.position, at.along, at.tint, at.gust) * skin.paint;
#if defined(BLADE) && defined(COVER)
  // Within arm's reach, a blade is blotched and has fibres.
  float close = saturate(1.3 - 130.0 * footprint_of(at.ray, at.ray.way));
  vec2 own_place = at.position.xz * 0.45 + vec2(0.07, 0.05) * at.height + at.tint;
  skin.color *= 1.0 + close * variation * (2.0 * textureLod(octave_map, own_place, 0.0).a - 1.0) * vec3(0.85, 0.75, 0.7);
#endif
#ifdef WEATHERED
  vec4 chips = weather(skin.color, skin.normal, at.land_sun, at.position, at.uv, vec3(at.height, at.along, at.tint), skin.leaf, at.footprint, at.ray);
  skin.up += 0.5 * chips.a + 0.4 * chips.b;  // Snow ends raggedly on it.
#else
  const vec4 chips = vec4(0.0);
#endif
  add_winter(skin, at, chips.a);
  return skin;
}

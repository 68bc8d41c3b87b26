// Plants. A point is its position and the sun's clearance; its normal and the land's open sky; its
// UV, the UVs in a metre, and the sky that its own plant leaves it; and its height in metres, that
// as a share of the plant's, the plant's tint, and how far a gust has laid it over. A CROWN's normal
// is that of a whole mass of leaves, and in place of that share and the gust it has the y of its own
// card's normal, and that normal's cosine to the sun.
#include "point.glsl"

#ifdef FRAGMENT
uniform sampler2D sward_map;

// How red, green and blue vary from plant to plant, and with wet ground.
const vec3 TINT = vec3(0.5, 0.35, 0.2), LUSH = vec3(-0.12, -0.04, 0.1);
// Dry grass, for each unit of the green's luminance.
const vec3 STRAW = vec3(1.65, 1.35, 0.5);
// The Canopy already holds some of what a herb hides from itself, so only the root of it counts.
#ifdef BLADE
float own_opening(float open) { return sqrt(open); }
#else
float own_opening(float open) { return open; }
#endif
// A card stands for leaves that face many ways. This share of them is taken to face as it does.
const float AS_THE_CARD = 0.55;

vec3 albedo_at(vec3 position, float along, float tint, float gust) {
  tint *= variation;
  vec3 color = albedo * (1.0 + tint * TINT);
  float dryness = variation * (2.0 * textureLod(sward_map, terrain_place(position), 0.0).r - 1.0);
  // Only chlorophyll withers or thrives: a petal keeps its colour.
  float green = translucency * saturate(6.0 * (albedo.g - albedo.r) / (albedo.g + 1e-4) + 1.0) *
                saturate(3.0 - 3.0 * albedo.b / (albedo.g + 1e-4));
#ifdef WATER
  float lush = green * water_at(position).x;
  dryness = mix(dryness, -0.6, lush);
  color *= 1.0 + lush * LUSH;
#endif
#ifdef BLADE
  // Tips are paler and yellower, most of all in the dry patches.
  float straw = saturate(along * (0.3 + 0.5 * dryness + 0.2 * tint));
  color = mix(color, luminance(color) * STRAW, saturate(2.0 * straw * variation * green));
  color *= 1.0 + 0.3 * dryness;
  // A gust turns blades' paler backs to the sky, so that it passes as a wave of light.
  color *= 1.0 + along * clamp(1.6 * gust, -0.35, 0.6);
#endif
  return clamp(color, 0.0, 1.0);
}

// The share of the sun that a point reflects to the eye, and the share that comes through it.
vec2 sunlight_on(vec3 normal, ViewRay ray, float card_incidence) {
  float incidence = dot(normal, toward_sun);
  // A leaf scatters forwards, so it glows most with the sun right behind it.
  float behind = square(square(saturate(0.5 + 0.5 * dot(ray.way, toward_sun))));
#ifdef BLADE
  // A blade is folded and twisted, so some of it always catches the sun. The side in sight changes
  // gradually, so that it does not flash as it turns.
  const float FOLDED = 0.3;
  float caught = mix(abs(incidence), 0.5, FOLDED);
  float sunny_side = 0.5 + 0.5 * clamp(-4.0 * dot(normal, ray.way), -1.0, 1.0) * clamp(4.0 * incidence, -1.0, 1.0);
  return caught * vec2(sunny_side, (1.0 - sunny_side) * (0.6 + 0.6 * behind));
#elif defined(CROWN)
  vec2 card = vec2(saturate(card_incidence), saturate(-card_incidence) * (0.75 + 0.6 * behind));
  vec2 massed = vec2(saturate(0.3 + 0.35 * incidence) * (1.0 - 0.6 * behind), 0.1 + 0.35 * behind);
  return mix(massed, card, AS_THE_CARD);
#else
  return vec2(saturate(incidence), saturate(-incidence) * (0.75 + 0.6 * behind));
#endif
}

float shadow_on(vec3 position, vec3 normal, float height) {
#ifdef BLADE
  // Blades are thinner than the map's texels. What they hide from each other would flicker, so the
  // map is read above the nearest of them, and the Canopy gives the mean of what those hide.
  const float LIFT = 0.25, SKIPPED_DEPTH = 0.5;
  float nearest = canopy_transmittance_at(position, height, normal).x /
                  max(canopy_transmittance_at(position, height + 0.7 * plant_height, normal).x, 1e-4);
  return pow(clamp(nearest, 1e-4, 1.0), SKIPPED_DEPTH / max(toward_sun.y, 0.35)) *
         cast_shadow(position + toward_sun * (LIFT * plant_height), toward_sun, 0.0);
#elif defined(CROWN)
  // The map may hold a coarser crown than this one.
  return cast_shadow(position + toward_sun * (0.012 * plant_height), toward_sun, 2.0);
#else
  return cast_shadow(position, dot(normal, toward_sun) < 0.0 ? -normal : normal, 2.0);
#endif
}

void main() {
  vec4 first = point_attribute(0);
  vec4 second = point_attribute(1);
  vec4 mapping = point_attribute(2);
  vec4 growth = point_attribute(3);
  vec3 position = first.xyz;
  float land_sun = land_sun_of(first.w);
  ViewRay ray = view_ray_to(position);
  vec3 normal = unit(second.xyz);
#ifdef CROWN
  float upward = 0.5 + 0.5 * mix(normal.y, growth.y, AS_THE_CARD);
  float sheen = 0.25;  // A spray of leaves has no one highlight.
  float open_behind = 0.3;  // Its back looks into the crown.
#else
  float facing = -dot(normal, ray.way);
  float upward = 0.5 + 0.5 * normal.y * clamp(4.0 * facing, -1.0, 1.0);
  normal = facing < 0.0 ? -normal : normal;
  float sheen = 1.0;
  float open_behind = 0.8;
#endif

  vec3 color = albedo_at(position, growth.y, growth.z, growth.w) *
               paint_at(mapping.xy, mapping.z * footprint_of(ray, ray.way));
  // What hides the sky from a limb is its crown, which the Canopy has.
  float open = mix(0.5 + 0.5 * mapping.w, own_opening(max(mapping.w, 0.03)), translucency);
  Surroundings around = surroundings_of(position, normal, growth.x, land_sun, second.w, open, -1.0);
  vec4 objects = occluders();
#ifdef SURFACE
  result = vec4(color, upward * around.sky * (1.0 - objects.a));
#else
  // A pale petal has no chlorophyll, and shares out between its two sides what it does not absorb.
  float palest = max(color.r, color.b);
  vec3 passed = translucency * color * mix(LEAF_TRANSMITTANCE, vec3(0.8), smoothstep(0.3, 0.6, palest));
  float shared_out = 1.0 / max(0.8 * (1.0 + translucency) * palest, 1.0);
  color *= shared_out;
  passed *= shared_out;
  vec3 upper = (1.0 - objects.a) * (around.sky * sky_light + around.above) + objects.rgb * around.sky;
  float sun = land_sun * shadow_on(position, normal, growth.x);
  vec2 sunlight = sun * sunlight_on(normal, ray, growth.w);
  vec3 radiance = color * (sunlight.x * sun_color + mix(around.below, upper, upward)) +
                  passed * (sunlight.y * sun_color + open_behind * mix(upper, around.below, upward));
  radiance += sun_color * (sheen * sun * ggx_specular(normal, ray.way, max(roughness, 0.35)));
  // Wax mirrors a little of the sky, which keeps shaded leaves from being purely green.
  radiance += (translucency * 0.4 * GLASS_REFLECTANCE * around.sky) * sky_light;
  result = aerial_perspective(radiance, ray);
#endif
}
#endif

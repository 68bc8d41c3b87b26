// The colour and the light of leaves, whether they are drawn one by one or as a mass.

// How red, green and blue vary with wet ground.
const vec3 LUSH = vec3(-0.12, -0.04, 0.1);
// Dry grass, for each unit of the green's luminance.
const vec3 STRAW = vec3(1.65, 1.35, 0.5), WINTER_STRAW = vec3(1.05, 0.82, 0.5);
const vec3 MOSS = vec3(0.078, 0.105, 0.027);
// A card stands for leaves that face many ways. This share of them is taken to face as it does.
const float AS_THE_CARD = 0.42;

// Only chlorophyll withers or thrives: a petal keeps its colour.
float greenness(vec3 color) {
  return saturate(6.0 * (color.g - color.r) / (color.g + 1e-4) + 1.0) * saturate(3.0 - 3.0 * color.b / (color.g + 1e-4));
}

// Patches from -1 to 1.
#ifdef COVER
float dryness_at(vec3 point, float footprint) {
  const float TILE = 300.0;  // About, in metres.
  float scale = exp2(floor(rough_log2(1.0 / (TILE * broad_u.x))));
  vec2 place = fract(scale * laid(broad_u, broad_v, point));
  return clamp(4.0 * bilinear(grain_map, vec2(grain_texels), place, footprint * scale * broad_u.x * grain_texels).r - 2.0, -1.0, 1.0);
}
#else
uniform sampler2D sward_map;

float dryness_at(vec3 point, float footprint) { return 2.0 * textureLod(sward_map, terrain_place(point), 0.0).r - 1.0; }
#endif

// How far a sward is parched, as it is on knolls, and how far it is rank, as it is where water
// gathers. `ragged` frays their edges.
vec2 watering_at(vec3 point, float ragged) {
#ifdef COVER
  Lie lie = lie_at(point);
  return vec2(smoothstep(-1.2, 1.6, 0.8 * lie.raised - 0.2 * lie.gathered + 0.25 * ragged) - 0.15,
              smoothstep(1.15, 1.4, lie.gathered - 0.15 * lie.raised + ragged));
#else
  return vec2(0.0);
#endif
}

vec3 watered(vec3 color, vec2 watering) {
  return color * (1.0 + watering.x * vec3(0.52, 0.3, 0.55) - watering.y * vec3(0.36, 0.29, 0.27));
}

// At a share of the way along a blade. `withering` is how much of that it shows.
vec3 blade_color(vec3 color, float along, float dryness, float tint, float withering, float gust) {
  // Tips are paler and yellower, most of all in the dry patches.
  float straw = saturate(along * (0.3 + 0.5 * dryness + 0.2 * tint));
  color = mix(color, luminance(color) * STRAW, saturate(2.0 * straw * withering)) * (1.0 + 0.3 * dryness);
  // A gust turns blades' paler backs to the sky, so that it passes as a wave of light.
  return color * (1.0 + along * clamp(1.6 * gust, -0.35, 0.6));
}

// A leaf scatters forwards, so it glows most with the sun right behind it.
float backlighting(ViewRay ray) { return square(square(saturate(0.5 + 0.5 * dot(ray.way, toward_sun)))); }

// The share of the sun that the side in sight takes, and that the other side takes, on average over
// leaves that face any way: the phase function of a matt ball.
vec2 mean_incidence(ViewRay ray) {
  vec2 phases = 0.5 + vec2(-0.5, 0.5) * dot(ray.way, toward_sun);
  return 0.67 * phases * (0.3 + 0.7 * phases);
}

// The same for plants that are lit face by face. `form` is their CrownForm::build.
vec2 faceted_sunlight(vec4 form, ViewRay ray) {
  float up = min(form.z * (0.6 - 0.9 * ray.way.y), 0.9);
  float facing = 0.75 * up * toward_sun.y - 0.54 * sqrt(1.0 - up * up) * dot(unit(vec3(ray.way.x, 0.0, ray.way.z)), toward_sun);
  vec2 phases = clamp(0.5 + vec2(facing, -facing), 0.0, 1.0);
  return 0.67 * phases * (0.3 + 0.7 * phases) * vec2(1.0, form.w * (0.75 + 0.6 * backlighting(ray)));
}

// The share of the sun that a crown reflects to the eye, and the share that comes through it.
vec2 crown_sunlight(float incidence, vec2 card_incidence, ViewRay ray) {
  float behind = backlighting(ray);
  vec2 massed = vec2(saturate(0.27 + 0.45 * incidence) * (1.0 - 0.6 * behind), 0.1 + 0.35 * behind);
  return mix(massed, card_incidence * vec2(1.0, 0.75 + 0.6 * behind), AS_THE_CARD);
}

// Seen from above with the sun behind, a wood shows no shadows, and its crowns would run together.
// So by this share, what is deep in it gets less sun than the shadow maps say.
float deepening(ViewRay ray) { return saturate(1.0 - 8.0 * ray.way.y) * saturate(0.3 - dot(ray.way, toward_sun)); }

// Leaves in winter are dull, and grey with rime.
vec3 rimed(vec3 color) { return mix(color, luminance(color) * vec3(0.85, 0.9, 0.85), 0.75) * 0.7 + vec3(0.05, 0.055, 0.06); }

// The share of a surface that snow lies on, where the ground is at a height.
float snow_on(float ground, float up) {
#ifdef SNOW
  float fallen = smoothstep(-0.5, 2.0, (ground - snow_level) / snow_fray);
  return smoothstep(0.0, 0.2, up + 0.75 * fallen - 1.15) * min(4.0 * fallen, 1.0);
#else
  return 0.0;
#endif
}

// 1 where snow is old, since it lies lower than any falls.
float lingering(float height) { return 1.0 - snow_on(height + 0.5 * snow_fray, 1.0); }

// A herb that stands out of snow is dead, and so ever less are those below where that has just melted.
float frosted_at(vec3 position) {
#ifdef SNOW
  return max(snow_on(position.y, 1.0), 0.75 * smoothstep(-6.5, -1.5, (position.y - snow_level) / snow_fray));
#else
  return 0.0;
#endif
}

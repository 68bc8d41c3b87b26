// The air between the eye and a surface: see scene/air.h.
uniform sampler2D shaft_view;

// The same as Haze::transmittance.
float haze_along(ViewRay ray) {
  float depth = ray.range * haze_per_metre;
  return saturate(1.0 - square(ray.range * horizon_per_metre)) / (1.0 + depth * (1.0 + 0.5 * depth));
}

#ifdef FOG
// Where a ray meets the top of the fog, as the grain has it: a height and its slopes.
vec3 billows_along(ViewRay ray) {
  const float THINNINGS_IN_A_TILE = 70.0;
  float range = clamp((fog_top - 0.5 * fog_thinning - eye.y) * ray.way.y / (square(ray.way.y) + 1e-8), 0.0, ray.range);
  vec2 place = (eye.xz + ray.way.xz * range) / (THINNINGS_IN_A_TILE * fog_thinning) + cloud_drift / 2.0;
  // From within the fog, a level ray passes so many that none decides.
  float apart = saturate(10.0 * abs(ray.way.y) + max(eye.y - fog_top, 0.0) / (3.0 * fog_thinning));
  return fog_billows * apart * grain_at(place, 0.003 + pixel_metres * range / (THINNINGS_IN_A_TILE * fog_thinning * (abs(ray.way.y) + 0.02))).rgb;
}

float fog_over(float under) {
  under = max(under, 0.0);
  return under < fog_thinning ? under * under / (2.0 * fog_thinning) : under - 0.5 * fog_thinning;
}

// The share of light that gets through it, along a ray that starts at a height.
float fog_along(ViewRay ray, float start) {
  float under = fog_top + fog_thinning * billows_along(ray).x - start;
  float rise = ray.way.y * ray.range;
  float mean = abs(rise) < 0.05 * fog_thinning ? (under - 0.5 * rise) / fog_thinning : (fog_over(under) - fog_over(under - rise)) / rise;
  return exp(-fog_per_metre * saturate(mean) * ray.range);
}

// The ranges at which shafts.glsl says how much of the fog is in the sun.
vec4 shaft_ranges() { return vec4(0.04, 0.12, 0.36, 1.0) * min(2.0 / (fog_per_metre + 1e-9), 400.0); }

vec3 fog_light(ViewRay ray) {
  // In a mirror, it is lit as the fog before the water is.
  vec3 seen = under_mirror > 0.0 ? ray.way * vec3(1.0, -1.0, 1.0) : ray.way;
  vec2 place = 0.5 + vec2(dot(seen, shaft_right), dot(seen, shaft_down)) / max(dot(seen, shaft_forward), 1e-3);
  vec4 shafts = textureLod(shaft_view, place, 0.0);
  vec4 ranges = shaft_ranges();
  vec3 past = clamp((ray.range - ranges.xyz) / (ranges.yzw - ranges.xyz), 0.0, 1.0);
  float lit = shafts.x + dot(past, shafts.yzw - shafts.xyz);
  // Droplets scatter forwards: Henyey and Greenstein's phase, times π.
  float spread = 1.36 - 1.2 * dot(ray.way, toward_sun);
  vec3 billows = billows_along(ray);
  lit *= lit * saturate(0.85 + 0.5 * billows.x - 1.2 * dot(billows.yz, toward_sun.xz));
  // Mist lies in hollows, which a low sun hardly reaches. Seen from above, it has more of the sky's blue.
  float sunk = saturate((eye.y + 2.0 * under_mirror - fog_top) / fog_thinning) * saturate(1.0 - 2.5 * toward_sun.y);
  lit *= 1.0 - 0.75 * sunk * saturate(0.9 - 1.5 * billows.x);
  // The sky lights it from above, blue on the side away from the sun, and the land below gives little back.
  vec3 graded = fog_color * (1.0 + clamp(1.3 * ray.way.y, -0.5, 0.0) + 0.6 * clamp(ray.way.y, 0.0, 0.45)) * (1.0 + (spread - 1.1) * vec3(-0.11, 0.01, 0.085));
  graded = mix(graded, luminance(graded) * vec3(1.05, 1.15, 1.35), sunk);
  vec3 light = graded * mix(air_light_at_eye, 1.0, 0.1 + 0.4 * lit) * (1.0 + 0.3 * billows.x) + mix(sun_color, vec3(luminance(sun_color)), 0.5 * sunk) * (lit * (0.05 + 0.22 * inversesqrt(spread) / spread));
  // In a wood, leaves light it too. A red sun and a blue sky alone would make it mauve beside them.
  return light * (1.0 + saturate(3.0 - 3.0 * air_light_at_eye) * vec3(-0.08, 0.04, 0.02));
}
#endif

// The air in a wood is damp and dusty, and glows where the sun gets through, so that far trunks stand out from near ones.
vec3 wood_veil(ViewRay ray) {
#ifdef COVER
  const float WOOD_METRES = 70.0;
  float wooded = saturate(1.0 - 2.0 * air_light_at_eye) * min(3e4 * haze_per_metre, 1.0) * saturate(1.5 - 3.0 * abs(ray.way.y));
  float sunward = square(0.5 + 0.5 * dot(ray.way, toward_sun));
  float veil = wooded * square(ray.range / (ray.range + 0.5 * WOOD_METRES));
  return veil * air_light_at_eye * (vec3(0.115, 0.135, 0.1) * sky_light + (0.012 + 0.04 * sunward * sunward) * vec3(0.9, 1.0, 0.6) * sun_color);
#else
  return vec3(0.0);
#endif
}

// What the air adds, and the share of a surface's light that it lets by.
vec4 air_along(ViewRay ray) {
  float haze = haze_along(ray);
  // The air under trees is in their shade.
  float lit = mix(1.0, air_light_at_eye, haze);
  vec4 air = vec4(lit * (1.0 - haze) * mix(haze_color(ray.way), thin_haze_color(), 0.85 * haze), haze);
  air.rgb += wood_veil(ray);
#ifdef FOG
  // In a mirror it starts at the water, whose own shader adds the fog before that.
  ViewRay in_air = ViewRay(ray.way, max(ray.range - under_mirror / max(ray.way.y, 1e-4), 0.0));
  air = mix(vec4(fog_light(ray), 0.0), air, fog_along(in_air, eye.y + under_mirror));
#endif
  return air;
}

// By moonlight, the eye sees little colour.
vec3 as_seen(vec3 radiance) { return mix(radiance, luminance(radiance) * vec3(0.8, 1.0, 1.5), 0.65 * stars); }

vec4 aerial_perspective(vec3 radiance, ViewRay ray) {
  vec4 air = air_along(ray);
  return vec4(air.a * as_seen(radiance) + air.rgb, 1.0);
}

// The sky from a height, through any fog.
vec3 fogged_sky(vec3 radiance, vec3 way, float height) {
#ifdef FOG
  ViewRay ray = ViewRay(way, 1e5);
  radiance = mix(fog_light(ray), radiance, fog_along(ray, height));
#endif
  return radiance;
}

// What smooth water at a level mirrors of it. Ripples too small to see soften it, and by a share may scatter it wholly.
vec3 mirrored_sky(vec3 normal, vec3 way, float level, float scattered) {
  const float SHARPNESS = 0.62;
  vec3 bounce = reflect(way, normal);
  bounce.y = abs(bounce.y);
  return fogged_sky(mix(blurred_sky(bounce), sky_toward(bounce, vec3(0.0), 0.0), SHARPNESS * (1.0 - scattered)), bounce, level);
}

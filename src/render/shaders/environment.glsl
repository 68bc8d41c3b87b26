// The sky, and the air between the eye and a surface.
uniform sampler2D cloud_map;
uniform sampler2D sky_image;
uniform sampler2D sky_blur;
uniform sampler2D sky_irradiance;

// As sky_light.h lays it out. `rows` keeps the filter from wrapping over a pole.
vec2 panorama_place(vec3 way, float rows) {
  const float PI = 3.14159265;
  float from_top = atan(length(way.xz), way.y) / PI;
  return vec2(0.5 + atan(way.x, 1e-12 - way.z) / (2.0 * PI), clamp(from_top, 0.5 / rows, 1.0 - 0.5 / rows));
}

// The mean radiance of the sky that a surface faces.
vec3 sky_radiance(vec3 normal) {
  vec2 place = normal.xz * inversesqrt(max(2.0 + 2.0 * normal.y, 1e-6));
  return textureLod(sky_irradiance, 0.5 + 0.5 * place, 0.0).rgb;
}

#ifdef SKY_IMAGE
vec3 haze_color(vec3 way) {
  const float JUST_OVER_THE_HORIZON = 0.05;
  way.y = max(way.y, JUST_OVER_THE_HORIZON);
  return textureLod(sky_blur, panorama_place(way, sky_blur_rows), 0.0).rgb;
}

vec3 thin_haze_color() { return sky_light; }

vec3 sky_toward(vec3 way) {
  return textureLod(sky_image, panorama_place(way, float(textureSize(sky_image, 0).y)), 0.0).rgb;
}

vec3 clear_sky(vec3 way) { return textureLod(sky_blur, panorama_place(way, sky_blur_rows), 0.0).rgb; }
#else
vec3 haze_color(vec3 way) {
  float sunward = square(square(0.5 + 0.5 * dot(way, toward_sun)));
  return mix(horizon_color, glow_color, sunward * sunward);
}

// Thin haze is bluer than the horizon.
vec3 thin_haze_color() { return 1.15 * zenith_color; }

vec3 clear_sky(vec3 way) {
  float low = square(square(1.0 - saturate(way.y)));
  return mix(zenith_color, haze_color(way), low * (0.35 + 0.65 * low));
}

// One flat layer of cloud. These are by eye: how large its puffs are, how they flatten towards the
// horizon, and over what thickness their edges fade.
const float CLOUD_SCALE = 0.17, CLOUD_CURVE = 0.2, CLOUD_EDGE = 0.11;

vec3 sky_toward(vec3 way) {
  float up = saturate(way.y);
  vec2 place = way.xz * (CLOUD_SCALE / (up + CLOUD_CURVE)) + cloud_drift;
  float threshold = 0.5 + (0.5 - cloud_cover) * (0.4 + 2.4 * square(0.5 - cloud_cover));
  float thickness = textureLod(cloud_map, place, 0.0).r - threshold;
  // Cloud is bright where it thins towards the sun, and grey where more of it lies that way.
  float sunward = textureLod(cloud_map, place + 0.012 * toward_sun.xz, 0.0).r - threshold;
  float lit = saturate(0.85 + 3.0 * (thickness - sunward) - 2.6 * thickness);
  vec3 haze = haze_color(way);
  vec3 cloud = 0.36 * haze + cloud_shade + lit * (0.4 * sun_color + 0.15 * haze);
  float opacity = smoothstep(0.0, CLOUD_EDGE, thickness) * smoothstep(0.0, 0.1, up);
  return mix(clear_sky(way), cloud, 0.92 * opacity);
}
#endif

// What a smooth surface mirrors of the sky. Ripples too small to see soften it.
vec3 mirrored_sky(vec3 normal, vec3 way) {
  const float SHARPNESS = 0.7;
  vec3 bounce = reflect(way, normal);
  bounce.y = abs(bounce.y);
  return mix(clear_sky(bounce), sky_toward(bounce), SHARPNESS);
}

// The same as Haze::transmittance.
float transmittance_along(ViewRay ray) {
  float depth = ray.range * haze_per_metre;
  return saturate(1.0 - square(ray.range * horizon_per_metre)) / (1.0 + depth * (1.0 + 0.5 * depth));
}

// The light that the air adds.
vec3 airlight(ViewRay ray, float transmittance) {
  // The air under trees is in their shade.
  float lit = mix(1.0, air_light_at_eye, transmittance);
  return lit * (1.0 - transmittance) * mix(haze_color(ray.way), thin_haze_color(), 0.55 * transmittance);
}

vec4 aerial_perspective(vec3 radiance, ViewRay ray) {
  float transmittance = transmittance_along(ray);
  return vec4(transmittance * radiance + airlight(ray, transmittance), 1.0);
}

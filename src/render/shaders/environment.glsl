// The sky.
uniform sampler2D sky_image;  // The scene's own, or else the table of the clear sky.
uniform sampler2D sky_blur;
uniform sampler2D sky_irradiance;
uniform sampler2D cloud_map;
uniform sampler3D cloud_puffs;
uniform sampler2D cloud_view;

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

// What a surface that is not quite smooth mirrors of the sky.
vec3 blurred_sky(vec3 way) {
  way.y = max(abs(way.y), 0.05);
  return textureLod(sky_blur, panorama_place(way, sky_blur_rows), 0.0).rgb;
}

#ifdef SKY_IMAGE
vec3 haze_color(vec3 way) { return blurred_sky(vec3(way.x, max(way.y, 0.0), way.z)); }

vec3 thin_haze_color() { return sky_light; }

vec3 sky_toward(vec3 way, vec3 beyond, float sharp) {
  return textureLod(sky_image, panorama_place(way, float(textureSize(sky_image, 0).y)), 0.0).rgb;
}
#else
vec3 haze_color(vec3 way) {
  float sunward = square(square(0.5 + 0.5 * dot(way.xz, glow_heading)));
  return mix(horizon_color, glow_color, sunward * sunward * (0.55 + 0.45 * square(square(sunward))));
}

vec3 thin_haze_color() { return thin_haze; }

// As `sky_view` lays it out.
vec3 clear_sky(vec3 way) {
  float cosine = dot(way.xz, glow_heading) * inversesqrt(dot(way.xz, way.xz) + 1e-12);
  vec2 size = vec2(textureSize(sky_image, 0));
  vec2 place = sqrt(max(vec2(0.5 - 0.5 * cosine, way.y), 0.0));
  return textureLod(sky_image, (place * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// These are in heights of the clouds' base.
const float CLOUD_TILE = 24.0, PUFF_TILE = 1.2, EARTH_RADIUS = 320.0;

// In standard deviations.
float cloud_map_at(vec2 place) { return 6.0 * textureLod(cloud_map, place / CLOUD_TILE, 0.0).r - 3.0; }

float range_to_height(float sine, float height) {
  return sqrt(square(EARTH_RADIUS * sine) + height * (2.0 * EARTH_RADIUS + height)) - EARTH_RADIUS * sine;
}

// The share of the sky that cirrus hides. It is drawn out into strands, too high up to be seen to drift.
float cirrus_toward(vec3 way) {
  const float HEIGHT = 5.0;
  vec2 place = way.xz * range_to_height(max(way.y, 0.0), HEIGHT);
  float bank = cloud_map_at(place * vec2(0.13, 0.08) + 7.0);
  vec2 combed = vec2(place.x + 0.5 * place.y + 0.8 * bank, 0.3 * place.y - 0.3 * bank);
  float strands = cloud_map_at(0.75 * combed);
  strands += saturate(5.0 * way.y - 0.3) * 0.8 * cloud_map_at(combed * vec2(3.1, 6.0) + 0.25 * strands);
  return min(2.2 * cloud_cover, 0.5) * square(saturate(0.32 * min(bank, 1.6) + 0.14 * strands + 0.08)) * smoothstep(0.03, 0.2, way.y);
}

// Puffs lie on the two shells about the eye that are nearest to a range. On the layer itself they would be foreshortened into streaks.
float puffs_on_shells(vec3 way, float range, vec3 shift) {
  const float APART = 1.7;  // The ratio of their radii.
  float shell = log2(range) / log2(APART);
  vec3 origin = vec3(cloud_origin.x, 0.0, cloud_origin.y) + shift, inner = way * exp2(floor(shell) * log2(APART));
  vec2 both = vec2(textureLod(cloud_puffs, (origin + inner) * (3.0 / PUFF_TILE), 0.0).r,
                   textureLod(cloud_puffs, (origin + APART * inner) * (3.0 / PUFF_TILE), 0.0).r);
  return dot(both - 0.5, unit(vec2(1.0 - fract(shell), fract(shell))));
}

// The clouds were traced coarsely, so their edges get their finest puffs here. `beyond` is what
// shines from behind them. What is not `sharp` has no puffs, and soft edges.
vec3 sky_toward(vec3 way, vec3 beyond, float sharp) {
  float up = saturate(way.y);
  float bearing = atan(cloud_window.x * way.z - cloud_window.y * way.x, dot(cloud_window.xy, way.xz) + 1e-12);
  vec2 place = vec2(0.5 + bearing * cloud_window.z, up / (up + 0.5 + 0.5 * length(way.xz)) * cloud_window.w);
  float traced = cloud_window.w < 0.0 ? 0.0 : saturate(50.0 * (1.02 - place.y)) * saturate(50.0 * (0.52 - abs(place.x - 0.5)));
  float range = min(range_to_height(up, 1.2), 7.0);  // Further off, puffs would be too fine to see.
  float puffs = sharp * puffs_on_shells(way, range, vec3(0.0));
  // A puff is lit on the side from which it falls away to the light.
  float relief = puffs - sharp * puffs_on_shells(way, range, 0.009 * unit(toward_sun + vec3(0.0, 1.0, 0.0) - dot(toward_sun, way) * way));
  // They also push the traced light about, which gives its blur the shape of billows.
  vec4 cloud = textureLod(cloud_view, place + vec2(0.0, min(12.0 * up, 4.5) * puffs / float(textureSize(cloud_view, 0).y)), 0.0);  // As clouds.glsl gives it.
  float near_enough = saturate(1.3 - 0.04 * cloud.a);
  puffs *= near_enough;
  // A cloud overhead is near enough to show wisps, and the folds of its base.
  float overhead = saturate(3.0 * up - 0.3);
  float wisps = sharp * saturate(6.0 * up - 0.2) * (textureLod(cloud_puffs, (vec3(cloud_origin.x, 0.0, cloud_origin.y) + vec3(0.9, 1.9, 0.9) * way + vec3(0.0, 0.03 * puffs, 0.0)) * (10.0 / PUFF_TILE), 0.0).r - 0.5);
  // Its base and its shaded side are evaporating, and fray. Its sunlit head is sharp.
  float frayed = saturate(3.0 * (1.0 - cloud.g)) * (1.0 - overcast);
  float opacity = smoothstep(mix(-0.9, 0.05, sharp), mix(2.0, 0.5 + 0.2 * overhead + 1.2 * frayed, sharp), cloud.b + (1.15 * puffs + (0.35 + 0.7 * frayed) * wisps * saturate(2.5 * cloud.b)) * saturate(min(4.0 * cloud.b + 0.4, 2.0 - 1.6 * cloud.b)));

  float billowed = 1.0 + (0.18 + 0.12 * overhead) * puffs + 0.08 * wisps + (2.2 - 1.9 * frayed) * clamp(relief, -0.25, 0.12) * near_enough;
  vec3 heap = sun_on_clouds * (cloud.r * (0.9 + 1.3 * min(cloud.r, 0.4)) * billowed) + sky_on_clouds * cloud.g;
  vec3 sheet = overcast_color * ((1.0 + 2.0 * max(up, 0.08)) / 3.0 * cloud.g);
  vec3 haze = haze_color(way);
  vec3 clear = clear_sky(way);
  clear = mix(clear, 0.4 * sun_on_clouds + 0.8 * sky_on_clouds, cirrus_toward(way));
  float through = exp(-cloud.a * (0.045 + 0.12 * rainfall));
  vec3 near = mix(heap, sheet, overcast);
  vec3 far = mix(clear, overcast_color * ((1.0 + 2.0 * max(up, 0.08)) / 3.0), overcast);
  vec3 sky = mix(mix(clear, mean_cloud, cloud_cover), mix(clear + beyond, mix(far, near, through), opacity), traced);
  sky += beyond * ((1.0 - traced) * (1.0 - overcast));
  return mix(haze, sky, smoothstep(0.0, 0.05 + 0.07 * overcast, up));
}
#endif

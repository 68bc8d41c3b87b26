// Traces a ray through the layer of scene/clouds.h. A point is a direction, and how early in a step it looks. The result is the share
// of the sun's light and of the sky's that the cloud shows; how solid it is, where 0 is its edge and
// 1 opaque; and its range.
#include "point.glsl"

#ifdef FRAGMENT
const float DEPTH = 0.68;       // Of the layer.
const float EXTINCTION = 42.0;  // At a density of 1.

// Above 0 within a cloud. It has a flat base, and is the taller the higher the map.
float density_at(vec3 point, float height, float threshold, float detail, float flatness) {
  vec2 place = cloud_origin + point.xz;
  float map = cloud_map_at(place) - threshold;
  // The map bends the puffs, which would otherwise be seen to repeat.
  float puffs = textureLod(cloud_puffs, vec3(place.x, height + 0.22 * map, place.y) / PUFF_TILE, 0.0).r - 0.5;
  float up = height - 1.0;
  // It falls off fast outside, or stray puffs would dot the sky. A small one is flat, or it would stand as a spire.
  float body = 0.42 * min(2.4 * map, map / (0.78 + 0.26 * abs(map))) - up * (0.3 + up * flatness * (3.4 + 6.5 * saturate(1.0 - 0.42 * map)));
  return min(body + detail * puffs * (0.45 + 0.9 * saturate(4.0 * up)), 6.0 * up + 0.25 * detail * puffs - 0.1);
}

float height_of(vec3 point) { return point.y + dot(point.xz, point.xz) / (2.0 * EARTH_RADIUS); }

void shade_point() {
  vec4 ray = point_attribute(0);
  vec3 way = ray.xyz;
  float cosine = dot(way, toward_sun);
  float threshold = cloud_threshold + 2.6 * cloud_clearing * smoothstep(0.955, 1.0, cosine);
  float near = range_to_height(way.y, 1.0);
  float stride = (range_to_height(way.y, 1.0 + DEPTH) - near) / float(CLOUD_STEPS);
  float detail = 1.0 / (1.0 + 1.4 * stride);  // Puffs that the steps would miss would flicker.

  // They tower in one part of the sky, and lie flat in another.
  float flatness = exp2(0.6 * clamp(cloud_map_at(0.17 * (cloud_origin + near * way.xz) + 3.0), -1.2, 1.2) - 0.1);

  float left = 1.0, densest = -9.0, before = -0.1;
  vec2 sum = vec2(0.0);  // Of ranges, and of their weights.
  for (int i = 1; i <= CLOUD_STEPS && left > 0.02; ++i) {
    float range = near + stride * (float(i) - ray.w);
    float density = density_at(way * range, height_of(way * range), threshold, detail, flatness);
    // Only the part of the step that is within the cloud counts, so that steps do not show.
    float high = max(max(density, before), 0.0), low = max(min(density, before), 0.0);
    float inside = (high - low + 1e-6) / (abs(density - before) + 1e-6) * step(1e-9, high);
    float depth = EXTINCTION * 0.5 * (high + low) * inside * stride;
    float hidden = left * (1.0 - exp(-depth));
    float entry = range - stride * (density > before ? inside : 1.0);
    sum += hidden * vec2(entry + inside * stride / (2.0 + 0.6 * depth), 1.0) + 1e-3 * exp(14.0 * min(density, 0.0)) * vec2(range, 1.0);
    left -= hidden;
    densest = max(densest, density);
    before = density;
  }
  float range = (sum.x + 1e-20 * near) / (sum.y + 1e-20);
  vec3 point = way * range;
  float height = height_of(point);

  float shade = 0.0;
  for (int i = 0; i < 3; ++i) {
    float out_by = 0.045 * exp2(1.6 * float(i));
    shade += 1.7 * out_by * max(density_at(point + toward_sun * out_by, height + toward_sun.y * out_by, threshold, detail, flatness) + 0.04, 0.0);
  }
  shade *= EXTINCTION;
  // Light that has been scattered many times gets deeper. Thin edges shine towards the sun.
  float lining = square(square(square(saturate(0.5 + 0.5 * cosine))));
  float sun = (0.24 + 0.5 * lining) * exp(-0.55 * shade) + 0.2 * exp(-0.06 * shade);
  // With the sun behind the eye, only its grey base and the folds between its puffs give it form.
  float bulge = textureLod(cloud_puffs, vec3(cloud_origin.x + point.x, height, cloud_origin.y + point.z) * (1.7 / PUFF_TILE), 0.0).r - 0.5;
  sun *= mix(1.0, (0.6 + 0.5 * saturate(6.0 * (height - 1.02) + bulge)) * (1.0 + 0.5 * bulge * detail), 1.0 - lining);
  float overhead = cloud_map_at(cloud_origin + point.xz);
  float lumps = textureLod(cloud_puffs, vec3(cloud_origin + point.xz, 0.3).xzy / (2.0 * PUFF_TILE), 0.0).r - 0.5;
  float sky = mix(0.62 + 0.6 * saturate(2.5 * (height - 1.0)), 0.95 * exp(-0.27 * overhead - 0.8 * lumps * detail), overcast);
  // A shred of cloud is thin enough to see the sky through.
  float solid = mix(mix(0.55, 1.3, saturate(1.3 * (overhead - threshold))) * (1.0 - left) + 3.0 * min(densest, 0.2), 2.0, smoothstep(0.9, 1.0, cloud_cover));
  result = vec4(sun, sky, max(solid, -1.0), range);
}
#endif

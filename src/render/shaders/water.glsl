// The surface of a water body, of a RIVER, or of a POOL in a vessel. A point is its position and the sun's clearance; its
// normal, and how much further along the view's axis the bed is; its UV and the slope of any billows; and a sum of the bed's
// radiances, with their number.
#include "point.glsl"

#ifdef FRAGMENT
#include "far_plants.glsl"
#include "moved.glsl"
#include "weed.glsl"

uniform sampler2D mirror_map;

const float SWELL_SCALE = 0.23;  // Long waves, over the ripples' own scale.
const float WAVE_STEEPNESS = 0.3;
// From close by the sun glitters on each wavelet, and from afar they run together.
const float SMOOTHEST_WATER = 0.075, ROUGHEST_WATER = 0.17;
// How far a tilt shifts what is mirrored, across and down the picture. Reflections smear downwards.
const vec2 MIRROR_SWAY = vec2(0.09, 0.3);

struct Waves {
  vec2 slope;
  float caustics;  // Ripples gather sunlight into a net of bright lines on the bed.
  float white;
  float billow;   // The share of the light that its foam catches.
  float ruffled;  // By waves too small to see, which tip it towards the pale sky low down.
  float aerated;  // Bubbles within it make it milky, and too rough to mirror much.
};

float net_of(vec2 ripples) { return square(square(saturate(1.0 - 3.0 * length(ripples)))); }

#ifdef RIVER
#include "current.glsl"
#elif defined(POOL)
// Rings run out from where a stream falls in, and its UV is the way from there. Lengths are in metres.
Waves waves_on(vec3 position, vec3 normal, vec2 uv, float footprint, float depth) {
  const float RIPPLE_TILE = 0.35, RING_WAVES = 260.0, RING_REACH = 0.07, FROTH_REACH = 0.035;
  vec2 ripples = ripples_at(position.xz / RIPPLE_TILE, footprint / RIPPLE_TILE);
  float range = min(length(uv), 9.0) + 1e-5;
  float stirred = RING_REACH / (RING_REACH + range) * saturate(2.0 - range);
  float ring = sin(RING_WAVES * (range + 0.02 * ripples.x) - 6.2832 * 7.0 * flow_phase) * saturate(1.5 - RING_WAVES * footprint);
  vec2 slope = (0.1 * ripple_strength + 0.5 * stirred) * ripples + 0.25 * stirred * ring * unit(vec3(uv, 0.0)).xy;
  float bubbles = grain_at(position.xz * 9.0 + 0.3 * ring * ripples, 9.0 * footprint).a;
  return Waves(normal.y * slope, 0.0, 0.6 * normal.y * smoothstep(0.3, 1.0, 1.0 - range / FROTH_REACH + bubbles) * saturate(2.0 - range / FROTH_REACH), 1.0, 0.0, 0.0);
}
#else
Waves waves_on(vec3 position, vec3 normal, vec2 uv, float footprint, float depth) {
  float level = normal.y;  // 0 on the wall of water at a block's side.
  float shallow = depth * ripples_per_metre;
  vec2 place = position.xz * ripples_per_metre;
  vec2 ripples = level * ripples_at(place, footprint * ripples_per_metre);
  vec2 swell = level * ripples_at(place * SWELL_SCALE, footprint * ripples_per_metre * SWELL_SCALE);
  // The wind's own wavelets come and go in patches. Their crests are long.
  vec2 fine = 4.0 * place + 0.04 * ripples;
  vec4 gusts = grain_at(vec2(0.0034 * dot(place, wind_way), 0.007 * dot(place, vec2(-wind_way.y, wind_way.x))), 0.012 * footprint * ripples_per_metre);
  // The lee of a bank is calm.
  float afar = saturate(25.0 * footprint * ripples_per_metre), aloft = saturate(0.8 * footprint - 0.3);
  // From afar, there are always some waves that are just long enough to see.
  float chop = speckle_at(vec2(dot(place, wind_way), 0.4 * dot(place, vec2(-wind_way.y, wind_way.x))), min(-rough_log2(0.4 * footprint * ripples_per_metre * grain_texels), 0.0));
  float catspaws = smoothstep(-0.35 + 0.25 * afar - 0.12 * aloft, 0.45 - 0.25 * afar + 0.45 * aloft, gusts.r + 0.2 * (swell.x - swell.y) + 0.1 * (gusts.a + chop) * (1.0 - 0.7 * aloft)) * saturate(12.0 * shallow - 0.3) * min(12.0 * ripple_strength, 1.0);
  vec2 wavelets = level * (0.4 + 0.85 * catspaws) * (ripples_at(fine, 2.0 * footprint * ripples_per_metre) + 0.7 * ripples_at(3.0 * fine.yx, 7.0 * footprint * ripples_per_metre));
  float lace = 1.0 - shallow / (0.05 * foam + 1e-6) + 1.3 * ripples.x + 1.6 * swell.y;
  return Waves(WAVE_STEEPNESS * ripple_strength * (0.7 * (ripples + swell) * (0.3 + 0.7 / (1.0 + square(4.0 * pixel_metres * distance(position, eye.xyz) * eye.w))) + wavelets), level * net_of(ripples) * min(6.0 * ripple_strength, 1.0),
               level * min(2.0 * foam, 0.9) * smoothstep(0.1, 0.9, lace) * smoothstep(0.0, 0.003, shallow), 1.0, level * afar * max(0.6 * catspaws + (0.08 + 0.4 * catspaws) * (1.0 - 0.7 * aloft) * chop * min(12.0 * ripple_strength, 1.0), -0.1), 0.0);
}
#endif

// How far the bed has lumps that its mesh is too coarse for, in metres. They break a level shore up into spits and pools.
float shoal_at(vec3 position, float footprint) {
  const float HIGHEST = 0.07, TILE = 23.0;
  vec4 broad = grain_at(position.xz / TILE, 0.5 * footprint / TILE), fine = grain_at(position.zx * (5.0 / TILE), 2.5 * footprint / TILE);
  return HIGHEST * saturate(0.35 + 1.1 * broad.r + 0.45 * fine.r + 0.2 * fine.a);
}

// The sky, and over it what stands in the mirror; and then the share for which the mirror lies at
// the wrong level. `offshore` is 0 where a reflection must meet what casts it, and rises to 1.
vec4 mirrored_in_body(vec3 point, vec3 normal, ViewRay ray, vec4 canopy, float offshore) {
#ifdef POOL
  return vec4(0.0, 0.0, 0.0, 1.0);
#endif
  vec4 place = mirror_from_world * vec4(point.x, mirror_level, point.z, 1.0);
  vec2 sway = vec2(dot(normal.xz, vec2(-forward.z, forward.x)), dot(normal.xz, forward.xz));
  vec2 middle = place.xy / max(place.w, 1e-9) + MIRROR_SWAY * sway * vec2(1.0, 1.0 + 2.5 * offshore);
  // Ripples too small to see draw it out downwards.
  const int TAPS = 4;
  float smear = (0.0015 + 0.012 * min(ripple_strength, 0.3)) * (0.4 + 0.6 * offshore);
  vec4 seen = vec4(0.0);
  for (int i = 0; i < TAPS; ++i) {
    // Past its edge it is folded back, or its last row would be drawn out into stripes.
    seen += textureLod(mirror_map, 1.0 - abs(1.0 - abs(middle + vec2(0.0, (float(i) - 1.5) * smear))), 0.0) / float(TAPS);
  }
  // From the air they scatter the clouds too, which would otherwise lie on it like stains.
  float scattered = 0.8 * saturate(2.5 * footprint_of(ray, ray.way) - 0.2) * min(6.0 * ripple_strength, 1.0);
  vec3 sky = mirrored_sky(normal, ray.way, point.y, scattered);
#if defined(COVER) && !defined(RIVER)
  // Far herbs are not in the mirror, but a far bank still has their dark image at its foot.
  vec4 herbs = low_cover_at(point + vec3(ray.way.x, 0.0, ray.way.z) * min(2.2 / (abs(ray.way.y) + 1e-3), 9.0));
  sky = mix(sky, 0.6 * herbs.rgb * light_on_leaves(0.6, 0.6), smoothstep(0.1, 0.4, 1.0 - herbs.a) * smoothstep(0.3, 0.8, past_handovers(point).y));
#endif
  vec3 in_mirror = (1.0 - seen.a) * sky + seen.rgb;
#ifdef RIVER
  // The mirror is level, and a river is not. Away from it, the banks are partly taken to be dark leaves.
  float trust = (1.0 - smoothstep(0.3, 1.0, abs(point.y - mirror_level) / river_width)) * (1.0 - smoothstep(0.7, 1.0, ray.range / mirror_range));
  float rise = reflect(ray.way, normal).y;
  vec3 leaves = canopy.rgb * light_on_leaves(0.6, 0.6);
  float banks = min(1.5 * sqrt(1.0 - canopy.a), 0.9) * (1.0 - smoothstep(0.25, 0.75, abs(rise) - 0.45 * (1.0 - canopy.a)));
  vec4 mirrored = mix(vec4(banks * leaves, 1.0 - banks), vec4(in_mirror, 0.0), trust);
#ifdef COVER
  // Where it falls away from the eye, it mirrors the land below and not the sky.
  float fall = smoothstep(0.005, 0.05, dot(point_attribute(1).xz, ray.way.xz));
  mirrored = mix(mirrored, vec4(leaves, 0.0), 0.92 * fall * (1.0 - smoothstep(0.15, 0.4, rise)));
#endif
  return mirrored;
#else
  return abs(point.y - mirror_level) * grain_per_metre < 1e-3 ? vec4(in_mirror, 0.0) : vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

// The sun's path on water is many sparks with dark water between. From the air they run together into silver.
vec3 glittering(float glint, vec3 point, ViewRay ray) {
#ifdef POOL
  return vec3(glint);
#elif defined(RIVER)
  float level = min(-rough_log2(footprint_of(ray, ray.way) * grain_texels / river_width), 1.5);
  // A speckle that is wider than a tile would leap when the drift comes round.
  vec2 carried = TILES_IN_A_WIDTH.x * point_attribute(2).xy - vec2(0.0, step(0.0, level) * river_drift.x);
  // Broken water has a sheen. Sparks on it would look like spilt salt.
  float sparks = mix(4.0, 1.2, smoothstep(0.03, 0.1, length(point_attribute(1).xz)));
  return vec3(0.8, 0.9, 1.08) * (glint / (1.0 + 5.0 * glint) * exp(sparks * speckle_at(carried, level) - 0.3));
#else
  float pixel = footprint_of(ray, ray.way) * ripples_per_metre;
  float level = min(-rough_log2(0.45 * pixel * grain_texels), 2.0);
  float sparks = saturate(1.15 / (1.0 + square(140.0 * pixel)) - 0.15);
  float speckle = speckle_at(point.xz * ripples_per_metre + ripple_drift.xy, level);
  vec3 seen = mix(glint / (1.0 + 2.5 * glint) * vec3(0.17, 0.23, 0.33), vec3(glint / (1.0 + 2.2 * glint)), sparks) * exp(4.0 * sparks * speckle);
  return mix(vec3(glint), seen, saturate(150.0 * pixel));
#endif
}

void shade_point() {
  vec4 first = point_attribute(0);
  vec4 second = point_attribute(1);
  vec3 position = first.xyz;
  vec4 canopy = canopy_floor_at(position);
  ViewRay ray = view_ray_to(position);
#if defined(COVER) && !defined(RIVER) && !defined(POOL)
  // Reeds stand in it.
  FarPlants far = far_plants(position, second.xyz, ray, vec4(0.0), 0.0, 0.0, land_sun_of(first.w), 1.0);
#else
  FarPlants far = NO_FAR_PLANTS;
#endif
  float open = 1.0 - far.share;
  float path = second.w / max(dot(ray.way, forward), 1e-3);
  // Refraction bends a slanting ray down, so what counts is the bed's depth and not its distance.
#ifdef RIVER
  float depth = path * max(abs(ray.way.y), abs(dot(ray.way, second.xyz)));
#else
  float depth = path * mix(0.5, abs(ray.way.y), second.y);
#endif
#if defined(COVER) && !defined(RIVER) && !defined(POOL)
  depth = max(depth - second.y * shoal_at(position, footprint_of(ray, second.xyz)), 0.0);
#endif
  Weed floating = weed_at(position, depth, footprint_of(ray, second.xyz));
  floating.share *= second.y * (1.0 - snow_on(position.y, 1.0));
#if defined(WETNESS)
  result = vec4(open, far.share, 0.0, open);
#elif defined(SURFACE)
  result = vec4(open * mix(water_color, floating.albedo, floating.share) + far.albedo, canopy.a * (0.5 + 0.5 * second.y));
#else
  float shallow = depth * ripples_per_metre;
#ifdef RIVER
  // Broken water stands up, and is not foreshortened as a sheet is.
  vec3 facing = unit(vec3(0.0, 1.0, 0.0) - min(6.0 * length(second.xz), 0.7) * ray.way);
#else
  vec3 facing = second.xyz;
#endif
  float footprint = footprint_of(ray, facing);
  Waves waves = waves_on(position, second.xyz, point_attribute(2).xy, footprint, depth);
  vec2 rings = second.y * rain_rings(position.xz, footprint_of(ray, second.xyz));
  waves.slope += rings;
  vec3 normal = unit(second.xyz - vec3(waves.slope.x, 0.0, waves.slope.y));
  float sun = land_sun_of(first.w) * cast_shadow(position, second.xyz, 0.0, 0.0);
  vec3 ambient = canopy.a * sky_light + scattered_by_leaves(canopy.rgb, light_on_leaves(1.0, 1.0), canopy.a);

  float caustics = 1.0 + sun * waves.caustics * smoothstep(0.0, 0.08, shallow);
#ifdef POOL
  // It is clear, but for the face of a cut, which would not show at all.
  const float POOL_CLARITY = 1.2, CUT_DEPTH = 0.35;
  vec3 through = water_transmittance((mix(CUT_DEPTH, 0.03, second.y) + depth / POOL_CLARITY) * water_clarity);
  shallow = 10.0 * depth;
#else
  vec3 through = water_transmittance(depth);
#endif
  vec3 radiance = (1.0 - through) * deep_water(water_color, mix(0.4, 1.0, sun), ambient);
#if defined(COVER) && !defined(POOL) && !defined(RIVER)
  // From the air, a lake pales over its shelves, where light comes back from a bed too deep to see.
  float shelf = 1.0 / (1.0 + square(depth / (2.2 * water_clarity)));
  radiance *= mix(vec3(1.0), mix(vec3(0.5, 0.55, 0.72), vec3(1.9, 2.1, 1.4), shelf), saturate(4.0 * footprint_of(ray, ray.way) - 0.3));
#endif
#if defined(SNOW) && !defined(POOL) && !defined(RIVER)
  // No snow lies on its bed, which is drawn white.
  float winter = snow_on(position.y, 1.0);
  through *= 1.0 - 0.88 * winter;
  radiance *= 1.0 - 0.6 * winter;
#endif
  float milky = 0.45 * waves.aerated * smoothstep(0.0, 0.1, shallow);
  radiance = mix(radiance, foam_color(0.5 * sun * waves.billow, ambient) * mix(vec3(0.33, 0.42, 0.34), vec3(0.52, 0.86, 0.72), waves.aerated * waves.aerated), milky);
  through *= 1.0 - milky;
#ifdef MOVED
  float murk = murk_at(position, 2.0 * waves_at(0.3 * grain_per_metre * position.xz, 0.02).rg - 1.0);
  radiance = mix(radiance, deep_water(murky_color(0.0), mix(0.5, 1.1, sun), ambient), murk);
  through *= 1.0 - murk;
#endif

  float covered = smoothstep(0.0, 1.0, max(shallow / 0.012, depth / 0.025));  // The very edge is only a film.
#ifdef POOL
  float head_on = 6.0 * WATER_REFLECTANCE;  // It is mostly seen from above, and would hardly show.
#elif defined(RIVER)
  float head_on = 2.5 * WATER_REFLECTANCE;  // With more, it would look like a road from the air.
#else
  // From the air, it would otherwise be as dull as the land. Calm water stays dark between the lanes of the wind.
  float head_on = (2.0 + mix(4.5, 1.8 + 3.0 * waves.ruffled, saturate(0.4 * depth - 0.3)) * saturate(5.0 * footprint_of(ray, ray.way) - 0.2)) * WATER_REFLECTANCE;
#endif
  float mirrored = covered * fresnel(head_on, abs(dot(normal, ray.way)) * (1.0 - 0.8 * sqrt(waves.aerated)) + 0.8 * sqrt(waves.aerated));
  vec4 in_mirror = mirrored_in_body(position, normal, ray, canopy, saturate(7.0 * shallow));
  radiance = mix(radiance, in_mirror.rgb, mirrored);
  radiance = mix(radiance, blurred_sky(unit(vec3(ray.way.x, 0.25, ray.way.z))), (0.085 + 0.1 * saturate(footprint_of(ray, ray.way) - 0.3)) * waves.ruffled);
  // The flanks of a ring catch the sky, even where the water mirrors only a dark bank.
  radiance += ambient * (0.8 * covered * saturate(dot(rings, ray.way.xz)));
#ifdef RIVER
  // So do the backs of wavelets between the foam, which would otherwise be as dull as stone.
  radiance += ambient * (0.3 * covered * saturate(2.0 * waves.aerated) * smoothstep(0.06, 0.16, -dot(waves.slope, ray.way.xz)));
#endif
  float roughness = mix(SMOOTHEST_WATER, ROUGHEST_WATER, saturate(60.0 * footprint * ripples_per_metre)) + 0.13 * waves.ruffled;
  float sparkling = covered;
#if defined(COVER) && !defined(RIVER) && !defined(POOL)
  sparkling *= 1.0 - saturate(1.5 * weed) * saturate(1.15 - depth);  // Weedy shallows are still, and sparks there would look like gravel.
#elif defined(RIVER)
  sparkling *= 1.0 - 0.85 * saturate(3.0 * footprint_of(ray, ray.way) - 0.3);  // From the air, it would be a strip of foil.
#endif
  radiance += sun_color * (sun * sparkling * glittering(ggx_specular(normal, ray.way, roughness), position, ray));
#ifdef RIVER
  waves.white *= covered;
#endif
  // Foam is lit by its banks and by itself too, and so is not as blue in the shade as the sky is.
  vec3 on_foam = mix(ambient, vec3(1.25 * luminance(ambient)), 0.65) * (0.55 + 0.45 * waves.billow);
#ifdef RIVER
  // Light comes up green through its creases. Grey ones would look like old snow.
  on_foam *= mix(vec3(0.85, 0.98, 0.93), vec3(3.6, 3.56, 3.4), waves.billow * waves.billow);
  sun *= 0.9 * waves.billow;  // Or its heads would all be one white.
#endif
  radiance = mix(radiance, foam_color(sun * waves.billow * waves.billow, on_foam) * mix(vec3(0.76, 0.95, 0.97), vec3(0.97, 1.0, 1.0), waves.billow), waves.white);
  // A leaf is waxy, and mirrors a little of the sky.
  radiance = mix(radiance, floating.albedo * (sun * max(toward_sun.y, 0.0) * sun_color + ambient) + 0.4 * floating.gloss * mirrored * (0.35 * ambient + 0.65 * in_mirror.rgb), floating.share);
  radiance = open * radiance + far.radiance;
  open *= 1.0 - floating.share;
  through *= open * (1.0 - mirrored) * (1.0 - waves.white);

#ifdef POOL
  through *= mix(1.0, 0.55, covered);  // What is under water is wet, and so darker.
#elif defined(RIVER)
  through *= mix(vec3(1.0), vec3(0.8, 0.68, 0.55), covered);  // Silt and algae stain all that lies in it.
#endif

  // The bed has been seen through the air already.
  vec4 bed = point_attribute(3);
  vec4 air = air_along(ray);
  result = with_mirror(through * caustics * bed.rgb / max(bed.a, 1.0) + air.a * radiance + (1.0 - through) * air.rgb,
                       air.a * open * mirrored * (1.0 - waves.white) * in_mirror.a, normal, ray.way);
#endif
}
#endif

// Sown plants that are too small to draw, as part of the ground. The numbers are fitted to the
// same plants drawn in full.
struct FarPlants {
  float share;  // Of the view of the ground that they fill.
  vec3 albedo;
  vec3 radiance;
  float sun;  // The share that they let through to the ground, besides what the shadow maps say.
  float sky;  // And of the sky, besides what their mean cover says.
};
const FarPlants NO_FAR_PLANTS = FarPlants(0.0, vec3(0.0), vec3(0.0), 1.0, 1.0);

#ifdef COVER
#include "crown_fit.glsl"

// How much a layer hides from a direction, given what it hides of the whole sky.
float hidden_by_herbs(float transmittance, float cosine) {
  return 1.0 - pow(max(transmittance, 1e-3), 0.45 + 0.8 * sqrt(1.0 - cosine * cosine) / cosine);
}

// The optical depths of a wood along two ways, over its mean. Crowns are taken to be spheroids, from a
// spruce's spire to an oak's dome. Sown trees keep apart, and so hide more than if they stood at random.
vec2 paths_through_trees(vec2 cosines) {
  float above = square(0.55 + 0.25 * crowns.x) - 0.03;
  vec2 slants_squared = 1.0 / (cosines * cosines) - 1.0;
  return (1.16 + 0.12 * (cosines.x - 0.5) + dot(crowns.xy, vec2(0.087, 0.104))) * sqrt(above + 0.73 * (1.0 - above) * slants_squared);
}

// Crowns and tufts a few pixels across. They stand up, and so are not foreshortened as the ground is.
// The speckle is stretched along the nearest two of four fixed headings, so that it stays in place.
// Ground that faces the eye has a round one.
float upright_speckle(vec3 position, ViewRay ray, float cosine, float texel_pixels) {
  const float STRETCH = 3.0, FINEST = 11.0;
  const float ROUND_CONTRAST = 0.7;  // More would make a wood brighter from above than its trees are.
  vec2 place = laid(broad_u, broad_v, position);
  vec2 way = vec2(dot(ray.way.xz, broad_u.xy), dot(ray.way.xz, broad_v.xy));
  float pixel = pixel_metres * mix(1.0, ray.range, eye.w) * broad_u.x * max(1.0, 0.4 * inversesqrt(cosine));
  float level = clamp(-rough_log2(texel_pixels * STRETCH * pixel * grain_texels), -FINEST, FINEST);
  vec2 turned = vec2(place.x + place.y, place.x - place.y);
  vec2 axial = abs(way.x) > abs(way.y) ? place : place.yx;
  vec2 diagonal = way.x * way.y > 0.0 ? turned : turned.yx;
  float aslant = square(2.0 * way.x * way.y / (dot(way, way) + 1e-30));
  float facing = smoothstep(0.14, 0.34, cosine);
  vec3 weights = vec3((1.0 - facing) * vec2(1.0 - aslant, aslant), facing);
  vec3 each = vec3(speckle_at(axial * vec2(1.0, STRETCH), level + 0.5),
                   speckle_at(diagonal * vec2(1.0, STRETCH), level), ROUND_CONTRAST * speckle_at(place, level + 1.8));
  return dot(each, weights) * inversesqrt(dot(weights, weights));
}

// Gathers a share into spots, the more the sparser it is, and keeps its mean.
float in_spots(float share, float speckle) {
  float bare = 1.0 - share;
  return saturate(share * (1.0 + bare * speckle * (1.7 + 1.5 * bare * abs(speckle))));
}

// The shares of the sun and of the sky that reach the leaves in sight. `cosines` are those of the eye and
// the sun from the ground's normal, and `phase` that between them. See crown_fit.glsl.
vec2 light_in_crowns(float transmittance, vec2 paths, vec2 cosines, float phase) {
  vec2 hidden = 1.0 - pow(vec2(clamp(transmittance, 0.1, 0.9)), paths);
  // Lommel and Seeliger's law for a layer of finite depth: the share of those leaves that is sunlit.
  float lit = paths.x / (paths.x + paths.y) * (hidden.x + hidden.y - hidden.x * hidden.y) / hidden.x;
  float closure = closure_of(transmittance);
  return mix(canopy_fit(crowns, closure, cosines, phase, hidden, lit), vec2(lit, 1.0), build.x) * canopy_fit_for(build, closure, cosines, phase);
}

// `hollow` is about 1 in a gully, and -1 on a rib.
FarPlants far_plants(vec3 position, vec3 normal, ViewRay ray, vec4 grain, float hollow, float barren, float land_sun, float land_sky) {
  vec2 past = past_handovers(position);
  vec2 farness = smoothstep(vec2(0.6, 0.08), vec2(1.0, 0.6), past);
  float cosine = clamp(-dot(normal, ray.way), 0.06, 1.0);
  float sun_cosine = max(dot(normal, toward_sun), 0.02);
  // Plants blend into each other as they shrink.
  float spots = upright_speckle(position, ray, cosine, 0.7);
  vec2 speckle = spots * mix(vec2(0.8, 0.45), vec2(1.25, 1.0), min(1.8 / past, 1.0));
  // The broadest octaves would mottle a wood as its own trees do not.
  float footprint = footprint_of(ray, normal);
  float ragged = grain.r * saturate(0.6 - 0.5 * rough_log2(footprint * broad_u.x * grain_texels));
  vec3 frayed = position + vec3(grain.r + 0.5 * speckle.x, 0.0, grain.a - 0.5 * speckle.x) * (11.0 * footprint_of(ray, ray.way));
  // A wood hides the ground behind it. A ray that passes over its top may still meet its side.
  vec3 to_top = -ray.way * (farness.x * cover_heights.x / cosine);
  vec4 top = tall_cover_at(frayed + (0.9 + 0.3 * speckle.x) * to_top), side = tall_cover_at(frayed + 0.15 * to_top);
  float edge = smoothstep(0.0, 0.3, top.a - side.a);
  vec4 tall = mix(top, side, edge), low = low_cover_at(mix(position, frayed, 2.0 * farness.y));
  vec2 paths = paths_through_trees(vec2(cosine, sun_cosine));
  float trees = farness.x * in_spots(1.0 - pow(max(tall.a, 1e-3), paths.x), speckle.x);
  float herbs = in_spots(hidden_by_herbs(low.a, cosine), speckle.y);
#ifdef ARID
  // Scrub is so sparse that it stays in dots for a long way. The logit is close to the normal quantile.
  float rarity = 0.15 * log(1.0 / clamp(2.2 * hidden_by_herbs(low.a, cosine), 1e-4, 0.5) - 1.0);
  herbs = mix(herbs, 0.6 * smoothstep(-0.08, 0.08, spots - rarity), smoothstep(0.75, 0.9, low.a) * min(4.0 / past.y, 1.0));
#endif
  herbs *= (1.0 - trees) * (1.0 - barren) * farness.y;
  // With the sun behind the eye, the ground that shows between the trees is the ground that is lit. A high crown soon parts from its shadow.
  float phase = -dot(ray.way, toward_sun), opposition = square(square(saturate(phase)));
  float sunward = tall_cover_at(frayed + toward_sun * (0.5 * cover_heights.x / max(sun_cosine, 0.15))).a;
  float past_trees = 1.0 - 0.97 * mean_shade_at(position) * (1.0 - pow(max(sunward, 1e-3), paths.y)) * (1.0 - (0.5 - 0.3 * parasol(crowns)) * square(opposition));
  // The Canopy hides more sky from the ground than the mean cover does. The gap is fitted.
  float floor_sky = 1.0 - (1.0 - tall.a) * (0.44 - 0.08 * (1.0 - tall.a)) * (1.0 - canopy_share_at(position));

  // Of the leaves in sight, the more are lit the higher the sun and the lower the eye: Lommel and Seeliger's law.
  float lit = land_sun * sun_cosine / (sun_cosine + min(cosine, 0.2 + 0.4 * cosine) + 0.03);
  vec2 incidence = mean_incidence(ray);
  vec2 sunlight = crown_sunlight(dot(unit(normal - ray.way), toward_sun), incidence, ray);
  float winter = snow_on(position.y, 1.0);
  // The fewer layers of leaves a crown has, the more of them are lit from behind.
  sunlight.y *= square(0.88 - 0.27 * crowns.y) * (1.0 - 0.85 * winter);
  sunlight = mix(sunlight, faceted_sunlight(build, ray), build.x);
  // With the sun behind the eye, crowns hide their own shadows.
  vec3 crown = tall.rgb * max(1.0 + (1.0 - 0.6 * sqrt(opposition)) * speckle.x + 0.3 * ragged * leaf_tint / leaf_tint.g, 0.1);
  crown *= 1.0 - 0.6 * edge;
  vec2 reaching = light_in_crowns(tall.a, paths, vec2(cosine, sun_cosine), phase);
  // While the last domed crowns are still drawn, it shows only in their gaps, which are dark.
  reaching *= 1.0 - 1.9 * max(crowns.x, 0.0) * max(closure_of(tall.a), 0.0) * saturate((1.0 - fade_from * past.x) / (1.0 - fade_from));
  vec3 on_crowns = 0.9 * land_sun * reaching.x * (sunlight.x + (0.69 - 0.3 * cosine) * sunlight.y * LEAF_TRANSMITTANCE) * sun_color +
                   land_sky * reaching.y * (0.4 * sky_light + 0.4 * scattered_by_leaves(tall.rgb, light_on_leaves(land_sun, 1.0), 0.3));
  vec3 sheen = (1.0 - build.x) * land_sun * reaching.x * tall.g * (0.008 + 0.04 * backlighting(ray)) * sun_color + (0.1 * GLASS_REFLECTANCE * land_sky * reaching.y) * sky_light;
  crown = mix(crown, mix(rimed(crown), to_linear(snow_color), 0.42), winter);

  float afar = saturate(0.3 * past.y - 0.5);
  vec2 watering = greenness(low.rgb) * watering_at(position, 0.9 * grain.r + 0.9 * grain.a + 0.7 * speckle.y + 0.3 * hollow);
  // Past the last tufts it is smooth, but for the tussocks of its rough patches. An even grain would look like felt.
  float rough = mix(1.0, 0.4 + 1.2 * max(watering.y, smoothstep(0.12, 0.3, grain.r + 0.3 * grain.a - 0.15 * watering.x)), saturate(1.2 * past.y - 0.8));
  // The more aslant it is seen, the more of what shows is pale tips.
  float tips = 0.65 + afar * (0.5 * square(square(1.0 - cosine)) - 0.1);
  vec3 blades = blade_color(low.rgb, tips, (0.5 - 0.25 * afar) * dryness_at(position, footprint), 0.0, 0.3 * greenness(low.rgb), 0.6 * gust_at(position)) *
                max(1.0 + rough * (0.5 * speckle.y + 0.12 * grain.a), 0.1);
  blades *= 1.0 + rough * (0.045 - 0.2 * smoothstep(0.1, 0.22, -0.6 * grain.a - speckle.y));  // The shade between its tussocks.
  blades = watered(blades, watering) * (1.0 + (tips - 0.65) * vec3(0.7, 0.6, 1.3));
  blades = mix(blades, luminance(blades) * 0.85 * WINTER_STRAW, frosted_at(position) * (1.0 - 0.6 * watering.y));
#ifdef CRAGS
  // Shrubs and stones dot a mountain's pasture.
  float dotted = afar * (1.0 - smoothstep(0.82, 0.95, normal.y));
  float dots = speckle.x + 0.9 * grain.r + 0.2 * hollow;
  blades = mix(blades, 0.35 * low.rgb, dotted * smoothstep(0.42, 0.6, dots));
  // Under a cliff they run together, into tongues of scree.
  Lie lie = lie_at(position);
  float scree = saturate(5.0 * lie.under_cliffs) * saturate(0.55 + 0.3 * lie.gathered + 0.5 * hollow);
  float stony = max(dotted, afar * scree) * smoothstep(0.6, 0.72, 0.5 * grain.r + 0.2 * hollow - dots + 1.1 * scree);
  blades = mix(blades, vec3(2.0, 1.85, 1.5) * (1.0 + 0.6 * speckle.y) * to_linear(rock_color), stony);
#endif
  // Tufts stand up even on a slope that faces the eye. With no grain as fine as theirs, turf looks like felt.
  blades *= max(1.0 + (0.6 - 0.34 * afar) * saturate(past.y - 0.3) * min(rough, 1.0) * upright_speckle(position, ray, 0.4 * cosine, 0.3), 0.2);
  // Turf lies in hummocks, which a slanting sun picks out.
  float hummocks = clamp(1.0 - 0.55 * min(rough, 1.0) * dot(grain.gb, toward_sun.xz) / max(sun_cosine, 0.4), 0.3, 1.7);
  vec3 on_blades = hummocks * mix(lit, land_sun, 0.25 + 0.4 * low.a) * past_trees * shadow_in_maps(position, normal, 0.5, 0.0) * 0.5 * (incidence.x + incidence.y * (0.6 + 0.6 * backlighting(ray)) * LEAF_TRANSMITTANCE + 0.1) * sun_color +
                   land_sky * (0.58 * tall.a * sky_light + scattered_by_leaves(tall.rgb, light_on_leaves(land_sun, 1.0), 0.6 * tall.a));
  crown = wet_albedo(crown, 0.18 * rain_wetness());
  blades = wet_albedo(blades, 0.18 * rain_wetness());
  // Herbs are in the shadow maps only close by, so the ground takes some of their mean shade too.
  return FarPlants(trees + herbs, trees * crown + herbs * blades, trees * (crown * on_crowns + sheen) + herbs * blades * on_blades,
                   past_trees * (0.4 + 0.6 * low.a), floor_sky);
}
#endif

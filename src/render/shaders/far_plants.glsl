// Sown plants that are too small to draw, as part of the ground. The numbers are fitted to the
// same plants drawn in full.
struct FarPlants {
  float share;  // Of the view of the ground that they fill.
  vec3 albedo;
  vec3 radiance;
};

// Sown herbs are in the shadow maps only close by, so the ground takes some of their mean shade too.
float sun_through_herbs(vec3 position) {
#ifdef COVER
  return 0.4 + 0.6 * low_cover_at(position).a;
#else
  return 1.0;
#endif
}

#ifdef COVER

// How much a layer hides from a direction, given what it hides of the whole sky. Its plants show
// `above` times that from the zenith, and `aside` times that for each unit of slant.
float hidden_by(float transmittance, float cosine, float above, float aside) {
  return 1.0 - pow(max(transmittance, 1e-3), above + aside * sqrt(1.0 - cosine * cosine) / cosine);
}

FarPlants far_plants(vec3 position, vec3 normal, ViewRay ray, vec4 grain, float barren, float land_sun, float land_sky) {
  vec2 farness = smoothstep(vec2(0.6, 0.25), vec2(1.0), past_handovers(position));
  float cosine = clamp(-dot(normal, ray.way), 0.06, 1.0);
  vec3 frayed = position + vec3(grain.r, 0.0, grain.a) * (5.0 * footprint_of(ray, normal));
  float sun_cosine = max(dot(normal, toward_sun), 0.02);
  vec4 tall = tall_cover_at(frayed), low = low_cover_at(position);
  float trees = hidden_by(tall.a, cosine, 0.42, 0.5);
  trees = farness.x * saturate(trees + 1.6 * trees * (1.0 - trees) * (grain.a + 0.5 * grain.r));
  float herbs = (1.0 - trees) * (1.0 - barren) * farness.y * hidden_by(low.a, cosine, 0.45, 0.8);

  // Of the leaves in sight, the more are lit the higher the sun and the lower the eye: Lommel and Seeliger's law.
  float lit = land_sun * sun_cosine / (sun_cosine + min(cosine, 0.2 + 0.4 * cosine) + 0.03);
  float opposition = square(square(saturate(-dot(ray.way, toward_sun))));
  vec2 incidence = mean_incidence(ray);
  vec2 sunlight = crown_sunlight(dot(unit(normal - ray.way), toward_sun), incidence, ray);
  vec3 crown = tall.rgb * max(1.0 + 0.85 * grain.a + 0.3 * grain.r * TINT / TINT.g, 0.1);
  vec3 on_crowns = mix(mix(lit, 0.5 * land_sun, tall.a), land_sun, 0.35 * opposition) * 0.9 * (sunlight.x + (0.8 - 0.35 * cosine) * sunlight.y * LEAF_TRANSMITTANCE) * sun_color +
                   land_sky * (0.3 * sky_light + 0.3 * scattered_by_leaves(tall.rgb, light_on_leaves(land_sun, 1.0), 0.3));
  crown = mix(crown, to_linear(snow_color), 0.3 * snow_on(position.y, 1.0));

  vec3 blades = blade_color(low.rgb, 0.65, 0.5 * dryness_at(position, footprint_of(ray, normal)), 0.0, 0.3 * greenness(low.rgb), 0.6 * gust_at(position)) *
                max(1.0 + 0.42 * grain.a + 0.2 * grain.r, 0.1);
  vec3 on_blades = mix(lit, land_sun, 0.25 + 0.4 * low.a) * cast_shadow(position, normal, 0.5, 0.0) * 0.5 * (incidence.x + incidence.y * (0.6 + 0.6 * backlighting(ray)) * LEAF_TRANSMITTANCE + 0.1) * sun_color +
                   land_sky * (0.58 * tall.a * sky_light + scattered_by_leaves(tall.rgb, light_on_leaves(land_sun, 1.0), 0.6 * tall.a));
  return FarPlants(trees + herbs, trees * crown + herbs * blades, trees * crown * on_crowns + herbs * blades * on_blades);
}
#endif

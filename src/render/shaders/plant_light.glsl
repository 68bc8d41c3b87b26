// The light that gets to a point of a plant.

struct PlantLight {
  float sun;          // The share that is not shaded.
  vec2 sunlight;      // The share that it reflects to the eye, and the share that comes through it.
  vec3 upper, below;  // From all else, above the level and below it.
  float sky;          // The share that is open.
};

// The Canopy already holds some of what a herb hides from itself, so only the root of it counts.
#ifdef BLADE
float own_opening(float open) { return sqrt(open); }
#else
float own_opening(float open) { return open; }
#endif

// The share of the sun that a point reflects to the eye, and the share that comes through it.
vec2 sunlight_on(vec3 normal, ViewRay ray, float card_incidence) {
  float incidence = dot(normal, toward_sun);
  float behind = backlighting(ray);
#ifdef BLADE
  // A blade is folded and twisted, so some of it always catches the sun. The side in sight changes
  // gradually, so that it does not flash as it turns.
  const float FOLDED = 0.3;
  float caught = mix(abs(incidence), 0.5, FOLDED);
  float sunny_side = 0.5 + 0.5 * clamp(-4.0 * dot(normal, ray.way), -1.0, 1.0) * clamp(4.0 * incidence, -1.0, 1.0);
  return caught * vec2(sunny_side, (1.0 - sunny_side) * (0.6 + 0.6 * behind));
#elif defined(CROWN)
  return crown_sunlight(incidence, vec2(saturate(card_incidence), saturate(-card_incidence)), ray);
#elif defined(IMPOSTOR)
  // A card has the normals of a level view, so those of the whole plant count too.
  vec2 faceted = mix(faceted_sunlight(own_build, ray), vec2(saturate(incidence), own_build.w * saturate(-incidence)), 0.4);
  return mix(crown_sunlight(incidence, mean_incidence(ray), ray), faceted, own_build.x);
#else
  return vec2(saturate(incidence), saturate(-incidence) * (0.75 + 0.6 * behind));
#endif
}

const float CROWN_RADIUS = 0.11;  // Of a tree's height.

// The share of the sun that a point's own crown lets by, from how deep in that it is.
float past_own_crown(vec3 normal, float open, ViewRay ray) {
  return 0.87 * saturate(0.46 + 0.55 * open + 0.42 * dot(normal, toward_sun) + 0.16 * ray.way.y);
}

float shadow_on(vec3 position, vec3 normal, float height, float open, ViewRay ray) {
#ifdef BLADE
  // Blades are thinner than the map's texels. What they hide from each other would flicker, so the
  // map is read above the nearest of them, and the Canopy gives the mean of what those hide.
  const float LIFT = 0.25, SKIPPED_DEPTH = 0.5;
  float nearest = canopy_transmittance_at(position, height, normal).x /
                  max(canopy_transmittance_at(position, height + 0.7 * plant_height, normal).x, 1e-4);
#ifdef COVER
  // A tuft that stands alone has only its own shade, which is deepest against the sun.
  float alone = smoothstep(0.25, 0.7, low_cover_at(position).a);
  float own = mix(1.0, (0.35 + 0.6 * open) * (1.0 - 0.4 * backlighting(ray)), alone);
#else
  float own = 1.0;
#endif
  return own * pow(clamp(nearest, 1e-4, 1.0), SKIPPED_DEPTH / max(toward_sun.y, 0.35)) *
         cast_shadow(position + toward_sun * (LIFT * plant_height), toward_sun, 0.0, height);
#elif defined(IMPOSTOR)
  // The map is read outside its own crown.
  return mix(past_own_crown(normal, open, ray), 1.0, own_build.x) * cast_shadow(position + (0.6 * normal + toward_sun) * (CROWN_RADIUS * plant_height), toward_sun, 1.0, height);
#elif defined(CROWN)
  return mix(1.0, past_own_crown(normal, open, ray), too_fine_for_maps(position, CROWN_RADIUS * plant_height)) * cast_shadow(position, toward_sun, 2.0, height);
#else
  // The map may hold a finer stone or trunk than this one, which would stand proud of it.
  float proud = (1.0 - translucency) * 0.1 * min(plant_height, 2.0);
  normal = dot(normal, toward_sun) < 0.0 ? -normal : normal;
  return cast_shadow(position + proud * normal, normal, 2.0, height);
#endif
}

// The factors of crown_fit.glsl for a crown.
vec2 fit_at(vec3 position, vec3 normal, ViewRay ray) {
  float phase = -dot(ray.way, toward_sun);
#ifdef IMPOSTOR
  vec2 alone = lone_impostor_fit(phase);
#else
  vec2 alone = vec2(1.0);
#endif
#ifdef COVER
  float through = tall_cover_at(position).a;
  alone *= mix(vec2(1.0), lone_crown_fit(own_crowns, dot(normal, toward_sun), normal.y), smoothstep(0.55, 0.85, through));
#ifdef IMPOSTOR
  vec2 cosines = vec2(-ray.way.y, toward_sun.y);
  vec2 in_wood = impostor_fit(own_crowns, closure_of(through), cosines, phase);
  vec2 for_build = mix(impostor_fit_for(own_build, closure_of(through), cosines, phase), vec2(1.0), own_crowns.w);
#else
  vec2 in_wood = vec2(whole_tree_fit(own_crowns, closure_of(through))), for_build = vec2(1.0);
#endif
  return for_build * mix(mix(alone, in_wood, saturate(3.5 - 3.7 * through) * (1.0 - canopy_share_at(position))), vec2(1.0), own_build.x);
#else
  return mix(alone, vec2(1.0), own_build.x);
#endif
}

Surroundings surroundings_at(PlantPoint at, Skin skin) {
  // What hides the sky from a limb is its crown, which the Canopy has.
  float open = mix(0.72 + 0.28 * skin.own_sky, own_opening(max(skin.own_sky, 0.03)), skin.leaf);
  Surroundings around = surroundings_of(at.position, skin.normal, at.height, at.land_sun, at.land_sky, open, -1.0);
#if defined(STONY) && defined(COVER)
  // A stone parts the sward, whose sunlit tips light its shaded side.
  around.sky *= inversesqrt(max(low_transmittance_at(at.position, at.height), 0.1));
  vec3 from_sward = light_from_sward(at.position, at.land_sun, at.land_sky);
  // With no sward, the bare ground is nearly all that its sides see.
  around.above += (1.0 - abs(skin.normal.y)) * (from_sward + 1.1 * square(low_cover_at(at.position).a) * around.below);
  around.below += from_sward;
#endif
  return around;
}

// `objects` are as `occluders` gives them.
PlantLight light_on(PlantPoint at, Skin skin, Surroundings around, vec4 objects) {
  vec3 upper = (1.0 - objects.a) * (around.sky * sky_light + around.above) + objects.rgb * around.sky;
#if defined(COVER) && defined(BLADE)
  // The sky's light tells one frond from the next, most of all through a few gaps, and does not get down to their roots.
  float gaps = (0.25 + 1.2 * at.along) * (0.55 + 0.9 * abs(dot(skin.normal, unit(toward_sun + vec3(0.0, 0.5, 0.0)))));
  upper *= pooling_at(at.position, footprint_of(at.ray, vec3(0.0, 1.0, 0.0))) * mix(gaps, 1.0, 0.35 * tall_cover_at(at.position).a);
#endif
  float sun = shadow_on(at.position, skin.normal, at.height, skin.own_sky, at.ray);
#ifndef IMPOSTOR
  sun = max(sun, (0.45 + 0.55 * skin.leaf) * skin.own_sky * sunflecks_at(at.position, at.height, footprint_of(at.ray, at.ray.way)));
#endif
  sun *= at.land_sun;
#ifdef MASSED
  vec2 fitted = fit_at(at.position, skin.normal, at.ray);
  sun *= fitted.x * (1.0 - 0.12 * grassiness());
  upper *= fitted.y;
  around.below *= fitted.y;
#endif
  vec2 sunlight = sun * sunlight_on(skin.normal, at.ray, at.card_incidence);
#if !defined(BLADE) && !defined(MASSED)
  // What lies low has its form from the sky, which is brightest round the sun, and from sunlit slopes.
  float low = (1.0 - skin.leaf) * saturate(1.0 - 0.7 * at.height);
  upper += (0.4 * (1.0 - skin.leaf) * around.sky * (1.0 - at.land_sky) * toward_sun.y) * sun_color;
  upper *= 1.0 + low * (0.45 * dot(skin.normal, toward_sun) + 0.3 * skin.normal.y + 0.1);
  upper *= mix(1.0, pooling_at(at.position, footprint_of(at.ray, vec3(0.0, 1.0, 0.0))), low);
#ifdef STONY
  upper *= 1.05 + 0.42 * sidelong(skin.normal);  // That tells one face from the next in the shade.
#endif
#endif
  return PlantLight(sun, sunlight, upper, around.below, around.sky);
}

// Plants. A point is its position and the sun's clearance; its normal and the land's open sky; its
// UV, the UVs in a metre, and the sky that its own plant leaves it; and its height in metres, that
// as a share of the plant's, the plant's tint, and how far a gust has laid it over. A CROWN's normal
// is that of a whole mass of leaves, and in place of that share and the gust it has the y of its own
// card's normal, and that normal's cosine to the sun.
#include "point.glsl"

#ifdef FRAGMENT
#include "crown_fit.glsl"
#if defined(TEXTURED) && !defined(CROWN) && !defined(IMPOSTOR) && !defined(BLADE)
#define WEATHERED
#include "weathering.glsl"
#endif

// The Canopy already holds some of what a herb hides from itself, so only the root of it counts.
#ifdef BLADE
float own_opening(float open) { return sqrt(open); }
#else
float own_opening(float open) { return open; }
#endif

// It is 1 for a crown of upright leaves, which is a hassock.
float grassiness() { return (1.0 - own_build.x) * own_crowns.w * (1.0 - smoothstep(0.15, 0.21, own_build.z)); }

vec3 albedo_at(vec3 position, float along, float tint, float gust) {
  tint *= variation;
  vec3 color = albedo * (1.0 + tint * leaf_tint);
#if defined(CROWN) || defined(IMPOSTOR)
  // One tree is bluer than the next, or yellower, whether or not it is paler.
  color *= 1.0 + (1.0 - 0.7 * grassiness()) * min(variation, 1.0) * max(abs(3.0 * fract(7.0 * tint) - 1.5) - 0.72, -0.4) * vec3(0.3, 0.0, -0.25);
#endif
  float dryness = variation * dryness_at(position, 0.0);
  float green = translucency * greenness(albedo);
#ifdef WATER
  float lush = green * water_at(position).x;
  dryness = mix(dryness, -0.6, lush);
  color *= 1.0 + lush * LUSH;
#endif
#if defined(COVER) && (defined(CROWN) || defined(IMPOSTOR))
  // A hassock is parched or rank with the sward that it stands in.
  vec4 sward = low_cover_at(position);
  vec3 as_sward = watered(mix(color, sward.rgb, 0.5), watering_at(position, 0.5 * tint)) * (0.9 + 0.3 * dryness);
  color = mix(color, as_sward, grassiness() * saturate(2.0 - 2.5 * sward.a));
#endif
#ifdef BLADE
#ifdef COVER
  // A sward is patchy from step to step too, and darker towards its roots.
  float clump = variation * green * dryness_at(17.0 * position, 0.0);
  color *= (1.0 + clump * vec3(0.62, 0.4, 0.12)) * mix(0.55, 1.06, smoothstep(0.0, 0.6, along));
#endif
  color = blade_color(color, along, dryness, tint, variation * green, gust);
#ifdef COVER
  color *= mix(vec3(0.26, 0.22, 0.16), vec3(1.0), smoothstep(0.0, 0.22, position.y - sea_level));  // A reed is sodden and slimy where it stands in a lake.
#endif
  color = watered(color, green * watering_at(position, 0.5 * tint));
  color = mix(color, luminance(albedo) * (1.0 + tint * leaf_tint) * WINTER_STRAW, frosted_at(position));
#endif
  return clamp(color, 0.0, 1.0);
}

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

#if defined(COVER) && defined(CROWN)
// A near tree's leaves pass the sun on from one to the next. So against the light its outer billows
// glow, where a lone patch of sun would look like neon, and a bough overhead is not black.
void pass_light_on(inout vec2 sunlight, inout vec3 upper, vec3 position, vec3 normal, float height, float own_sky, float sky, float sun, ViewRay ray) {
  float pixel = footprint_of(ray, ray.way);
  float backlit = saturate(0.6 + 1.2 * dot(ray.way, toward_sun)) * saturate(2.0 - 12.0 * pixel) * saturate(1.0 + 3.0 * ray.way.y) * saturate(height - 2.0);
  float outer = smoothstep(0.25, 0.8, own_sky + 0.25 * normal.y);
  float overhead = saturate(5.0 * ray.way.y) * saturate(1.6 - 50.0 * pixel) * (1.0 - 0.6 * needles_at(position));
  sunlight *= 1.0 - 0.45 * backlit * saturate(1.3 - 2.5 * sky);
  upper *= mix(1.0, 0.55 + 0.55 * outer, backlit * saturate(5.0 * sky));
  sunlight.y += sun * (0.15 * backlit * outer * sqrt(sky) + 0.022 * overhead * (0.4 + own_sky) * max(toward_sun.y, 0.0));
}
#endif

vec3 impostor_map(vec2 uv, float map, float footprint) {
  vec4 texel = bilinear(albedo_map, albedo_map_size, vec2(uv.x, 1.0 - uv.y - map / 3.0), footprint * sqrt(albedo_map_size.x * albedo_map_size.y));
  return min((texel.rgb + 0.005) / (texel.a + 0.01), 1.0);
}

void shade_point() {
  vec4 first = point_attribute(0);
  vec4 second = point_attribute(1);
  vec4 mapping = point_attribute(2);
  vec4 growth = point_attribute(3);
  vec3 position = first.xyz;
  float land_sun = land_sun_of(first.w);
  ViewRay ray = view_ray_to(position);
  vec3 normal = unit(second.xyz);
  float footprint = mapping.z * footprint_of(ray, ray.way);
  float leaf = translucency, own_sky = mapping.w, up = normal.y;
#ifdef IMPOSTOR
  // See baked/impostors.h.
  float handed = normal.y < 0.0 ? -1.0 : 1.0;  // A mirrored card has its normal reversed.
  vec2 heading = handed * unit(vec3(normal.x, 0.0, normal.z)).xz;
  vec3 own = 2.0 * impostor_map(mapping.xy, 1.0, footprint) - 1.0;
  own.x *= handed;
  normal = unit(vec3(heading.y * own.x + heading.x * own.z, own.y, heading.y * own.z - heading.x * own.x));
  vec3 more = impostor_map(mapping.xy, 2.0, footprint);
  own_sky = more.r;
  leaf = more.g;
  up = 2.0 * more.b - 1.0;
#elif defined(CROWN)
  up = growth.y;
#endif
#if defined(CROWN) || defined(IMPOSTOR)
  float upward = 0.5 + 0.5 * mix(normal.y, up, AS_THE_CARD);
  upward = mix(upward, 1.0, 0.75 * grassiness());  // Or in the shade it would be darker than the sward.
  float sheen = 0.25 - 0.17 * grassiness();  // A spray of leaves has no one highlight.
  float open_behind = mix(0.3, 0.8, own_build.x);  // Its back looks into the crown.
#else
  // At the rim of a solid, a smoothed normal leans away from the eye, though that is not its back.
  float facing = 0.7 * (1.0 - leaf) - dot(normal, ray.way);
  float upward = 0.5 + 0.5 * normal.y * clamp(4.0 * facing, -1.0, 1.0);
  upward = mix(upward, 1.0, 0.3 * (1.0 - leaf) * saturate(1.0 - growth.x));  // Low down, the land's own skyline has hidden the rest.
  normal = facing < 0.0 ? -normal : normal;
  float sheen = 1.0;
  float open_behind = 0.8;
#endif

#ifdef CROWN
  footprint *= 0.7;  // Leaves that were blended into one would look out of focus.
#endif
  vec3 srgb_albedo = paint_at(mapping.xy, footprint);
  vec3 color = albedo_at(position, growth.y, growth.z, growth.w) * srgb_albedo;
#if defined(BLADE) && defined(COVER)
  // Within arm's reach, a blade is blotched and has fibres.
  float close = saturate(1.3 - 130.0 * footprint_of(ray, ray.way));
  vec2 own_place = position.xz * 0.45 + vec2(0.07, 0.05) * growth.x + growth.z;
  color *= 1.0 + close * variation * (2.0 * textureLod(octave_map, own_place, 0.0).a - 1.0) * vec3(0.85, 0.75, 0.7);
#endif
#ifdef WEATHERED
  vec4 chips = weather(color, normal, land_sun, position, mapping.xy, growth.xyz, leaf, footprint, ray);
  up += 0.5 * chips.a + 0.4 * chips.b;  // Snow ends raggedly on it.
#endif
#ifdef BLADE
  leaf *= 1.0 - 0.55 * frosted_at(position);
#else
  float winter = snow_on(position.y - growth.x, 1.0);
#ifdef IMPOSTOR
  float snow = winter * saturate(0.25 + 0.55 * up) * min(0.3 + 1.4 * own_sky, 1.0);  // A texel holds many leaves, of which some are white.
#else
#ifdef CROWN
  // A spruce holds it on its level boughs. A dome's sprays lie any way, and it caps whole billows of them.
  float domed = dome(own_crowns);
  up = mix(up, 0.3 * up + 0.45 * normal.y + 0.36 * own_sky + 0.03, domed);
#endif
  // A stone melts it, so that has none until most of the ground around is white.
  float snow = snow_on(position.y - growth.x - 0.8 * (1.0 - leaf) * snow_fray, up + leaf * (0.9 * srgb_albedo.g - 0.55) - 0.5 * saturate(0.4 - own_sky));
  snow *= saturate(leaf + 3.0 * plant_height - 0.6);  // A small one melts its way out.
#ifdef CROWN
  snow *= 1.0 - 0.4 * domed;  // Leaves show through it.
#endif
#if defined(STONY) && defined(TEXTURED) && defined(SNOW) && defined(COVER)
  // Only a boulder in a snowfield keeps a cap, whose outline is the snow's own and not that of a facet.
  float heaped = 0.5 * second.y + 0.4 * growth.y + 0.22 * dryness_at(60.0 * position, 0.0) + 0.05 * chips.a;
  snow *= smoothstep(0.45, 0.75, lie_at(position).snow) * smoothstep(0.5, 0.9, growth.x) * smoothstep(0.74, 0.77, heaped);
  normal = unit(mix(normal, unit(second.xyz) * 0.3 + vec3(0.0, 1.0, 0.0), snow));
  upward = mix(upward, 1.0, snow);
  own_sky = mix(own_sky, 1.0, snow);
#endif
#endif
  color = mix(mix(color, rimed(color), leaf * winter), to_linear(snow_color), snow);
  leaf *= (1.0 - snow) * (1.0 - 0.8 * winter);
#endif
  // What hides the sky from a limb is its crown, which the Canopy has.
  float open = mix(0.72 + 0.28 * own_sky, own_opening(max(own_sky, 0.03)), leaf);
  Surroundings around = surroundings_of(position, normal, growth.x, land_sun, second.w, open, -1.0);
#if defined(STONY) && defined(COVER)
  // A stone parts the sward, whose sunlit tips light its shaded side.
  around.sky *= inversesqrt(max(low_transmittance_at(position, growth.x), 0.1));
  vec3 from_sward = light_from_sward(position, land_sun, second.w);
  // With no sward, the bare ground is nearly all that its sides see.
  around.above += (1.0 - abs(normal.y)) * (from_sward + 1.1 * square(low_cover_at(position).a) * around.below);
  around.below += from_sward;
#endif
  vec4 objects = occluders();
#ifdef SURFACE
  result = vec4(color, upward * around.sky * (1.0 - objects.a));
#else
  // Rain soaks into bark and stone, which darken. On a leaf it stands, and shines.
  float wet = rain_wetness() * (1.0 - objects.a);
  color = wet_albedo(color, wet * mix(1.0, 0.18, leaf));
  // A pale petal has no chlorophyll, and shares out between its two sides what it does not absorb.
  float palest = max(color.r, color.b);
  vec3 passed = leaf * color * mix(LEAF_TRANSMITTANCE, vec3(0.8), smoothstep(0.3, 0.6, palest));
  float shared_out = 1.0 / max(0.8 * (1.0 + leaf) * palest, 1.0);
  color *= shared_out;
  passed *= shared_out;
  vec3 upper = (1.0 - objects.a) * (around.sky * sky_light + around.above) + objects.rgb * around.sky;
#if defined(COVER) && defined(BLADE)
  // The sky's light tells one frond from the next, most of all through a few gaps, and does not get down to their roots.
  float gaps = (0.25 + 1.2 * growth.y) * (0.55 + 0.9 * abs(dot(normal, unit(toward_sun + vec3(0.0, 0.5, 0.0)))));
  upper *= pooling_at(position, footprint_of(ray, vec3(0.0, 1.0, 0.0))) * mix(gaps, 1.0, 0.35 * tall_cover_at(position).a);
#endif
  float sun = shadow_on(position, normal, growth.x, own_sky, ray);
#ifndef IMPOSTOR
  sun = max(sun, (0.45 + 0.55 * leaf) * own_sky * sunflecks_at(position, growth.x, footprint_of(ray, ray.way)));
#endif
  sun *= land_sun;
#if defined(CROWN) || defined(IMPOSTOR)
  vec2 fitted = fit_at(position, normal, ray);
  sun *= fitted.x * (1.0 - 0.12 * grassiness());
  upper *= fitted.y;
  around.below *= fitted.y;
#endif
  vec2 sunlight = sun * sunlight_on(normal, ray, growth.w);
#if !defined(BLADE) && !defined(CROWN) && !defined(IMPOSTOR)
  // What lies low has its form from the sky, which is brightest round the sun, and from sunlit slopes.
  float low = (1.0 - leaf) * saturate(1.0 - 0.7 * growth.x);
  upper += (0.4 * (1.0 - leaf) * around.sky * (1.0 - second.w) * toward_sun.y) * sun_color;
  upper *= 1.0 + low * (0.45 * dot(normal, toward_sun) + 0.3 * normal.y + 0.1);
  upper *= mix(1.0, pooling_at(position, footprint_of(ray, vec3(0.0, 1.0, 0.0))), low);
#ifdef STONY
  upper *= 1.05 + 0.42 * sidelong(normal);  // That tells one face from the next in the shade.
#endif
#endif
#if defined(CROWN) || defined(IMPOSTOR)
  sunlight.x *= mix(1.0, min(0.15 + 1.65 * around.sky, 1.35), (1.0 - own_build.x) * deepening(ray) * saturate(growth.x / 4.0 - 0.5));
  upper *= mix(1.0, min(0.3 + 1.1 * own_sky, 1.0), own_crowns.w);  // The Canopy is too coarse to know of a shrub's hollows.
  sunlight.x *= min(0.3 + 1.4 * own_sky, 1.15);  // Between its billows there is shade that is too fine for the maps.
#endif
#if defined(COVER) && (defined(CROWN) || defined(IMPOSTOR))
  // A low shrub is so thin that the sun glows through several of its leaves.
  float thin = saturate(1.5 - 0.3 * plant_height) * square(tall_cover_at(position).a) * land_sun;
  sunlight.y = max((1.0 - 0.35 * own_crowns.w) * sunlight.y, thin * (0.03 + 0.08 * backlighting(ray)) * sqrt(own_sky));
  // A hassock or a heath gets as much of the sky as the far sward does, or it would be a black hole in that.
  float swards_sky = smoothstep(0.08, 0.5, past_handovers(position).y) * tall_cover_at(position).a * second.w * sqrt(own_sky);
  upper += (saturate(2.0 - 1.8 * plant_height) * max((1.15 + 0.3 * grassiness()) * swards_sky - around.sky, 0.0)) * mix(sky_light, sky_light.ggg, 0.6);
#endif
#if defined(COVER) && defined(CROWN)
  pass_light_on(sunlight, upper, position, normal, growth.x, own_sky, around.sky, land_sun * (1.0 - objects.a), ray);
#endif
#ifdef CROWN
  // Each leaf of a spray is turned its own way, and its own tone tells it from the next. That would stipple long blades.
  float distinct = (1.0 - 0.75 * snow) * (1.0 - 0.85 * grassiness());
  float turned = sin(23.0 * srgb_albedo.g + 5.0 * growth.w) * saturate(1.6 - 30.0 * footprint) * distinct;
  // Sprays dapple each other, more finely than the maps can hold. Their open sky is a noise that the wind does not move.
  float dappled = clamp(2.0 * sin(55.0 * own_sky + 9.0 * srgb_albedo.g), -1.0, 1.0) * saturate(1.5 - 6.0 * footprint_of(ray, ray.way)) * distinct;
  sunlight *= (1.0 + 0.6 * turned) * (1.0 + 0.5 * dappled);
  upper *= 1.0 + 0.45 * turned;
  // From the side, only the sky tells the top of a shaded billow from its underside.
  upper *= 1.0 + saturate(1.0 + 2.5 * ray.way.y) * clamp(0.9 * normal.y + 0.7 * own_sky - 0.4, -0.45, 0.7);
  // Deep in a wood, a bough is lit by whatever gaps lie over it, or all would be one wall of leaves.
  upper *= mix(max(square(pooling_at(0.6 * (position + 0.8 * position.y * vec3(1.0, 0.0, -1.0)), 0.1)), 0.55), 1.0, saturate(4.0 * around.sky));
  // Close by, a crown that only the sky lit would be a flat mint green. Its sprays shade each other, and light each other too.
  float close = saturate(1.4 - 14.0 * footprint_of(ray, ray.way)) * saturate(2.5 * around.sky) * (1.0 - winter);
  upper *= mix(vec3(1.0), vec3(1.12, 0.95, 0.72) * (0.3 + 0.8 * own_sky) * (1.0 + 0.3 * dappled + 0.35 * sidelong(normal)), close);
#endif
  vec3 radiance = color * (sunlight.x * sun_color + mix(around.below, upper, upward)) +
                  passed * (sunlight.y * sun_color + open_behind * mix(upper, around.below, upward));
#ifdef BLADE
  sheen *= 1.0 - 0.7 * wet;  // Water beads on it. A film would make the whole blade flash.
#endif
  float highlight = ggx_specular(normal, ray.way, mix(max(roughness, 0.35), 0.4 - 0.12 * leaf, wet));
#if defined(CROWN) || defined(IMPOSTOR)
  wet *= 0.35;  // Most of its leaves mirror other leaves.
  highlight = min(highlight, 0.08 + 0.5 * wet);  // Or sprays that the sun grazes would bleach.
#endif
#ifdef CROWN
  highlight *= 1.0 + 0.9 * clamp(2.0 * turned + dappled, -1.0, 1.0);  // Only some of its leaves glint. An even sheen would look like a hole.
#endif
  radiance += sun_color * (sheen * sun * highlight);
  // Wax mirrors a little of the sky, which keeps shaded leaves from being purely green.
  float waxy = 0.4 * leaf;
#ifdef CROWN
  waxy *= 1.0 - close * (0.5 - 0.4 * turned);
  wet *= 1.0 - 0.9 * abs(turned) + 9.0 * smoothstep(0.85, 0.98, turned) * saturate(2.0 * up);  // A few are turned to the sky.
#endif
#if defined(RAIN) && !defined(BLADE) && !defined(CROWN) && !defined(IMPOSTOR)
  // A wet stone or trunk mirrors the sky only in the faces that are turned to it. An even veil would look like dust.
  float mirrored = smoothstep(0.25, 0.6, reflect(ray.way, normal).y - 0.4 * (1.0 - around.sky)) * fresnel(GLASS_REFLECTANCE, 0.15 - 0.85 * dot(normal, ray.way));
#ifndef STONY
  mirrored *= 0.45;  // Bark drinks most of its film.
#endif
  radiance += (0.85 * wet * (1.0 - leaf) * mirrored * sqrt(around.sky)) * sky_light;
  wet *= leaf;
#endif
  radiance += ((waxy + wet * 1.2 * square(upward)) * GLASS_REFLECTANCE * around.sky) * sky_light;
#ifdef CROWN
  // In deep shade, an even veil would drown the leaves. So it takes on their pattern.
  radiance += wood_veil(ray) * clamp(0.5 * turned + 2.0 * (srgb_albedo.g - 0.52) + 0.7 * up + 0.3 * dappled, -0.8, 1.6);
#elif !defined(BLADE) && !defined(IMPOSTOR)
  radiance -= 0.35 * (1.0 - leaf) * wood_veil(ray);
#endif
  result = aerial_perspective(radiance, ray);
#endif
}
#endif

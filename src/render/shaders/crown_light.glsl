// What a mass of leaves does to its own light, more finely than the maps can hold. The numbers were chosen by eye.

void shade_billows(inout PlantLight light, PlantPoint at, Skin skin) {
  light.sunlight.x *= mix(1.0, min(0.15 + 1.65 * light.sky, 1.35), (1.0 - own_build.x) * deepening(at.ray) * saturate(at.height / 4.0 - 0.5));
  light.upper *= mix(1.0, min(0.3 + 1.1 * skin.own_sky, 1.0), own_crowns.w);  // The Canopy is too coarse to know of a shrub's hollows.
  light.sunlight.x *= min(0.3 + 1.4 * skin.own_sky, 1.15);  // Between its billows there is shade that is too fine for the maps.
#ifdef COVER
  // A low shrub is so thin that the sun glows through several of its leaves.
  float thin = saturate(1.5 - 0.3 * plant_height) * square(tall_cover_at(at.position).a) * at.land_sun;
  light.sunlight.y = max((1.0 - 0.35 * own_crowns.w) * light.sunlight.y, thin * (0.03 + 0.08 * backlighting(at.ray)) * sqrt(skin.own_sky));
  // A hassock or a heath gets as much of the sky as the far sward does, or it would be a black hole in that.
  float swards_sky = smoothstep(0.08, 0.5, past_handovers(at.position).y) * tall_cover_at(at.position).a * at.land_sky * sqrt(skin.own_sky);
  light.upper += (saturate(2.0 - 1.8 * plant_height) * max((1.15 + 0.3 * grassiness()) * swards_sky - light.sky, 0.0)) * mix(sky_light, sky_light.ggg, 0.6);
#endif
}

#ifdef COVER
// A near tree's leaves pass the sun on from one to the next. So against the light its outer billows
// glow, where a lone patch of sun would look like neon, and a bough overhead is not black.
void pass_light_on(inout PlantLight light, PlantPoint at, Skin skin, float unhidden) {
  float pixel = footprint_of(at.ray, at.ray.way);
  float backlit = saturate(0.6 + 1.2 * dot(at.ray.way, toward_sun)) * saturate(2.0 - 12.0 * pixel) * saturate(1.0 + 3.0 * at.ray.way.y) * saturate(at.height - 2.0);
  float outer = smoothstep(0.25, 0.8, skin.own_sky + 0.25 * skin.normal.y);
  float overhead = saturate(5.0 * at.ray.way.y) * saturate(1.6 - 50.0 * pixel) * (1.0 - 0.6 * needles_at(at.position));
  light.sunlight *= 1.0 - 0.45 * backlit * saturate(1.3 - 2.5 * light.sky);
  light.upper *= mix(1.0, 0.55 + 0.55 * outer, backlit * saturate(5.0 * light.sky));
  light.sunlight.y += unhidden * at.land_sun * (0.15 * backlit * outer * sqrt(light.sky) + 0.022 * overhead * (0.4 + skin.own_sky) * max(toward_sun.y, 0.0));
}
#endif

struct Spray {
  float turned, dappled;  // From -1 to 1: how a leaf lies, and how other sprays shade it.
  float close;            // 1 by the lens.
};

Spray spray_at(PlantPoint at, Skin skin, float sky) {
  // Each leaf of a spray is turned its own way, and its own tone tells it from the next. That would stipple long blades.
  float distinct = (1.0 - 0.75 * skin.snow) * (1.0 - 0.85 * grassiness());
  float turned = sin(23.0 * skin.paint.g + 5.0 * at.card_incidence) * saturate(1.6 - 30.0 * at.footprint) * distinct;
  // Sprays dapple each other, more finely than the maps can hold. Their open sky is a noise that the wind does not move.
  float dappled = clamp(2.0 * sin(55.0 * skin.own_sky + 9.0 * skin.paint.g), -1.0, 1.0) * saturate(1.5 - 6.0 * footprint_of(at.ray, at.ray.way)) * distinct;
  return Spray(turned, dappled, saturate(1.4 - 14.0 * footprint_of(at.ray, at.ray.way)) * saturate(2.5 * sky) * (1.0 - skin.winter));
}

void shade_spray(inout PlantLight light, PlantPoint at, Skin skin, Spray spray) {
  light.sunlight *= (1.0 + 0.6 * spray.turned) * (1.0 + 0.5 * spray.dappled);
  light.upper *= 1.0 + 0.45 * spray.turned;
  // From the side, only the sky tells the top of a shaded billow from its underside.
  light.upper *= 1.0 + saturate(1.0 + 2.5 * at.ray.way.y) * clamp(0.9 * skin.normal.y + 0.7 * skin.own_sky - 0.4, -0.45, 0.7);
  // Deep in a wood, a bough is lit by whatever gaps lie over it, or all would be one wall of leaves.
  light.upper *= mix(max(square(pooling_at(0.6 * (at.position + 0.8 * at.position.y * vec3(1.0, 0.0, -1.0)), 0.1)), 0.55), 1.0, saturate(4.0 * light.sky));
  // Close by, a crown that only the sky lit would be a flat mint green. Its sprays shade each other, and light each other too.
  light.upper *= mix(vec3(1.0), vec3(1.12, 0.95, 0.72) * (0.3 + 0.8 * skin.own_sky) * (1.0 + 0.3 * spray.dappled + 0.35 * sidelong(skin.normal)), spray.close);
}

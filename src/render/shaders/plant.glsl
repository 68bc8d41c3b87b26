// Plants. A point is its position and the sun's clearance; its normal and the land's open sky; its
// UV, the UVs in a metre, and the sky that its own plant leaves it; and its height in metres, that
// as a share of the plant's, the plant's tint, and how far a gust has laid it over. A CROWN's normal
// is that of a whole mass of leaves, and in place of that share and the gust it has the y of its own
// card's normal, and that normal's cosine to the sun.
#include "point.glsl"

#ifdef FRAGMENT
#if defined(CROWN) || defined(IMPOSTOR)
#define MASSED  // Its points stand for masses of leaves.
#endif

struct PlantPoint {
  vec3 position, normal;
  ViewRay ray;
  vec2 uv;
  float footprint;  // In UVs.
  float land_sun, land_sky, own_sky;
  float height, along, tint, gust;
  float card_up, card_incidence;  // A CROWN has these in place of `along` and `gust`.
};

PlantPoint point_here() {
  vec4 first = point_attribute(0), second = point_attribute(1), mapping = point_attribute(2), growth = point_attribute(3);
  ViewRay ray = view_ray_to(first.xyz);
  float footprint = mapping.z * footprint_of(ray, ray.way);
#ifdef CROWN
  footprint *= 0.7;  // Leaves that were blended into one would look out of focus.
#endif
  return PlantPoint(first.xyz, second.xyz, ray, mapping.xy, footprint, land_sun_of(first.w), second.w, mapping.w,
                    growth.x, growth.y, growth.z, growth.w, growth.y, growth.w);
}

#include "crown_fit.glsl"
#include "plant_skin.glsl"
#include "plant_light.glsl"
#include "crown_light.glsl"

// What it reflects evenly, and what comes through it.
vec3 diffused(Skin skin, PlantLight light, float wet) {
  // Rain soaks into bark and stone, which darken. On a leaf it stands, and shines.
  vec3 color = wet_albedo(skin.color, wet * mix(1.0, 0.18, skin.leaf));
  // A pale petal has no chlorophyll, and shares out between its two sides what it does not absorb.
  float palest = max(color.r, color.b);
  vec3 passed = skin.leaf * color * mix(LEAF_TRANSMITTANCE, vec3(0.8), smoothstep(0.3, 0.6, palest));
  float shared_out = 1.0 / max(0.8 * (1.0 + skin.leaf) * palest, 1.0);
  color *= shared_out;
  passed *= shared_out;
#ifdef MASSED
  float open_behind = mix(0.3, 0.8, own_build.x);  // Its back looks into the crown.
#else
  const float open_behind = 0.8;
#endif
  return color * (light.sunlight.x * sun_color + mix(light.below, light.upper, skin.upward)) +
         passed * (light.sunlight.y * sun_color + open_behind * mix(light.upper, light.below, skin.upward));
}

const float OUTWARD_LEAVES = 0.35;  // The share of a crown's wet leaves that mirror more than other leaves.

// The share of the sun that it mirrors.
float highlight_on(PlantPoint at, Skin skin, Spray spray, float wet) {
  float highlight = ggx_specular(skin.normal, at.ray.way, mix(max(roughness, 0.35), 0.4 - 0.12 * skin.leaf, wet));
#ifdef MASSED
  highlight = min(highlight, 0.08 + 0.5 * OUTWARD_LEAVES * wet);  // Or sprays that the sun grazes would bleach.
  highlight *= 1.0 + 0.9 * clamp(2.0 * spray.turned + spray.dappled, -1.0, 1.0);  // Only some of its leaves glint. An even sheen would look like a hole.
  highlight *= 0.25 - 0.17 * grassiness();  // A spray of leaves has no one highlight.
#elif defined(BLADE)
  highlight *= 1.0 - 0.7 * wet;  // Water beads on it. A film would make the whole blade flash.
#endif
  return highlight;
}

// The share of the sky that it mirrors, with so much of that open. Wax keeps shaded leaves from being purely green.
float gleam_on(PlantPoint at, Skin skin, Spray spray, float wet, float sky) {
  float waxy = 0.4 * skin.leaf * (1.0 - spray.close * (0.5 - 0.4 * spray.turned));
  float film = 0.0;
#ifdef MASSED
  wet *= OUTWARD_LEAVES * (1.0 - 0.9 * abs(spray.turned) + 9.0 * smoothstep(0.85, 0.98, spray.turned) * saturate(2.0 * skin.up));  // A few are turned to the sky.
#elif defined(RAIN) && !defined(BLADE)
  // A wet stone or trunk mirrors the sky only in the faces that are turned to it. An even veil would look like dust.
  float mirrored = smoothstep(0.25, 0.6, reflect(at.ray.way, skin.normal).y - 0.4 * (1.0 - sky)) * fresnel(GLASS_REFLECTANCE, 0.15 - 0.85 * dot(skin.normal, at.ray.way));
#ifndef STONY
  mirrored *= 0.45;  // Bark drinks most of its film.
#endif
  film = 0.85 * wet * (1.0 - skin.leaf) * mirrored * sqrt(sky);
  wet *= skin.leaf;
#endif
  return film + (waxy + wet * 1.2 * square(skin.upward)) * GLASS_REFLECTANCE * sky;
}

void shade_point() {
  PlantPoint at = point_here();
  Skin skin = skin_at(at);
  Surroundings around = surroundings_at(at, skin);
  vec4 objects = occluders();
#ifdef SURFACE
  result = vec4(skin.color, skin.upward * around.sky * (1.0 - objects.a));
#else
  PlantLight light = light_on(at, skin, around, objects);
  Spray spray = Spray(0.0, 0.0, 0.0);
#ifdef MASSED
  shade_billows(light, at, skin);
#endif
#ifdef CROWN
#ifdef COVER
  pass_light_on(light, at, skin, 1.0 - objects.a);
#endif
  spray = spray_at(at, skin, light.sky);
  shade_spray(light, at, skin, spray);
#endif
  float wet = rain_wetness() * (1.0 - objects.a);
  vec3 radiance = diffused(skin, light, wet) + light.sun * highlight_on(at, skin, spray, wet) * sun_color +
                  gleam_on(at, skin, spray, wet, light.sky) * sky_light;
#ifdef CROWN
  // In deep shade, an even veil would drown the leaves. So it takes on their pattern.
  radiance += wood_veil(at.ray) * clamp(0.5 * spray.turned + 2.0 * (skin.paint.g - 0.52) + 0.7 * skin.up + 0.3 * spray.dappled, -0.8, 1.6);
#elif !defined(BLADE) && !defined(IMPOSTOR)
  radiance -= 0.35 * (1.0 - skin.leaf) * wood_veil(at.ray);
#endif
  result = aerial_perspective(radiance, at.ray);
#endif
}
#endif

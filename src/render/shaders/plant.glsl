// Lit plants. With PER_SAMPLE they are shaded for each sample, and otherwise for each vertex.
// With CAPTURED nothing is drawn, and a Raster gets each vertex's colour and height over water.
#include "view.glsl"
#include "maps.glsl"
#include "plant_input.glsl"
#include "light.glsl"
#include "shadow.glsl"

#if defined(CAPTURED) && defined(VERTEX)
#define albedo vertex_material.rgb
#define roughness vertex_material.a
#else
uniform vec3 albedo;
uniform float roughness;
#endif
uniform float variation;
uniform float plant_height;
uniform float crown;  // 1 for leaves that are lit as one soft mass.

// A point of a plant: its colour, and the shares of the sun and the sky that reach it.
struct Leaf {
  vec3 position;
  vec3 normal;
  vec3 color;
  float sun;
  float sky;
};

vec3 shade(Leaf leaf) {
  Sight sight = sight_of(leaf.position);
  float facing = -dot(leaf.normal, sight.ray);
  float behind = square(square(saturate(0.5 + 0.5 * dot(sight.ray, toward_sun))));
#ifdef BLADE
  // Sampling towards the sun keeps a blade out of its own shadow.
  float shadow = cast_shadow(leaf.position + toward_sun * (0.25 * plant_height), 1.5);
  // Sunlight that other blades have passed on softens the shadow.
  float sun = leaf.sun * mix(0.42 * leaf.sky, 1.0, shadow);
  // The side in sight changes gradually, so that a blade does not flash as it turns.
  float side = clamp(4.0 * facing, -1.0, 1.0);
  float incidence = dot(leaf.normal, toward_sun);
  float reflected = abs(incidence) * (0.5 + 0.5 * side * sign(incidence));
  float passed = abs(incidence) - reflected;
  vec3 normal = normalize(leaf.normal * side + vec3(0.0, 0.7, 0.0));
  vec3 direct = vec3(0.16 + 0.3 * toward_sun.y + 0.5 * reflected) +
                vec3(1.1, 1.05, 0.45) * (passed + 0.25) * (0.22 + 0.75 * behind);
#else
  vec3 normal = facing < 0.0 && crown == 0.0 ? -leaf.normal : leaf.normal;
  float incidence = dot(normal, toward_sun);
  vec3 lifted = leaf.position + (normal * sign(incidence) * 2.0 + toward_sun) * shadow_texel.y;
  lifted += toward_sun * (0.05 * crown * plant_height);
  float sun = leaf.sun * mix(0.14 * crown, 1.0, cast_shadow(lifted, 1.0 + crown));
  // Only what is green is taken for leaf, and lets light through.
  float leafy = saturate(4.0 * (leaf.color.g - leaf.color.r) / (leaf.color.g + 1e-4));
  vec3 direct = vec3(saturate(mix(incidence, 0.35 + 0.65 * incidence, crown))) +
                vec3(1.1, 1.05, 0.45) * leafy * saturate(-incidence) * (0.2 + 0.7 * behind);
#endif
  vec3 light = leaf.color * (sun_color * direct * sun + ambient(normal) * leaf.sky);
  light += sun_color * ((1.0 - crown) * sun * sun_glint(normal, sight.ray, max(roughness, 0.35)));
  return to_display(through_haze(light, sight));
}

#ifdef PER_SAMPLE
VARYING vec3 position;
VARYING vec3 normal;
VARYING vec3 tinted;
VARYING vec2 reach;
#else
VARYING vec4 display;
#endif

#ifdef VERTEX
Leaf leaf_at_vertex() {
  float along = vertex_state.x;
  float tint = vertex_normal_tint.w * variation;
  vec2 cover = cover_at(vertex_position);
  float dryness = variation * (2.0 * cover.y - 1.0);
  float green = saturate(6.0 * (albedo.g - albedo.r) / (albedo.g + 1e-4) + 1.0) * saturate(3.0 - 3.0 * albedo.b / (albedo.g + 1e-4));
  vec3 color = albedo * (1.0 + tint * vec3(0.55, 0.35, 0.2));
#ifdef WATER
  // Plants are greener on wet ground.
  float lush = green * water_at(vertex_position).x;
  dryness = mix(dryness, -0.6, lush);
  color *= 1.0 + lush * vec3(-0.2, 0.1, -0.1);
#endif
  float buried = 1.0 - along;
#ifdef BLADE
  // Tips are paler and yellower, most of all in the dry patches.
  float straw = saturate(along * (0.3 + 0.5 * dryness + 0.2 * tint));
  color = mix(color, dot(color, vec3(0.3, 0.6, 0.1)) * vec3(1.75, 1.4, 0.42), straw * variation * 2.0 * green);
  color *= 1.0 + 0.3 * dryness;
  // Blades that a gust lays over turn their faces to the sky, so gusts pass as waves of light.
  color *= 1.0 + along * clamp(2.2 * vertex_state.z, -0.45, 0.9);
  float sky = 1.0 - buried * (0.4 + 0.55 * cover.x);
  color *= 0.38 + 0.66 * sky;
#else
  float sky = 1.25 - buried * (0.35 + 0.3 * cover.x);
#endif
  return Leaf(vertex_position, vertex_normal_tint.xyz, color,
              smoothstep(-1.0, 1.0, vertex_state.y), sky * vertex_state.w);
}

void main() {
#ifndef CAPTURED
  place_vertex();
#endif
  Leaf leaf = leaf_at_vertex();
#ifdef PER_SAMPLE
  position = leaf.position;
  normal = leaf.normal;
  tinted = leaf.color;
  reach = vec2(leaf.sun, leaf.sky);
#else
  display = vec4(shade(leaf), height_over_water());
#endif
}
#else
out vec4 color;

void main() {
#ifdef PER_SAMPLE
  vec3 paint = tinted * to_linear(paint_at(uv));
  color = vec4(shade(Leaf(position, normalize(normal), paint, reach.x, reach.y)), 1.0);
#else
  color = vec4(display.rgb, 1.0);
#endif
}
#endif

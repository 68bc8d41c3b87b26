// Lit objects, which darken and gleam as they get wet.
#include "view.glsl"
#include "maps.glsl"
#include "object_input.glsl"

#ifdef FRAGMENT
#include "light.glsl"
#include "clouds.glsl"
#include "shadow.glsl"
#include "wet.glsl"
uniform vec3 albedo;
uniform float roughness;
uniform vec2 object_grain;  // Its strength, and its repeats a metre.
uniform vec4 footing;       // The ground's height under it, and that ground's Shade.
uniform float object_size;
out vec4 color;

// The grain, seen along the three axes and blended: a bump, and then a tone.
vec4 solid_grain() {
  vec3 place = own_position * object_grain.y;
  vec3 weights = own_normal * own_normal;
  weights *= weights;
  weights *= object_grain.x / (weights.x + weights.y + weights.z + 1e-9);
  vec4 x = (2.0 * texture(grain_map, place.zy) - 1.0) * weights.x;
  vec4 y = (2.0 * texture(grain_map, place.xz) - 1.0) * weights.y;
  vec4 z = (2.0 * texture(grain_map, place.xy) - 1.0) * weights.z;
  vec4 sum = x + y + z;
  return vec4(y.g + z.g, x.b + z.b, x.g + y.b, sum.r + 0.7 * sum.a);
}

void main() {
  Sight sight = sight_of(position);
  vec4 grain = solid_grain();
  vec3 paint = albedo * to_linear(paint_at(uvs.xy) * (1.0 + 0.1 * grain.w));
  vec2 water = vec2(0.0);
#ifdef WATER
  water = water_in_map(uvs.zw);
#endif
#ifdef STAGES
  paint = to_linear(0.8 * stage_color(water.x));
  water = vec2(0.0);
#endif
  float film = smoothstep(0.0, 1.0, water.y);
  float wet = max(water.x, film);
  wet = saturate(wet - wet * (1.0 - wet) * grain.w);
  float gloss = max(0.6 * smoothstep(0.5, 1.0, wet), film);
  vec3 darker = mix(vec3(1.0), 0.42 + 0.26 * sqrt(paint), wet);  // About what wet_color does.
  paint *= darker * darker;

  // The back of an open mesh is lit as its front would be.
  vec3 face = cross(dFdx(position), dFdy(position));
  vec3 smooth_normal = normalize(normal);
  if (dot(face, smooth_normal) * dot(face, sight.ray) > 0.0) smooth_normal = -smooth_normal;
  vec3 bumped = normalize(smooth_normal - mat3(world_from_object) * grain.xyz * (0.3 - 0.16 * gloss));

  float above = position.y - footing.x;
  float sun = smoothstep(-1.0, 1.0, footing.y + footing.z * above);
  sun *= cast_shadow(position + (3.5 * smooth_normal + toward_sun) * shadow_texel.y, 2.0);
  sun *= smoothstep(0.0, 0.15, dot(smooth_normal, toward_sun));
  float sky = footing.w * mix(0.6, 1.25, smoothstep(0.0, 0.3 * object_size, above));
  vec3 light = paint * (sun_color * (sun * saturate(dot(bumped, toward_sun))) + ambient(bumped) * sky);

#ifdef BODIES
  gloss *= step(level_at(position), position.y);
#endif
  float shine = mix(roughness, min(roughness, 0.2), gloss);
  vec3 around = mix(ground_light, mirrored_sky(bumped, sight.ray), smoothstep(-0.2, 0.1, reflect(sight.ray, bumped).y));
  light = mix(light, around * sky, 0.55 * square(1.0 - shine) * mirrored_share(bumped, sight.ray));
  light += sun_color * (sun * min(sun_glint(bumped, sight.ray, max(shine, 0.1)), 2.0));
#ifdef BODIES
  light = through_body(light, position, sight, sun);
#endif
  color = dithered(to_display(through_haze(light, sight)));
}
#endif

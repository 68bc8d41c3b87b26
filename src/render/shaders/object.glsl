// Objects and birds, which darken and gleam as they get wet. A point is its position and its row of
// `instances`; its normal and the y of its bent normal; its UV, the UVs in a metre, and the share of
// its view that its own mesh leaves open; and its saturation, its free water in films, its part, and
// the share of the sky that other objects hide.
#include "point.glsl"

#ifdef FRAGMENT
uniform sampler2D instances;

const float OBJECT_GRAIN_TONE = 0.22, DRY_TILT = 0.3, WET_TILT = 0.14, FILM_ROUGHNESS = 0.2;

const vec2 RIVULET_SCALE = vec2(0.6, 0.04);  // Tiles of the grain in a metre, across and down.

vec4 instance_texel(float index) {
  int at = int(index + 0.5);
  return texelFetch(instances, ivec2(at & 1023, at >> 10), 0);
}

vec3 turned(vec4 quaternion, vec3 way) {
  return way + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, way) + quaternion.w * way);
}

// The grain, seen along the three axes and blended: a bump, and then a tone.
vec4 triplanar_grain(vec3 place, vec3 normal, float footprint) {
#ifdef STONY
  // One axis is enough, since fractures hide a ragged seam.
  const float SCALE = 0.1;
  vec3 facing = abs(normal) + vec3(0.2 * grain_at(place.xz + place.y, footprint).ra, 0.0);
  vec3 axis = step(max(facing.yzx, facing.zxy), facing);
  vec2 on_face = axis.x * place.zy + axis.y * place.xz + axis.z * place.xy;
  vec4 stains = grain_at(0.3 * on_face, 0.3 * footprint);
  vec4 faces = octaves_of(fracture_map, SCALE * on_face, SCALE * footprint);
  vec3 bump = axis.x * vec3(0.0, faces.bg) + axis.y * vec3(faces.g, 0.0, faces.b) + axis.z * vec3(faces.gb, 0.0);
  return vec4(3.2 * bump, 5.0 * faces.r + faces.a + stains.r + 0.8 * stains.a + 2.0 * smoothstep(0.35, 0.5, stains.r + 0.5 * stains.a) - 0.6);
#endif
  vec3 weights = normal * normal;
  weights *= weights;
  weights /= weights.x + weights.y + weights.z + 1e-9;
  vec4 x = grain_at(place.zy, footprint) * weights.x;
  vec4 y = grain_at(place.xz, footprint) * weights.y;
  vec4 z = grain_at(place.xy, footprint) * weights.z;
  vec4 sum = x + y + z;
  return vec4(y.g + z.g, x.b + z.b, x.g + y.b, sum.r + 0.7 * sum.a);
}

#include "crumbs.glsl"

void shade_point() {
  vec4 first = point_attribute(0);
  vec4 second = point_attribute(1);
  vec4 mapping = point_attribute(2);
  vec4 water = point_attribute(3);
#ifdef WETNESS
  result = vec4(water.x, 0.0, 0.0, 0.0);
#else
  vec3 position = first.xyz;
  vec4 rotation = instance_texel(5.0 * first.w);
  vec3 origin = instance_texel(5.0 * first.w + 1.0).xyz;
  vec4 footing = instance_texel(5.0 * first.w + 2.0);  // The ground's height, and its Illumination.
  vec3 look = instance_texel(5.0 * first.w + 3.0).xyz;  // Its grain, that in a metre, and its first material.
  vec4 sunlight = instance_texel(5.0 * first.w + 4.0);  // Its ObjectSunlight.
  vec4 material = instance_texel(look.z + water.z);

  ViewRay ray = view_ray_to(position);
  vec3 smooth_normal = unit(second.xyz);
  float footprint = footprint_of(ray, smooth_normal);
  vec4 back = vec4(-rotation.xyz, rotation.w);
  vec4 grain = look.x * triplanar_grain(turned(back, position - origin) * look.y, turned(back, smooth_normal), footprint * look.y);
#ifdef SOIL
  vec3 crumbs = crumbs_at(mapping.xy * look.y, footprint * look.y);
  vec3 along = unit(cross(abs(smooth_normal.y) > 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0), smooth_normal));
  grain = vec4(turned(back, 2.0 * (crumbs.x * along + crumbs.y * cross(smooth_normal, along))), 2.2 * crumbs.z);
#endif
#ifdef CUT
  mapping.z = 1e9;  // A texture's mean colour.
#endif
  vec3 color = clamp(material.rgb * paint_at(mapping.xy, mapping.z * footprint) * (1.0 + OBJECT_GRAIN_TONE * grain.w), 0.0, 1.0);
  color = mix(color, to_linear(snow_color), snow_on(footing.x, smooth_normal.y + 0.15 * grain.w));
  float gloss = 0.0;
#if defined(STAGES)
  color = stage_albedo(water.x);
#elif defined(WATER) && (defined(SOIL) || defined(CUT))
  color = wet_albedo(color, mottled(water.x, grain.w)) * (1.0 - 0.3 * water.x);
#ifdef CUT
  color = mix(color, FULL_SOIL_COLOR * (1.0 + 0.3 * grain.w), 0.68 * smoothstep(0.95, 1.0, water.x));
#else
  gloss = 0.8 * smoothstep(0.97, 1.0, water.x);
#endif
#elif defined(WATER)
  // On a steep face, water keeps to rivulets. Ripples slide down them.
  float upright = 1.0 - smoothstep(0.5, 0.85, abs(smooth_normal.y));
  water.xy = max(water.xy, sprinkled(water.x) * vec2(0.9 - 0.3 * upright, 0.35 * rainfall));
  float across = abs(smooth_normal.x) > abs(smooth_normal.z) ? position.z : position.x;
  vec4 runs = grain_at(RIVULET_SCALE * vec2(across + 0.03 * grain.w, position.y), RIVULET_SCALE.x * footprint);
  float channel = upright * (runs.r + 0.35 * runs.a);
  float film = smoothstep(0.0, 1.0, water.y * max(1.0 - 3.0 * channel, 0.0) + smoothstep(0.4, 0.8, water.x) * min(water.y * 30.0, 1.0) * smoothstep(0.15, 0.4, -channel));
  float wet = mottled(max(water.x, film), mix(grain.w, 0.3 * grain.w, upright) + 3.0 * channel);
  // What is smooth cannot soak water up, and so gleams as soon as it is wet.
  gloss = max(saturate(0.95 - material.a) * smoothstep(0.5, 1.0, wet), film) * emerged_share(position);
  float ripple = waves_at(vec2(3.0 * across, 2.0 * position.y + flow_phase), 3.0 * footprint).b - 0.5;
  grain.xyz += turned(back, film * upright * vec3(runs.g, 2.0 * ripple, runs.g));
  color = wet_albedo(color, wet);
#ifdef POROUS
  color *= 1.0 - 0.45 * wet;  // It is wet through, and so darkens even if it is white.
  gloss = film * emerged_share(position);
#endif
#endif
  vec3 normal = unit(smooth_normal - turned(rotation, grain.xyz) * mix(DRY_TILT, WET_TILT, gloss));

  float height = position.y - footing.x;
  float land_sun = land_sun_of(footing.y + footing.z * max(height, 0.0));
  Surroundings around = surroundings_of(position, smooth_normal, height, land_sun, footing.w, 1.0,
                                        saturate(sunlight.x + dot(sunlight.yz, smooth_normal.xz)));
  // The narrower the opening that it looks out of, the more that is all sky or all ground.
  float open = saturate(mapping.w);
  float upward = saturate(0.5 + 0.5 * (second.w + normal.y - smooth_normal.y) / max(open, 0.3));
  vec4 objects = occluders();
  float above = open * max(upward - water.w, 0.0);
  float below = max(open * (1.0 - objects.a) - above, 0.0);
  above = open * (1.0 - objects.a) - below;
#ifdef SURFACE
  result = vec4(color, above * around.sky);
#elif defined(CUT)
  result = aerial_perspective(color * light_on_cut(normal), ray);
#else
  // Near its foot it looks at ground that it darkens itself, unless it is white.
  const float FOOT_DARKNESS = 0.55, FOOT_FALLOFF = 9.0;
  around.below *= 1.0 - FOOT_DARKNESS * (1.0 - color) / (1.0 + FOOT_FALLOFF * max(height, 0.0) * look.y);
  vec3 ambient = above * (around.sky * sky_radiance(normal) + around.above) +
                 below * around.below + open * around.sky * objects.rgb;
  // A hollow's walls are of this point's colour, and light goes back and forth between them.
  vec3 walls = (1.0 - open) * color;
  ambient = (ambient + walls * (0.45 * open * land_sun * sunlight.w) * sun_color) / (1.0 - 0.98 * walls);

  // The terminator is softened, where a coarse mesh would show its facets.
  float sun = land_sun * cast_shadow(position, smooth_normal, 2.0, height) * smoothstep(0.0, 0.1, dot(smooth_normal, toward_sun));
  vec3 radiance = color * (sun_color * (sun * saturate(dot(normal, toward_sun))) + ambient);
  float shine = mix(material.a, min(material.a, FILM_ROUGHNESS), gloss);
  vec3 mirrored = open * (1.0 - objects.a) *
                  mix(around.below, around.sky * blurred_sky(reflect(ray.way, normal)), smoothstep(-0.2, 0.1, reflect(ray.way, normal).y));
  radiance = mix(radiance, mirrored, square(1.0 - shine) * fresnel(GLASS_REFLECTANCE, -dot(normal, ray.way)));
  radiance += sun_color * (sun * ggx_specular(normal, ray.way, max(shine, 0.1)));
  result = aerial_perspective(radiance, ray);
#endif
#endif
}
#endif

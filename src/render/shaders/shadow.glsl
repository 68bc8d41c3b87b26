// The shadows of plants, objects and birds. See passes/shadow_pass.h.

#ifdef SHADOW_TAPS
uniform sampler2DShadow shadow_map;
uniform sampler2D blocker_map;

// Half the angle that the sun spans, in radians. Its true 0.0047 leaves out the glare around it.
const float SUN_RADIUS = 0.009;
// In texels. Less shows the map's steps.
const float LEAST_BLUR = 0.9;

struct Cascade {
  vec4 place;
  vec4 texels;
  float settled;  // It falls to 0 where the next coarser cascade takes over.
};

// The finest that has a place, of those with at most so many texels in a metre.
Cascade cascade_at(vec2 across_rays, float densest) {
  Cascade finest = Cascade(cascade_places[0], cascade_texels[0], 1.0);
  for (int i = 1; i < CASCADES; ++i) {
    vec2 offset = abs(across_rays - cascade_places[i].xy) * cascade_places[i].w;
    float room = cascade_texels[i].z - max(offset.x, offset.y);
    bool inside = room > 0.0 && cascade_places[i].w <= densest;
    finest.place = inside ? cascade_places[i] : finest.place;
    finest.texels = inside ? cascade_texels[i] : finest.texels;
    finest.settled = inside ? room : finest.settled;
  }
  bool first = finest.place.w == cascade_places[0].w;
  finest.settled = first ? 1.0 : min(3.0 * finest.settled / finest.texels.z, finest.place.z);
  return finest;
}

Cascade cascade_at(vec2 across_rays) { return cascade_at(across_rays, 1e30); }

vec2 texel_in(Cascade cascade, vec2 across_rays) {
  return cascade.texels.xy + clamp((across_rays - cascade.place.xy) * cascade.place.w, -cascade.texels.zw, cascade.texels.zw);
}

// How many metres towards the sun the casters around a texel are from a depth.
float gap_at(vec2 texel, float depth) {
  vec2 blocker = textureLod(blocker_map, texel * shadow_texel, 0.0).rg;
  return max((blocker.x / max(blocker.y, 1e-6) - depth) * shadow_depth_metres, 0.0);
}

// Opposite pairs on Vogel's spiral, within the unit disc.
vec2 tap_offset(int tap) {
  float turn = 0.6 + 1.2 * float(tap / 2) + 3.14159265 * float(tap % 2);
  return (SHADOW_TAPS == 1 ? 0.0 : sqrt((float(tap / 2) * 2.0 + 1.0) / float(SHADOW_TAPS))) * vec2(cos(turn), sin(turn));
}

// Taps must overlap, or a pinhole among leaves would show as a dot for each.
const float WIDEST_DAPPLE = 0.85 * sqrt(float(SHADOW_TAPS));

#if defined(CRAGS) && SHADOW_TAPS > 2
// A far crag's penumbra is much wider than the taps in a fine cascade can reach, so what is over
// FAR_CASTER metres away is read again from a coarse one. It replaces the `sharp` shadow of casters at such a `gap`.
float with_far_penumbra(float sharp, float gap, vec3 point, vec3 place) {
  const float FAR_CASTER = 18.0, DENSEST = 5.0;
  Cascade cascade = cascade_at(place.xy, DENSEST);
  vec2 texel = texel_in(cascade, place.xy);
  float radius = min(length(vec2(LEAST_BLUR * mix(3.0, 1.0, cascade.settled), SUN_RADIUS * gap_at(texel, place.z) * cascade.place.w)), WIDEST_DAPPLE);
  float soft = 0.0;
  for (int i = 0; i < SHADOW_TAPS; ++i) {
    float nearest = FAR_CASTER * (1.0 + float(i) / float(SHADOW_TAPS));
    soft += textureLod(shadow_map, vec3((texel + radius * tap_offset(i)) * shadow_texel, min(place.z + nearest / shadow_depth_metres, 1.0)), 0.0);
  }
  soft *= mix(sharp, 1.0, smoothstep(1.6 * FAR_CASTER, 2.2 * FAR_CASTER, gap)) / float(SHADOW_TAPS);
  float wanted = 1.0 - smoothstep(0.65, 1.2, mix(3.0, 1.0, cascade.settled) / cascade.place.w);  // Wider texels would blur it too much.
#ifdef COVER
  wanted *= smoothstep(0.6, 0.9, tall_cover_at(point).a);  // The maps hold only the first caster, so a wood's own shade would be lost.
#endif
  return mix(sharp, soft, wanted);
}
#endif

// The share of the sun that reaches a point: Fernando, "Percentage-closer soft shadows", 2005. The
// point is first moved `lift` texels along the normal, out of its own surface's shadow.
float mapped_shadow(vec3 point, vec3 normal, float lift) {
  vec3 place = (light_from_world * vec4(point, 1.0)).xyz;
  Cascade cascade = cascade_at(place.xy);
  float texel_metres = 1.0 / cascade.place.w;
  vec3 facing = mat3(light_from_world) * normal;
  place += facing * (lift * texel_metres);
  vec2 texel = texel_in(cascade, place.xy);
  float radius = LEAST_BLUR * mix(3.0, 1.0, cascade.settled);
#if SHADOW_TAPS > 2
  float gap = gap_at(texel, place.z);
#ifdef DAPPLED
  float widest = WIDEST_DAPPLE;
#else
  float widest = min(widest_penumbra, 0.8 * float(SHADOW_TAPS));
#endif
  radius = min(length(vec2(radius, SUN_RADIUS * gap * cascade.place.w)), widest);
#endif
  // Each tap is tested at the depth of the surface's own plane there.
  const float LEAST_COSINE = 0.15;
  vec2 slope = -facing.xy * texel_metres / (max(facing.z * shadow_depth_metres, LEAST_COSINE) * shadow_depth_metres);
  float sum = 0.0;
  for (int i = 0; i < SHADOW_TAPS; ++i) {
    vec2 offset = tap_offset(i) * radius;
    float depth = clamp(place.z + max(dot(slope, offset), 0.0), 1e-7, 1.0);
    sum += textureLod(shadow_map, vec3((texel + offset) * shadow_texel, depth), 0.0);
  }
#if defined(CRAGS) && SHADOW_TAPS > 2
  return with_far_penumbra(sum / float(SHADOW_TAPS), gap, point, place);
#else
  return sum / float(SHADOW_TAPS);
#endif
}

#ifdef COVER
// The share of the sun's disc that a gap far overhead shows. The thicker the canopy, the smaller they are.
float disc_in_gaps(vec3 point) { return min(0.2 + 2.0 * tall_cover_at(point).a, 1.0); }
#endif

float past_the_maps(vec3 point) { return smoothstep(0.7, 0.95, distance(point, shadow_reach.xyz) * shadow_reach.w); }

// How far the maps are too coarse to hold the shade that a thing of a width casts on itself.
float too_fine_for_maps(vec3 point, float width) {
  Cascade cascade = cascade_at((light_from_world * vec4(point, 1.0)).xy);
  float texel_metres = mix(3.0, 1.0, cascade.settled) / cascade.place.w;
  return max(smoothstep(0.15, 0.95, texel_metres / width), past_the_maps(point));
}
#else
float mapped_shadow(vec3 point, vec3 normal, float lift) { return 1.0; }
float past_the_maps(vec3 point) { return 0.0; }
float too_fine_for_maps(vec3 point, float width) { return 0.0; }
float disc_in_gaps(vec3 point) { return 1.0; }
#endif

#ifdef COVER
// How far the maps are without the trees at a point, which are out of their reach or part of the ground.
float unmapped_at(vec3 point) { return max(past_the_maps(point), smoothstep(0.85, 1.3, past_handovers(point).x)); }

// How far their mean shade stands in for that, or for a map in which a tree is only a texel or two.
float mean_shade_at(vec3 point) { return max(unmapped_at(point), 0.36 * too_fine_for_maps(point, 0.8 * cover_heights.x)); }
#endif

// It fades to 1 where they end.
float shadow_in_maps(vec3 point, vec3 normal, float lift, float height) {
#ifdef COVER
  return mix(mapped_shadow(point, normal, lift) * max(disc_in_gaps(point), saturate(2.5 * height / tall_height_at(point) - 1.0)), 1.0, unmapped_at(point));
#elif defined(CRAGS)
  return mix(mapped_shadow(point, normal, lift), 1.0, past_the_maps(point));
#else
  return mapped_shadow(point, normal, lift);
#endif
}

// With the mean shade of the tall plants over a height, where that stands in.
float cast_shadow(vec3 point, vec3 normal, float lift, float height) {
  float sun = shadow_in_maps(point, normal, lift, height);
#ifdef COVER
  // From the side, one sees what stands clear of its neighbours, and so is in the sun.
  float clumped = mix(0.2, 0.56, saturate(-1.5 * view_ray_to(point).way.y));
  sun *= mix(1.0, pow(tall_transmittance_at(point, height), clumped / max(toward_sun.y, 0.2)), mean_shade_at(point));
#endif
  return sun;
}

// A closed canopy has gaps that are too small for the maps' coarse crowns. The share of the sun that
// gets through them to a point at a height, in flecks that gather in patches and sway with the wind.
float sunflecks_at(vec3 point, float height, float footprint) {
#if defined(COVER) && defined(SHADOW_TAPS)
  const float PATCHES = 8.0, FLECKS = 60.0;  // How much smaller they are than patches of dry grass.
  float below_crowns = 0.6 * cover_heights.x - height;
  float closed = smoothstep(-0.55, -0.3, -tall_cover_at(point).a) * saturate(0.25 * below_crowns) * canopy_share_at(point);
  vec3 gap = point + toward_sun * (below_crowns / max(toward_sun.y, 0.3)) + 0.25 * gust_at(point) * wind_way.xxy;
  float open = 0.7 * dryness_at(PATCHES * gap, 2.0) + dryness_at(FLECKS * gap, FLECKS * max(footprint, 0.03));
  return 0.6 * disc_in_gaps(point) * closed * smoothstep(0.6, 1.15, open - saturate(1.0 - 2.5 * toward_sun.y)) * saturate(1.0 - 5.0 * occluders().a);
#else
  return 0.0;
#endif
}

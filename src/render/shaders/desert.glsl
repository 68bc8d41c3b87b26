// What bare ground looks like where no turf binds it. Colours here are sRGB, and the numbers were chosen by eye.

// The wind strips the sand from hollows and leaves their gravel, and cliffs shed theirs in fans.
// Returns the share that it takes.
float add_lag(inout Coat coat, Spot spot, float sand) {
  float ragged = 0.5 * spot.grain.r + 0.35 * spot.grain.a;
  float lag = smoothstep(0.1, 0.6, 0.5 * dryness_at(1.7 * spot.position, 1.7 * spot.footprint) + ragged - 2.2 * length(spot.slope) - 0.2);
  float fan = smoothstep(0.04, 0.42, lie_at(spot.position).under_cliffs * (1.0 + 1.6 * ragged));
  coat.srgb_albedo = mix(coat.srgb_albedo, mix(soil_color, rock_color, 0.45 * fan) * (1.0 + 0.25 * spot.grain.a), sand * max(0.6 * lag, 0.85 * fan));
  return sand * max(lag, fan);
}

// Between the rills of a stony plain, its pavement is dark with varnish.
void add_pavement(inout Coat coat, Spot spot, Gullies gullies, float soil) {
  Lie lie = lie_at(spot.position);
  float afar = soil * saturate(4.0 * spot.footprint);
  float rill = max(0.6 * smoothstep(0.2, 0.9, lie.gathered + 1.2 * spot.grain.a), saturate(2.5 * gullies.cut));
  float varnish = smoothstep(-0.06, 0.06, dryness_at(0.9 * spot.position, 0.9 * spot.footprint) + 0.25 * spot.grain.a + 1.2 * gullies.height - 0.25 * lie.gathered - 0.1);
  coat.srgb_albedo = mix(coat.srgb_albedo * (1.0 - afar * varnish * vec3(0.08, 0.08, 0.04)), sand_color, 0.45 * afar * rill);
  // The top of a mesa is swept to its caprock, which is pale, and so stands clear of the plain behind it.
  float capped = soil * smoothstep(0.5, 1.1, lie.raised + 0.8 * spot.grain.r + 0.6 * spot.grain.a) * saturate(2.0 - 5.0 * length(spot.slope));
  coat.srgb_albedo = mix(coat.srgb_albedo, mix(sand_color, vec3(luminance(sand_color)), 0.2) * (0.98 + 0.3 * spot.grain.a), 0.75 * capped);
  coat.detail.x *= 1.0 - 0.8 * afar;
}

// A bare slope cuts through soft beds, each of its own colour. The hard ones crop out as broken ledges along
// its contours, and rain scores it with rills. Returns the share of the sun that it lets by.
float add_badland(inout Coat coat, Spot spot, float soil) {
#ifdef LEVEL
  return 1.0;
#else
  const float BED = 1.7, RILLS = 1.6;  // In metres.
  float steepness = length(spot.slope);
  float share = soil * stillness() * smoothstep(0.08, 0.26, steepness);
  float beds = (dot(spot.position, SANDSTONE_POLE) + min(2.0 * steepness, 1.0) * (0.08 * spot.wide.r + 0.35 * spot.grain.r)) / BED;
  float pixel = 0.6 * spot.footprint * steepness / BED + 1e-4;  // In beds.
  float shown = level_beds * share * saturate(1.5 - 6.0 * pixel);
  float standing = shown * saturate(25.0 * spot.footprint - 0.9);  // From close by, a ledge would be seen to be flat.
  float up = fract(beds);
  vec4 chance = chance_of(vec3(floor(beds), 3.0, 0.0)), next = chance_of(vec3(floor(beds) + 1.0, 3.0, 0.0));
  vec2 hue = mix(chance.xy, next.xy, smoothstep(0.55, 0.95, up + 0.3 * spot.grit)) - 0.5;
  coat.srgb_albedo *= 1.0 + shown * (hue.x * vec3(0.14, 0.2, 0.26) + hue.y * vec3(-0.04, 0.04, 0.12));
  // A ledge is broken into slabs, each as thick as it happens to be.
  Joint slab = joint_at(vec3(spot.position.x, floor(beds), spot.position.z) * vec3(0.9, 1.0, 0.9));
  float thick = 0.36 * saturate(1.3 * dryness_at(5.0 * spot.position + 90.0 * chance.zxw, 2.0) + chance.z - 0.35 + 0.7 * slab.own.x) * min(1.8 * steepness, 1.0) * saturate(1.4 + 5.0 * slab.own.w);
  float past = up - 0.3 - 0.14 * slab.own.y;
  float stone = standing * saturate(min(past, thick - past) / pixel + 0.5) * saturate(thick / pixel);
  float under = standing * saturate(min(-past, 0.4 * thick + past) / pixel + 0.5) * saturate(0.3 * thick / pixel - 0.1) * saturate(0.8 + 1.6 * slab.own.w);
  float crack = saturate(1.0 - slab.gap / (0.02 + 0.5 * spot.footprint));
  coat.srgb_albedo = mix(coat.srgb_albedo, mix(rock_color, sand_color, 0.36 + 0.4 * slab.own.z) * (1.0 - 0.15 * crack), stone);
  coat.detail = mix(coat.detail, vec3(0.25 * spot.grit + 0.1 * spot.grain.a, 0.4 * slab.own.xy + (past < 0.45 * thick ? 0.9 * unit(spot.slope) : -0.7 * spot.slope)), stone);
  coat.detail.x -= 0.14 * under;
  coat.stony *= 1.0 - stone;

  vec2 down = heading_of(spot.slope);
  Rib rill = rib_at(spot.position.xz + 0.22 * spot.wide.ra, down, RILLS, 2.4, spot.footprint);
  float rilled = (share - stone) * rill.strength * rib_shown(RILLS, spot.footprint) * saturate(0.7 + 1.5 * spot.grain.r) * min(2.5 * steepness, 1.0) * saturate(1.4 - 4.0 * spot.footprint);
  coat.detail += rilled * vec3(0.04 * rill.height - 0.05 * saturate(-5.0 * rill.height - 3.5), 0.3 * rill.side * saturate(0.5 - rill.height) * vec2(-down.y, down.x));
  return 1.0 - 0.85 * under;
#endif
}

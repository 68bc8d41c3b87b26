// The waves and the foam on a river. Its UV is in widths, across it and along. The numbers were chosen by eye.
const vec2 TILES_IN_A_WIDTH = vec2(1.5, 3.7);  // As the drift has them.

// How far a place is from the middle of the nearest hole in foam, less the mean of that, in their spacing.
// There are so many to a tile. They fade before they would flicker.
float out_of_hole(vec2 place, float holes, float footprint) {
  place *= holes;
  float nearest = 9.0;
  for (int i = 0; i < 4; ++i) {
    vec2 corner = floor(place) + vec2(i % 2, i / 2);
    vec4 hole = chance_of(vec3(mod(corner, holes), holes));
    nearest = min(nearest, distance(place, corner + 0.7 * hole.xy - 0.35) * (0.8 + 0.6 * hole.z));
  }
  return (nearest - 0.46) * saturate(1.5 - 3.0 * holes * footprint);
}

// From close by, foam has round holes of every size, which close up as it thickens. It returns how opaque that is, and how billowed.
vec2 holed_foam(vec2 carried, vec2 churning, float footprint, float thick, float broken) {
  float holes = ceil(clamp(2.8 * river_width, 10.0, 60.0));
  vec2 churned = carried + churning / holes;
  vec3 cells = vec3(out_of_hole(churned, holes, footprint), out_of_hole(churned, 3.0 * holes, footprint), out_of_hole(churned, 8.0 * holes, footprint));
  float drops = speckle_at(carried * vec2(2.0, 1.0), clamp(-rough_log2(0.28 * footprint * grain_texels), 0.0, 7.0));
  float webbed = (0.95 + 0.5 * broken) * thick + 0.2 * broken + dot(cells, vec3(1.2, 1.4, 1.2)) * saturate(0.7 + thick) + 0.15 * drops;
  return vec2(square(saturate(0.3 + 0.85 * webbed)), 0.12 + 0.1 * drops + 0.3 * cells.y + 0.3 * cells.z);
}

// Two layers are carried downstream. The steeper the water, the rougher and the whiter it is.
Waves waves_on(vec3 position, vec3 normal, vec2 uv, float footprint, float depth) {
  const float CALM = 0.05, WHITE_FROM = 0.022, WHITE_BY = 0.24;
  float gradient = length(normal.xz) / normal.y;
  float falling = smoothstep(0.4, 0.8, gradient);
  // From the side, the strands of a fall crowd together, and would look like a zip.
  float sidelong = square(dot(view_ray_to(position).way, unit(vec3(-normal.z, 0.0, normal.x))));
  footprint /= river_width;
  float across = footprint * (1.0 + smoothstep(0.2, 0.5, gradient) * 7.0 * sidelong);
  vec2 heap = point_attribute(2).zw;
  float heaped = saturate(4.0 * length(heap));
  uv += 0.006 * heap;  // Strands curl over the billows, or they would look like scratches.
  vec3 broad = waves_at(uv * TILES_IN_A_WIDTH.x * vec2(1.4, 1.0) - vec2(0.0, river_drift.x), 1.2 * TILES_IN_A_WIDTH.x * footprint) - 0.5;
  vec3 fine = waves_at(uv * TILES_IN_A_WIDTH.y * vec2(1.4, 1.0) - vec2(0.0, river_drift.y) + 0.06 * broad.yz, 1.2 * TILES_IN_A_WIDTH.y * footprint) - 0.5;
  // Fast water draws its UVs out, so foam is finer along them than across.
  vec2 carried = uv * TILES_IN_A_WIDTH.x - vec2(0.0, river_drift.x);
  vec4 froth = grain_at(carried * vec2(0.9, 2.0) + 0.012 * fine.yz, 1.2 * TILES_IN_A_WIDTH.x * footprint);
  vec4 bubbles = grain_at(carried * vec2(3.1, 5.0) + 0.012 * froth.gb, 3.5 * TILES_IN_A_WIDTH.x * footprint);
  // Rocks in the bed keep the broken water in one place, and leave smooth tongues between.
  vec4 rocks = grain_at(uv * vec2(0.6, 0.75), 0.6 * footprint + 0.004);
  // The bed is rougher on one side and then on the other, or from the air its drops would be a ladder.
  float roughness = grain_at(uv * vec2(0.22, 0.11), 0.2 * footprint + 0.004).r;
  float broken = saturate((gradient - WHITE_FROM) / WHITE_BY);
  // From the air, its white water is a thread that wanders between dark margins, and runs on through the pools.
  float aloft = saturate(22.0 * footprint - 0.5);
  float thread = 1.0 - smoothstep(0.04, 0.3, abs(uv.x + 0.5 * roughness + 0.3 * rocks.r) - 0.3 * rocks.a);
  broken = mix(broken, thread * min(0.55 * broken + 12.0 * gradient, 0.7 + 0.3 * broken), aloft);
  // Fast water is drawn out into strands, and falling water the more.
  float strands = (0.8 + smoothstep(0.2, 0.6, gradient)) * grain_at(vec2(2.6, 1.0) * carried + vec2(0.06 * rocks.r, 0.0), 1.6 * TILES_IN_A_WIDTH.x * across).r;
  strands += 1.5 * smoothstep(0.12, 0.4, gradient) * grain_at(vec2(5.5, 1.0) * carried + vec2(0.1 * rocks.r, 0.4), 3.0 * TILES_IN_A_WIDTH.x * across).a;
  strands *= 1.0 - 0.55 * heaped;
  vec2 finest = waves_at(3.0 * (uv * TILES_IN_A_WIDTH.y - vec2(0.0, river_drift.y)) + 0.04 * fine.yz, 2.0 * TILES_IN_A_WIDTH.y * footprint).yz - 0.5;
  vec2 ripples = broad.yz + 0.7 * fine.yz + 0.8 * finest + sqrt(broken) * (0.5 * froth.gb + 0.6 * rocks.gb);
  // As it thins, foam opens into a net. From afar, a pixel holds both it and the dark water between.
  float blur = min(12.0 * footprint, 0.9);
  float net = 0.3 - 1.3 * abs(froth.r + 0.4 * bubbles.r) - 0.3 * blur;
  float close = saturate(1.5 - 300.0 * footprint);
  // The current draws slicks and ruffled lanes down the river. On calm water, foam gathers in the seams between.
  vec4 lanes = grain_at(uv * vec2(0.55, 0.09) + 0.05 * rocks.ra, 0.4 * footprint + 0.004);
  float seam = saturate(1.0 - 9.0 * abs(lanes.r + 0.15 * froth.r));
  float afloat = mix(river_foam * mix(0.2, 1.6, seam * saturate(1.2 + 2.0 * rocks.r)), river_foam, saturate(2.0 * sqrt(broken)));
  // It also breaks on whatever stands out of it, and is slack and clear by the banks.
  float thick = sqrt(broken) * (0.95 + 0.3 * smoothstep(0.2, 0.5, gradient) + 1.1 * roughness + 1.5 * rocks.r + 0.8 * strands + 0.4 * saturate(1.0 - 30.0 * depth / river_width) - 0.75 * close * smoothstep(0.2, 0.5, abs(uv.x))) + (0.75 - 0.2 * broken) * net + (0.45 - 0.27 * close) * (froth.a + bubbles.a) - 0.85 + afloat;
  // A fall parts into ropes, with dark rock between, and frays at its sides.
  float ropes = grain_at(vec2(0.9, 0.15) * uv + vec2(0.02 * rocks.r, 0.0), 0.6 * across).r;
  thick = mix(thick, min(thick, 1.0) + 2.6 * ropes + 0.5 * rocks.r + 0.7 * strands - 0.15 - 0.9 * smoothstep(0.2, 0.55, abs(uv.x)), falling);
  // Folded about its mean, the noise gives it round heads with creases between. Their upstream sides see the most sky.
  vec2 heads = clamp(vec2(froth.r, bubbles.r) / (0.03 + blur), -1.0, 1.0);
  float billow = 0.9 * dot(heads, vec2(froth.r, bubbles.r)) + 0.6 * dot(heads, vec2(froth.b, bubbles.b)) + 0.5 * (1.0 - 0.7 * close) * bubbles.a + 0.45 * strands + 0.6 * rocks.b + 0.4 * min(thick, 1.0) - 0.25 * (1.0 - blur);
  float ruffled = mix(0.45, 1.3, smoothstep(-0.3, 0.3, lanes.r + 0.5 * rocks.r + broken));
  float flecks = seam * smoothstep(0.1 - 0.3 * blur, 0.5, bubbles.a + froth.r + rocks.r);
  // On a riffle it is one layer of bubbles, which the water shows through.
  float lace = mix(saturate(0.22 + 0.3 * thick + 0.6 * (finest.x + finest.y) + 0.9 * bubbles.a + 1.2 * strands), 1.0, saturate(2.2 * broken - 0.5 + 1.5 * blur));
  float opaque = lace * smoothstep(-0.3 * blur - 0.1 * broken, 0.6 + 1.5 * blur, thick);
  vec2 holed = holed_foam(carried, 0.5 * fine.yz + 0.12 * finest, TILES_IN_A_WIDTH.x * footprint, thick, broken);
  opaque = mix(opaque, holed.x, close);
  billow += close * holed.y + falling * (1.2 * ropes - 0.1);
  // Billows are frothy right through, and shed clots.
  float clots = speckle_at(carried * vec2(1.0, 3.0), clamp(-rough_log2(0.6 * TILES_IN_A_WIDTH.x * footprint * grain_texels), 0.0, 7.0));
  opaque = mix(opaque, smoothstep(-0.3, 1.05, thick + 0.75 * clots + 1.6 * rocks.r), 0.9 * heaped * sqrt(broken));
  opaque *= mix(1.0, smoothstep(0.0, 0.09, depth + 0.12 * clots), heaped);  // They lap raggedly at a rock.
  billow = mix(billow, 0.15 + 0.4 * min(thick, 1.0) + 0.3 * clots + 0.5 * rocks.b, 0.7 * heaped);
  // They face the light or turn from it, and the creases between them are in shade.
  vec3 light = unit(toward_sun + vec3(0.0, 1.0, 0.0));
  billow += 1.1 * (dot(unit(vec3(-heap.x, 1.0, -heap.y)), light) - light.y);
  ripples += 2.5 * heap;
  float white = max(0.95 * opaque, 0.3 * flecks * saturate(40.0 * depth / river_width - 0.5));
  return Waves(ruffled * ripples * (CALM + 0.4 * ripple_strength + 1.3 * min(gradient, 0.1)), net_of(ripples),
               white * min(10.0 * river_foam, 1.0), clamp(0.45 + 0.7 * billow, 0.1, 1.0), 0.0, sqrt(broken) * clamp(0.55 + 1.2 * thick, 0.15, 1.0) * min(10.0 * river_foam, 1.0));
}

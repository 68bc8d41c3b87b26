// Rock splits into blocks with flat faces. They are Worley's cells in space, worked out at each point,
// so their edges are sharp from however close and no wall stretches them. The numbers were chosen by eye.
struct Facets {
  vec3 turn;     // It is added to the normal.
  float tone;
  float height;  // Mostly within ±1.
  float sun;     // The share that the blocks beside it let by.
};
const Facets NO_FACETS = Facets(vec3(0.0), 0.0, 0.0, 1.0);

// The block that a point is in, and the next nearest.
struct Joint {
  vec4 own;     // Four numbers from -0.5 to 0.5. The last is how far it stands out.
  float step;   // How much further the other does.
  vec3 across;  // The way to the other.
  float gap;    // How far off that is, in blocks.
};

Joint joint_at(vec3 place) {
  vec3 corner = floor(place), share = place - corner;
  uvec3 whole = uvec3(ivec3(corner) + 65536) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  // A distance is sorted with its block's bits in the low end.
  uint nearest = 0x7f000000u, second = nearest;
  for (int i = 0; i < 8; ++i) {
    uvec3 side = uvec3(i & 1, i >> 1 & 1, i >> 2);
    uvec3 cell = whole + side * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    uint bits = cell.x ^ cell.y ^ cell.z;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du >> 20;
    vec3 offset = share - vec3(side) - 0.045 * (vec3(uvec3(bits, bits >> 4, bits >> 8) & 15u) - 7.5);
    uint key = floatBitsToUint(dot(offset, offset)) & 0xffff8000u | uint(i) << 12 | bits;
    second = min(second, max(key, nearest));
    nearest = min(nearest, key);
  }
  uvec2 keys = uvec2(nearest, second);
  vec3 middles[2];
  vec4 chances[2];
  for (int i = 0; i < 2; ++i) {
    uint key = keys[i], bits = (key & 0xfffu) * 0x9e3779b1u;
    middles[i] = vec3(uvec3(key >> 12, key >> 13, key >> 14) & 1u) + 0.045 * (vec3(uvec3(key, key >> 4, key >> 8) & 15u) - 7.5);
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    chances[i] = vec4(uvec4(bits >> 4, bits >> 11, bits >> 18, bits >> 25) & 127u) / 127.0 - 0.5;
  }
  vec3 across = unit(middles[1] - middles[0]);
  return Joint(chances[0], chances[1].w - chances[0].w, across, max(dot(0.5 * (middles[0] + middles[1]) - share, across), 0.0));
}

// Lichen lies on rock in round crusts, pale and dark, in colonies. It is a factor for the colour.
vec3 lichen_at(vec2 place, float pixel, float colony) {
  const float TILE = 7.0;  // In metres.
  vec4 crusts = textureLod(octave_map, place / TILE, 0.0) - 0.5;
  float ragged = textureLod(octave_map, place * (3.7 / TILE), 0.0).a - 0.5;
  float edge = 0.015 + 2.0 * pixel, growth = crusts.r + 0.45 * crusts.a + 0.22 * ragged;
  vec2 shares = smoothstep(-edge, edge, vec2(growth + colony - 0.17, -growth - colony - 0.17));
  return 1.0 + saturate(1.3 - 25.0 * pixel) * (shares.x * vec3(0.13, 0.16, 0.12) - shares.y * vec3(0.18, 0.17, 0.18));
}

// `pixel` is in metres. `rough` is a noise that frays the edges.
Facets facets_at(vec3 position, vec3 normal, float pixel, vec3 rough) {
#ifdef CRAGS
  const int OCTAVES = 4;  // The walls of a crag have too few vertices for blocks of their own, and get one more.
#else
  const int OCTAVES = 3;
#endif
  float reach = 3.0 + float(OCTAVES - 3) * saturate(2.6 - 3.0 * normal.y) * saturate(2.0 - 5.0 * pixel);
  const float NARROWEST = 4.0;  // In pixels.
  const float OCTAVE = 1.6;     // In doublings.
  // Beds lie level, and without them the joints stand steeply.
  mat3 joints = mat3(0.83, 0.4 - 0.36 * level_beds, -0.45, mix(vec3(-0.3, 0.5, 0.16), vec3(0.1, 1.8, -0.1), level_beds), 0.5, 0.03, 0.87);
  float level = rough_log2(NARROWEST * pixel) / OCTAVE;
  vec3 sunward = (toward_sun - normal * dot(toward_sun, normal)) / max(dot(toward_sun, normal), 0.35);
  Facets sum = NO_FACETS;
  vec3 fray = 0.25 * rough;
  for (int i = 0; i < OCTAVES; ++i) {
    float octave = ceil(level) + float(i), width = exp2(OCTAVE * octave);
    Joint joint = joint_at(joints * position / width + fray + 0.37 * octave);
    float weight = saturate(min(min(1.5 * (octave - level), 0.45 + 0.3 * (octave - level)), 2.0 * (level + reach - octave)));
    weight *= stillness() * min(0.45 + 12.0 / width, 1.0);  // No block is as large as a mountain.
    vec3 across = unit(joint.across * joints);
    float pixels = joint.gap * width / pixel, tall = abs(joint.step) * width / pixel;
    // A higher block shades it, and its own edge is chipped.
    float shade = saturate(0.22 * max(joint.step, 0.0) * (width / pixel) * dot(across, sunward) - pixels + 0.2);
    // Only the joints between large blocks have opened, and grime spreads from them.
    float opened = saturate(joint.step * (2.0 + 1.5 * across.y) - 0.3 + 1.2 * rough.z) * min(0.45 + 0.012 * width / pixel, 1.0);
    float crack = opened * (1.15 * saturate(1.2 - pixels / (0.7 + 0.05 * tall)) + 0.25 * square(saturate(1.0 - 7.0 * joint.gap)));
    float chipped = saturate(-8.0 * joint.step) * saturate(0.3 + (0.24 + 0.3 * rough.x) * tall - pixels);
    sum.turn += weight * (0.75 * joint.own.xyz + (1.0 - 0.4 * saturate(pixel)) * chipped * across);
    sum.tone += weight * ((0.13 * joint.own.w + 0.06 * joint.own.x) * (1.0 + min(0.004 * width / pixel, 0.8)) - 0.3 * crack + 0.07 * chipped * across.y + 0.025);
    sum.height += weight * joint.own.w;
    sum.sun *= 1.0 - 0.85 * weight * shade;
    fray = 0.4 * fray + 0.17 * weight * joint.own.zxy;
  }
  return sum;
}

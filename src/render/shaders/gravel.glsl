// Gravel that stands up from the ground. Paint would be foreshortened into streaks, so the eye's ray is
// traced among stones that lie one to a cell. Lengths are in cells.
struct Gravel {
  float share;  // Of the pixel.
  float shown;  // It falls to 0 as the stones get too small to see.
  vec2 slope;
  vec3 tint;
  float sun, sky;  // The shares that the stones around let by.
};

struct Pebble {
  vec3 offset;  // Of its middle from the point of the ground.
  float radius;
  vec4 chance;
};

// That of the cell at a stride from a place. About `plenty` of the cells have one.
Pebble pebble_at(vec2 place, vec2 stride, vec2 slope, float octave, float plenty) {
  // Each row slides along by its own amount, or the stones would line up.
  float row = floor(place.y + stride.y), slide = fract(0.618 * row);
  vec2 cell = vec2(floor(place.x + stride.x - slide), row);
  vec4 chance = chance_of(vec3(cell, octave));
  float radius = (0.13 + 0.33 * square(chance.z)) * saturate(4.0 * (plenty - chance.w));
  vec2 middle = cell - place + vec2(0.5 + slide, 0.5) + (chance.xy - 0.5) * (1.0 - 2.0 * radius);
  return Pebble(vec3(middle.x, dot(middle, slope) + 0.12 * radius, middle.y), radius, chance);
}

// How far within a pebble's bounding ball a ray from the point passes.
float passes_within(Pebble pebble, vec3 way) { return pebble.radius - length(pebble.offset - way * dot(pebble.offset, way)); }

// A way, made so steep that a ray leaves the stones within a cell or two.
vec3 steepened(vec3 way, vec3 normal) { return unit(way + normal * max(0.33 - dot(way, normal), 0.0)); }

// A pebble lies between four pairs of planes, and within its ball. This is its normal, and the length of the ray within it.
vec4 pebble_face(Pebble pebble, vec3 way, vec3 normal) {
  vec4 chance = fract(pebble.chance.yxwz * vec4(17.3, 11.7, 23.1, 13.9)) - 0.5;
  vec3 top = unit(vec3(chance.x, 0.0, chance.y) + 0.8 * normal), side = unit(cross(top, vec3(chance.z, 0.01, chance.w)));
  vec3 third = cross(side, top);
  mat4x3 axes = mat4x3(side + 0.3 * top, top, 0.85 * third + 0.5 * side - 0.3 * top, 0.9 * third - 0.4 * side + chance.w * top);
  vec4 local = way * axes, middle = (pebble.offset * axes + 0.3 * pebble.radius * chance.zwxy) / (local + 1e-6);
  vec4 reach = pebble.radius * (vec4(0.85, 0.45, 0.72, 0.66) + 0.25 * chance.xzwy) / (abs(local) + 1e-6);
  vec4 outer = middle + reach, inner = middle - reach;
  float nearest = dot(pebble.offset, way);
  float chord = sqrt(max(square(pebble.radius) + square(nearest) - dot(pebble.offset, pebble.offset), 0.0));
  float entry = min(min(outer.x, outer.y), min(min(outer.z, outer.w), nearest + chord));
  float leaving = max(max(inner.x, inner.y), max(max(inner.z, inner.w), max(nearest - chord, 0.0)));
  vec4 faces = sign(local) * max(1.0 - 6.0 * (outer - entry) / pebble.radius, 0.0);
  return vec4(unit(axes * faces + (0.5 / pebble.radius) * (way * entry - pebble.offset) + 0.35 * normal), entry - leaving);
}

// `plenty` is about the share of the finest cells that have a stone, and of the coarsest.
Gravel gravel_at(vec3 position, vec2 slope, vec2 plenty) {
  const float FINEST = 0.042, OCTAVE = 2.35;  // In metres, and as a ratio.
  const float RISE = 0.13;                    // Of a ray, from one step to the next.
#ifdef ARID
  const int OCTAVES = 5;  // The last two are rubble, which gives bare ground its scale from further off.
#else
  const int OCTAVES = 3;
#endif
  ViewRay ray = view_ray_to(position);
  float pixel = footprint_of(ray, ray.way) / FINEST;
  vec3 normal = normal_of(slope), to_eye = steepened(-ray.way, normal), to_sun = steepened(toward_sun, normal);
  vec2 eyeward = RISE * (to_eye / dot(to_eye, normal) - normal).xz, sunward = RISE * (to_sun / dot(to_sun, normal) - normal).xz;
  vec2 place = position.xz / FINEST;
  Pebble seen = Pebble(vec3(0.0, -9.0, 0.0), 1.0, vec4(0.0));
  vec2 seen_at = vec2(0.0, 1.0);  // How far its octave shows, and a pixel in its cells.
  float sun = 1.0, sky = 1.0;
  for (int octave = 0; octave < OCTAVES; ++octave) {
    float shown = saturate(2.0 - 6.0 * pixel), filled = mix(plenty.x, plenty.y, min(0.5 * float(octave), 1.0));
    if (octave > 2) filled = (filled + 0.6 / float(octave)) * saturate(30.0 * pixel - 0.8);
    for (int i = 0; i < 3; ++i) {
      Pebble pebble = pebble_at(place, float(i) * eyeward, slope, float(octave), filled);
      if (i == 0) sky *= 1.0 - shown * 0.5 * saturate(2.6 * (1.0 - length(pebble.offset) / (1.2 * pebble.radius + 1e-4)));
      bool hit = shown > 0.0 && passes_within(pebble, to_eye) > 0.08 * pebble.radius;
      seen.offset = hit ? pebble.offset : seen.offset;
      seen.radius = hit ? pebble.radius : seen.radius;
      seen.chance = hit ? pebble.chance : seen.chance;
      seen_at = hit ? vec2(shown, pixel) : seen_at;
    }
    Pebble caster = pebble_at(place, sunward, slope, float(octave), filled);
    sun *= 1.0 - 0.85 * shown * saturate((passes_within(caster, to_sun) - 0.35 * caster.radius) / (0.6 * pixel + 0.03)) * saturate(10.0 * dot(caster.offset, to_sun));
    place /= OCTAVE;
    pixel /= OCTAVE;
  }
  vec4 face = pebble_face(seen, to_eye, normal);
  float share = seen_at.x * saturate(face.w / (1.5 * seen_at.y));
  float tone = fract(29.3 * seen.chance.x) - 0.5;
  vec3 tint = (1.0 + 0.4 * tone) * (1.0 + (fract(19.7 * seen.chance.y) - 0.5) * vec3(0.08, 0.0, -0.1));
#ifdef ARID
  tint *= 1.0 - saturate(3.0 * fract(11.3 * seen.chance.y) - 1.8) * vec3(0.33, 0.26, 0.15);  // Some have lain long enough to darken.
#endif
  return Gravel(share, saturate(2.0 - 14.0 * pixel * pow(OCTAVE, float(OCTAVES - 2))), -face.xz / max(face.y, 0.25), tint,
                mix(sun, 1.0, share), mix(sky, 0.95 + 0.25 * face.y, share));
}

// The ribs and gullies of a slope, finer than the land's cells. Light that is blended between
// vertices has no edges, and so looks out of focus. The numbers were chosen by eye.
struct Gullies {
  vec2 tilt;
  float height;  // About 1 on a crest, and -1 in a gully.
  float cut;     // 1 along the thin line where water runs.
};

Gullies scaled(Gullies gullies, float by) { return Gullies(by * gullies.tilt, by * gullies.height, by * gullies.cut); }

#if defined(MATERIALS) && !defined(LEVEL)
// The nearest of eight headings. They are fixed, so that the ribs stay in place.
vec2 heading_of(vec2 slope) {
  return unit(sign(slope) * step(0.414 * abs(slope.yx), abs(slope)));
}

// Each octave runs down the slope as the broader ones have left it, so gullies branch.
Gullies gullies_at(vec3 position, vec2 slope, float footprint) {
  const float WIDEST = 330.0, RATIO = 2.8;  // From rib to rib, in metres, and from octave to octave.
  float steepness = length(slope);
  Gullies sum = Gullies(vec2(0.0), 0.0, 0.0);
  vec2 fall = slope;
  float width = WIDEST, broader = 1.0;
  for (int i = 0; i < 5; ++i, width /= RATIO) {
    vec2 down = heading_of(fall), across = vec2(-down.y, down.x);
    Rib rib = rib_at(position.xz, down, width, 1.9, footprint);
    float shown = rib.strength * rib_shown(width, footprint) * saturate(2.0 - width / (70.0 * footprint));
    shown *= min(min(0.45 * steepness, 0.5) + 0.018 * width, 1.0) * mix(1.2, broader, 0.3);
    broader = rib.strength * saturate(1.0 + 3.0 * rib.steps);
    fall = mix(slope, fall, 0.35) + 0.65 * steepness * rib.strength * sign(rib.side) * across;
    sum.tilt += shown * 0.42 * (across * rib.side + 0.6 * rib.steps * down);
    sum.height += shown * 0.6 * rib.height;
    sum.cut = max(sum.cut, shown * saturate(-4.0 * rib.height - 2.5));
  }
#ifdef ARID
  const float RILLED = 3.2;  // With no turf to bind it, even a gentle slope is.
#else
  const float RILLED = 1.3;
#endif
  float sloping = min(RILLED * steepness, 1.0) * saturate(1.6 - 0.45 * steepness);  // Down a wall they would be stripes.
  float afar = saturate(3.0 * footprint - 0.25);
  // Level beds and upright ribs would weave a plaid.
  float bedded = min(1.2 * bedding, 1.0) * smoothstep(0.7, 1.3, steepness) * saturate(0.9 - 0.06 * footprint);
  return scaled(sum, stillness() * min(grain_strength, 1.5) * sloping * afar * (1.0 - bedded));
}
#else
Gullies gullies_at(vec3 position, vec2 slope, float footprint) { return Gullies(vec2(0.0), 0.0, 0.0); }
#endif

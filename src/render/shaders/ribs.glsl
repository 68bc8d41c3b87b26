// Ribs that fork, and whose crests stay a pixel wide from however close: see passes/patterns.h.
uniform sampler2D rib_map;

struct Rib {
  float side;      // 1 where it climbs to the right, as seen downhill, and -1 where it falls.
  float height;    // From -1 to 1.
  float strength;  // It falls to 0 where ribs fork.
  float crack;     // 1 along the very bottom between two, for the width of a pixel.
  float steps;     // A slope along it.
};

// Of ribs that run `down`, and are a width apart. The more `stretch`, the less they fork.
Rib rib_at(vec2 place, vec2 down, float width, float stretch, float footprint) {
  const float RIBS_IN_A_TILE = 16.0;
  vec2 tiles = vec2(down.x * place.y - down.y * place.x, dot(place, down) / stretch) / (RIBS_IN_A_TILE * width);
  vec4 wave = 2.0 * textureLod(rib_map, tiles + width, 0.0) - 1.0;
  float size = length(wave.xy) + 1e-3;
  vec2 phase = wave.xy / size;
  return Rib(clamp(0.35 * width / footprint * phase.y, -1.0, 1.0) * (0.75 + 0.4 * abs(phase.y)),
             0.5 * (phase.x + sign(phase.x) * (1.0 - abs(phase.y))), min(2.5 * size, 1.0),
             step(phase.x, 0.0) * saturate(1.0 - 0.13 * width / footprint * abs(phase.y)), wave.z);
}

// Ribs fade out before they would flicker.
float rib_shown(float width, float footprint) { return saturate(0.4 * width / footprint - 0.95); }

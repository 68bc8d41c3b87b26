// Bedded rock weathers into steps. Each bed has a level tread, a riser, and a notch at its foot. Their edges
// depend on the height alone, so they are sharp from however close. The numbers were chosen by eye.

// Sandstone lies nearly level, and the sheets of other rock dip steeply.
const vec3 SANDSTONE_POLE = vec3(0.035, 1.0, 0.02), SHEET_POLE = vec3(0.55, 0.8, 0.3);

// `pixel` is in metres. `rough` is a noise that frays the edges.
Facets with_beds(Facets sum, vec3 position, vec3 normal, float pixel, vec3 rough, float share) {
  const int OCTAVES = 3;
  const float THINNEST = 4.5;  // In pixels.
  const float OCTAVE = 1.35;   // In doublings.
  float level = rough_log2(THINNEST * pixel) / OCTAVE;
  vec3 pole = unit(mix(SHEET_POLE, SANDSTONE_POLE, level_beds));
  float height = dot(position, pole), facing = dot(normal, pole);
  vec3 outward = unit(normal - facing * pole);
  share *= stillness() * mix(saturate(0.3 + 0.5 * sum.height), 1.0, level_beds) * saturate(mix(3.0, 12.0, level_beds) * (mix(0.85, 0.99, level_beds) - abs(facing)));
  float block = sum.height;  // Beds step up and down from one to the next.
  for (int i = 0; i < OCTAVES; ++i) {
    float octave = ceil(level) + float(i), thickness = exp2(OCTAVE * octave), pixels = thickness / pixel;
    float beds = height / thickness + 0.37 * octave + 0.3 * block + 2.5 / pixels * rough.z;
    beds += 0.9 * abs(fract(0.27 * beds) - 0.5) + 0.5 * abs(fract(0.61 * beds) - 0.5);  // Some are thick and some thin.
    float up = fract(beds);
    vec4 chance = chance_of(vec3(floor(beds), octave, 0.0));
    // A bed stands out for a stretch, and is then worn flush.
    float along = abs(fract(dot(position.xz, chance.zw - 0.35) / (9.0 * thickness) + chance.y) - 0.5);
    float weight = share * saturate(min(octave - level, 1.5 * (level + float(OCTAVES) - octave))) * saturate(0.3 * level_beds + mix(0.5, 5.0, level_beds) / thickness);
    float proud = weight * saturate(2.0 * chance.x + 4.0 * along + 1.5 * block + 2.0 * rough.z - 1.6 + 0.5 * saturate(2.0 * pixel));
    float tread = saturate(pixels * (up - 0.92 + 0.45 * facing * facing) + 0.5) * saturate(pixels * (1.0 - up));
    float notch = saturate(pixels * (0.02 + 0.3 * chance.y * along + 0.15 * rough.y - up) + 0.8) * saturate(pixels * up + 0.3);
    sum.turn += proud * mix(0.4 * outward - 0.25 * pole, 0.8 * pole - 0.4 * outward, tread);
    sum.tone += weight * 0.07 * (chance.w - 0.5) + proud * (0.1 * tread + 0.12 * up - 0.3 * notch - 0.02);
    sum.sun *= 1.0 - 0.8 * proud * notch;
  }
  return sum;
}

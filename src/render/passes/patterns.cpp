#include "render/passes/patterns.h"

#include <cmath>

#include "noise/noise.h"

namespace seep {
namespace {

/// Cross-fades four copies of the noise, a tile apart. The weights' squares sum to 1, so contrast
/// is the same everywhere.
Grid<float> seamless_noise(int side, std::uint32_t seed, double waves, int octaves, double gain) {
  const NoiseParams noise{
      .seed = seed, .frequency = waves, .octaves = octaves, .gain = gain, .evolve = 1};
  const Grid<float> wide = sample_noise(noise, cells_of({{0, 0}, {2, 2}}, ivec2(2 * side)), 0.37);
  std::vector<vec2> weights;
  for (int i = 0; i < side; ++i) {
    const double angle = quintic((i + 0.5) / side) * kPi / 2;
    weights.emplace_back(std::sin(angle), std::cos(angle));
  }
  return make_grid(ivec2(side), [&](int x, int y) {
    const auto along = [&](int row) {
      return glm::dot(weights[x], vec2(wide(x, row), wide(x + side, row)));
    };
    return glm::dot(weights[y], vec2(along(y), along(y + side)));
  });
}

Grid<Texel> relief_texture(const Grid<float>& heights, float steepness,
                           const Grid<float>& speckle) {
  const int side = heights.width();
  const auto at = [&](int x, int y) { return heights((x + side) % side, (y + side) % side); };
  return make_grid(heights.size(), [&](int x, int y) {
    const vec4 value(2 * at(x, y), steepness * (at(x + 1, y) - at(x - 1, y)),
                     steepness * (at(x, y + 1) - at(x, y - 1)), 2 * speckle(x, y));
    return Texel(glm::clamp(value * 127.5F + 128.0F, 0.0F, 255.0F));
  });
}

}  // namespace

Grid<Texel> make_grain() {
  return relief_texture(seamless_noise(512, 1, 9, 5, 0.68), 7, seamless_noise(512, 2, 48, 3, 0.9));
}

Grid<Texel> make_octaves() {
  Grid<float> speckle = seamless_noise(512, 5, 85, 2, 0.9);
  for (float& value : speckle.values()) value *= 1.4F;
  return relief_texture(seamless_noise(512, 4, 19, 4, 0.8), 4, speckle);
}

Grid<Texel> make_ripples() {
  const Grid<float> waves = seamless_noise(256, 3, 10, 2, 0.4);
  return relief_texture(waves, 9, waves);
}

Grid<float> make_clouds(std::uint32_t seed) {
  Grid<float> thickness = seamless_noise(512, seed, 6, 6, 0.55);
  for (float& value : thickness.values()) value += 0.5F;
  return thickness;
}

}  // namespace seep

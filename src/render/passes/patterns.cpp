#include "render/passes/patterns.h"

#include <cmath>
#include <complex>

#include "core/random.h"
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

// A wave times a complex noise: Tricard and others, "Procedural phasor noise", 2019.
Grid<Texel> make_ribs() {
  constexpr int kSide = 256;
  constexpr int kRibs = 16;
  const Grid<float> real = seamless_noise(kSide, 7, 12, 3, 0.42);
  const Grid<float> imaginary = seamless_noise(kSide, 8, 12, 3, 0.42);
  const Grid<float> steps = seamless_noise(kSide, 9, 24, 2, 0.7);
  return make_grid(ivec2(kSide), [&](int x, int y) {
    const std::complex wave = std::complex(real(x, y), imaginary(x, y)) *
                              std::polar(1.0F, float(2 * kPi * kRibs * x / kSide));
    const vec4 value(wave.real(), -wave.imag(), steps(x, y), 0);
    return Texel(glm::clamp(2.0F * value * 127.5F + 128.0F, 0.0F, 255.0F));
  });
}

Grid<std::uint8_t> make_puffs() {
  constexpr int kSide = 64;
  const ivec2 size(kSide, kSide * kSide);
  Grid<float> sum(size);
  Random random(6);
  for (const auto& [cells, weight] :
       {std::pair(4, 0.55F), std::pair(8, 0.3F), std::pair(16, 0.15F)}) {
    const int radius = kSide / cells;
    Grid<float> nearest(size, 1);  // The square of a distance, in radii.
    for (int i = 0; i < cells * cells * cells; ++i) {
      const glm::ivec3 cell(i % cells, i / cells % cells, i / (cells * cells));
      const vec3 middle =
          float(radius) * (vec3(cell) + vec3{random.uniform(), random.uniform(), random.uniform()});
      for (int j = 0; j < 8 * radius * radius * radius; ++j) {
        const int row = j / (2 * radius);
        const glm::ivec3 at = glm::ivec3(middle) + 1 - radius +
                              glm::ivec3(j % (2 * radius), row % (2 * radius), row / (2 * radius));
        const vec3 offset = (vec3(at) - middle) / float(radius);
        const glm::ivec3 wrapped = at & (kSide - 1);
        float& least = nearest(wrapped.x, wrapped.z * kSide + wrapped.y);
        least = std::min(least, glm::dot(offset, offset));
      }
    }
    for (std::size_t i = 0; i < sum.values().size(); ++i)
      sum.values()[i] += weight * nearest.values()[i];
  }
  return make_grid(size, [&](int x, int y) {
    return std::uint8_t(255 * std::clamp(0.5F + 1.5F * (0.3F - sum(x, y)), 0.0F, 1.0F));
  });
}

}  // namespace seep

#include "foliage/bark_textures.h"

#include "core/color.h"
#include "noise/noise.h"

namespace seep {
namespace {

constexpr ivec2 kBarkSize{128, 384};

/// With so many waves across it and along it. It is mostly within ±1.
Grid<float> tiling_noise(std::uint32_t seed, dvec2 waves, int octaves, ivec2 size = kBarkSize) {
  Grid<float> noise =
      sample_noise({.seed = seed, .frequency = 1, .octaves = octaves, .gain = 0.6, .wrap = waves},
                   cells_of({{0, 0}, waves}, size), 0);
  for (float& value : noise.values()) value *= 3.5F;
  return noise;
}

template <class ColorAt>
Material painted(const char* name, ivec2 size, const ColorAt& color_at) {
  return {name, vec3(1), 0.95F,
          std::make_shared<const Image>(to_image(make_grid(size, color_at), 8))};
}

/// Ridges that part and join, with dark cracks between them.
Material cracked(dvec2 waves, Color ridge, Color other_ridge, Color crack) {
  const Grid<float> lines = tiling_noise(1, waves, 3);
  const Grid<float> patches = tiling_noise(2, {2, 4}, 4);
  const Grid<float> grit = tiling_noise(3, {20, 44}, 2);
  return painted("bark", kBarkSize, [&](int x, int y) {
    const vec3 top =
        glm::mix(ridge.srgb, other_ridge.srgb, glm::smoothstep(-0.4F, 0.9F, patches(x, y)));
    const float lit =
        0.5F * (lines(x, y) - lines((x + 1) % kBarkSize.x, y)) * glm::sign(lines(x, y));
    return glm::mix(crack.srgb, top * (1 + 0.09F * grit(x, y) + lit),
                    glm::smoothstep(0.0F, 0.5F, std::abs(lines(x, y))));
  });
}

}  // namespace

Material furrowed_bark() {
  static const Material bark = cracked({5, 3}, rgb(0x857763), rgb(0x858a70), rgb(0x453b30));
  return bark;
}

Material plated_bark() {
  static const Material bark = cracked({4, 5}, rgb(0x96725a), rgb(0x837468), rgb(0x463730));
  return bark;
}

Material bare_wood() {
  static const Material wood = cracked({8, 2}, rgb(0xa39a8c), rgb(0x8a7c69), rgb(0x5f564b));
  return wood;
}

Material birch_bark() {
  static const Material bark = [] {
    const Grid<float> scars = tiling_noise(4, {2, 9}, 4);
    const Grid<float> pores = tiling_noise(5, {4, 70}, 2);
    return painted("bark", kBarkSize, [&](int x, int y) {
      const vec3 pale = rgb(0xd6d2c6).srgb * (1 - 0.3F * glm::smoothstep(0.5F, 1.2F, pores(x, y)));
      return glm::mix(pale, rgb(0x38342f).srgb,
                      glm::smoothstep(0.5F, 0.8F, scars(x, y) + 0.2F * pores(x, y)));
    });
  }();
  return bark;
}

Material ringed_bark() {
  static const Material bark = [] {
    const Grid<float> fibres = tiling_noise(6, {14, 6}, 3);
    return painted("bark", kBarkSize, [&](int x, int y) {
      const float ring = glm::fract(9 * float(y) / kBarkSize.y + 0.06F * fibres(x, y));
      return rgb(0x9c8a70).srgb * (0.62F + 0.38F * std::sqrt(ring) + 0.06F * fibres(x, y));
    });
  }();
  return bark;
}

Material ribbed_skin() {
  static const Material skin = [] {
    const Grid<float> patches = tiling_noise(7, {2, 3}, 3);
    Material ribs = painted("skin", kBarkSize, [&](int x, int y) {
      const float rib = std::abs(2 * glm::fract(2 * float(x) / kBarkSize.x) - 1);
      return vec3(0.55F + 0.4F * rib + 0.04F * patches(x, y)) +
             vec3(0.2F, 0, 0.1F) * float(rib > 0.85F && y % 48 < 20);
    });
    ribs.albedo = to_linear(rgb(0x879862));
    return ribs;
  }();
  return skin;
}

Material weathered_stone() {
  static const Material stone = [] {
    constexpr ivec2 kSize{384, 384};
    const Grid<float> stains = tiling_noise(8, {3, 3}, 6, kSize);
    const Grid<float> lichen = tiling_noise(9, {9, 9}, 4, kSize);
    const Grid<float> grit = tiling_noise(10, {70, 70}, 2, kSize);
    Grid<float> flakes = tiling_noise(11, {5, 9}, 5, kSize);
    for (float& value : flakes.values()) value = std::floor(2.5F * value);
    Material rock = painted("stone", kSize, [&](int x, int y) {
      const float crack =
          1 - 0.4F * (1 - glm::smoothstep(0.0F, 0.05F, std::abs(stains(x, y) - 0.3F)));
      return glm::mix(
          vec3(0.86F + 0.07F * stains(x, y) + 0.05F * lichen(y, x) + 0.06F * grit(x, y) +
               0.05F * (flakes(x, y) - flakes(x, (y + 2) % kSize.y))) *
              crack,
          vec3(0.97F, 0.98F, 0.88F), 0.7F * glm::smoothstep(0.7F, 0.9F, lichen(x, y)));
    });
    rock.albedo = to_linear(rgb(0x878480));
    return rock;
  }();
  return stone;
}

}  // namespace seep

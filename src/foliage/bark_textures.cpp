#include "foliage/bark_textures.h"

#include "core/color.h"
#include "core/random.h"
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

struct Plate {
  float inset;  ///< From its edge, in plates.
  vec2 offset;  ///< From its middle.
  float chance;
};

/// The cells of a Voronoi diagram that repeats after so many each way.
class Plates {
 public:
  explicit Plates(ivec2 count)
      : seeds_(make_grid(count, [](int x, int y) {
          Random random = Random(12).fork(x).fork(y);
          return vec3{random.uniform(), random.uniform(), random.uniform(-1, 1)};
        })) {}

  /// `place` is in plates.
  [[nodiscard]] Plate at(vec2 place) const {
    Plate own{};
    vec2 nearest(9);  // Two distances.
    for (int i = 0; i < 9; ++i) {
      const ivec2 cell = ivec2(glm::floor(place)) + ivec2(i % 3, i / 3) - 1;
      const vec3 seed = seeds_[(cell + 4 * seeds_.size()) % seeds_.size()];
      const vec2 offset = place - vec2(cell) - vec2(seed);
      const float distance = glm::length(offset);
      if (distance < nearest.x) own = {0, offset, seed.z};
      nearest = {std::min(nearest.x, distance), std::clamp(distance, nearest.x, nearest.y)};
    }
    own.inset = nearest.y - nearest.x;
    return own;
  }

 private:
  Grid<vec3> seeds_;
};

struct BarkForm {
  ivec2 plates;
  float furrow;  ///< Its width, in plates.
  Color ridge, lichen, crack;
};

/// Long plates between furrows, each of which flakes into scales.
Material cracked(const BarkForm& form) {
  constexpr ivec2 kSize = 2 * kBarkSize;
  const ivec2 scale_count(3 * form.plates.x / 2, 56);
  const Plates plates(form.plates);
  const Plates scales(scale_count);
  const Grid<float> wander = tiling_noise(1, {7, 16}, 4, kSize);
  const Grid<float> patches = tiling_noise(2, {3, 4}, 5, kSize);
  const Grid<float> grit = tiling_noise(3, {60, 90}, 2, kSize);
  return painted("bark", kSize, [&](int x, int y) {
    const vec2 place = vec2(cell_center(x, y, kSize)) + vec2(0.016F, 0.005F) * wander(x, y);
    const Plate plate = plates.at(place * vec2(form.plates));
    const Plate scale = scales.at(place * vec2(scale_count) + 0.1F * grit(x, y));
    const vec3 top = glm::mix(form.ridge.srgb, form.lichen.srgb,
                              glm::smoothstep(0.0F, 1.1F, patches(x, y) + 0.4F * scale.chance));
    const float tone = 1 + 0.07F * (plate.chance + scale.chance + grit(x, y)) -
                       0.16F * (plate.offset.x + scale.offset.y) -
                       0.2F * (1 - glm::smoothstep(0.0F, 0.12F, scale.inset));
    const float furrow = form.furrow * (1 + 0.45F * (scale.chance + wander(x, y) / 2));
    return glm::mix(form.crack.srgb, top * tone,
                    std::sqrt(std::min(plate.inset / std::max(furrow, 0.02F), 1.0F)));
  });
}

}  // namespace

Material furrowed_bark() {
  static const Material bark =
      cracked({{12, 6}, 0.55F, rgb(0x6a6550), rgb(0x6e7860), rgb(0x332b24)});
  return bark;
}

Material plated_bark() {
  static const Material bark =
      cracked({{17, 11}, 0.4F, rgb(0x786354), rgb(0x78736a), rgb(0x3c302a)});
  return bark;
}

Material scaly_bark() {
  static const Material bark =
      cracked({{24, 22}, 0.35F, rgb(0x5a5142), rgb(0x60665a), rgb(0x352c27)});
  return bark;
}

Material bare_wood() {
  static const Material wood = cracked({{7, 2}, 0.4F, rgb(0x76736a), rgb(0x524c42), rgb(0x332d27)});
  return wood;
}

Material birch_bark() {
  static const Material bark = [] {
    const Grid<float> scars = tiling_noise(4, {2, 9}, 4);
    const Grid<float> pores = tiling_noise(5, {4, 70}, 2);
    return painted("bark", kBarkSize, [&](int x, int y) {
      const vec3 pale = rgb(0xd6d2c6).srgb * (1 - 0.3F * glm::smoothstep(0.5F, 1.2F, pores(x, y)));
      return glm::mix(pale, rgb(0x4c473f).srgb,
                      glm::smoothstep(0.62F, 0.76F, scars(x, y) + 0.55F * pores(x, y)));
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
    ribs.albedo = to_linear(rgb(0x78885c));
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
      const float weathered = glm::smoothstep(0.1F, 0.3F, stains(y, x) + 0.35F * lichen(x, y));
      return glm::mix(
          vec3(0.86F + 0.1F * stains(x, y) + 0.05F * lichen(y, x) - 0.16F * weathered +
               0.06F * grit(x, y) + 0.05F * (flakes(x, y) - flakes(x, (y + 2) % kSize.y))) *
              crack,
          vec3(0.97F, 0.98F, 0.88F), 0.7F * glm::smoothstep(0.7F, 0.9F, lichen(x, y)));
    });
    rock.albedo = to_linear(rgb(0x878480));
    rock.stony = true;
    return rock;
  }();
  return stone;
}

}  // namespace seep

// Each pair of opposite taps sees a horizon on either side of a pixel. On a plane their elevations
// cancel, so no normal is needed: Ritschel and others, "Approximating dynamic global illumination
// in image space", 2009, and Bavoil and others' horizon-based occlusion, 2008.
#include "render/film/creases.h"

#include "core/color.h"
#include "render/shot.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/film/creases.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seep::HWY_NAMESPACE {

/// Adds one pair's sum of sines to each pixel of a row. `nearness` is one over the depth, and
/// `per_tap` one over the angle between a pixel and its tap.
void add_pair(const float* nearness, const float* depths, std::ptrdiff_t offset, float per_tap,
              std::span<float> sums) {
  constexpr float kWidestGap = 4;  // In taps. Past this, the three are not of one surface.
  const Floats one = splat(1);
  for (std::size_t x = 0; x < sums.size(); x += lanes()) {
    const Floats scale = load(depths + x) * splat(per_tap);
    const Floats own = load(nearness + x);
    const Floats a = (load(nearness + x + offset) - own) * scale;
    const Floats b = (load(nearness + x - offset) - own) * scale;
    const Floats gap = (a + b) * splat(1 / kWidestGap);
    const Floats secant_a = hn::Sqrt(one + a * a);
    const Floats secant_b = hn::Sqrt(one + b * b);
    store(
        load(&sums[x]) + (a * secant_b + b * secant_a) / (secant_a * secant_b * (one + gap * gap)),
        &sums[x]);
  }
}

}  // namespace seep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seep {

HWY_EXPORT(add_pair);

namespace {

struct Taps {
  int pairs;
  Interval reaches;  ///< In heights of the picture.
};
constexpr Taps kCreaseTaps{24, {0.0055, 0.07}};
constexpr Taps kCrackTaps{6, {0.0016, 0.0045}};
constexpr float kCrackDepth = 0.7F;  // Against a crease.
constexpr float kEdgeHeight = 0.3F;  // Likewise. More would look sharpened.
constexpr float kDarkening = 3.5F;
constexpr float kLightening = 1.6F;
constexpr double kAirOverLeaves = 10;  // How much brighter it is, so that a little hides them.
constexpr float kFacets = 0.08F;       // A slighter bend is mostly that between two triangles.

/// They spiral out, with as many in each doubling of the radius.
std::vector<ivec2> offsets_of(Taps taps, int height) {
  std::vector<ivec2> offsets(taps.pairs);
  for (int i = 0; i < taps.pairs; ++i) {
    const double reach = height * taps.reaches.low *
                         std::pow(taps.reaches.high / taps.reaches.low, i / (taps.pairs - 1.0));
    offsets[i] = glm::round(std::max(reach, 1.0) * dvec2(std::cos(1.2 * i), std::sin(1.2 * i)));
  }
  return offsets;
}

/// For each pixel, from -2 on a spike to 2 in a slit. `nearness_at` gives one over its depth.
Grid<float> bends_of(ivec2 size, const auto& nearness_at, const View& view, Taps taps) {
  const std::vector<ivec2> offsets = offsets_of(taps, size.y);
  const int margin = int(taps.reaches.high * size.y) + 2;
  const int width = divide_up(size.x, kMaxLanes) * kMaxLanes;
  // Outside the picture, all is so near that it is of no surface in it.
  Grid<float> nearness(ivec2(width, size.y) + 2 * margin, float(1 / view.depths.low));
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) nearness(x + margin, y + margin) = nearness_at(x, y);
  }
  const auto least = float(1 / view.depths.high);
  Grid<float> bends(size);
  for (int y = 0; y < size.y; ++y) {
    const float* own = &nearness(margin, y + margin);
    std::vector<float> depths(width, 1);
    std::vector<float> sums(width);
    for (int x = 0; x < size.x; ++x) depths[x] = 1 / std::max(own[x], least);
    for (const ivec2 offset : offsets) {
      HWY_DYNAMIC_DISPATCH(add_pair)
      (own, depths.data(), std::ptrdiff_t(offset.y) * nearness.width() + offset.x,
       view.pixels_per_metre / glm::length(vec2(offset)), sums);
    }
    for (int x = 0; x < size.x; ++x) bends(x, y) = sums[x] / float(taps.pairs);
  }
  return bends;
}

/// What makes up, about each of some broad cells, for the light that the gains add or take.
Grid<float> balances_for(const Grid<float>& gains, const FloatImage& radiance,
                         const FloatImage& depths) {
  constexpr int kRows = 14;
  const ivec2 size = radiance.size;
  Grid<vec2> sums(glm::max(size * kRows / size.y, 1), vec2(1e-20F));
  for (int y = 0; y < size.y; ++y) {
    vec2* row = sums.row(y * sums.height() / size.y);
    for (int x = 0; x < size.x; ++x) {
      if (*depths.at(x, y) < kSkyDepth)
        row[x * sums.width() / size.x] += luminance(radiance.rgba_row(y)[x]) * vec2(1, gains(x, y));
    }
  }
  sums = blurred(std::move(sums));
  return make_grid(sums.size(), [&](int x, int y) { return sums(x, y).x / sums(x, y).y; });
}

}  // namespace

void shade_creases(FloatImage& radiance, const FloatImage& depths, const Grid<SmoothDepth>& smooth,
                   const View& view, const Haze& haze, const Fog& fog) {
  const ivec2 size = radiance.size;
  // A pixel has one depth for all its samples. Unblurred, a thin blade would turn into dashes.
  const Grid<float> bends = blurred(blurred(bends_of(
      size, [&](int x, int y) { return 1 / *depths.at(x, y); }, view, kCreaseTaps)));
  const Grid<float> cracks = bends_of(
      size, [&](int x, int y) { return smooth(x, y).nearness; }, view, kCrackTaps);
  const Grid<float> gains = make_grid(size, [&](int x, int y) {
    const double depth = *depths.at(x, y);
    // The air has no creases. Given those of the smooth land behind it, that would look airbrushed.
    const double through = haze.transmittance(depth);
    const double clear = through / (1 + kAirOverLeaves * (1 - through + fog.per_metre * depth));
    const float crack = cracks(x, y) * (cracks(x, y) > 0 ? kCrackDepth : kEdgeHeight);
    const float bend = bends(x, y) + smooth(x, y).cracked * (crack - 0.25F * bends(x, y));
    const float crease = float(clear * clear) * bend * std::abs(bend) / (std::abs(bend) + kFacets);
    return crease > 0 ? 1 / (1 + kDarkening * crease) : 1 - kLightening * crease;
  });
  const Grid<float> balances = balances_for(gains, radiance, depths);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (*depths.at(x, y) >= kSkyDepth) continue;
      const float gain = gains(x, y) * sample_cells(balances, cell_center(x, y, size));
      radiance.rgba_row(y)[x] *= vec4(vec3(gain), 1);
    }
  }
}

}  // namespace seep
#endif

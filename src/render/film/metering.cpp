#include "render/film/metering.h"

#include <bit>

#include "core/color.h"
#include "render/shot.h"

namespace seep {
namespace {

// Brightness is the base 2 logarithm of exposed luminance. The numbers were chosen by eye.
constexpr float kDarkest = -12;
constexpr float kBandStops = 1.25F;
constexpr float kKey = -3.0F;  ///< That of the usual land by day.
constexpr float kSnowKey = -1.8F;
constexpr float kShareCorrected = 0.5F;
constexpr vec2 kMostCorrection{-0.85F, 1.3F};
constexpr float kShade = -3.9F;
constexpr float kShadeLifted = 0.38F;
constexpr float kMostLift = 1.6F;
constexpr float kGlare = -2.8F;
constexpr float kGlareHeld = 0.76F;
constexpr float kMostDazzleHeld = 0.5F;
/// An eye that opens up to shade also discounts its blue.
constexpr vec3 kWarming{0.11F, 0, -0.13F};
constexpr double kMostReadings = 1.5e5;

/// Exact at powers of 2, and straight between them.
float rough_log2(float value) {
  return float(std::bit_cast<std::int32_t>(value)) / (1 << 23) - 127;
}

/// Like max(stops, 0), with its corner rounded.
float past(float stops) {
  return (stops + std::sqrt(stops * stops + 0.5F)) / 2;
}

float lift_of(float brightness) {
  return std::min(kShadeLifted * past(kShade - brightness), kMostLift);
}

float hold_of(float brightness, float opened) {
  return std::min(kGlareHeld * past(brightness - kGlare), opened);
}

/// `bands` holds, for each band, the picture's cells: each a sum of brightnesses, their count, and
/// how many of them are of land.
std::vector<Grid<vec3>> spread(std::vector<Grid<vec3>> bands) {
  for (Grid<vec3>& band : bands) band = blurred(blurred(std::move(band)));
  for (int round = 0; round < 6; ++round) {
    const std::vector<Grid<vec3>> before = bands;
    for (std::size_t i = 0; i < bands.size(); ++i) {
      bands[i] = make_grid(bands[i].size(), [&](int x, int y) {
        return before[i - std::size_t(i > 0)](x, y) + 2.0F * before[i](x, y) +
               before[std::min(i + 1, bands.size() - 1)](x, y);
      });
    }
  }
  return bands;
}

/// For each cell, that of the mean light from its land.
Grid<float> land_brightness(std::span<const Grid<vec3>> bands) {
  const Grid<vec2> sums = blurred(make_grid(bands[0].size(), [&](int x, int y) {
    vec2 sum(1e-9F, 1);
    for (std::size_t band = 0; band < bands.size(); ++band)
      sum += bands[band](x, y).z * vec2(std::exp2(kDarkest + kBandStops * float(band)), 1);
    return sum;
  }));
  return make_grid(sums.size(),
                   [&](int x, int y) { return std::log2(sums(x, y).x / sums(x, y).y); });
}

}  // namespace

double share_above(double height, const FloatImage& depth, const View& view) {
  constexpr int kStride = 4;
  dvec2 counts(0, 1e-9);
  for (int y = 0; y < depth.size.y; y += kStride) {
    for (int x = 0; x < depth.size.x; x += kStride) {
      if (*depth.at(x, y) >= kSkyDepth) continue;
      const vec3 way = view.orthographic ? view.forward : view.ray_at(vec2(x, y));
      counts += dvec2(view.eye.y + *depth.at(x, y) * way.y > height, 1);
    }
  }
  return counts.x / counts.y;
}

Metering::Metering(const FloatImage& radiance, const FloatImage& depth, const Light& light)
    : gain_(float(std::exp2(light.stops + light.dimness))) {
  const ivec2 size = radiance.size;
  const ivec2 cells = glm::max(size * kMostCells / std::max(size.x, size.y), 1);
  const int stride = int(std::ceil(std::sqrt(double(size.x) * size.y / kMostReadings)));
  std::vector bands(kBands, Grid<vec3>(cells));
  dvec2 land(0);
  double readings = 0;
  for (int y = 0; y < size.y; y += stride) {
    for (int x = 0; x < size.x; x += stride, ++readings) {
      const float band = band_of(radiance.rgba_row(y)[x]);
      const vec3 reading(kDarkest + kBandStops * band, 1, *depth.at(x, y) < kSkyDepth);
      const ivec2 cell = ivec2(x, y) * cells / size;
      bands[int(band)][cell] += (1 - glm::fract(band)) * reading;
      bands[int(band) + 1][cell] += glm::fract(band) * reading;
      land += reading.z * vec2(reading);
    }
  }
  const float key = glm::mix(kKey, kSnowKey, float(light.snowiness));
  land += 0.05 * readings * dvec2(key, 1);  // A strip of it under the sky does not decide.
  correction_ = std::clamp(kShareCorrected * (key - float(land.x / land.y)), kMostCorrection.x,
                           kMostCorrection.y);
  opened_ = std::max(float(light.stops - light.open_stops) + correction_, 0.0F);
  const Grid<float> sunlit = land_brightness(bands);
  bands = spread(std::move(bands));
  gains_ = make_grid(cells, [&](int x, int y) {
    Bands gains{};
    for (int band = 0; band < kBands; ++band) {
      const vec3 sum = bands[band](x, y) + vec3(kDarkest + kBandStops * float(band), 1, 0);
      const float around = sum.x / sum.y + correction_;
      // Closing down would turn clouds grey.
      const float spared = std::min(correction_, 0.0F) * glm::smoothstep(-1.8F, 0.0F, around);
      // A field of sunlit snow or sand would have its relief crushed by the tone curve.
      const float dazzle = std::pow(sum.z / sum.y, 3.0F) * kMostDazzleHeld *
                           glm::smoothstep(-1.8F, 0.2F, around - spared);
      // The gaps in a sunlit crown are held back with it, or it would look bleached.
      const float glare =
          std::max(around, glm::mix(around, sunlit(x, y) + correction_, sum.z / sum.y));
      gains[band] =
          std::exp2(correction_ - spared - dazzle + lift_of(around) - hold_of(glare, opened_));
    }
    return gains;
  });
}

void Metering::hold_back_distance(const FloatImage& radiance, const FloatImage& depth) {
  constexpr vec2 kFar{20, 60};  // In metres.
  const float shaded = glm::smoothstep(0.4F, 1.4F, opened_);
  if (shaded == 0) return;
  Grid<vec2> light(gains_.size(), vec2(1e-6F, 1));  // A sum, and its weight.
  farness_ = Grid<float>(depth.size);
  for (int y = 0; y < depth.size.y; ++y) {
    for (int x = 0; x < depth.size.x; ++x) {
      const float range = *depth.at(x, y);
      const float far = range < kSkyDepth ? glm::smoothstep(kFar.x, kFar.y, range) : 0;
      farness_(x, y) = shaded * far;
      light[ivec2(x, y) * light.size() / depth.size] +=
          far * vec2(gain_ * luminance(radiance.rgba_row(y)[x]), 1);
    }
  }
  light = blurred(std::move(light));
  ceilings_ = make_grid(light.size(), [&](int x, int y) {
    const float mean = std::log2(light(x, y).x / light(x, y).y) + correction_;
    return std::exp2(correction_ + lift_of(mean) - hold_of(mean + 0.5F, opened_));
  });
}

float Metering::band_of(vec4 radiance) const {
  const float exposed = gain_ * luminance(radiance) / std::max(radiance.a, 1e-6F);
  return std::clamp((rough_log2(exposed) - kDarkest) / kBandStops, 0.0F, kBands - 1.001F);
}

void Metering::apply(std::span<vec4> radiance, ivec2 start, ivec2 size) const {
  const ivec2 last = gains_.size() - 1;
  const vec2 scale = vec2(gains_.size()) / vec2(size);
  const auto place = [&](int pixel, int axis) {
    return std::clamp((float(pixel) + 0.5F) * scale[axis] - 0.5F, 0.0F, float(last[axis]));
  };
  const float down = place(start.y, 1);
  std::array<Bands, kMostCells + 1> row{};
  for (int x = 0; x <= last.x; ++x) {
    const Bands& below = gains_(x, std::min(int(down) + 1, last.y));
    for (int band = 0; band < kBands; ++band)
      row[x][band] = glm::mix(gains_(x, int(down))[band], below[band], glm::fract(down));
  }
  for (int x = start.x; vec4 & pixel : radiance) {
    const float across = place(x, 0);
    const float band = band_of(pixel);
    const int column = int(across);
    const int darker = int(band);
    const vec2 both = glm::mix(vec2(row[column][darker], row[column][darker + 1]),
                               vec2(row[column + 1][darker], row[column + 1][darker + 1]),
                               across - float(column));
    float gain = glm::mix(both.x, both.y, band - float(darker));
    if (!farness_.empty()) {
      const float ceiling = sample_cells(ceilings_, cell_center(x, start.y, size));
      gain = glm::mix(gain, std::min(gain, ceiling), farness_(x, start.y));
    }
    ++x;
    pixel *= vec4(gain * (1.0F + kWarming * std::clamp(gain - 1, 0.0F, 1.0F)), 1);
  }
}

}  // namespace seep

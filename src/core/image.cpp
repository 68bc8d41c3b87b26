#include "core/image.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace seep {
namespace {

/// The nearest level from 0 to `top`.
unsigned level(float value, float top) {
  const float scaled = std::min(std::max(0.0F, value), 1.0F) * top;
  return (unsigned(int(scaled * 2)) + 1) / 2;
}

void quantize(std::span<const float> values, Image& image, int first_row = 0) {
  std::uint8_t* out = image.bytes.data() + image.row_bytes() * first_row;
  if (image.bits == 8) {
    // Most of a map of water is dry, and the image starts black.
    static constexpr std::array<float, 256> kBlack{};
    for (std::size_t first = 0; first < values.size(); first += kBlack.size()) {
      const std::size_t end = std::min(first + kBlack.size(), values.size());
      if (std::memcmp(&values[first], kBlack.data(), (end - first) * sizeof(float)) == 0)
        continue;  // NOLINT(bugprone-suspicious-memory-comparison)
#pragma omp simd
      for (std::size_t i = first; i < end; ++i) out[i] = std::uint8_t(level(values[i], 255));
    }
    return;
  }
#pragma omp simd
  for (std::size_t i = 0; i < values.size(); ++i) {
    const unsigned sample = level(values[i], 65535);
    out[2 * i] = std::uint8_t(sample >> 8);
    out[2 * i + 1] = std::uint8_t(sample);
  }
}

}  // namespace

Image::Image(ivec2 pixels, int channel_count, int bits_per_sample)
    : size(pixels),
      channels(channel_count),
      bits(bits_per_sample),
      bytes(row_bytes() * std::size_t(pixels.y)) {}

unsigned Image::sample(int x, int y, int channel) const {
  const std::uint8_t* at = &bytes[row_bytes() * y + std::size_t(x * channels + channel) * bits / 8];
  return bits == 8 ? at[0] : unsigned(at[0]) << 8 | at[1];
}

vec4 Image::rgba(int x, int y) const {
  const float top = bits == 8 ? 255.0F : 65535.0F;
  const auto channel = [&](int index) { return float(sample(x, y, index)) / top; };
  const float alpha = channels % 2 == 0 ? channel(channels - 1) : 1.0F;
  if (channels < 3) return {vec3(channel(0)), alpha};
  return {channel(0), channel(1), channel(2), alpha};
}

Image to_image(const FloatImage& values, Interval shown, int bits) {
  Image image(values.size, values.channels, bits);
  const auto low = float(shown.low);
  const float scale = shown.length() == 0 ? 0 : float(1 / shown.length());
  std::vector<float> row(std::size_t(values.size.x) * values.channels);
  for (int y = 0; y < values.size.y; ++y) {
    std::transform(values.at(0, y), values.at(0, y) + row.size(), row.begin(),
                   [&](float value) { return (value - low) * scale; });
    quantize(row, image, y);
  }
  return image;
}

Image to_image(const Grid<float>& grey, int bits) {
  Image image(grey.size(), 1, bits);
  quantize(grey.values(), image);
  return image;
}

Image to_image(const Grid<vec3>& rgb, int bits) {
  Image image(rgb.size(), 3, bits);
  quantize({reinterpret_cast<const float*>(rgb.values().data()), rgb.values().size() * 3}, image);
  return image;
}

Grid<float> to_grey(const Image& image) {
  return make_grid(image.size, [&](int x, int y) {
    const vec4 pixel = image.rgba(x, y);
    return float((double(pixel.r) + pixel.g + pixel.b) / 3);
  });
}

Grid<vec3> to_rgb(const Image& image, ivec2 size) {
  Grid<vec3> whole = make_grid(image.size, [&](int x, int y) { return vec3(image.rgba(x, y)); });
  if (size == image.size) return whole;
  const ivec2 taps{divide_up(image.size.x, size.x), divide_up(image.size.y, size.y)};
  return make_grid(size, [&](int x, int y) {
    vec3 sum(0);
    for (int j = 0; j < taps.y; ++j) {
      for (int i = 0; i < taps.x; ++i) {
        sum += sample_cells(whole, cell_center(x * taps.x + i, y * taps.y + j, size * taps));
      }
    }
    return sum / float(taps.x * taps.y);
  });
}

Image to_rgba8(const Image& image) {
  const Grid<vec4> pixels = make_grid(image.size, [&](int x, int y) { return image.rgba(x, y); });
  Image result(image.size, 4);
  quantize({reinterpret_cast<const float*>(pixels.values().data()), result.bytes.size()}, result);
  return result;
}

}  // namespace seep

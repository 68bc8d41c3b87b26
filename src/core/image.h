#pragma once

#include <cstdint>
#include <vector>

#include "core/grid.h"

namespace seep {

/// Pixels as a PNG holds them: top row first, channels interleaved, 16-bit samples high byte
/// first. One to four channels are grey, grey and alpha, RGB, and RGBA.
struct Image {
  ivec2 size{0, 0};
  int channels = 0;
  int bits = 8;
  std::vector<std::uint8_t> bytes;

  Image() = default;
  Image(ivec2 pixels, int channel_count, int bits_per_sample = 8);

  [[nodiscard]] std::size_t row_bytes() const {
    return std::size_t(size.x) * std::size_t(channels * bits / 8);
  }
  /// One sample as stored, from 0 to 255 or to 65,535.
  [[nodiscard]] unsigned sample(int x, int y, int channel) const;
  /// A pixel as RGBA from 0 to 1, with no gamma applied.
  [[nodiscard]] vec4 rgba(int x, int y) const;
};

/// Four channels of 8 bits.
using Texel = glm::vec<4, std::uint8_t>;

/// Pixels of floats, top row first, with their channels interleaved.
struct FloatImage {
  ivec2 size{0, 0};
  int channels = 0;
  std::vector<float> values;

  FloatImage() = default;
  FloatImage(ivec2 pixels, int channel_count)
      : size(pixels),
        channels(channel_count),
        values(std::size_t(pixels.x) * pixels.y * channel_count) {}

  /// Of an image with four channels.
  [[nodiscard]] std::span<vec4> rgba_row(int y) {
    return {reinterpret_cast<vec4*>(at(0, y)), std::size_t(size.x)};
  }
  [[nodiscard]] std::span<const vec4> rgba_row(int y) const {
    return {reinterpret_cast<const vec4*>(at(0, y)), std::size_t(size.x)};
  }
  float* at(int x, int y) { return &values[(std::size_t(y) * size.x + x) * channels]; }
  [[nodiscard]] const float* at(int x, int y) const {
    return &values[(std::size_t(y) * size.x + x) * channels];
  }
};

/// Rounds values from 0 to 1 to an image of 8 or 16 bits. Values outside are clamped.
Image to_image(const Grid<float>& grey, int bits);
Image to_image(const Grid<vec3>& rgb, int bits);
/// The same for the values from one end of `shown` to the other.
Image to_image(const FloatImage& values, Interval shown, int bits);

/// The mean of the colour channels, from 0 to 1.
Grid<float> to_grey(const Image& image);

/// The colour channels from 0 to 1, averaged or interpolated to `size`.
Grid<vec3> to_rgb(const Image& image, ivec2 size);

/// Four channels of 8 bits.
Image to_rgba8(const Image& image);

}  // namespace seep

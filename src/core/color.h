#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/math.h"

namespace seep {

/// An sRGB colour, each channel from 0 to 1. Light is computed on `to_linear` of it.
struct Color {
  vec3 srgb{0, 0, 0};

  bool operator==(const Color&) const = default;
};

/// The colour written as 0xRRGGBB.
inline Color rgb(std::uint32_t hex) {
  return {vec3(hex >> 16 & 255, hex >> 8 & 255, hex & 255) / 255.0F};
}

/// Reads "#rrggbb" or "#rgb", in either letter case.
std::optional<Color> parse_color(std::string_view text);

/// "#rrggbb".
std::string to_hex(Color color);

vec3 to_linear(Color color);
Color from_linear(vec3 linear);

inline float luminance(vec3 linear) {
  return glm::dot(linear, vec3(0.2126F, 0.7152F, 0.0722F));
}

}  // namespace seep

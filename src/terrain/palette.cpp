#include "terrain/palette.h"

#include <algorithm>

namespace seep {
namespace {

Color blend_stops(std::span<const ColorStop> stops, double at) {
  const auto above =
      std::find_if(stops.begin(), stops.end(), [&](const ColorStop& stop) { return stop.at > at; });
  if (above == stops.begin()) return stops.front().color;
  if (above == stops.end()) return stops.back().color;
  const ColorStop& below = *(above - 1);
  const auto share = float(Interval{below.at, above->at}.fraction(at));
  return {glm::mix(below.color.srgb, above->color.srgb, share)};
}

std::vector<ColorStop> evenly(std::initializer_list<std::uint32_t> colors) {
  std::vector<ColorStop> stops;
  for (const std::uint32_t color : colors) {
    stops.push_back({double(stops.size()) / double(colors.size() - 1), rgb(color)});
  }
  return stops;
}

}  // namespace

Color Palette::face_color(double height_fraction) const {
  return blend_stops(faces, height_fraction);
}

Color Palette::line_color(double height_fraction) const {
  if (!lines.empty()) return blend_stops(lines, height_fraction);
  return {glm::mix(face_color(height_fraction).srgb, vec3(1), 0.45F)};
}

std::span<const NamedPalette> built_in_palettes() {
  static const std::vector<NamedPalette> palettes{
      {"neon", {evenly({0x0064ff, 0xff6400}), evenly({0x00ffff, 0xff00ff})}},
      {"meadow", {evenly({0x3f5a2a, 0x4f7030, 0x6d8a3a, 0x97a050, 0xb9b274}), {}}},
      {"alpine",
       {evenly({0x35522b, 0x456832, 0x668040, 0x847c5c, 0x8a8580, 0xf0f3f7, 0xffffff}), {}}},
      {"desert", {evenly({0x8a4a2c, 0xb36c3c, 0xd39a5c, 0xe3bd85, 0xf1dcb4}), {}}},
      {"ember", {evenly({0x0d0614, 0x43124f, 0xb42b4a, 0xf5862a, 0xfff2b0}), {}}},
      {"gray", {evenly({0x000000, 0xffffff}), {}}},
  };
  return palettes;
}

}  // namespace seep

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/color.h"

namespace seep {

struct ColorStop {
  double at = 0;  ///< From 0 at the terrain's lowest height to 1 at its highest.
  Color color;

  bool operator==(const ColorStop&) const = default;
};

/// Colours by height. Stops are in rising order, and are blended in sRGB.
struct Palette {
  std::vector<ColorStop> faces;
  std::vector<ColorStop> lines;  ///< For wireframes. If empty, lines are paler faces.

  bool operator==(const Palette&) const = default;
  [[nodiscard]] Color face_color(double height_fraction) const;
  [[nodiscard]] Color line_color(double height_fraction) const;
};

struct NamedPalette {
  std::string_view name;
  Palette palette;
};

/// The first is what a wireframe takes by default.
std::span<const NamedPalette> built_in_palettes();

}  // namespace seep

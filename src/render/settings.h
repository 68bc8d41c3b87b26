#pragma once

#include <optional>

#include "terrain/palette.h"

namespace seep {

enum class Style { lit, wireframe, stages };

enum class Quality { draft, standard, high };

struct RenderSettings {
  ivec2 size{1280, 720};
  Style style = Style::lit;
  Quality quality = Quality::standard;
  std::optional<int> samples;      ///< For each pixel. If absent, style and quality decide.
  std::optional<int> shadow_size;  ///< 0 turns the shadows of plants off.
  std::optional<Palette> palette;  ///< Of a wireframe.
  double line_width = 1.3;         ///< Of a wireframe, in pixels of a picture 720 high.
  double exposure = 0;             ///< In stops.
  bool transparent = false;
  /// The longest side of one tile, in samples. The driver's own limit also holds.
  int longest_tile = 4096;
  /// Whether plain plants and wireframes are filled by a Raster. See `uses_raster`.
  std::optional<bool> own_raster;

  bool operator==(const RenderSettings&) const = default;

  /// Samples across and down each pixel.
  [[nodiscard]] ivec2 sample_grid() const {
    const int fallback = style == Style::wireframe ? by_quality(1, 1, 4) : by_quality(1, 4, 9);
    const int count = samples.value_or(fallback);
    int across = 1;
    while (across * across < count) ++across;
    return {across, divide_up(count, across)};
  }
  [[nodiscard]] int shadow_texels() const {
    return shadow_size.value_or(by_quality(1024, 2048, 4096));
  }

  /// How many pixels a plant's simpler model may err by.
  [[nodiscard]] float plant_tolerance() const { return by_quality(1.25F, 0.6F, 0.25F); }

  template <class Value>
  [[nodiscard]] Value by_quality(Value draft, Value standard, Value high) const {
    return quality == Quality::draft ? draft : quality == Quality::high ? high : standard;
  }
};

}  // namespace seep

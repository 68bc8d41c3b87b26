#pragma once

#include <optional>

#include "render/scene/view.h"
#include "terrain/palette.h"
#include "world/section.h"

namespace seep {

enum class Style { lit, wireframe, stages };

enum class Quality { draft, standard, high };

struct RenderSettings {
  ivec2 size{1280, 720};
  Style style = Style::lit;
  Quality quality = Quality::standard;
  std::optional<int> samples;      ///< For each pixel. If absent, style and quality decide.
  std::optional<int> shadow_size;  ///< 0 turns the shadows of plants, objects and birds off.
  std::optional<Palette> palette;  ///< Of a wireframe.
  double line_width = 1.3;         ///< Of a wireframe, in pixels of a picture 720 high.
  std::optional<double> exposure;  ///< In stops. If absent, it follows the light.
  bool transparent = false;
  std::optional<UprightPlane> cut;
  /// About the most samples in a tile. Memory grows with it, and plants that two tiles share are
  /// bent twice.
  int tile_samples = 1 << 22;
  /// Whether the CPU fills triangles. If absent, it does so when the driver is software.
  std::optional<bool> own_raster;

  bool operator==(const RenderSettings&) const = default;

  [[nodiscard]] int sample_count() const {
    return samples.value_or(style == Style::wireframe ? by_quality(1, 1, 4) : by_quality(1, 4, 8));
  }
  [[nodiscard]] int shadow_texels() const {
    return shadow_size.value_or(by_quality(1024, 2048, 4096));
  }

  /// How many pixels a coarser level of detail may err by.
  [[nodiscard]] float tolerance() const { return by_quality(1.25F, 0.6F, 0.25F); }
  /// A blade's triangle is lit at its vertices, unless it covers more pixels than this.
  [[nodiscard]] float largest_vertex_lit() const { return by_quality(HUGE_VALF, 150.0F, 8.0F); }

  /// Reflections in pools, and metering, need the whole picture in floats. In one larger than 8K,
  /// pools show only the sky, and a small picture is drawn to meter.
  [[nodiscard]] bool fits_in_floats() const { return double(size.x) * size.y <= 7680 * 4320; }

  /// They cover a lit picture, and none overhangs it.
  [[nodiscard]] std::vector<Tile> tiles() const;

  template <class Value>
  [[nodiscard]] Value by_quality(Value draft, Value standard, Value high) const {
    return quality == Quality::draft ? draft : quality == Quality::high ? high : standard;
  }
};

}  // namespace seep

#pragma once

#include "foliage/placement.h"
#include "render/scene/view.h"

namespace seep {

/// How wide a pixel of the camera's picture is at any point. Shadows and mirrors use the camera's
/// too, so that all show the same plants.
struct PixelWidths {
  vec3 eye{0};
  float per_metre = 0;
  float least = 0;

  static PixelWidths of(const View& view) {
    const float width = 1 / view.pixels_per_metre;
    return view.orthographic ? PixelWidths{view.eye, 0, width} : PixelWidths{view.eye, width, 0};
  }
  /// The narrowest within a radius of a point.
  [[nodiscard]] float at(vec3 point, float radius = 0) const {
    return least + per_metre * std::max(glm::distance(point, eye) - radius, 0.0F);
  }
};

/// How far a sown species is drawn, in widths of a pixel there.
struct SownRange {
  static constexpr float kFadeFrom = 0.7F;  ///< Of the way to the end.
  static constexpr float kGrowing = 0.25F;  ///< The share of those kept that are not yet whole.
  /// Herbs end this many times as far off as they start to thin, and are then so many times as
  /// numerous as those that are whole: 1 + 2 ln 8.
  static constexpr float kThinning = 8;
  static constexpr double kThinnedOverWhole = 5.2;

  float end = 0;
  /// Past this, ever fewer herbs are drawn, and each wider: Cook and others, "Stochastic
  /// simplification of aggregate detail", 2007. Other plants sink out of sight instead.
  float thinned_from = HUGE_VALF;

  static SownRange of_herbs(float thinned_from) { return {kThinning * thinned_from, thinned_from}; }
  [[nodiscard]] bool thins() const { return thinned_from < HUGE_VALF; }
  [[nodiscard]] float presence(float pixel) const {
    return std::clamp((end - pixel) / ((1 - kFadeFrom) * end), 0.0F, 1.0F);
  }
  /// The share that thinning keeps, before their presence.
  [[nodiscard]] float kept(float pixel) const {
    return pixel <= thinned_from ? 1 : thinned_from * thinned_from / (pixel * pixel);
  }
  /// How many of a plot's seeds are enough for that.
  [[nodiscard]] int seeds_at(float pixel) const;
};

/// Those that a range keeps. A plant grows from nothing as its rank comes to be kept.
std::vector<Plant> thinned(std::span<const Plant> plants, const SownRange& range,
                           const PixelWidths& widths, bool blades);

/// Some plants of one species, which lie within a ball.
struct PlantGroup {
  vec3 center;
  float radius;
  std::span<const Plant> plants;
};

}  // namespace seep

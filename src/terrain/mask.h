#pragma once

#include <memory>
#include <optional>
#include "noise/noise.h"

namespace seep {

/// Picks out parts of the land, from 0 to 1.
struct Mask {
  std::optional<NoiseParams> noise;
  std::shared_ptr<const Grid<float>> image;  ///< From 0 to 1, over the terrain.
  std::optional<Interval> heights;           ///< Of the ground. It fades out towards both.
  std::optional<double> radius;  ///< Of a disc round `center`. It fades towards the rim.
  dvec2 center{0, 0};
  double threshold = 0.4;  ///< It is 0 where the noise, mapped onto 0 to 1, is lower.
  double softness = 0.2;   ///< It is 1 this far above the threshold.
  bool inverted = false;   ///< It picks what the noise, the image and the disc leave out.

  [[nodiscard]] bool is_whole() const {
    return !noise && !image && !heights && !radius && !inverted;
  }
};

/// Rises from 0 where `excess` is 0 to 1 where it is `width`.
inline float ease_in(double excess, double width) {
  return excess <= 0 ? 0 : float(glm::smoothstep(0.0, width + 1e-9, excess));
}

/// Where an image that covers an area is read for a point, as a fraction of it. Past the edge the
/// image is reflected over and over, and ever more bent, so that no two copies are alike.
dvec2 reflected_fraction(const Area& area, dvec2 point);

/// What a mask reads at one point.
struct MaskPoint {
  dvec2 place;
  dvec2 in_image;
  float noise;
  float height;
};
float mask_at(const Mask& mask, const MaskPoint& point, double relief);

/// A mask at some points, where the ground has `heights`. Its image covers `area`, and its limits
/// of height are soft over a share of `relief`.
Grid<float> mask_at(const Mask& mask, const SamplePoints& points, const Grid<float>& heights,
                    const Area& area, double relief, double finest = 0, bool reflected = false);

}  // namespace seep

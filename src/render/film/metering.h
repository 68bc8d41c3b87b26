// Exposure that is read from the picture, as a photographer would meter it and then dodge its
// shade.
#pragma once

#include <span>

#include "core/image.h"
#include "render/scene/view.h"

namespace seep {

/// The share of the land in a view that is higher than a height.
double share_above(double height, const FloatImage& depth, const View& view);

/// A gain for each place and brightness in a picture. It is smooth in both, so detail keeps its
/// contrast and an edge gets no halo: Chen, Paris and Durand's bilateral grid, 2007.
class Metering {
 public:
  struct Light {
    double open_stops;  ///< The exposure in the open. What is brightest gets no more.
    double stops;       ///< The exposure that is to be corrected.
    double dimness;     ///< The stops by which the hour is meant to look darker than noon.
    double snowiness;  ///< From 0 to 1. Snow is meant to look white, and not as grey as other land.
  };

  /// The sky does not count towards the picture's mean.
  Metering(const FloatImage& radiance, const FloatImage& depth, const Light& light);

  /// Seen from shade, a far sunlit crown would have its gaps lifted as that shade is, and go flat.
  /// So what is far gets no more gain than its own mean does. The edges in `depth` must be those of
  /// the picture, pixel for pixel.
  void hold_back_distance(const FloatImage& radiance, const FloatImage& depth);

  /// To a run of pixels that starts at `start`, in a picture of any size.
  void apply(std::span<vec4> radiance, ivec2 start, ivec2 size) const;

 private:
  static constexpr int kBands = 14;
  static constexpr int kMostCells = 12;
  using Bands = std::array<float, kBands>;

  [[nodiscard]] float band_of(vec4 radiance) const;

  float gain_;
  float correction_;  ///< In stops.
  float opened_;      ///< The stops by which the whole is brighter than it would be in the open.
  Grid<Bands> gains_;
  Grid<float> farness_;   ///< Of each pixel, from 0 to 1. It may be empty.
  Grid<float> ceilings_;  ///< For each cell, of the gain of what is far.
};

}  // namespace seep

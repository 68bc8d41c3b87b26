#pragma once

#include "render/soft/visibility.h"

namespace seep {

/// Fills triangles on the CPU, in place of a software driver.
///
/// llvmpipe works on blocks of 4 x 4 samples, so it spends most of a thin triangle's time beside
/// it. This tests a vector of samples along each row. It works in the whole picture's coordinates,
/// so a sample comes out the same in any tile.
class SoftRasterizer : public Rasterizer {
 public:
  void start(const View& view, Visibility& target) override;
  void fill(const TriangleBatch& batch) override;

  /// What its kernel reads.
  struct Target {
    View view;
    Visibility* samples;
    vec2 least_offset, most_offset;  ///< Of the pattern.
    std::vector<float> xs;           ///< Of each sample of a row, in the picture.
    std::vector<float> y_offsets;
  };

 private:
  Target target_{};
};

}  // namespace seep

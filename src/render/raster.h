#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <vector>
#include "core/grid.h"
#include "core/mesh.h"

namespace seep {

/// Fills plain triangles on the CPU, by OpenGL's rules.
///
/// llvmpipe tests and shades blocks of 4 x 4 samples, so it spends nearly all of a thin triangle's
/// time beside it. This visits only the samples that are covered.
class Raster {
 public:
  /// Empties it, and gives it this many samples.
  void start(ivec2 size, bool with_colors);

  /// Fills copies of a model, whose vertices follow each other in `positions`. A vertex's color is
  /// from 0 to 1, and the surface is cut off where its fourth number is below zero. Without colors,
  /// that span is empty.
  void fill(const glm::mat4& clip_from_world, const Mesh& model, std::span<const vec3> positions,
            std::span<const vec4> colors);

  struct Samples {
    ivec2 size{0, 0};
    /// These two are wider than `size`.
    Grid<float> depths;
    Grid<std::uint32_t> colors;  ///< RGBA, with red in the low byte.
    /// No row outside these has been touched.
    int first_row = 0;
    int end_row = 0;
  };
  [[nodiscard]] const Samples& samples() const { return samples_; }

 private:
  Samples samples_;
};

}  // namespace seep

#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace seep {

/// Filters rows of samples into rows of pixels, with a tent that reaches the next pixel's centre.
/// That is a little softer than a box, and thin blades shimmer far less under it.
class Film {
 public:
  /// Rows of samples have a further pixel at each end.
  Film(std::span<const vec2> pattern, int width);

  /// Each sample is given as an index into `values`. Returns the row before this one, which is
  /// whole if there was one before that.
  std::span<vec4> add_row(const std::uint32_t* samples, std::span<const vec4> values);

  struct Tap {
    int sample;
    ivec2 toward;  ///< From the sample's pixel to one that it adds to.
    float weight;
  };

 private:
  int width_;
  std::vector<Tap> taps_;
  std::vector<std::vector<vec4>> samples_;  ///< A row for each place in the pattern.
  std::array<std::vector<vec4>, 3> rows_;   ///< The one before, this one and the next.
};

}  // namespace seep

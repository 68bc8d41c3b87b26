#pragma once

#include "terrain/height_field.h"

namespace seep {

struct Erosion {
  double hydraulic = 1;  ///< How much rain carves.
  double thermal = 0.3;  ///< How much of the steep ground slides.
  double talus_degrees = 38;
  int creep = 0;  ///< Rounds in which peaks and crests are blunted.
  std::uint32_t seed = 0;
};

/// Moves material downhill, and neither makes nor loses any. `freedom` is from 0 to 1 at each
/// vertex: it fades erosion out where the field must go on meeting other land.
void erode(HeightField& field, const Erosion& erosion, const Grid<float>& freedom);

}  // namespace seep

#pragma once

#include "core/image.h"

namespace seep {

/// Of a pixel and those around it, the one that is nearest the eye. The film's filter has mixed a
/// foreground's colour into its neighbours, so they must be blurred as it is, or it leaves a halo.
inline ivec2 nearest_around(const FloatImage& depths, ivec2 pixel) {
  ivec2 nearest = pixel;
  const ivec2 last = glm::min(pixel + 1, depths.size - 1);
  for (int y = std::max(pixel.y - 1, 0); y <= last.y; ++y) {
    for (int x = std::max(pixel.x - 1, 0); x <= last.x; ++x) {
      if (*depths.at(x, y) < *depths.at(nearest.x, nearest.y)) nearest = {x, y};
    }
  }
  return nearest;
}

}  // namespace seep

#pragma once

#include "core/grid.h"
#include "motion/overlay.h"

namespace seep {

/// Lays one overlay on pictures of one size.
class OverlayStamp {
 public:
  /// The overlay must outlive this.
  OverlayStamp(const Overlay& overlay, ivec2 picture);
  void press(Image& picture, double time) const;

 private:
  const Overlay& overlay_;
  dvec2 pixels_;       ///< Its size in the picture, at rest.
  Grid<vec4> colors_;  ///< Multiplied by alpha, and averaged down to about that size.
};

}  // namespace seep

#pragma once

#include "core/math.h"

namespace seep {

/// Falling water, as a line.
struct Streak {
  enum class Kind {
    drop,    ///< Blurred by its motion, so that it fades towards both ends.
    stream,  ///< A length of a glassy rod.
  };
  vec3 head, tail;
  float width;  ///< In metres.
  float opacity;
  Kind kind = Kind::drop;
  /// It shows where the share of the sky that gets through the leaves lies between these.
  vec2 openness{0, 2};
  float brightness = 1;  ///< Of a drop, over that of a clear one. Froth is whiter.
};

}  // namespace seep

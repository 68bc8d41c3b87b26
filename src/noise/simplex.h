// The 3-D simplex noise of McEwan, Sheets, Gustavson and Richardson, "Efficient computational
// noise in GLSL", 2012: the values of GLSL's `snoise` and of `glm::simplex`.
#pragma once

#include <span>

namespace seep {

/// Brings a coordinate to within half a period of zero, where a float still resolves it. The
/// noise repeats every 867 along each axis.
double wrap_simplex(double coordinate);

/// The noise at scattered points, from about -1 to 1. All four have one length. Coordinates are
/// held within ±10⁶.
void simplex(std::span<const float> x, std::span<const float> y, std::span<const float> z,
             std::span<float> values);

}  // namespace seep

#pragma once

#include "core/grid.h"

namespace seep {

/// In standard deviations from its mean. `least_deviation` is added to that, so that a grid which
/// is nearly even stays so.
inline Grid<float> standardized(Grid<float> grid, double least_deviation = 0) {
  dvec2 sums(0);
  for (const double value : grid.values()) sums += dvec2(value, value * value);
  sums /= double(grid.values().size());
  const double deviation = std::sqrt(std::max(sums.y - sums.x * sums.x, 0.0)) + least_deviation;
  for (float& value : grid.values()) value = float((value - sums.x) / deviation);
  return grid;
}

}  // namespace seep

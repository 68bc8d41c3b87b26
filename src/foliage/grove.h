#pragma once

#include "foliage/species.h"

namespace seep {

/// Sown plants that came up together are of an age and a hue. Each draws its own from these ranges.
struct Grove {
  Interval ages{0, 1};
  Interval tints{-1, 1};
};

/// It changes smoothly, over a few heights of the plants. Litter has the whole of each range.
Grove grove_at(const Species& species, dvec2 point);

}  // namespace seep

#pragma once

#include "support/support.h"
#include "world/world.h"

namespace seep::test {

struct Moments {
  dvec2 mean{0, 0};
  dvec2 variance{0, 0};
};

/// In texels from the middle of the grid.
inline Moments moments_of(const Grid<float>& depth) {
  double total = 0;
  Moments sums;
  for (int z = 0; z < depth.height(); ++z) {
    for (int x = 0; x < depth.width(); ++x) {
      const dvec2 place(ivec2(x, z) - depth.size() / 2);
      total += depth(x, z);
      sums.mean += double(depth(x, z)) * place;
      sums.variance += double(depth(x, z)) * place * place;
    }
  }
  return {sums.mean / total, sums.variance / total - sums.mean * sums.mean / (total * total)};
}

inline double imbalance(const Ledger& ledger) {
  return std::abs(ledger.initial + ledger.added - ledger.stored() - ledger.infiltrated -
                  ledger.evaporated - ledger.outflow) /
         (ledger.initial + ledger.added);
}

/// The water of a scene in one frame.
inline WaterState water_in(const Job& job, int frame) {
  return *World(job.scene, {.water = true, .water_depth = true, .object_water = true})
              .frame(frame)
              .water;
}

/// The value of a map over the terrain at an x and z.
inline float value_over(const Job& job, const Grid<float>& map, double x, double z) {
  return sample_cells(map, job.scene.terrain.area.fraction({x, z}));
}

}  // namespace seep::test

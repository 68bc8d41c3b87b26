// Sliding after Musgrave, Kolb and Mace, "The synthesis and rendering of eroded fractal terrains",
// 1989.
#include "terrain/erosion.h"
#include <algorithm>
#include "core/interrupt.h"
#include "terrain/droplets.h"

namespace seep {
namespace {

constexpr int kCoarsestSide = 48;

/// Onto a grid of half the spacing, keeping the volume.
Grid<float> refined(const Grid<float>& coarse, ivec2 size) {
  Grid<float> fine(size);
  for (int z = 0; z < coarse.height(); ++z) {
    for (int x = 0; x < coarse.width(); ++x) fine(2 * x, 2 * z) = 4 * coarse(x, z);
  }
  return blurred(blurred(std::move(fine)));
}

/// Wide valleys are cut on coarse grids, and gullies on fine ones.
Grid<float> rain_on(HeightField& field, const Erosion& erosion, const Grid<float>& freedom) {
  const auto size_at = [&](int stride) { return (field.heights.size() - 1) / stride + 1; };
  int coarsest = 1;
  while (glm::min(size_at(2 * coarsest).x, size_at(2 * coarsest).y) >= kCoarsestSide) coarsest *= 2;
  Grid<float> flow;
  for (int stride = coarsest; stride >= 1; stride /= 2) {
    Droplets shower(field, freedom, stride, float(0.45 * std::sqrt(erosion.hydraulic)));
    const int rounds =
        int(std::ceil((stride == coarsest && stride > 1 ? 4 : 12) * std::sqrt(erosion.hydraulic)));
    shower.fall(Random(erosion.seed).fork(stride), rounds);
    Grid<float> change = stride == 1 ? blurred(shower.change()) : shower.change();
    for (int finer = stride / 2; finer >= 1; finer /= 2) change = refined(change, size_at(finer));
    std::ranges::transform(field.heights.values(), change.values(), field.heights.row(0),
                           std::plus());
    // A round leaves about 3 on each vertex, where drops do not gather.
    if (stride <= 2) {
      const Grid<float> passed = shower.flow();
      flow = make_grid(field.heights.size(), [&](int x, int z) {
        const float gathered =
            interpolate(passed, dvec2(x, z) / double(stride)) / (3.0F * float(rounds));
        return std::max(flow.empty() ? 0 : flow(x, z),
                        gathered * gathered / (gathered * gathered + 9));
      });
    }
  }
  return flow;
}

/// Each vertex trades with its eight neighbours a part of whatever is steeper than the talus.
void slide(HeightField& field, const Erosion& erosion, const Grid<float>& freedom) {
  const double talus = std::tan(to_radians(erosion.talus_degrees));
  for (int round = 0; round < int(std::ceil(20 * erosion.thermal)); ++round) {
    stop_if_interrupted();
    for (const ivec2 step : {ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(1, -1)}) {
      const auto most = float(talus * glm::length(dvec2(step) * field.spacing()));
      field.heights = make_grid(field.heights.size(), [&](int x, int z) {
        float gain = 0;
        for (const ivec2 other : {ivec2(x, z) + step, ivec2(x, z) - step}) {
          if (!freedom.holds(other)) continue;
          const float rise = field.heights[other] - field.heights(x, z);
          gain += 0.2F * (rise - std::clamp(rise, -most, most)) *
                  std::min(freedom(x, z), freedom[other]);
        }
        return field.heights(x, z) + gain;
      });
    }
  }
}

/// A vertex that stands over the mean of its four neighbours hands them half of the difference.
void creep(HeightField& field, const Grid<float>& freedom) {
  constexpr std::array kSteps{ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)};
  const ivec2 size = field.heights.size();
  const Grid<float> handed = make_grid(size, [&](int x, int z) {
    float bulge = 0;
    for (const ivec2 step : kSteps) {
      if (!freedom.holds(ivec2(x, z) + step)) return 0.0F;
      bulge += (field.heights(x, z) - field.heights[ivec2(x, z) + step]) / 4;
    }
    return std::max(bulge, 0.0F) / 8;
  });
  field.heights = make_grid(size, [&](int x, int z) {
    float gain = 0;
    for (const ivec2 step : kSteps) {
      const ivec2 other = ivec2(x, z) + step;
      if (freedom.holds(other))
        gain += (handed[other] - handed(x, z)) * std::min(freedom(x, z), freedom[other]);
    }
    return field.heights(x, z) + gain;
  });
}

}  // namespace

void erode(HeightField& field, const Erosion& erosion, const Grid<float>& freedom) {
  const Grid<float> before = field.heights;
  Wear wear{erosion.hydraulic > 0 ? rain_on(field, erosion, freedom) : Grid<float>(before.size())};
  slide(field, erosion, freedom);
  for (int round = 0; round < erosion.creep; ++round) {
    stop_if_interrupted();
    creep(field, freedom);
  }
  const auto thick = float(0.004 * field.area.longer_side());
  wear.sediment = make_grid(before.size(), [&](int x, int z) {
    const float laid = std::max(field.heights(x, z) - before(x, z), 0.0F);
    return laid / (laid + thick);
  });
  field.wear = std::make_shared<const Wear>(std::move(wear));
}

}  // namespace seep

#include "terrain/dunes.h"

namespace seep {
namespace {

/// From 0 in one trough, through nearly 1 at the crest, to 0 in the next.
double profile(double along) {
  constexpr double kWindward = 0.72;  // Of a dune's length.
  const double phase = glm::fract(along);
  const double up = phase / kWindward;
  // A crest that was sharper than the land's cells would have teeth.
  constexpr double kRounded = 0.05;  // Of a dune's length, on either side.
  constexpr double kKink = 1 / kWindward + 1.5 / (1 - kWindward);
  const double within = std::max(kRounded - std::abs(phase - kWindward), 0.0);
  return (up < 1 ? up * up * (2 - up) : std::pow((1 - phase) / (1 - kWindward), 1.5)) -
         kKink * within * within / (4 * kRounded);
}

}  // namespace

void add_dunes(const Dunes& dunes, const SamplePoints& points, double finest,
               Grid<float>& heights) {
  constexpr double kMean = 0.33;
  const auto pattern = [&](std::uint32_t stream, double spacings) {
    return sample_noise({.seed = dunes.seed + stream,
                         .frequency = 1 / (spacings * dunes.spacing),
                         .octaves = 3,
                         .gain = 0.4},
                        points, 0);
  };
  const Grid<float> bends = pattern(0, 4);
  const Grid<float> swells = pattern(1, 2.5);
  const dvec2 way = glm::normalize(dunes.direction) / dunes.spacing;
  const double shown = std::clamp(2 - 4 * finest / dunes.spacing, 0.0, 1.0);
  heights = make_grid(points.count, [&](int x, int z) {
    const dvec2 point = points.first + dvec2(x, z) * points.spacing;
    const double along = glm::dot(point, way) + 2.2 * bends(x, z);
    const double across = point.x * way.y - point.y * way.x;
    // A second set crosses the first at a slant, and shows where that is low.
    const double swell = std::clamp(0.55 + 1.8 * swells(x, z), 0.0, 1.0);
    const double top = std::max(profile(along) * (0.3 + 0.7 * swell),
                                profile(1.37 * along + 0.45 * across) * (0.6 - 0.5 * swell));
    const double room = dunes.below ? ease_in(*dunes.below - heights(x, z), dunes.height) : 1;
    return heights(x, z) + float(dunes.height * room * glm::mix(kMean, top, shown));
  });
}

}  // namespace seep

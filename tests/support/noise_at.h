#pragma once

#include <algorithm>
#include "noise/noise.h"

namespace seep::test {

inline const NoiseType& noise_type(std::string_view name) {
  return *std::ranges::find(noise_types(), name, &NoiseType::name);
}

/// The noise at one point of its own three coordinates.
inline float noise_at(NoiseParams noise, dvec3 point) {
  noise.frequency = 1;
  noise.evolve = 1;
  return sample_noise(noise, {dvec2(point), {1, 1}, {1, 1}}, point.z)(0, 0);
}

}  // namespace seep::test

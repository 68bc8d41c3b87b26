// Dry streams, which branch over a plain as its drainage does.
#pragma once

#include "terrain/dunes.h"
#include "terrain/height_field.h"

namespace seep {

struct Washes {
  double spacing = 55;  ///< One starts where a square of land this wide has drained.
  double width = 6.5;   ///< Where four times that has. It grows as the fourth root of the area.
  double depth = 1.8;
  std::uint32_t seed = 0;
};

/// A straight piece of one.
struct WashReach {
  dvec2 from;
  dvec2 to;
  double half_width;
  double strength = 1;  ///< It fades out towards its head.
};

/// They cut through every rim, and end at the field's edge.
std::vector<WashReach> trace_washes(const Washes& washes, const HeightField& ground);

/// Sinks their beds into a field, and sets its `across_washes`. Dunes have buried any that were
/// under them.
void carve_washes(HeightField& field, std::span<const WashReach> reaches, double depth,
                  const std::optional<Dunes>& dunes);

}  // namespace seep

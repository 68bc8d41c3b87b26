#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.h"

namespace seep {

inline constexpr int kMostVariants = 100'000;

/// One --vary: a key, and the values that it takes, as --set would take them.
struct SweepAxis {
  std::string key;
  std::vector<std::string> values;
  std::optional<Interval> range;  ///< In place of values, for a sample.
  bool is_whole = false;          ///< Its key takes only whole numbers.
};

/// Reads "KEY=1,2,5-9,0.1-0.5x0.2" or "KEY=0.1..0.5". Commas in brackets and quotes belong to their
/// value. Throws InputError.
SweepAxis parse_axis(std::string_view text);

struct Variant {
  std::vector<std::string> assignments;  ///< "KEY=VALUE" for each axis.
  std::string folder;  ///< It is safe in a shell. In a grid, it depends on those alone.
};

struct Sample {
  int count = 1;
  std::uint32_t seed = 1;
};

/// Every combination, with the last axis changing fastest. A sample is instead a Latin hypercube:
/// each axis is cut into as many equal parts as there are variants, and each part is used once.
/// Throws InputError.
std::vector<Variant> variants_of(const std::vector<SweepAxis>& axes,
                                 std::optional<Sample> sample = {});

}  // namespace seep

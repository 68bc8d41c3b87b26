#pragma once

#include <string_view>

namespace seep::test {

/// It runs along z = 0 towards +x, over hills.
inline constexpr std::string_view kRiverOnAPath =
    R"({"terrain": {"size": [200, 200], "resolution": 201, "height": [0, 12], "slope": [-0.06, 0]},
  "water": {"resolution": 200, "rivers": [{"name": "beck", "path": [[-90, 0], [0, 0], [90, 0]], "width": 8, "depth": 1, "rate": 3}]},
  "outputs": {"render": {"size": [64, 36], "shadow_size": 0}}})";

}  // namespace seep::test

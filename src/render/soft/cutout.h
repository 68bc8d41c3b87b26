#pragma once

#include <memory>

#include "core/image.h"

namespace seep {

/// Where a texture has holes, at ever coarser levels. Each level keeps the first one's share of
/// solid texels, or leaves would thin away with distance: Castaño, "Computing alpha mipmaps", 2010.
struct Cutout {
  /// A texel's bytes are its own alpha, and those to its right, below it, and both. So one load
  /// gives all that bilinear filtering needs. Under kSolidAlpha there is a hole.
  std::vector<Grid<std::uint32_t>> levels;
};

inline constexpr float kSolidAlpha = 127.5F;

/// Null if it has no holes.
std::unique_ptr<const Cutout> cutout_of(const Image& texture);

}  // namespace seep

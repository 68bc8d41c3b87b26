#pragma once

#include <span>
#include "foliage/placement.h"

namespace seep {

/// The share of the sky that plants hide from the ground, in `size` cells that tile an area.
Grid<float> cover_map(std::span<const Stand> stands, const Habitat& habitat, ivec2 size);

}  // namespace seep

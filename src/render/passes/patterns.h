// Textures that repeat without a seam, made of noise.
#pragma once

#include "render/passes/mip_atlas.h"

namespace seep {

/// Close-up detail of ground and water. Red is a height; green and blue are its slopes along s and
/// t; alpha is a speckle. Each is centred on a half.
Grid<Texel> make_grain();

/// Smooth waves, in the same channels.
Grid<Texel> make_ripples();

/// Like the grain, but with only fine octaves: a shader sums it at several scales.
Grid<Texel> make_octaves();

/// Ribs that run along t and fork, 16 across the tile. Red is their height, and green is their
/// slope along s, at the same scale. Blue is a slope along t.
Grid<Texel> make_ribs();

/// Balls of several sizes in a cube, whose slices follow each other down the grid. Its mean is
/// about a half.
Grid<std::uint8_t> make_puffs();

}  // namespace seep

// Tiles that give the ground its detail. Each byte is centred on a half.
#pragma once

#include "core/image.h"

namespace seep {

/// Blocks of fractured rock, for any scale: a tone, two slopes, and a height.
Grid<Texel> make_fractures();

/// This and the next are about two metres wide. Grit and pebbles: a tone, two slopes, and how much
/// of a texel is pebble, from 0.
Grid<Texel> make_pebbles();

/// The tone of fallen leaves, their hue, the tone of turf, and that of moss.
Grid<Texel> make_litter();

}  // namespace seep

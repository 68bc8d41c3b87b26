// What lies underfoot, in tiles about two metres wide. Each byte is centred on a half.
#pragma once

#include "core/image.h"

namespace seep {

/// Grit and pebbles: a tone, two slopes, and how much of a texel is pebble, from 0.
Grid<Texel> make_pebbles();

/// The tone of fallen leaves, their hue, the tone of turf, and that of moss.
Grid<Texel> make_litter();

}  // namespace seep

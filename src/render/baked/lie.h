#pragma once

#include "foliage/sowing.h"

namespace seep {

/// The lie of the land, laid out as a Cover is. Each is from 0 to 1: how much water gathers, which
/// is a half on an even slope; how far the ground stands over what is around it, likewise; how
/// much of what lies uphill is cliff; and how deep snow lies. Land that `moves` has none, since it
/// would flicker.
Grid<vec4> bake_lie(const Biotope& biotope, bool moves);

}  // namespace seep

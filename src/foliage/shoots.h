// The stems and leaves that herbs are made of.
#pragma once

#include "foliage/plant_builder.h"

namespace seep {

using Arc = PlantBuilder::Arc;

/// Thin, so that light comes through it.
Material matter(const char* name, std::uint32_t color, float roughness = 0.6F);

/// The `index`th of some shoots that spiral out from one root.
Arc shoot(PlantBuilder& plant, int index, double spread, Interval length, Interval lean,
          Interval curl);
/// A leaf that leaves a stem part of the way up.
Arc offshoot(PlantBuilder& plant, const Arc& stem, double share, double length, double curl);
/// Goes on from the end of a stem.
Arc tip_of(const Arc& stem, double length);

/// From afar, a stem is a strip.
void add_stem(PlantBuilder& plant, const Arc& stem, double radius);

}  // namespace seep

#pragma once

#include "render/baked/portrait.h"
#include "render/scene/plant_lod.h"

namespace seep {

/// One for each sitter. Its upright card stands for all sides, and so is given their appearance.
/// They share one texture, whose thirds from the bottom hold albedos; normals; and the open sky,
/// the share that is leaf, and how much the surface faces up.
std::vector<PlantLod::Impostor> bake_impostors(std::span<const Sitter> sitters,
                                               std::span<const Appearance> appearances);

}  // namespace seep

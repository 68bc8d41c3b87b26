#pragma once

#include "render/scene/plant_lod.h"
#include "render/soft/cutout.h"

namespace seep {

/// A model to take pictures of, with what is known of each part and vertex.
struct Sitter {
  const Mesh& mesh;
  std::span<const Cutout* const> cutouts;
  std::span<const vec4> albedos;
  std::span<const float> open_sky;
  Habit habit;
};

/// One for each sitter. They share one texture, whose thirds from the bottom hold albedos; normals;
/// and the open sky, the share that is leaf, and how much the surface faces up.
std::vector<PlantLod::Impostor> bake_impostors(std::span<const Sitter> sitters);

}  // namespace seep

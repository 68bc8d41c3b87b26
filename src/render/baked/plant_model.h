#pragma once

#include "render/baked/paints.h"
#include "render/scene/plant_lod.h"

namespace seep {

/// A species' levels of detail, with what each vertex sees of the sky past the plant's own leaves.
struct PlantModel {
  PlantModel(const Stand& stand, const Area& area, Paints& paints);

  PlantLod lod;
  std::vector<const Cutout*> cutouts;        ///< For each part, or empty if none has holes.
  std::vector<vec4> mean_albedos;            ///< For each part, as Paints gives them.
  std::vector<std::vector<float>> open_sky;  ///< For each level, at each vertex.
};

}  // namespace seep

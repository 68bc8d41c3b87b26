#pragma once

#include "scene/scene.h"
#include "water/common/bodies.h"
#include "water/surroundings.h"

namespace seep {

/// What a scene's water runs in. The scene must outlive it.
Surroundings surroundings_of(const Scene& scene);

/// 1 for each of the water's texels that an elevation file leaves void, or else empty.
Grid<std::uint8_t> texels_outside(const Scene& scene);

/// Its seas, ponds and rivers as they are at time 0.
Bodies first_bodies(const Scene& scene, const HeightField& terrain);

}  // namespace seep

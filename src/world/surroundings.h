#pragma once

#include "scene/scene.h"
#include "water/surroundings.h"

namespace seep {

/// What a scene's water runs in. The scene must outlive it.
Surroundings surroundings_of(const Scene& scene);

}  // namespace seep

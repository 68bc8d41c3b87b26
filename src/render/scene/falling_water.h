#pragma once

#include "render/scene/render_scene.h"

namespace seep {

/// The streaks of rain around the camera, and of sources that have a height.
std::vector<Streak> falling_water(const Scene& scene, const Frame& frame);

}  // namespace seep

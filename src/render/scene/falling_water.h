#pragma once

#include <functional>
#include "render/program.h"
#include "world/frame.h"

namespace seep {

/// Blends streaks of rain, and of sources that have a height, over what is drawn. `program_for`
/// readies shaders/streaks.glsl with some options.
void draw_falling_water(const Scene& scene, const Frame& frame,
                        const std::function<gl::Program&(const char* options)>& program_for);

}  // namespace seep

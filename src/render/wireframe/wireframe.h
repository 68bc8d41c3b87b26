#pragma once

#include "render/renderer.h"

namespace seep {

/// The terrain's triangles, unlit and translucent, in a palette by height.
std::unique_ptr<Renderer> make_wireframe_renderer(const RenderSettings& settings);

}  // namespace seep

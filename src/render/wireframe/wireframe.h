#pragma once

#include "render/renderer.h"

namespace seep {

/// The terrain's triangles, unlit and see-through, with lines along their edges, on black.
std::unique_ptr<Renderer> make_wireframe_renderer(const Scene& scene,
                                                  const RenderSettings& settings);

}  // namespace seep

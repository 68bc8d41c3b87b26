#pragma once

#include "render/renderer.h"

namespace seep {

/// Land, plants and water under the sun and the sky, and the passes that line up with them. It also
/// draws the `stages` style.
std::unique_ptr<Renderer> make_lit_renderer(const RenderSettings& settings, Bakery& bakery);

}  // namespace seep

#include "render/renderer.h"

#include "render/lit.h"
#include "render/wireframe/wireframe.h"

namespace seep {

Needs needs_of(Style style, const Scene& scene) {
  if (style == Style::wireframe) return {};
  return {.foliage = true, .water = !scene.water.is_dry(), .land = true, .flocks = true};
}

std::unique_ptr<Renderer> make_renderer(const Scene& scene, const RenderSettings& settings) {
  return settings.style == Style::wireframe ? make_wireframe_renderer(scene, settings)
                                            : make_lit_renderer(scene, settings);
}

}  // namespace seep

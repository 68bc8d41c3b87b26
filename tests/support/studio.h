#pragma once

#include <map>

#include "gl/context.h"
#include "render/passes.h"
#include "render/renderer.h"
#include "support/support.h"
#include "world/world.h"

namespace seep::test {

/// Draws a scene whose first output is a render. As in a run, one renderer draws all frames.
class Studio {
 public:
  explicit Studio(Job job)
      : job_(std::move(job)),
        settings(*job_.outputs.at(0)->render_settings()),
        world(job_.scene, {true, !job_.scene.water.is_dry(), true, true, true}) {}

  Image render(int frame = 0) {
    heed_settings();
    if (!renderer_) renderer_ = make_renderer(job_.scene, settings);
    return renderer_->draw(world.frame(frame));
  }

  Grid<vec3> pass(Pass pass, int frame = 0, const std::string& species = "") {
    heed_settings();
    return passes_.try_emplace({pass, species}, job_.scene, settings, pass, species)
        .first->second.draw(world.frame(frame));
  }

  [[nodiscard]] const Scene& scene() const { return job_.scene; }

 private:
  void heed_settings() {
    if (std::exchange(in_use_, settings) == settings) return;
    renderer_.reset();
    passes_.clear();
  }

  GlContext context_;
  Job job_;
  RenderSettings in_use_;
  std::unique_ptr<Renderer> renderer_;
  std::map<std::pair<Pass, std::string>, PassRenderer> passes_;

 public:
  RenderSettings settings;
  World world;
};

/// From 0 to 255.
inline double brightness(const Image& image, int x, int y) {
  return (image.sample(x, y, 0) + image.sample(x, y, 1) + image.sample(x, y, 2)) / 3.0;
}

}  // namespace seep::test

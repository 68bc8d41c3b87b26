#pragma once

#include <condition_variable>
#include <list>

#include "gl/context.h"
#include "render/renderer.h"

namespace seep {

/// The renderers of a run. Outputs with the same settings share one drawing of each frame, and
/// several threads may each draw a frame at once, in contexts of their own.
class RenderPool {
 public:
  /// The scene must outlive this.
  RenderPool(const Scene& scene, DeviceChoice device) : scene_(scene), device_(device) {}

  /// The shot of a frame, which has the layer that was ordered. It lasts until `forget`.
  using Order = std::function<const Shot&(const Frame&)>;
  /// All orders must be placed before any is called. One thread must call all those of a frame.
  Order order(const RenderSettings& settings, const Layer& layer);
  /// Frees a frame's shots.
  void forget(int frame);

 private:
  struct Setup {
    RenderSettings settings;
    Layers layers;
  };
  struct Context {
    ~Context();

    std::unique_ptr<GlContext> gl;
    std::map<std::size_t, std::unique_ptr<Renderer>> renderers;  ///< By their setup.
    bool busy = false;
  };

  const Shot& shot(std::size_t setup, const Frame& frame);
  Shot draw(std::size_t setup, const Frame& frame);
  Context* take_context();
  void give_back(Context* context);

  const Scene& scene_;
  DeviceChoice device_;
  std::vector<Setup> setups_;
  Bakery bakery_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::list<Context> contexts_;
  std::map<int, std::map<std::size_t, Shot>> shots_;  ///< By frame, and then by setup.
};

}  // namespace seep

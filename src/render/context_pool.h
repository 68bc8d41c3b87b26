#pragma once

#include <array>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "gl/context.h"
#include "render/cost.h"

namespace seep {

/// Lets threads draw several frames at once, each in a context with a renderer of its own. The
/// driver prepares triangles on one thread for each context, so a single one leaves cores idle.
template <class Drawer>
class ContextPool {
 public:
  /// `make` is called once in each context, when that is first needed.
  ContextPool(DeviceChoice device, std::function<std::unique_ptr<Drawer>()> make)
      : device_(device), make_(std::move(make)) {}

  /// Draws on the calling thread, once a context is free.
  template <class Subject>
  auto draw(const Subject& subject) {
    const std::unique_ptr<Slot, GiveBack> slot(take(), {this});
    if (!slot->context) slot->context = std::make_unique<GlContext>(device_);
    slot->context->make_current();
    if (!slot->drawer) slot->drawer = make_();
    return slot->drawer->draw(subject);
  }

 private:
  struct Slot {
    ~Slot() {
      if (context) context->make_current();  // For the drawer's objects.
    }
    std::unique_ptr<GlContext> context;
    std::unique_ptr<Drawer> drawer;
    bool busy = false;
  };

  struct GiveBack {
    ContextPool* pool;
    void operator()(Slot* slot) const {
      if (slot->context) slot->context->release();
      const std::lock_guard lock(pool->mutex_);
      slot->busy = false;
      pool->freed_.notify_one();
    }
  };

  Slot* take() {
    std::unique_lock lock(mutex_);
    while (true) {
      for (Slot& slot : slots_) {
        if (!std::exchange(slot.busy, true)) return &slot;
      }
      freed_.wait(lock);
    }
  }

  DeviceChoice device_;
  std::function<std::unique_ptr<Drawer>()> make_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::array<Slot, kMostContexts> slots_;
};

}  // namespace seep

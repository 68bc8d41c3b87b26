#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace seep {

/// A value that is made when it is first asked for, by whichever thread that is.
template <class Value>
class Lazy {
 public:
  template <class Make>
  const Value& get(const Make& make) const {
    if (!made_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) value_.emplace(make());
      made_.store(true, std::memory_order_release);
    }
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> made_ = false;
  mutable std::optional<Value> value_;
};

}  // namespace seep

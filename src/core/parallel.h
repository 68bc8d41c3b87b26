#pragma once

#include <atomic>
#include <exception>

#include "core/interrupt.h"

namespace seep {

/// Calls `work(i)` for each i below `count`, on several threads, for items that take a while each.
/// Throws Interrupted, or the first thing that one of them threw.
template <class Work>
void for_each_in_parallel(std::size_t count, const Work& work) {
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) if (count > 1)
  for (std::size_t i = 0; i < count; ++i) {
    if (failed) continue;
    try {
      stop_if_interrupted();
      work(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace seep

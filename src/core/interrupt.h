#pragma once

#include <exception>

namespace seep {

/// Unwinds a run that a signal has stopped, so that owners remove their unfinished files.
struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}
  int signal;
};

/// From now on the first SIGINT, SIGTERM or SIGHUP is only noted; a second one kills. SIGPIPE,
/// from a reader that has gone, is always only noted.
void catch_interrupts();

/// Throws Interrupted if a signal has been noted. Long loops call this.
void stop_if_interrupted();

}  // namespace seep

#pragma once

#include "cli/console.h"

namespace seep {

/// Reads the command line, runs its command, and returns the exit code. Throws InputError, RunError
/// or Interrupted.
int dispatch(int count, char** words, Console& console);

}  // namespace seep

#pragma once

#include "batch/job.h"

namespace seep {

/// A scene's "outputs", which are checked against each other.
Field outputs_field(Job& job);

}  // namespace seep

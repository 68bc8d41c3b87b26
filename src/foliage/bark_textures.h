// Each repeats both ways, and is in its own colours. Bark is three times as tall as it is wide.
#pragma once

#include "core/mesh.h"

namespace seep {

Material furrowed_bark();
Material plated_bark();
Material scaly_bark();
Material birch_bark();
Material bare_wood();
Material ringed_bark();
Material ribbed_skin();
Material weathered_stone();

}  // namespace seep

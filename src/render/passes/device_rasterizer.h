#pragma once

#include "render/soft/visibility.h"

namespace seep {

/// Fills triangles with OpenGL, and reads the result back. A GlContext must be current, and outlive
/// it.
std::unique_ptr<Rasterizer> make_device_rasterizer();

}  // namespace seep

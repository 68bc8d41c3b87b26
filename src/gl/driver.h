// What the current context's driver says of itself.
#pragma once

namespace seep::gl {

/// Whether it draws on the CPU. Mesa may do so even on a device that EGL calls a GPU.
bool is_software();

/// The longest side that a texture or a target may have.
int longest_target_side();

/// Throws RunError if any GL call has failed since the last check.
void check_errors();

}  // namespace seep::gl

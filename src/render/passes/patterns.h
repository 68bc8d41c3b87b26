// Textures that repeat without a seam, made of noise.
#pragma once

#include "gl/objects.h"

namespace seep {

/// Close-up detail of ground and water. Red is a height; green and blue are its slopes along s and
/// t; alpha is a speckle. Each is centred on a half.
gl::Texture make_grain_texture();

/// Smooth waves, in the same channels.
gl::Texture make_ripple_texture();

/// The thickness of cloud, centred on a half.
gl::Texture make_cloud_texture(std::uint32_t seed);

}  // namespace seep

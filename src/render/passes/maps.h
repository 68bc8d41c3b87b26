// Textures made of a frame's data. shaders/maps.glsl reads them.
#pragma once

#include "gl/objects.h"
#include "world/frame.h"

namespace seep {

/// Saturation in red, and in green the depth d of free water as d / (d + 8 films).
gl::Texture water_texture(const WetMaps& water, double film, bool wraps = false);

/// The direction of flow in red and green, centred on a half, and longer where it is faster.
gl::Texture flow_texture(const Grid<vec2>& velocity);

/// In red, the share of the sky that plants hide from the ground. In green, broad noise that
/// gives the plants drier and lusher patches.
gl::Texture cover_texture(const Scene& scene, const Frame& frame);

/// The share of the sky that objects hide from the ground under and around them.
gl::Texture contact_texture(std::span<const Object> objects, const Frame& frame);

/// A material's texture, with colours multiplied by alpha so that holes leave no dark fringe.
gl::Texture cut_out_texture(const Image& image);

}  // namespace seep

#pragma once

#include "core/image.h"
#include "gl/texture.h"

namespace seep {

/// How texels are averaged.
enum class Mixing : std::uint8_t {
  values,  ///< As they are stored.
  light,   ///< As the light of sRGB colours. Otherwise a mottled thing darkens with distance.
};

/// The mipmap of half the size.
Grid<Texel> next_level(const Grid<Texel>& level, Mixing mixing);

/// A texture and its mipmaps, side by side in one level. shaders/filtering.glsl reads it.
///
/// A point's neighbours in a draw are not its neighbours in the picture, so each must choose its
/// own level. llvmpipe takes one level for each four fragments, even from textureLod.
struct MipAtlas {
  /// A texture with a longer side starts from a coarser level, so that any driver can hold it.
  static constexpr int kLongestSide = 8192;

  MipAtlas(Grid<Texel> texels, gl::Wrap wrap, Mixing mixing = Mixing::values);

  vec2 size;  ///< Of its first level.
  gl::Texture texture;
};

/// Colours are multiplied by alpha, so that holes leave no dark fringe.
Grid<Texel> premultiplied_texels(const Image& image);

}  // namespace seep

#include "render/passes/mip_atlas.h"

namespace seep {
namespace {

vec2 fit(Grid<Texel>& texels, Mixing mixing) {
  while (std::max(texels.width(), texels.height()) > MipAtlas::kLongestSide)
    texels = next_level(texels, mixing);
  return texels.size();
}

/// The first level lies above a row of the others. Each has a border of one texel.
Grid<Texel> atlas_of(Grid<Texel> level, gl::Wrap wrap, Mixing mixing) {
  const ivec2 size = level.size();
  Grid<Texel> atlas({size.x + 48, size.y * 3 / 2 + 5});
  ivec2 origin(1, 1);
  for (int index = 1;; ++index) {
    const auto within = [&](int at, int count) {
      return wrap == gl::Wrap::repeat ? (at + count) % count : std::clamp(at, 0, count - 1);
    };
    for (int y = -1; y <= level.height(); ++y) {
      const Texel* from = level.row(within(y, level.height()));
      Texel* to = &atlas[origin + ivec2(0, y)];
      std::copy_n(from, level.width(), to);
      for (const int x : {-1, level.width()}) to[x] = from[within(x, level.width())];
    }
    if (level.size() == ivec2(1)) return atlas;
    origin = {int(size.x * (1 - std::exp2(1 - index))) + 3 * index - 2, size.y + 3};
    level = next_level(level, mixing);
  }
}

}  // namespace

Grid<Texel> next_level(const Grid<Texel>& level, Mixing mixing) {
  if (mixing == Mixing::values) return halved<Texel, glm::ivec4>(level);
  // A gamma of 2 is near enough to sRGB's, and both ends stay multiplied by alpha.
  const auto light_of = [&](ivec2 at) {
    const vec4 texel(level[glm::min(at, level.size() - 1)]);
    return vec4(vec3(texel) * vec3(texel) / std::max(texel.a, 1.0F), texel.a);
  };
  const ivec2 size = glm::max(level.size() / 2, 1);
  return make_grid(size, [&](int x, int y) {
    const ivec2 low = ivec2(x, y) * level.size() / size;
    const vec4 mean = 0.25F * (light_of(low) + light_of(low + ivec2(1, 0)) +
                               light_of(low + ivec2(0, 1)) + light_of(low + 1));
    return Texel(vec4(glm::sqrt(vec3(mean) * mean.a), mean.a) + 0.5F);
  });
}

MipAtlas::MipAtlas(Grid<Texel> texels, gl::Wrap wrap, Mixing mixing)
    : size(fit(texels, mixing)), texture(atlas_of(std::move(texels), wrap, mixing), gl::kRgba8) {}

Grid<Texel> premultiplied_texels(const Image& image) {
  const Image rgba = to_rgba8(image);
  return make_grid(rgba.size, [&](int x, int y) {
    const std::uint8_t* from = &rgba.bytes[rgba.row_bytes() * y + std::size_t(4) * x];
    return Texel((glm::ivec3(from[0], from[1], from[2]) * int(from[3]) + 127) / 255, from[3]);
  });
}

}  // namespace seep

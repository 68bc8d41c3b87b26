#include "render/passes/mip_atlas.h"

namespace seep {
namespace {

Grid<Texel> next_level(const Grid<Texel>& level) {
  return halved<Texel, glm::ivec4>(level);
}

vec2 fit(Grid<Texel>& texels) {
  while (std::max(texels.width(), texels.height()) > MipAtlas::kLongestSide)
    texels = next_level(texels);
  return texels.size();
}

/// The first level lies above a row of the others. Each has a border of one texel.
Grid<Texel> atlas_of(Grid<Texel> level, gl::Wrap wrap) {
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
    level = next_level(level);
  }
}

}  // namespace

MipAtlas::MipAtlas(Grid<Texel> texels, gl::Wrap wrap)
    : size(fit(texels)), texture(atlas_of(std::move(texels), wrap), gl::kRgba8) {}

Grid<Texel> premultiplied_texels(const Image& image) {
  const Image rgba = to_rgba8(image);
  return make_grid(rgba.size, [&](int x, int y) {
    const std::uint8_t* from = &rgba.bytes[rgba.row_bytes() * y + std::size_t(4) * x];
    return Texel((glm::ivec3(from[0], from[1], from[2]) * int(from[3]) + 127) / 255, from[3]);
  });
}

}  // namespace seep

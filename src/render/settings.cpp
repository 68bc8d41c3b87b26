#include "render/settings.h"

namespace seep {

std::vector<Tile> RenderSettings::tiles() const {
  constexpr int kLongestSide = 4000;  // With its guard band, any driver can draw it.
  ivec2 count = (size + kLongestSide - 1) / kLongestSide;
  const auto tile_size = [&] { return (size + count - 1) / count; };
  // Upright strips cut through fewer plants, but a narrow one is mostly guard band.
  while (double(tile_size().x) * tile_size().y * sample_count() > tile_samples)
    ++count[2 * tile_size().x > tile_size().y ? 0 : 1];
  std::vector<Tile> all;
  for (ivec2 corner(0); corner.y < size.y; corner.y += tile_size().y) {
    for (corner.x = 0; corner.x < size.x; corner.x += tile_size().x)
      all.push_back({corner, glm::min(tile_size(), size - corner)});
  }
  return all;
}

}  // namespace seep

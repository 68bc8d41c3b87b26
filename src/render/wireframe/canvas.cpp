#include "render/wireframe/canvas.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/interrupt.h"

namespace seep {
namespace {

void copy_opaque(const std::uint8_t* rgba, int count, std::uint8_t* rgb) {
  for (std::ptrdiff_t x = 0; x < count - 1; ++x) std::memcpy(rgb + 3 * x, rgba + 4 * x, 4);
  std::memcpy(rgb + 3 * std::ptrdiff_t(count - 1), rgba + 4 * std::ptrdiff_t(count - 1), 3);
}

/// A PNG's colours are not multiplied by alpha.
void copy_straight(const std::uint8_t* from, int count, std::uint8_t* to) {
  for (int x = 0; x < count; ++x, from += 4, to += 4) {
    const int alpha = to[3] = from[3];
    for (int i = 0; i < 3 && alpha > 0; ++i) {
      to[i] = std::uint8_t(std::min(255, (from[i] * 255 + alpha / 2) / alpha));
    }
  }
}

}  // namespace

std::vector<Tile> cut_into_tiles(ivec2 picture, int longest, ivec2 sample_grid) {
  const ivec2 most = std::min(longest, gl::longest_target_side()) / sample_grid / 2 * 2;
  const ivec2 count = (picture + most - 1) / most;
  // Texture filtering works on blocks of 2 x 2, which must fall alike in every tile.
  const ivec2 even = ((picture + count - 1) / count + 1) / 2 * 2;
  const ivec2 size(count.x == 1 ? picture.x : even.x, count.y == 1 ? picture.y : even.y);
  std::vector<Tile> tiles;
  for (int y = 0; y < picture.y; y += size.y) {
    for (int x = 0; x < picture.x; x += size.x) tiles.push_back({{x, y}, size});
  }
  return tiles;
}

Canvas::Canvas(const RenderSettings& settings)
    : size_(settings.size),
      transparent_(settings.transparent),
      grid_(settings.sample_grid()),
      tiles_(cut_into_tiles(size_, settings.longest_tile, grid_)),
      samples_(tiles_[0].size * grid_, {gl::kRgba8}, settings.style != Style::wireframe),
      pixels_(grid_ == ivec2(1) ? ivec2(1) : tiles_[0].size, {gl::kRgba8}, true),
      resolve_("resolve", fmt::format("ACROSS={} DOWN={}", grid_.x, grid_.y)),
      tile_pixels_(tiles_[0].size, 4) {}

Image Canvas::paint(const std::function<void(const Tile&)>& draw,
                    const std::function<void()>& backdrop) {
  Image picture(size_, transparent_ ? 4 : 3);
  for (const Tile& tile : tiles_) {
    stop_if_interrupted();
    samples_.clear();
    draw(tile);
    if (grid_ != ivec2(1)) resolve();
    if (backdrop) {
      const gl::ScopedState state({gl::Depth::test, gl::Blend::under});
      backdrop();
    }
    copy_tile(tile, picture);
  }
  gl::check_errors();
  return picture;
}

void Canvas::resolve() {
  pixels_.bind();
  const gl::ScopedState state({.depth = gl::Depth::write});
  resolve_.use().set("samples", samples_.color());
  screen_.draw_unfed();
}

void Canvas::copy_tile(const Tile& tile, Image& picture) {
  glReadPixels(0, 0, tile.size.x, tile.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
               tile_pixels_.bytes.data());
  const ivec2 inside = glm::min(tile.size, size_ - tile.corner);
  for (int y = 0; y < inside.y; ++y) {
    const std::uint8_t* from = &tile_pixels_.bytes[tile_pixels_.row_bytes() * y];
    std::uint8_t* to = &picture.bytes[picture.row_bytes() * (tile.corner.y + y) +
                                      std::size_t(tile.corner.x) * picture.channels];
    (transparent_ ? copy_straight : copy_opaque)(from, inside.x, to);
  }
}

}  // namespace seep

#pragma once

#include <functional>

#include "render/program.h"
#include "render/scene/view.h"
#include "render/settings.h"

namespace seep {

/// Equal tiles that cover a picture, none longer a side than `longest` samples or than the driver
/// allows.
std::vector<Tile> cut_into_tiles(ivec2 picture, int longest, ivec2 sample_grid);

/// Where a picture is drawn: tile by tile, with a grid of samples in each pixel. On llvmpipe that
/// is cheaper than multisampling.
class Canvas {
 public:
  explicit Canvas(const RenderSettings& settings);

  /// Calls `draw` for each tile, with a cleared target bound, and gathers the picture. Colours are
  /// sRGB, multiplied by alpha. `backdrop` draws at the far plane, and is shaded only once for each
  /// pixel that `draw` has not filled.
  Image paint(const std::function<void(const Tile&)>& draw,
              const std::function<void()>& backdrop = {});

  /// What `draw` draws into.
  [[nodiscard]] const gl::Framebuffer& target() const { return samples_; }

 private:
  void resolve();
  void copy_tile(const Tile& tile, Image& picture);

  ivec2 size_;
  bool transparent_;
  ivec2 grid_;
  std::vector<Tile> tiles_;
  gl::Framebuffer samples_;
  gl::Framebuffer pixels_;
  gl::Program resolve_;
  gl::Geometry screen_;
  Image tile_pixels_;
};

}  // namespace seep

#pragma once

#include <optional>

#include "gl/texture.h"

namespace seep::gl {

/// A texture to draw into, and perhaps its depths.
class Framebuffer {
 public:
  /// Throws RunError if the driver has no memory for it.
  Framebuffer(ivec2 size, Format color, bool with_depth = false);

  /// To zeros, which is also the farthest depth.
  void clear() const;
  /// The rows of `values` are `stride` texels apart.
  void read_colors(Region region, void* values, int stride) const;
  void read_depths(Region region, float* values, int stride) const;

  [[nodiscard]] GLuint id() const { return name_.id(); }
  [[nodiscard]] ivec2 size() const { return color_.size(); }
  [[nodiscard]] const Texture& color() const { return color_; }

 private:
  void read(Region region, Format format, void* values, int stride) const;

  Name<Kind::framebuffer> name_;
  Texture color_;
  std::optional<Texture> depth_;
};

}  // namespace seep::gl

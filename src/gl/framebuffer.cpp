#include "gl/framebuffer.h"

#include <fmt/core.h>

#include "core/error.h"

namespace seep::gl {

Framebuffer::Framebuffer(ivec2 size, Format color, bool with_depth)
    : color_(size, color, nullptr, Filter::nearest) {
  glBindFramebuffer(GL_FRAMEBUFFER, id());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_.id(), 0);
  if (with_depth) {
    depth_.emplace(size, kDepth, nullptr, Filter::nearest);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_->id(), 0);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw RunError(fmt::format(
        "the OpenGL driver cannot make a target of {} x {}; lower the render's shadow_size", size.x,
        size.y));
  }
}

void Framebuffer::clear() const {
  glBindFramebuffer(GL_FRAMEBUFFER, id());
  const std::array<GLuint, 4> whole_zeros{};
  const vec4 zeros(0);
  color_.format().layout == kWhole.layout ? glClearBufferuiv(GL_COLOR, 0, whole_zeros.data())
                                          : glClearBufferfv(GL_COLOR, 0, &zeros.x);
  if (depth_) glClearBufferfv(GL_DEPTH, 0, &zeros.x);
}

void Framebuffer::read_colors(Region region, void* values, int stride) const {
  read(region, color_.format(), values, stride);
}

void Framebuffer::read_depths(Region region, float* values, int stride) const {
  read(region, kDepth, values, stride);
}

void Framebuffer::read(Region region, Format format, void* values, int stride) const {
  glBindFramebuffer(GL_FRAMEBUFFER, id());
  glPixelStorei(GL_PACK_ROW_LENGTH, stride);
  glReadPixels(region.corner.x, region.corner.y, region.size.x, region.size.y, format.layout,
               format.type, values);
}

}  // namespace seep::gl

#include "gl/driver.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "core/error.h"

namespace seep::gl {

bool is_software() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

int longest_target_side() {
  GLint texture = 0;
  std::array<GLint, 2> viewport{};
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  return std::min({texture, viewport[0], viewport[1]});
}

void check_errors() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) {
    throw RunError("the OpenGL driver ran out of memory; lower the render's size or shadow_size");
  }
  if (error != GL_NO_ERROR) throw RunError(fmt::format("OpenGL failed with error {:#x}", error));
}

}  // namespace seep::gl

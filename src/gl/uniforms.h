#pragma once

#include <glm/mat4x4.hpp>
#include <type_traits>

#include "gl/name.h"

/// Declares a struct, and the same members as a GLSL uniform block. The members must need no
/// padding in the std140 layout, and fill a multiple of 16 bytes. Linking a program checks that.
#define SEEP_UNIFORM_BLOCK(Block, binding, ...)                                             \
  struct Block {                                                                            \
    using mat4 = glm::mat4;                                                                 \
    using uvec4 = glm::uvec4;                                                               \
    __VA_ARGS__                                                                             \
    static constexpr seep::gl::BlockLayout layout() {                                       \
      return {#Block, "layout(std140) uniform " #Block " {" #__VA_ARGS__ "};\n", (binding), \
              sizeof(Block)};                                                               \
    }                                                                                       \
  }

namespace seep::gl {

struct BlockLayout {
  const char* name;
  const char* declaration;
  GLuint binding;
  std::size_t bytes;
};

/// Holds the values of a SEEP_UNIFORM_BLOCK on the device.
template <class Block>
class Uniforms {
 public:
  static_assert(std::is_trivially_copyable_v<Block>);

  /// Every program that has the block reads these values from now on.
  void bind(const Block& values) const {
    glBindBufferBase(GL_UNIFORM_BUFFER, Block::layout().binding, buffer_.id());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(Block), &values, GL_STREAM_DRAW);
  }

 private:
  Name<Kind::buffer> buffer_;
};

}  // namespace seep::gl

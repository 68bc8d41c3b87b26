// Whatever owns a Name needs its GlContext to be current for as long as it lives.
#pragma once

#include <epoxy/gl.h>

#include <utility>

namespace seep::gl {

enum class Kind { texture, buffer, vertex_array, framebuffer, program };

GLuint create_object(Kind kind);
void destroy_object(Kind kind, GLuint id);

/// Owns a GL object.
template <Kind kind>
class Name {
 public:
  Name() : id_(create_object(kind)) {}
  Name(Name&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  Name& operator=(Name&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Name() { destroy_object(kind, id_); }

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  GLuint id_;
};

}  // namespace seep::gl

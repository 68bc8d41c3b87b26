#include "gl/name.h"

namespace seep::gl {

GLuint create_object(Kind kind) {
  GLuint id = 0;
  if (kind == Kind::texture) glGenTextures(1, &id);
  if (kind == Kind::buffer) glGenBuffers(1, &id);
  if (kind == Kind::vertex_array) glGenVertexArrays(1, &id);
  if (kind == Kind::framebuffer) glGenFramebuffers(1, &id);
  return kind == Kind::program ? glCreateProgram() : id;
}

void destroy_object(Kind kind, GLuint id) {
  if (kind == Kind::texture) glDeleteTextures(1, &id);
  if (kind == Kind::buffer) glDeleteBuffers(1, &id);
  if (kind == Kind::vertex_array) glDeleteVertexArrays(1, &id);
  if (kind == Kind::framebuffer) glDeleteFramebuffers(1, &id);
  if (kind == Kind::program) glDeleteProgram(id);
}

}  // namespace seep::gl

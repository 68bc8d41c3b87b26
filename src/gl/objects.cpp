#include "gl/objects.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace seep::gl {
namespace {

GLuint generate(void (*function)(GLsizei, GLuint*)) {
  GLuint id = 0;
  function(1, &id);
  return id;
}

/// That of this thread's innermost ScopedState.
thread_local PipelineState current_state;

void apply_state(PipelineState state) {
  const auto set = [](GLenum capability, bool on) {
    on ? glEnable(capability) : glDisable(capability);
  };
  set(GL_DEPTH_TEST, state.depth != Depth::ignore);
  glDepthFunc(state.depth == Depth::write ? GL_ALWAYS : GL_LEQUAL);
  glDepthMask(state.depth == Depth::test ? GL_FALSE : GL_TRUE);
  set(GL_BLEND, state.blend != Blend::replace);
  state.blend == Blend::under ? glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE)
                              : glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  set(GL_CLIP_DISTANCE0, state.clipped);
  current_state = state;
}

/// OpenGL takes offsets into a buffer as pointers.
const void* as_pointer(std::size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

GLuint TextureKind::create() {
  return generate(glGenTextures);
}
void TextureKind::destroy(GLuint id) {
  glDeleteTextures(1, &id);
}
GLuint BufferKind::create() {
  return generate(glGenBuffers);
}
void BufferKind::destroy(GLuint id) {
  glDeleteBuffers(1, &id);
}
GLuint VertexArrayKind::create() {
  return generate(glGenVertexArrays);
}
void VertexArrayKind::destroy(GLuint id) {
  glDeleteVertexArrays(1, &id);
}
GLuint FramebufferKind::create() {
  return generate(glGenFramebuffers);
}
void FramebufferKind::destroy(GLuint id) {
  glDeleteFramebuffers(1, &id);
}

Texture::Texture(ivec2 size, Format format, const void* pixels, Filter filter, GLint wrap)
    : size_(size) {
  glActiveTexture(GL_TEXTURE0);  // Programs leave this unit free.
  glBindTexture(GL_TEXTURE_2D, id());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, format.internal, size.x, size.y, 0, format.layout, format.type,
               pixels);
  const GLint plain = filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, plain);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  filter == Filter::mipmap ? GL_LINEAR_MIPMAP_LINEAR : plain);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  if (filter == Filter::mipmap) glGenerateMipmap(GL_TEXTURE_2D);
}

void Texture::load_rows(int first, int end, Format format, const void* texels, int stride) const {
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, id());
  glPixelStorei(GL_UNPACK_ROW_LENGTH, stride);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, size_.x, end - first, format.layout, format.type,
                  texels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

Framebuffer::Framebuffer(ivec2 size, std::initializer_list<Format> colors, bool with_depth)
    : size_(size) {
  bind();
  const auto attach = [&](Format format, GLenum point) {
    const Texture& texture = textures_.emplace_back(size, format, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture.id(), 0);
  };
  std::vector<GLenum> points;
  for (const Format format : colors) {
    attach(format, points.emplace_back(GLenum(GL_COLOR_ATTACHMENT0 + points.size())));
  }
  if (with_depth) attach(kDepth, GL_DEPTH_ATTACHMENT);
  glDrawBuffers(GLsizei(points.size()), points.data());
  glReadBuffer(points.empty() ? GL_NONE : points[0]);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw RunError(fmt::format(
        "the OpenGL driver cannot make a target of {} x {}; lower the render's shadow_size", size.x,
        size.y));
  }
}

void Framebuffer::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, name_.id());
  glViewport(0, 0, size_.x, size_.y);
}

void Framebuffer::clear() const {
  bind();
  const ScopedState state({.depth = Depth::write});
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Geometry::set_vertex_bytes(std::span<const std::byte> bytes, std::size_t stride,
                                std::initializer_list<Attribute> attributes) {
  glBindVertexArray(array_.id());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_[attributes.begin()->location].id());
  glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(bytes.size()), bytes.data(), GL_STREAM_DRAW);
  for (const Attribute& attribute : attributes) {
    glEnableVertexAttribArray(attribute.location);
    glVertexAttribPointer(attribute.location, attribute.components, attribute.type,
                          attribute.type == GL_FLOAT ? GL_FALSE : GL_TRUE, GLsizei(stride),
                          as_pointer(attribute.offset));
  }
}

void Geometry::set_triangles(std::span<const std::array<std::uint32_t, 3>> triangles) {
  glBindVertexArray(array_.id());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles_.id());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(triangles.size_bytes()), triangles.data(),
               GL_STREAM_DRAW);
}

void Geometry::draw(std::size_t first_triangle, std::size_t count) const {
  glBindVertexArray(array_.id());
  glDrawElements(GL_TRIANGLES, GLsizei(3 * count), GL_UNSIGNED_INT,
                 as_pointer(first_triangle * 3 * sizeof(std::uint32_t)));
}

void Geometry::draw_unfed(int triangles) const {
  glBindVertexArray(array_.id());
  glDrawArrays(GL_TRIANGLES, 0, 3 * triangles);
}

void Geometry::capture(std::span<vec4> values) const {
  const auto bytes = GLsizeiptr(values.size_bytes());
  glBindVertexArray(array_.id());
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, captured_.id());
  glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 0, GLsizei(values.size()));
  glEndTransformFeedback();
  glDisable(GL_RASTERIZER_DISCARD);
  glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, values.data());
}

ScopedState::ScopedState(PipelineState state) : before_(current_state) {
  apply_state(state);
}

ScopedState::~ScopedState() {
  apply_state(before_);
}

void Pacer::DeleteFence::operator()(GLsync fence) const {
  glDeleteSync(fence);
}

void Pacer::add(std::size_t triangles) {
  triangles_ += triangles;
  if (triangles_ >= kMostTrianglesAhead / fences_.size()) end_batch();
}

void Pacer::end_batch() {
  triangles_ = 0;
  auto& oldest = fences_[next_++ % fences_.size()];
  if (oldest) glClientWaitSync(oldest.get(), 0, GL_TIMEOUT_IGNORED);
  oldest.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
  glFlush();
}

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
    throw RunError("the OpenGL driver ran out of memory; lower the render's size or samples");
  }
  if (error != GL_NO_ERROR) throw RunError(fmt::format("OpenGL failed with error {:#x}", error));
}

}  // namespace seep::gl

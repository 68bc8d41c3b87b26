// Owners of OpenGL objects. A GlContext must be current for as long as they live.
#pragma once

#include <epoxy/gl.h>

#include <array>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/image.h"

namespace seep::gl {

/// Owns the name of a GL object. `Kind` makes and deletes it.
template <class Kind>
class Name {
 public:
  Name() : id_(Kind::create()) {}
  Name(Name&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  Name& operator=(Name&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Name() { Kind::destroy(id_); }

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  GLuint id_;
};

struct TextureKind {
  static GLuint create();
  static void destroy(GLuint id);
};
struct BufferKind {
  static GLuint create();
  static void destroy(GLuint id);
};
struct VertexArrayKind {
  static GLuint create();
  static void destroy(GLuint id);
};
struct FramebufferKind {
  static GLuint create();
  static void destroy(GLuint id);
};

struct Format {
  GLint internal;
  GLenum layout;
  GLenum type;
};
inline constexpr Format kRgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
inline constexpr Format kRgb8{GL_RGBA8, GL_RGB, GL_UNSIGNED_BYTE};

inline constexpr Format kGrey16{GL_R16, GL_RED, GL_FLOAT};
inline constexpr Format kPair16{GL_RG16, GL_RG, GL_UNSIGNED_SHORT};
inline constexpr Format kFloat{GL_R32F, GL_RED, GL_FLOAT};
inline constexpr Format kRgbaFloat{GL_RGBA32F, GL_RGBA, GL_FLOAT};
inline constexpr Format kDepth{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};

enum class Filter { nearest, linear, mipmap };

class Texture {
 public:
  /// The first row of `pixels`, which may be null, is at t = 0.
  Texture(ivec2 size, Format format, const void* pixels, Filter filter = Filter::linear,
          GLint wrap = GL_CLAMP_TO_EDGE);

  [[nodiscard]] GLuint id() const { return name_.id(); }
  [[nodiscard]] ivec2 size() const { return size_; }
  /// Replaces the rows from `first` up to `end` with those of a grid, which may be wider.
  template <class Texel>
  void load_rows(int first, int end, Format format, const Grid<Texel>& texels) const {
    load_rows(first, end, format, texels.row(first), texels.width());
  }

 private:
  void load_rows(int first, int end, Format format, const void* texels, int stride) const;

  Name<TextureKind> name_;
  ivec2 size_;
};

/// Textures to draw into.
class Framebuffer {
 public:
  /// Throws RunError if the driver has no memory for it.
  Framebuffer(ivec2 size, std::initializer_list<Format> colors, bool with_depth);

  /// Draws go here from now on.
  void bind() const;
  /// Binds, and clears to zeros and the farthest depth.
  void clear() const;

  [[nodiscard]] ivec2 size() const { return size_; }
  [[nodiscard]] const Texture& color(std::size_t index = 0) const { return textures_[index]; }
  [[nodiscard]] const Texture& depth() const { return textures_.back(); }

 private:
  Name<FramebufferKind> name_;
  ivec2 size_;
  std::vector<Texture> textures_;
};

/// One input of a vertex shader. Integers are normalised.
struct Attribute {
  GLuint location;
  GLint components;
  GLenum type;
  std::size_t offset = 0;
};

/// Vertices and the triangles between them.
class Geometry {
 public:
  /// Feeds some of the shader's inputs. Others may come from other arrays.
  template <class Vertex>
  void set_vertices(std::span<const Vertex> vertices, std::initializer_list<Attribute> attributes) {
    set_vertex_bytes(std::as_bytes(vertices), sizeof(Vertex), attributes);
  }
  void set_triangles(std::span<const std::array<std::uint32_t, 3>> triangles);

  void draw(std::size_t first_triangle, std::size_t count) const;
  /// For a shader that makes triangles from gl_VertexID alone, such as one over the whole target.
  void draw_unfed(int triangles = 1) const;
  /// Draws nothing, but fetches what a CAPTURED program works out for the first vertices.
  void capture(std::span<vec4> values) const;

 private:
  void set_vertex_bytes(std::span<const std::byte> bytes, std::size_t stride,
                        std::initializer_list<Attribute> attributes);

  Name<VertexArrayKind> array_;
  std::map<GLuint, Name<BufferKind>> vertices_;  ///< By the location of their first attribute.
  Name<BufferKind> triangles_;
  Name<BufferKind> captured_;
};

enum class Depth {
  ignore,
  test,  ///< What is no further than the target's depth passes.
  test_and_write,
  write,
};

/// For colours that are multiplied by alpha.
enum class Blend { replace, over, under };

/// All of the fixed-function state that any draw changes.
struct PipelineState {
  Depth depth = Depth::ignore;
  Blend blend = Blend::replace;
  bool clipped = false;  ///< By gl_ClipDistance[0].
};

/// Sets all of that state, so that nothing is inherited from an earlier pass or frame, and puts
/// back what was there when it ends.
class ScopedState {
 public:
  explicit ScopedState(PipelineState state);
  ScopedState(const ScopedState&) = delete;
  ScopedState& operator=(const ScopedState&) = delete;
  ~ScopedState();

 private:
  PipelineState before_;
};

/// Hands batches of triangles to the driver as they are made, but never gets far ahead of it: each
/// batch that waits takes memory.
class Pacer {
 public:
  /// What the driver may hold of triangles that are given to `add`.
  static constexpr std::size_t kMostTrianglesAhead = 1 << 18;

  void end_batch();
  /// Call it after each of many small draws. It ends a batch when they add up to one.
  void add(std::size_t triangles);

 private:
  struct DeleteFence {
    void operator()(GLsync fence) const;
  };

  std::array<std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence>, 4> fences_;
  std::size_t next_ = 0;
  std::size_t triangles_ = 0;
};

/// Whether the driver draws on the CPU. Mesa may do so even on a device that EGL calls a GPU.
bool is_software();

/// The longest side that a target may have.
int longest_target_side();

/// Throws RunError if any GL call has failed since the last check.
void check_errors();

}  // namespace seep::gl

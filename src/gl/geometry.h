#pragma once

#include <map>
#include <span>

#include "core/mesh.h"
#include "gl/name.h"

namespace seep::gl {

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
  void set_triangles(std::span<const Triangle> triangles);

  [[nodiscard]] GLuint id() const { return array_.id(); }
  [[nodiscard]] std::size_t triangle_count() const { return triangle_count_; }

 private:
  void set_vertex_bytes(std::span<const std::byte> bytes, std::size_t stride,
                        std::initializer_list<Attribute> attributes);

  Name<Kind::vertex_array> array_;
  std::map<GLuint, Name<Kind::buffer>> vertices_;  ///< By the location of their first attribute.
  Name<Kind::buffer> triangles_;
  std::size_t triangle_count_ = 0;
};

/// One triangle that covers all of clip space. Its vertices have only x and y, at location 0.
Geometry covering_triangle();

}  // namespace seep::gl

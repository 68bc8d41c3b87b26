#include "gl/geometry.h"

namespace seep::gl {

void Geometry::set_vertex_bytes(std::span<const std::byte> bytes, std::size_t stride,
                                std::initializer_list<Attribute> attributes) {
  glBindVertexArray(id());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_[attributes.begin()->location].id());
  glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(bytes.size()), bytes.data(), GL_STREAM_DRAW);
  for (const Attribute& attribute : attributes) {
    glEnableVertexAttribArray(attribute.location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(attribute.offset);
    glVertexAttribPointer(attribute.location, attribute.components, attribute.type,
                          attribute.type == GL_FLOAT ? GL_FALSE : GL_TRUE, GLsizei(stride), offset);
  }
}

void Geometry::set_triangles(std::span<const Triangle> triangles) {
  glBindVertexArray(id());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles_.id());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(triangles.size_bytes()), triangles.data(),
               GL_STREAM_DRAW);
  triangle_count_ = triangles.size();
}

Geometry covering_triangle() {
  Geometry geometry;
  geometry.set_vertices<vec2>(std::array{vec2(-1, -1), vec2(3, -1), vec2(-1, 3)},
                              {{0, 2, GL_FLOAT}});
  geometry.set_triangles(std::array<Triangle, 1>{{{0, 1, 2}}});
  return geometry;
}

}  // namespace seep::gl

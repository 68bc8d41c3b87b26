#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include "core/grid.h"
#include "core/mesh.h"
#include "gl/objects.h"
#include "render/settings.h"

namespace seep {

/// What shaders/wireframe.glsl takes. Colours are multiplied by alpha.
struct WireVertex {
  vec4 clip;
  glm::vec<4, std::uint8_t> face_color;
  glm::vec<4, std::uint8_t> line_color;
  /// The place in the cell, whose lines are at 0, at 1 and where the two sum to 1; and the width of
  /// a line in samples.
  vec3 lines;
};

/// Stands in for a software driver where triangles are small and plain.
///
/// llvmpipe tests and shades blocks of 4 x 4 samples, so it spends most of such a triangle's time
/// beside it. This visits only the rows that are covered.
class Raster {
 public:
  struct Layers {
    bool depths, colors;
  };
  /// Empties it, and makes it as large as a target.
  void start(const gl::Framebuffer& target, Layers layers);

  /// Fills copies of a model, whose vertices follow each other in `positions`, behind what is
  /// nearer. Colours are from 0 to 1, and the surface ends where their fourth number falls below
  /// zero. If it has only depths, there are none.
  void fill_copies(const glm::mat4& clip_from_world, const Mesh& model,
                   std::span<const vec3> positions, std::span<const vec4> colors);

  /// Blends cells over what is there, as shaders/wireframe.glsl does.
  void blend_wires(std::span<const WireVertex> vertices, std::span<const Triangle> triangles);

  /// Loads what was drawn into the target, which must still be empty.
  void finish(const gl::Framebuffer& target) const;

  struct Samples {
    ivec2 size{0, 0};
    int stride = 0;  ///< The width of the grids.
    Grid<float> depths;
    Grid<std::uint32_t> colors;  ///< RGBA, with red in the low byte.
    /// No row outside these has been touched.
    int first_row = 0;
    int end_row = 0;
  };

 private:
  Samples samples_;
};

/// As the settings say, or else if the current context's driver is software.
inline bool uses_raster(const RenderSettings& settings) {
  return settings.own_raster.value_or(gl::is_software());
}

}  // namespace seep

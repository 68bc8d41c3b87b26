#pragma once

#include <functional>
#include "gl/objects.h"
#include "render/scene/view.h"

namespace seep {

/// A run of triangles, with a box around them.
struct LandChunk {
  Box box;
  std::size_t first_triangle;
  std::size_t triangles;
};

/// The triangles of a Land on the device. The vertex shader gets a position, and then the slopes
/// along x and z, the sun's clearance and the open sky.
class LandGeometry {
 public:
  explicit LandGeometry(const Land& land);

  /// Draws what is in view of one patch, nearest first. `begin` is called before each chunk.
  void draw_patch(std::size_t patch, const View& view,
                  const std::function<void(const Box&)>& begin) const;

  /// Draws the sides of the terrain, if it is a block. After its position, each vertex has the
  /// side's normal as x and z, and the height of the ground above it.
  void draw_sides() const;

 private:
  struct Patch {
    gl::Geometry geometry;
    std::vector<LandChunk> chunks;
  };

  void upload_sides(const Land& land);

  std::vector<Patch> patches_;
  gl::Geometry sides_;
  std::size_t side_triangles_ = 0;
};

}  // namespace seep

#pragma once

#include <optional>

#include "core/mesh.h"
#include "motion/shake.h"
#include "motion/track.h"

namespace seep {

/// A mesh with a second set of UVs, in which no two triangles overlap, for its maps of water.
struct MappedMesh {
  Mesh mesh;
  std::vector<vec2> map_uvs;  ///< The mesh's own, if those will do.
  bool wraps = false;         ///< Some lie outside 0 to 1, so that maps repeat.
};

/// A solid thing in the scene.
struct Object {
  std::string name;
  std::shared_ptr<const MappedMesh> shape;  ///< In metres, about the point that `position` places.
  ivec2 map_size{512, 512};
  double grain = 0;  ///< How rough and mottled a render makes it look, from 0.
  Track<3> position;
  Track<3> rotation;  ///< Degrees about x, y and z.
  Shake shake;

  [[nodiscard]] bool moves() const;
  [[nodiscard]] Pose pose_at(double time) const;
  /// A box that holds it at all times.
  [[nodiscard]] Box reach() const;
};

}  // namespace seep

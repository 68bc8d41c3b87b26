#pragma once

#include <memory>
#include <string>

#include "motion/shake.h"
#include "motion/track.h"
#include "objects/inside.h"
#include "objects/object_mesh.h"

namespace seep {

/// A solid thing in the scene.
struct Object {
  std::string name;
  std::shared_ptr<const ObjectMesh> mesh;  ///< About the point that `position` places.
  std::vector<Material> materials;         ///< For each of its parts.
  ivec2 map_size{512, 512};
  double grain = 0;    ///< How rough and mottled a render makes it look, from 0.
  bool stony = false;  ///< Its grain is that of broken rock.
  Track<3> position;
  Track<3> rotation;  ///< Degrees about x, y and z.
  Shake shake;
  bool grounded = false;  ///< Its positions were given as heights above the ground.
  /// How far ground that moves has carried it, and turned it about its own origin.
  std::optional<Pose> ride;
  /// Empty unless it has an interior. That is worked out at the first call.
  std::function<const Inside&()> inside;

  [[nodiscard]] bool is_porous() const { return inside && !inside().hollow; }
  [[nodiscard]] bool is_vessel() const { return inside && inside().hollow; }
  [[nodiscard]] bool moves() const;
  [[nodiscard]] Pose pose_at(double time) const { return pose_at(time, ride); }
  [[nodiscard]] Pose pose_at(double time, const std::optional<Pose>& carried) const;
  /// A box that holds it at all times.
  [[nodiscard]] Box reach() const;
  /// A looser one, for which its mesh is not built.
  [[nodiscard]] Box rough_reach() const;
};

}  // namespace seep

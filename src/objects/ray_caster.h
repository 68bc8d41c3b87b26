#pragma once

#include <optional>
#include <span>

#include "objects/object.h"

namespace seep {

/// What objects stop of parallel rays, such as rain, drips or sunlight, at one moment.
class RayCaster {
 public:
  /// Rays come from `toward`, which "above" means here.
  RayCaster(std::span<const Object> objects, double time, dvec3 toward);

  struct Hit {
    std::size_t object;
    dvec3 point;
    dvec3 normal;  ///< Of the triangle's front.
  };
  /// The nearest surface each way from a point.
  [[nodiscard]] std::optional<Hit> above(dvec3 point) const { return nearest(point, 1); }
  [[nodiscard]] std::optional<Hit> below(dvec3 point) const { return nearest(point, -1); }
  /// Whether there is any surface above it, which is quicker to find.
  [[nodiscard]] bool covers(dvec3 point) const;
  /// False if no object but this one can be above it.
  [[nodiscard]] bool others_may_cover(dvec3 point, std::size_t own) const;
  /// The first that a ray meets on its way from the sky to a point.
  [[nodiscard]] std::optional<Hit> over(dvec3 point) const;
  /// How far the nearest surface above a point is, and 0 if the point is inside any object: that is
  /// so if the object's next face looks up, unless it is a mere plane.
  [[nodiscard]] double headroom(dvec3 point) const;

 private:
  struct Instance {
    std::shared_ptr<const ObjectMesh> mesh;
    Pose pose;
    std::array<dvec3, 3> axes;  ///< The rays', in the mesh's own space.
    Box bounds;                 ///< Across the rays, and then up them.
  };
  struct Crossing {
    double distance = HUGE_VAL;
    std::uint32_t object = 0;
    std::uint32_t triangle = 0;
    dvec3 normal{0};

    [[nodiscard]] bool exists() const { return distance < HUGE_VAL; }
    /// Of two as near, the first in the scene counts.
    [[nodiscard]] bool precedes(const Crossing& other) const {
      return std::tie(distance, object, triangle) <
             std::tie(other.distance, other.object, other.triangle);
    }
  };

  [[nodiscard]] dvec3 in_ray_space(dvec3 point) const;
  [[nodiscard]] std::optional<Hit> nearest(dvec3 point, double way) const;
  /// Calls `visit` with each object whose bounds a ray meets.
  template <class Visit>
  void each_candidate(dvec3 point, double way, const Visit& visit) const;
  /// The nearest, unless `any` will do.
  [[nodiscard]] Crossing cross_object(std::uint32_t object, dvec3 point, double way,
                                      bool any = false) const;

  std::array<dvec3, 3> axes_;
  std::vector<Instance> instances_;
  Bvh bvh_;
  double top_ = -HUGE_VAL;
};

}  // namespace seep

// The trunk, limbs and twigs of a tree. Lengths are shares of its height.
#pragma once

#include "foliage/plant_builder.h"

namespace seep {

inline constexpr dvec3 kUpright{0, 1, 0};
inline constexpr double kThinnestTwig = 0.0003;

/// The way that is an angle from upright, in radians.
dvec3 leaning(double angle, double heading);

/// A crooked, tapering length of wood.
struct Axis {
  using Ring = PlantBuilder::Ring;
  std::vector<Ring> rings;
  double length;

  [[nodiscard]] Ring at(double share) const;
  [[nodiscard]] dvec3 way_at(double share) const;
  /// No ring is left thinner.
  void thicken_to(double radius);
};

/// Where a limb leaves its parent.
struct Crotch {
  Axis::Ring ring;
  dvec3 below;  ///< A point in the parent's middle, a little nearer its root.
};
Crotch crotch_at(const Axis& parent, double share);

class Wood {
 public:
  using Ring = Axis::Ring;
  /// With no leaves to hide them, thinner twigs are kept.
  Wood(PlantBuilder& plant, bool leafy) : plant_(plant), leafy_(leafy) {}

  /// `rise` turns it upwards, and `straightening` back to the way in which it set out.
  Axis grow(Ring base, dvec3 way, double length, int segments, double crookedness, double rise,
            double straightening = 0);
  /// It sets out with a lean, and is drawn round to end at a point.
  Axis grow_to(Ring base, dvec3 end, dvec3 lean, int segments, double crookedness);

  /// What is too thin to see at the plant's coarseness is left out.
  void add(std::span<const Ring> rings);
  /// The same for a limb that starts in a crotch. It runs up within its parent, and then
  /// curves out through a collar. One that went straight out would look like a pipe.
  void add_fork(const Axis& limb, const Crotch& from);

 private:
  PlantBuilder& plant_;
  bool leafy_;
};

}  // namespace seep

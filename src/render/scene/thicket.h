#pragma once

#include <optional>

#include "foliage/placement.h"

namespace seep {

/// Blades that stand so thick that they hide each other's lower parts.
///
/// A line of sight through randomly placed blades gets through with probability exp(-x), where x is
/// the area of blade that it meets on average. Where that leaves under one ray in a hundred, the
/// blades below need not be drawn.
class Thicket {
 public:
  /// Nothing if the stand is not of blades, or is too thin to hide much.
  static std::optional<Thicket> of(const Stand& stand, const Area& area);

  /// For each cell, the height above the ground up to which blades are hidden from an eye.
  [[nodiscard]] Grid<float> hidden_heights(const HeightField& terrain, vec3 eye) const;

  [[nodiscard]] ivec2 cell_of(const Plant& plant) const {
    return cell_at({plant.root.x, plant.root.z});
  }

 private:
  Thicket(const Stand& stand, const Area& area);

  [[nodiscard]] ivec2 cell_at(dvec2 point) const {
    return glm::clamp(ivec2((point - area_.origin) * cells_per_metre_), ivec2(0),
                      blades_.size() - 1);
  }
  [[nodiscard]] bool hides(const HeightField& terrain, dvec3 point, dvec3 eye) const;

  Area area_;
  double tallest_;
  Grid<float> blades_;  ///< For each square metre: the fewest in the cell and those around it.
  dvec2 cells_per_metre_;
  std::vector<float> widths_;  ///< What the average blade shows sideways, by height.
};

}  // namespace seep

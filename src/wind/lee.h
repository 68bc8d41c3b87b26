#pragma once

#include "terrain/height_field.h"
#include "wind/wind.h"

namespace seep {

/// The wind over land. Ground is sheltered by how steeply the land upwind of it rises, and keeps 1
/// - `shelter` of the wind under a skyline of 14° or more.
class ShelteredWind {
 public:
  /// The parameters must outlive this.
  explicit ShelteredWind(const WindParams& params) : params_(params) {}

  /// The shelter is worked out again only if the land or the direction is new.
  WindField at(double time, const std::shared_ptr<const HeightField>& terrain);

 private:
  const WindParams& params_;
  std::shared_ptr<const HeightField> terrain_;
  vec2 direction_{0};
  std::shared_ptr<const Grid<float>> exposure_;
};

}  // namespace seep

#pragma once

#include "render/passes/geometry_pass.h"

namespace seep {

/// The samples of one pixel that show one smooth piece of one surface. It is shaded once.
struct Fragment {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::uint32_t facet = kNone;  ///< None for the sky, and for nothing.
  std::uint32_t group = kNone;  ///< None if it is lit at its vertices, or is nothing.
  union {
    std::uint32_t point = 0;  ///< In its group.
    float x;                  ///< In the picture, if it is lit at its vertices.
  };
  float y = 0;
};

/// The fragments of a band of rows of a tile. The first is nothing, which is black and clear.
class Fragments {
 public:
  /// These add a point to its group for each fragment that needs one. There is a group for each of
  /// the facets' shadings. Rows are counted in the buffers.
  void gather_solids(const GeometryPass& geometry, const BakedScene& baked, int first_row,
                     int end_row, bool with_sky, std::span<PointGroup> groups);
  void gather_water(const GeometryPass& geometry, const BakedScene& baked,
                    std::span<PointGroup> groups);

  /// Tells the water's points the mean radiance of what lies behind them, which is given for each
  /// solid fragment.
  void light_water_from_behind(std::span<const vec4> radiance, std::span<PointGroup> groups) const;

  [[nodiscard]] std::span<const Fragment> all() const {
    return std::span(fragments_).first(count_);
  }
  /// Those of water follow them.
  [[nodiscard]] std::size_t solid_count() const { return solid_count_; }
  /// The nearest fragment at each sample of a row.
  [[nodiscard]] const std::uint32_t* of_row(int row) const {
    return &of_samples_[std::size_t(row - first_row_) * row_samples_];
  }

 private:
  class Gatherer;

  /// A sample in which a fragment of water lies over a solid one.
  struct Cover {
    std::uint32_t water, solid;
  };

  int first_row_ = 0;
  int end_row_ = 0;
  int row_samples_ = 0;
  std::vector<Fragment> fragments_;
  std::uint32_t count_ = 0;
  std::size_t solid_count_ = 0;
  std::vector<std::uint32_t> of_samples_;
  std::vector<Cover> covers_;
};

/// Sets a point's attributes from its facet's corners.
inline void interpolate(const Facets& facets, const Facet& facet, vec3 weights, int count,
                        vec4* point) {
  const Attributes& a = facets.vertices[facet.corners[0]];
  const Attributes& b = facets.vertices[facet.corners[1]];
  const Attributes& c = facets.vertices[facet.corners[2]];
  for (int i = 0; i < count; ++i)
    point[i] = a[i] + weights.y * (b[i] - a[i]) + weights.z * (c[i] - a[i]);
}

}  // namespace seep

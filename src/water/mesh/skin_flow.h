#pragma once

#include "water/common/pace.h"
#include "water/mesh/skin.h"

namespace seep {

/// The texel model's flow, between the patches of a skin.
///
/// A patch sends each neighbour a share in proportion to that one's area and closeness, times
/// 1 + g·d / |d|, where d is the way to it. The sum is a quadrature of one round kernel, so water
/// spreads alike in all directions however the patches lie. It is scaled to spread and drift as
/// texels do.
class SkinFlow {
 public:
  /// The skin must outlive this.
  SkinFlow(const Skin& skin, CellPace pace);

  /// `down` is of length 1, in the mesh's space.
  void set_gravity(vec3 down);

  /// What a patch has after a pass, from the volumes before it.
  [[nodiscard]] float gather(std::size_t patch, const std::vector<float>& volumes) const {
    float sum = kept_[patch] * volumes[patch];
    for (std::uint32_t link = starts_[patch]; link < starts_[patch + 1]; ++link)
      sum += incoming_[link] * volumes[others_[link]];
    return sum;
  }

  [[nodiscard]] std::span<const std::uint32_t> neighbours(std::size_t patch) const {
    return std::span(others_).subspan(starts_[patch], starts_[patch + 1] - starts_[patch]);
  }

  /// For each patch, the share of its water that falls off in a pass. That happens at rims and on
  /// undersides, where water has no way further down.
  [[nodiscard]] const std::vector<float>& dripping() const { return dripping_; }

 private:
  [[nodiscard]] float share(std::size_t from, std::size_t to, vec3 down) const;

  const std::vector<Patch>& patches_;
  float cell_;
  CellPace pace_;
  float gain_ = 0;  ///< The share for each m² at a closeness of 1.
  float tilt_ = 0;  ///< What gravity is multiplied by.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> others_;
  std::vector<float> incoming_;
  std::vector<float> kept_;
  std::vector<float> dripping_;
};

}  // namespace seep

#include "foliage/grove.h"

#include "core/random.h"

namespace seep {
namespace {

/// Cuts a share off the low end, or off the high end if the share is below 0.
Interval narrowed(Interval whole, double share) {
  return {whole.at(std::max(share, 0.0)), whole.at(1 + std::min(share, 0.0))};
}

}  // namespace

Grove grove_at(const Species& species, dvec2 point) {
  constexpr double kHeightsAcross = 3;
  if (species.habit == Habit::litter) return {};
  const dvec2 place = point / (kHeightsAcross * species.height.high + 1e-6);
  const dvec2 corner = glm::floor(place);
  const dvec2 share = glm::smoothstep(0.0, 1.0, place - corner);
  const auto at = [&](int x, int z) {
    const auto cell =
        std::uint64_t((std::int64_t(corner.x) + x) * 0x100000 + std::int64_t(corner.y) + z);
    const std::uint32_t bits = Random(species.seed ^ cell << 20).bits();
    return dvec2(0.85, 0.6) * (dvec2(bits >> 16, bits & 0xffff) / 32767.5 - 1.0);
  };
  const dvec2 cuts = glm::mix(glm::mix(at(0, 0), at(1, 0), share.x),
                              glm::mix(at(0, 1), at(1, 1), share.x), share.y);
  return {narrowed(Grove().ages, cuts.x), narrowed(Grove().tints, cuts.y)};
}

}  // namespace seep

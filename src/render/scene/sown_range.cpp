#include "render/scene/sown_range.h"

#include <bit>

#include "foliage/sowing.h"

namespace seep {

int SownRange::seeds_at(float pixel) const {
  const auto wanted = unsigned((1 + kGrowing) * kept(pixel) * Sowing::kSeeds) + 1;
  return std::min(int(std::bit_ceil(wanted)), Sowing::kSeeds);
}

std::vector<Plant> thinned(std::span<const Plant> plants, const SownRange& range,
                           const PixelWidths& widths, bool blades) {
  constexpr float kGrowing = SownRange::kGrowing;
  const float widest = blades ? 2.2F : 1.7F;  // A tuft that spread further would look like a giant.
  std::vector<Plant> kept;
  for (Plant plant : plants) {
    const float pixel = widths.at(plant.root);
    const float share = range.kept(pixel) * range.presence(pixel);
    const float grown =
        (1 + kGrowing - (float(plant.rank) + 1) / (Sowing::kSeeds * share + 1e-9F)) / kGrowing;
    if (grown <= 0.02F) continue;
    const float wider = std::clamp(pixel / range.thinned_from, 1.0F, widest);
    plant.scale *= std::min(grown, 1.0F) * vec3(wider, 1, blades ? 1 : wider);
    kept.push_back(plant);
  }
  return kept;
}

}  // namespace seep

#include "render/soft/cutout.h"

#include <algorithm>

namespace seep {
namespace {

Grid<std::uint32_t> packed_alphas(const Grid<float>& alphas, double solid_share) {
  std::vector<float> sorted(alphas.values().begin(), alphas.values().end());
  const auto rank = std::ptrdiff_t((1 - solid_share) * double(sorted.size() - 1));
  std::nth_element(sorted.begin(), sorted.begin() + rank, sorted.end());
  const float threshold = sorted[rank];
  const float gain = threshold > 0.05F && threshold < 0.95F ? 0.5F / threshold : 1;
  return make_grid(alphas.size(), [&](int x, int y) {
    std::uint32_t bytes = 0;
    for (int i = 0; i < 4; ++i) {
      const float alpha = alphas((x + i % 2) % alphas.width(), (y + i / 2) % alphas.height());
      bytes |= std::uint32_t(std::lround(255 * std::min(gain * alpha, 1.0F))) << (8 * i);
    }
    return bytes;
  });
}

}  // namespace

std::unique_ptr<const Cutout> cutout_of(const Image& texture) {
  if (texture.channels % 2 != 0) return nullptr;
  Grid<float> alphas = make_grid(texture.size, [&](int x, int y) { return texture.rgba(x, y).a; });
  const auto solid = std::ranges::count_if(alphas.values(), [](float a) { return a >= 0.5F; });
  const double solid_share = double(solid) / double(alphas.values().size());
  if (solid_share == 1) return nullptr;
  auto cutout = std::make_unique<Cutout>();
  cutout->levels.push_back(packed_alphas(alphas, solid_share));
  // Coarser levels would lose the shape of a leaf.
  constexpr int kCoarsestSide = 16;
  while (std::min(alphas.width(), alphas.height()) >= 2 * kCoarsestSide) {
    alphas = halved(alphas);
    cutout->levels.push_back(packed_alphas(alphas, solid_share));
  }
  return cutout;
}

}  // namespace seep

#include "render/baked/lie.h"

#include "core/parallel.h"
#include "core/standardized.h"
#include "render/baked/cover.h"
#include "terrain/catchment.h"

namespace seep {
namespace {

constexpr ivec2 kSize(Cover::kCells);

Grid<vec4> lie_of(const Habitat& habitat) {
  const HeightField& field = habitat.surface;
  constexpr float kReach = 200;   // In metres.
  constexpr float kCliff = 1.1F;  // A rise per metre.
  const vec2 cell(field.area.size / dvec2(kSize));
  const Grid<float> heights = at_cell_centers(field.heights, kSize);
  const Grid<Catchment> catchments =
      catchments_of(heights, cell, std::max(kReach, 8 * cell.x), kCliff);
  const Grid<float> gathered = standardized(
      make_grid(kSize, [&](int x, int z) { return std::log(catchments(x, z).area); }), 0.05);
  const Grid<float> around = blurred(blurred(blurred(halved(halved(halved(halved(heights)))))));
  const Grid<float> raised = standardized(
      make_grid(kSize,
                [&](int x, int z) {
                  const float over = heights(x, z) - sample_cells(around, cell_center(x, z, kSize));
                  return std::asinh(over / (0.8F * cell.x));  // Or one cliff would outweigh all.
                }),
      0.25);
  return make_grid(kSize, [&](int x, int z) {
    return vec4(0.5F + vec2(gathered(x, z), raised(x, z)) / 6.0F, catchments(x, z).cliff,
                habitat.snow.empty() ? 0 : sample_cells(habitat.snow, cell_center(x, z, kSize)));
  });
}

}  // namespace

Grid<vec4> bake_lie(const Biotope& biotope, bool moves) {
  if (moves) return Grid<vec4>({1, 1}, {0.5F, 0.5F, 0, 0});
  const std::span<const Biotope::Patch> patches = biotope.patches();
  std::vector<Grid<vec4>> lies(patches.size());
  for_each_in_parallel(patches.size(),
                       [&](std::size_t i) { lies[i] = lie_of(patches[i].habitat); });
  // A patch knows nothing of what lies past its edge, so there the next one takes over.
  return make_grid(kSize * ivec2(1, patches.size()), [&](int x, int row) {
    const auto patch = std::size_t(row / kSize.y);
    const vec4 own = lies[patch](x, row % kSize.y);
    if (patch + 1 == lies.size()) return own;
    const dvec2 out = cell_center(x, row % kSize.y, kSize) - 0.5;
    const auto edge = float(glm::smoothstep(0.38, 0.5, std::max(std::abs(out.x), std::abs(out.y))));
    return edge == 0 ? own : glm::mix(own, sample_cells(lies[patch + 1], 0.5 + out / 2.0), edge);
  });
}

}  // namespace seep

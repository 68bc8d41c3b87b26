#include "terrain/watershed.h"

#include "terrain/drainage.h"
#include "terrain/horizon.h"

namespace seep {

std::size_t add_rivers(TerrainParams& terrain, std::span<const RiverParams> rivers,
                       double sea_level) {
  constexpr int kRoutingCells = 256;
  const HeightField& field = still_terrain(terrain);
  const bool alone = terrain.border == Border::block;
  const Area& area = terrain.area;
  const Area wide = alone ? area : Area{area.origin - area.size / 2.0, 2.0 * area.size};
  HeightField coarse = make_far_terrain(terrain, wide, wide.square_cells(kRoutingCells) + 2, 0);
  const HeightField around = coarse;
  const auto height_of = [&](dvec2 place) -> double {
    return height_at(area.holds(place) ? field : around, place);
  };
  coarse.heights = make_grid(around.heights.size(), [&](int x, int z) {
    return float(height_of(wide.origin + dvec2(x, z) * around.spacing()));
  });
  Drainage drainage(coarse, area, sea_level);

  const double cell = glm::max(field.spacing().x, field.spacing().y);
  const double ring_cell =
      alone ? cell : wide.longer_side() / std::max(ring_cells(terrain)[0], 128);
  const auto cell_of = [&](dvec2 place) {
    const dvec2 out = glm::abs(place - area.center()) - area.size / 2.0;
    return glm::mix(cell, std::max(cell, ring_cell),
                    double(ease_in(glm::max(out.x, out.y) + 4 * ring_cell, 4 * ring_cell)));
  };
  std::vector<River> laid;
  for (const RiverParams& params : rivers) {
    const std::vector<dvec2> line = params.path.empty() ? drainage.take_stream() : params.path;
    if (line.size() < 2) break;
    const double roughness = params.path.empty() ? wide.longer_side() / kRoutingCells : 0;
    laid.push_back(lay_river(params, line, roughness, {height_of, cell_of, sea_level, laid}));
  }

  const auto carved = std::make_shared<KeptLand>();
  carved->terrain.get([&] {
    HeightField cut = field;
    carve_rivers(cut, laid);
    return cut;
  });
  terrain.kept = carved;
  terrain.rivers = std::move(laid);
  return terrain.rivers.size();
}

}  // namespace seep

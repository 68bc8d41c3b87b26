#include "render/scene/water_surface.h"

#include <map>

namespace seep {
namespace {

void add_quad(Mesh& mesh, const std::array<vec3, 4>& corners, vec3 normal) {
  const auto first = std::uint32_t(mesh.positions.size());
  for (const vec3 corner : corners) {
    mesh.positions.push_back(corner);
    mesh.normals.push_back(normal);
    mesh.uvs.emplace_back(corner.x, corner.z);
  }
  mesh.parts[0].triangles.push_back({first, first + 1, first + 2});
  mesh.parts[0].triangles.push_back({first, first + 2, first + 3});
}

void add_sheet(Mesh& mesh, dvec2 low, dvec2 high, float level, double overlap) {
  low -= overlap;
  high += overlap;
  add_quad(mesh,
           {vec3(low.x, level, low.y), vec3(low.x, level, high.y), vec3(high.x, level, high.y),
            vec3(high.x, level, low.y)},
           {0, 1, 0});
}

/// Sheets overlap by this share of their patch, or rounding would leave pinholes between them.
constexpr double kOverlap = 2e-6;

/// Each run of texels at one level is a sheet, which goes on for as many rows as repeat it.
void add_sheets(Mesh& mesh, const Grid<float>& levels, const Area& area) {
  using Run = std::tuple<int, int, float>;
  std::map<Run, int> open;  // The row at which each began.
  for (int z = 0; z <= levels.height(); ++z) {
    std::map<Run, int> still_open;
    for (int first = 0, end = 0; z < levels.height() && first < levels.width(); first = end) {
      const float level = levels(first, z);
      while (end < levels.width() && levels(end, z) == level) ++end;
      if (level == kNoLevel) continue;
      const auto known = open.extract({first, end, level});
      still_open[{first, end, level}] = known ? known.mapped() : z;
    }
    for (const auto& [run, top] : open) {
      const dvec2 size(levels.size());
      add_sheet(mesh, area.at(dvec2(std::get<0>(run), top) / size),
                area.at(dvec2(std::get<1>(run), z) / size), std::get<2>(run),
                kOverlap * area.longer_side());
    }
    open = std::move(still_open);
  }
}

void add_sea_ring(Mesh& mesh, const Area& ring, float level) {
  for (const glm::dvec4 part : {glm::dvec4(0, 0, 4, 1), glm::dvec4(0, 3, 4, 4),
                                glm::dvec4(0, 1, 1, 3), glm::dvec4(3, 1, 4, 3)}) {
    add_sheet(mesh, ring.at(dvec2(part.x, part.y) / 4.0), ring.at(dvec2(part.z, part.w) / 4.0),
              level, kOverlap * ring.longer_side());
  }
}

void add_walls(Mesh& mesh, const Grid<float>& levels, const HeightField& field) {
  const ivec2 last = field.heights.size() - 1;
  const std::array<ivec2, 5> corners{ivec2(0), {0, last.y}, last, {last.x, 0}, ivec2(0)};
  for (std::size_t side = 0; side < 4; ++side) {
    const ivec2 step = glm::sign(corners[side + 1] - corners[side]);
    for (ivec2 at = corners[side]; at != corners[side + 1]; at += step) {
      const vec3 from = field.vertex(at.x, at.y);
      const vec3 to = field.vertex(at.x + step.x, at.y + step.y);
      const dvec2 middle = (dvec2(at) + 0.5 * dvec2(step)) / dvec2(last);
      const float level = levels[glm::min(ivec2(middle * dvec2(levels.size())), levels.size() - 1)];
      if (level <= std::min(from.y, to.y)) continue;
      const auto top = [&](vec3 foot) { return vec3(foot.x, std::max(foot.y, level), foot.z); };
      add_quad(mesh, {from, to, top(to), top(from)}, vec3(-step.y, 0, step.x));
    }
  }
}

}  // namespace

Mesh water_surface(const WaterState& water, const Land& land) {
  Mesh mesh{.parts = {{{.name = "water"}, {}}}};
  const HeightField& terrain = land.patches[0].field;
  add_sheets(mesh, water.levels, terrain.area);
  if (land.patches.size() == 1) add_walls(mesh, water.levels, terrain);
  for (std::size_t ring = 1; water.sea_level != kNoLevel && ring < land.patches.size(); ++ring)
    add_sea_ring(mesh, land.patches[ring].field.area, water.sea_level);
  return mesh;
}

}  // namespace seep

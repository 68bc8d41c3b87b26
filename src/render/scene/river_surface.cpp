#include "render/scene/river_surface.h"

namespace seep {

void add_river_surfaces(Mesh& mesh, std::span<const River> rivers) {
  constexpr double kDoublingGradient = 0.05;  // Of the speed.
  MeshPart& part = mesh.parts.emplace_back(MeshPart{{.name = "river"}, {}});
  for (const River& river : rivers) {
    double travel = 0;
    for (std::size_t i = 0; i < river.reaches.size(); ++i) {
      const Reach& reach = river.reaches[i];
      const Reach above = river.at((double(i) - 1) * river.step);
      const Reach below = river.at((double(i) + 1) * river.step);
      const dvec2 way = glm::normalize(below.place - above.place + 1e-12);
      // Water stays white for a little way below a drop.
      const double gradient =
          (river.at((double(i) - 3) * river.step).level - below.level) / (4 * river.step);
      travel +=
          river.step / (river.params.width * (1 + std::min(gradient / kDoublingGradient, 1.5)));
      const auto first = std::uint32_t(mesh.positions.size());
      for (const double side : {-1.0, 1.0}) {
        const double out = side * (reach.half_width + 0.9 * reach.cell);
        mesh.positions.emplace_back(reach.place.x - way.y * out, reach.level,
                                    reach.place.y + way.x * out);
        mesh.normals.emplace_back(glm::normalize(dvec3(gradient * way.x, 1, gradient * way.y)));
        mesh.uvs.emplace_back(out / river.params.width, travel);
      }
      if (i == 0) continue;
      part.triangles.push_back({first - 2, first - 1, first + 1});
      part.triangles.push_back({first - 2, first + 1, first});
    }
  }
}

double river_level_near(std::span<const River> rivers, dvec2 point) {
  dvec2 sum(0);
  for (const River& river : rivers) {
    for (const Reach& reach : river.reaches) {
      const dvec2 offset = reach.place - point;
      const double farness = glm::dot(offset, offset) + river.params.width * river.params.width;
      sum += dvec2(reach.level, 1) / (farness * farness * farness);
    }
  }
  return sum.x / sum.y;
}

}  // namespace seep

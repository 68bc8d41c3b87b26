#include "render/scene/river_surface.h"
#include "core/random.h"

namespace seep {

namespace {

constexpr std::uint32_t kColumns = 8;

/// How steep the water looks at a distance along it. It stays white for some way below a drop.
double gradient_at(const River& river, double along) {
  constexpr double kSteepestTrail = 0.14;
  const auto fall = [&](double at) {
    return (river.at(at - 2 * river.step).level - river.at(at + 1.5 * river.step).level) /
           (3.5 * river.step);
  };
  double gradient = fall(along);
  for (int back = 1; back < 8; ++back) {
    gradient = std::max(
        gradient, (1 - back / 8.0) * std::min(fall(along - back * river.step), kSteepestTrail));
  }
  return gradient;
}

/// How far a column's level lags behind the river's, so that the lip of a drop is ragged.
double lag_of(const River& river, std::uint32_t column, double along) {
  Random random = Random(river.params.seed).fork(column);
  const double phase =
      random.uniform(0, 2 * kPi) + random.uniform(0.5, 1) * along / river.params.width;
  const double off_bank = std::sin(kPi * column / (kColumns - 1));
  return 0.6 * river.step * off_bank * off_bank * (1 + std::sin(phase));
}

void add_ribbon(Mesh& mesh, const River& river) {
  constexpr double kDoublingGradient = 0.05;  // Of the speed.
  double travel = 0;
  // A row past each end covers the bed, which is round there.
  for (std::ptrdiff_t row = -1; row <= std::ssize(river.reaches); ++row) {
    const double along = std::clamp(double(row) * river.step, 0.0, river.length());
    const double past = double(row == std::ssize(river.reaches)) - double(row < 0);
    const Reach reach = river.at(along);
    const dvec2 way = glm::normalize(river.at(along + river.step).place -
                                     river.at(along - river.step).place + 1e-12);
    const double reach_out = reach.half_width + 0.9 * reach.cell;
    travel +=
        (past > 0 || row == 0 ? reach_out : river.step) /
        (river.params.width * (1 + std::min(gradient_at(river, along) / kDoublingGradient, 1.5)));
    for (std::uint32_t column = 0; column < kColumns; ++column) {
      const double out = reach_out * (2.0 * column / (kColumns - 1) - 1);
      const dvec2 place = reach.place + out * dvec2(-way.y, way.x) + past * reach_out * way;
      const double lagged = along - lag_of(river, column, along);
      const dvec2 tilt = gradient_at(river, lagged) * way;
      const auto last = std::uint32_t(mesh.positions.size());
      // Where it ends in other water, that lies on top.
      const double sunk = past > 0 ? 0.1 * river.params.depth : 0;
      mesh.positions.emplace_back(place.x, river.at(lagged).level - sunk, place.y);
      mesh.normals.emplace_back(glm::normalize(dvec3(tilt.x, 1, tilt.y)));
      mesh.uvs.emplace_back(out / river.params.width, travel);
      if (row < 0 || column == 0) continue;
      mesh.parts.back().triangles.push_back({last - kColumns - 1, last - kColumns, last});
      mesh.parts.back().triangles.push_back({last - kColumns - 1, last, last - 1});
    }
  }
}

}  // namespace

void add_river_surfaces(Mesh& mesh, std::span<const River> rivers) {
  mesh.parts.push_back({{.name = "river"}, {}});
  for (const River& river : rivers) add_ribbon(mesh, river);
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

#include "wind/lee.h"
#include <algorithm>

namespace seep {
namespace {

Grid<float> exposure_of(const HeightField& terrain, dvec2 direction, double shelter) {
  const Area& area = terrain.area;
  const ivec2 size = area.square_cells(96) + 1;
  return blurred(make_grid(size, [&](int x, int z) {
    const dvec2 point = area.at(dvec2(x, z) / dvec2(size - 1));
    const double height = height_at(terrain, point);
    double skyline = 0;
    for (int step = 1; step <= 12; ++step) {
      const double distance = area.longer_side() * step * (step + 3) / 600;
      skyline =
          std::max(skyline, (height_at(terrain, point - distance * direction) - height) / distance);
    }
    return float(1 - shelter * glm::smoothstep(0.0, 0.25, skyline));
  }));
}

}  // namespace

WindField ShelteredWind::at(double time, const std::shared_ptr<const HeightField>& terrain) {
  WindField wind = wind_at(params_, time);
  if (params_.shelter == 0) return wind;
  if (terrain != terrain_ || wind.direction != direction_) {
    terrain_ = terrain;
    direction_ = wind.direction;
    exposure_ =
        std::make_shared<const Grid<float>>(exposure_of(*terrain, direction_, params_.shelter));
  }
  wind.area = terrain->area;
  wind.exposure = exposure_;
  return wind;
}

}  // namespace seep

#include "foliage/habitat.h"
#include <algorithm>

namespace seep {
namespace {

/// 1 within a range, fading out over `width` inside each end that is not also an end of `whole`.
float within(double value, Interval range, Interval whole, double width) {
  return ease_in(std::min(range.low <= whole.low ? HUGE_VAL : value - range.low,
                          range.high >= whole.high ? HUGE_VAL : range.high - value),
                 width);
}

float suited_slope(const DensityParams& density, double degrees) {
  return within(degrees, *density.slopes, {0, 90}, density.softness * density.slopes->length());
}

float clear_of_snow(const DensityParams& density, float snow) {
  constexpr float kMostBuried = 0.975F;
  return density.buried ? 1 - kMostBuried * glm::smoothstep(0.15F, 1.0F, snow) : 1;
}

float suited_water(const DensityParams& density, float likelihood, float moisture, double distance,
                   double side) {
  if (density.moisture)
    likelihood *=
        within(moisture, *density.moisture, {0, 1}, density.softness * density.moisture->length());
  if (!density.water_distance) return distance < 0 ? 0 : likelihood;
  const double width = density.softness * std::min(density.water_distance->length(), side / 10);
  return likelihood * within(distance, *density.water_distance, {-HUGE_VAL, HUGE_VAL}, width);
}

/// For each of a habitat's cells, how likely a plant would be with no objects.
Grid<float> likelihoods(const DensityParams& density, const Habitat& habitat) {
  const HeightField& surface = habitat.surface;

  const ivec2 size = habitat.cells;
  const Grid<float> heights = at_cell_centers(surface.heights, size);
  SamplePoints points = cells_of(surface.area, size);
  points.first -= habitat.travel;
  const Grid<float> mask = mask_at(density, points, heights, surface.area, habitat.relief);
  const Grid<vec2> slopes =
      density.slopes ? at_cell_centers(slopes_of(surface), size) : Grid<vec2>();
  const Grid<float> moisture = density.moisture ? moisture_map(habitat) : Grid<float>();
  return make_grid(size, [&](int x, int z) {
    float likelihood = mask(x, z);
    if (!habitat.snow.empty()) likelihood *= clear_of_snow(density, habitat.snow(x, z));
    if (density.turf && !habitat.turf.empty()) likelihood *= habitat.turf(x, z);
    if (density.slopes)
      likelihood *=
          suited_slope(density, std::atan(double(glm::length(slopes(x, z)))) / to_radians(1));
    return suited_water(density, likelihood, density.moisture ? moisture(x, z) : 0,
                        habitat.water_distance.empty() ? 1e9 : habitat.water_distance(x, z),
                        habitat.side);
  });
}

bool is_free(const Habitat& habitat, const Grid<float>& heights, int x, int z) {
  const dvec2 place = habitat.surface.area.at(cell_center(x, z, habitat.cells));
  return habitat.fits({place.x, heights(x, z), place.y}, 0);
}

}  // namespace

bool Habitat::fits(dvec3 root, double height) const {
  constexpr double kLowestGap = 0.003;  // Of the terrain's side.
  return !headroom || headroom(root) >= std::max(height, kLowestGap * surface.area.longer_side());
}

float likelihood_at(const DensityParams& density, float mask, const Site& site, double side) {
  mask *= clear_of_snow(density, site.snow);
  if (density.turf) mask *= site.turf;
  if (density.slopes) mask *= suited_slope(density, site.slope_degrees);
  return suited_water(density, mask, site.moisture, site.water_distance, side);
}

Grid<float> moisture_map(const Habitat& habitat) {
  const HeightField& surface = habitat.surface;
  const double reach = habitat.side / 20;
  const Interval heights = habitat.heights;
  const Grid<float> ground = at_cell_centers(surface.heights, habitat.cells);
  const Grid<float> flow =
      surface.wear ? at_cell_centers(blurred(blurred(surface.wear->flow)), habitat.cells)
                   : Grid<float>();
  const Grid<float> washes = surface.across_washes
                                 ? at_cell_centers(*surface.across_washes, habitat.cells)
                                 : Grid<float>();
  return make_grid(habitat.cells, [&](int x, int z) {
    double dryness = 0.7 + 0.3 * std::clamp(heights.fraction(ground(x, z)), 0.0, 1.0);
    if (!flow.empty()) dryness *= 1 - 0.7 * flow(x, z);
    if (!washes.empty()) dryness *= 0.1 + 0.9 * ease_in(washes(x, z) + 0.5, 5.5);
    if (!habitat.water_distance.empty()) {
      const double far = std::max<double>(habitat.water_distance(x, z), 0) / reach;
      dryness *= 1 - 1 / (1 + far * far);
    }
    return float(1 - dryness);
  });
}

Grid<float> open_density_map(const DensityParams& density, const Habitat& habitat) {
  const bool floods = std::ranges::any_of(habitat.water_distance.values(),
                                          [](float distance) { return distance < 0; });
  DensityParams others = density;
  others.image.reset();
  if (!others.even() || floods) return likelihoods(density, habitat);
  return density.image ? *density.image : Grid<float>({1, 1}, 1);
}

Grid<float> density_map(const DensityParams& density, const Habitat& habitat) {
  if (!habitat.headroom) return open_density_map(density, habitat);
  const Grid<float> open = likelihoods(density, habitat);
  const Grid<float> heights = at_cell_centers(habitat.surface.heights, habitat.cells);
  return make_grid(habitat.cells, [&](int x, int z) {
    return open(x, z) > 0 && is_free(habitat, heights, x, z) ? open(x, z) : 0;
  });
}

bool has_room(const DensityParams& density, const Habitat& habitat) {
  if (!habitat.headroom) return std::ranges::max(open_density_map(density, habitat).values()) > 0;
  const Grid<float> open = likelihoods(density, habitat);
  const Grid<float> heights = at_cell_centers(habitat.surface.heights, habitat.cells);
  for (int z = 0; z < open.height(); ++z) {
    for (int x = 0; x < open.width(); ++x) {
      if (open(x, z) > 0 && is_free(habitat, heights, x, z)) return true;
    }
  }
  return false;
}

/// Each cell hands its nearest mark on to its neighbours, in a sweep down and a sweep up:
/// Danielsson, "Euclidean distance mapping", 1980.
Grid<float> distance_map(const Grid<std::uint8_t>& marks, dvec2 cell) {
  const ivec2 size = marks.size();
  Grid<vec2> ways =
      make_grid(size, [&](int x, int z) { return vec2(marks(x, z) != 0 ? 0 : 1e9F); });
  const auto consider = [&](ivec2 at, ivec2 step) {
    if (!ways.holds(at + step)) return;
    const vec2 way = ways[at + step] + vec2(step) * vec2(cell);
    if (glm::dot(way, way) < glm::dot(ways[at], ways[at])) ways[at] = way;
  };
  for (const int down : {1, -1}) {
    for (int z = down > 0 ? 0 : size.y - 1; z >= 0 && z < size.y; z += down) {
      for (int x = 0; x < size.x; ++x) {
        for (const ivec2 step : {ivec2(-1, 0), ivec2(-1, -down), ivec2(0, -down), ivec2(1, -down)})
          consider({x, z}, step);
      }
      for (int x = size.x - 1; x >= 0; --x) consider({x, z}, {1, 0});
    }
  }
  return make_grid(size, [&](int x, int z) { return glm::length(ways(x, z)); });
}

}  // namespace seep

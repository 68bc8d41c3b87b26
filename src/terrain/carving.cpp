// What rivers do to a height field.
#include "core/interrupt.h"
#include "noise/noise.h"
#include "terrain/mask.h"
#include "terrain/river.h"

namespace seep {
namespace {

constexpr double kValleySlope = 0.5;

dvec2 vertex_place(const HeightField& field, ivec2 at) {
  return field.area.origin + dvec2(at) * field.spacing();
}

/// How far a valley's side is above the water, at a distance from its edge. It starts gently.
double valley_rise(double distance, double width) {
  distance = std::max(distance, 0.0);
  return kValleySlope * distance * distance / (distance + 1.5 * width);
}

/// For each vertex, the reach of least `cost(reach, place)`. Each vertex hands its own on to its
/// neighbours, in a sweep down and a sweep up.
template <class Cost>
Grid<int> cheapest_reaches(const HeightField& field, const River& river, const Cost& cost) {
  const ivec2 size = field.heights.size();
  const dvec2 spacing = field.spacing();
  Grid<int> reaches(size, -1);
  Grid<float> costs(size, HUGE_VALF);
  const auto offer = [&](ivec2 at, int reach) {
    if (reach < 0 || reach == reaches[at]) return;
    const auto asked = float(cost(river.reaches[reach], field.area.origin + dvec2(at) * spacing));
    if (asked >= costs[at]) return;
    costs[at] = asked;
    reaches[at] = reach;
  };
  for (int i = 0; i < std::ssize(river.reaches); ++i) {
    const ivec2 cell = glm::clamp(field.area.fraction(river.reaches[i].place) * dvec2(size - 1),
                                  dvec2(0), dvec2(size - 2));
    for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)})
      offer(cell + corner, i);
  }
  const auto sweep_row = [&](int z, int down) {
    for (int x = 0; x < size.x; ++x) {
      for (const ivec2 step : {ivec2(-1, 0), ivec2(-1, -down), ivec2(0, -down), ivec2(1, -down)}) {
        if (reaches.holds(ivec2(x, z) + step)) offer({x, z}, reaches[ivec2(x, z) + step]);
      }
    }
    for (int x = size.x - 2; x >= 0; --x) offer({x, z}, reaches(x + 1, z));
  };
  for (int z = 0; z < size.y; ++z) sweep_row(z, 1);
  stop_if_interrupted();
  for (int z = size.y - 1; z >= 0; --z) sweep_row(z, -1);
  return reaches;
}

/// The cross-section through a place, given a reach that is about the nearest.
Reach section_through(const River& river, int index, dvec2 place) {
  const double distance = index * river.step;
  const dvec2 way = river.at(distance + river.step).place - river.at(distance - river.step).place;
  const double along =
      glm::dot(place - river.reaches[index].place, way) / (glm::length(way) + 1e-12);
  return river.at(distance + std::clamp(along, -2 * river.step, 2 * river.step));
}

/// The lower of two, with the crease between them rounded over `softness`.
double soft_minimum(double a, double b, double softness) {
  const double overlap = std::max(softness - std::abs(a - b), 0.0);
  return std::min(a, b) - overlap * overlap / (4 * softness + 1e-12);
}

void carve_river(HeightField& field, const River& river, Grid<Bank>& banks) {
  const double width = river.params.width;
  const double freeboard = 0.5 * river.params.depth;
  const double cell = glm::max(field.spacing().x, field.spacing().y);
  const auto from_edge = [](const Reach& reach, dvec2 place) {
    return glm::distance(reach.place, place) - reach.half_width;
  };
  const Grid<int> nearest = cheapest_reaches(field, river, [](const Reach& reach, dvec2 place) {
    return glm::distance(reach.place, place);
  });
  const Grid<int> lowest = cheapest_reaches(field, river, [&](const Reach& reach, dvec2 place) {
    return reach.level + valley_rise(from_edge(reach, place), width);
  });
  const Grid<float> spurs =
      sample_noise({.seed = river.params.seed, .frequency = 0.09 / width, .octaves = 4},
                   vertices_of(field.area, field.heights.size()), 0, cell);
  field.heights = make_grid(field.heights.size(), [&](int x, int z) {
    const dvec2 place = vertex_place(field, {x, z});
    const Reach section = section_through(river, nearest(x, z), place);
    const double out = from_edge(section, place);
    const double across = 1 + out / section.half_width;
    const Reach& deepest = river.reaches[lowest(x, z)];
    const double rise = valley_rise(from_edge(deepest, place), width) * (1 + 1.1 * spurs(x, z));
    const double valley =
        soft_minimum(field.heights(x, z), deepest.level + freeboard + rise, 0.4 * rise);
    // The bed is a parabola, which runs on up the bank, so that the waterline falls where it
    // should.
    const double channel =
        std::min(glm::mix(section.bed, section.level, across * across), section.level + freeboard);
    const double held = 1 - ease_in(out - 1.5 * cell, 3 * cell + width);
    const double height = glm::mix(valley, std::max(valley, channel), held);
    const double carved = glm::mix(channel, height, double(ease_in(out - 0.5 * cell, 1.5 * cell)));
    const bool in_another = banks(x, z).from_edge < cell;
    const Reach water = section.wetted();
    if (const double ashore = from_edge(water, place); ashore < banks(x, z).from_edge)
      banks(x, z) = {float(ashore), float(water.level), float(ashore + water.half_width)};
    return float(in_another ? std::min<double>(carved, field.heights(x, z)) : carved);
  });
}

}  // namespace

void carve_rivers(HeightField& field, std::span<const River> rivers) {
  if (rivers.empty()) return;
  Grid<Bank> banks(field.heights.size(), {HUGE_VALF, 0, 0});
  for (const River& river : rivers) carve_river(field, river, banks);
  field.banks = std::make_shared<const Grid<Bank>>(std::move(banks));
}

}  // namespace seep

#include "terrain/river.h"

#include "core/random.h"
#include "terrain/mask.h"

namespace seep {
namespace {

/// Smooth noise along a line, from -1 to 1.
double wander(Random random, double phase) {
  const auto knot = [&](double index) {
    return random.fork(std::uint64_t(std::int64_t(index))).uniform(-1, 1);
  };
  return glm::mix(knot(std::floor(phase)), knot(std::floor(phase) + 1), quintic(glm::fract(phase)));
}

std::vector<dvec2> evenly_spaced(std::span<const dvec2> line, double step) {
  std::vector<dvec2> points{line[0]};
  double ahead = step;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double length = glm::distance(line[i - 1], line[i]);
    for (; ahead <= length; ahead += step)
      points.push_back(glm::mix(line[i - 1], line[i], ahead / length));
    ahead -= length;
  }
  if (points.size() == 1) points.push_back(line.back());
  return points;
}

/// About a Gaussian of this many points' deviation. The ends stay.
template <class Value>
std::vector<Value> smoothed(std::vector<Value> values, double deviation) {
  const auto reach = std::ptrdiff_t(std::ceil(deviation));
  for (int pass = 0; pass < 3; ++pass) {
    const std::vector<Value> before = values;
    for (std::ptrdiff_t i = 0; i < std::ssize(values); ++i) {
      const std::ptrdiff_t each_way = std::min({reach, i, std::ssize(values) - 1 - i});
      Value sum(0);
      for (std::ptrdiff_t j = i - each_way; j <= i + each_way; ++j) sum += before[j];
      values[i] = sum / double(2 * each_way + 1);
    }
  }
  return values;
}

std::vector<dvec2> winding(std::vector<dvec2> points, double step, double width, Random random) {
  constexpr double kWavelength = 13;  // This and the next are in widths.
  constexpr double kSwing = 1.35;
  const std::vector<dvec2> straight = points;
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const double waves = double(i) * step / (kWavelength * width);
    const double from_end = double(std::min(i, points.size() - 1 - i)) * step / width;
    const dvec2 way = straight[i + 1] - straight[i - 1];
    const double swing = std::sin(2 * kPi * (waves + 0.45 * wander(random, 0.5 * waves))) *
                         (0.7 + 0.3 * wander(random.fork(1), 0.8 * waves)) * ease_in(from_end, 6);
    points[i] += dvec2(-way.y, way.x) * (kSwing * width * swing / (glm::length(way) + 1e-12));
  }
  return points;
}

/// A curve through each point of a path (Hermite's, with its tangents scaled to each leg), which
/// winds between those that are far apart.
std::vector<dvec2> course_through(std::span<const dvec2> path, double step, double width,
                                  Random random) {
  constexpr double kShortestWindingLeg = 12;  // In widths.
  const auto heading = [&](std::size_t leg) {
    leg = std::min(leg, path.size() - 2);
    return glm::normalize(path[leg + 1] - path[leg]);
  };
  std::vector<dvec2> course;
  for (std::size_t leg = 0; leg + 1 < path.size(); ++leg) {
    const double length = glm::distance(path[leg], path[leg + 1]);
    const double bend = std::min(length / 2, kShortestWindingLeg * width);
    const dvec2 leaving = bend * (heading(leg == 0 ? 0 : leg - 1) - heading(leg));
    const dvec2 arriving = bend * (heading(leg + 1) - heading(leg));
    const int steps = int(std::ceil(length / step));
    std::vector<dvec2> points;
    for (int i = 0; i <= steps; ++i) {
      const double t = double(i) / steps;
      points.push_back(glm::mix(path[leg], path[leg + 1], t) +
                       t * (1 - t) * ((1 - t) * leaving - t * arriving));
    }
    if (length > kShortestWindingLeg * width)
      points = winding(points, step, width, random.fork(leg));
    course.insert(course.end(), points.begin(), points.end());
  }
  return course;
}

/// The level of the sea, or of an earlier river, if a place is in one.
std::optional<double> water_met(dvec2 place, double ground, const RiverSetting& setting) {
  if (ground < setting.sea_level) return setting.sea_level;
  for (const River& river : setting.earlier) {
    const auto holds = [&](const Reach& reach) {
      const dvec2 offset = place - reach.place;
      return glm::dot(offset, offset) < std::pow(0.5 * reach.half_width + river.step, 2);
    };
    if (const auto met = std::ranges::find_if(river.reaches, holds); met != river.reaches.end())
      return met->level;
  }
  return std::nullopt;
}

/// Gives each reach a level that is below all the ground so far. A stream's fall gathers into
/// drops with pools between them, which are the shorter the steeper it is.
void set_levels(River& river, std::vector<double> grounds, double lowest) {
  constexpr double kLeastGradient = 0.002;
  constexpr Interval kWidthsInAPool{2.4, 5.5};
  constexpr double kCascadeGradient = 0.09;  // At which pools are shortest.
  constexpr double kDropShare = 0.25;        // Of a pool's length.
  const auto& [name, path, width, depth, rate, seed] = river.params;
  for (std::size_t i = 1; i < grounds.size(); ++i)
    grounds[i] = std::min(grounds[i], grounds[i - 1] - kLeastGradient * river.step);
  grounds = smoothed(grounds, width / river.step);
  const std::vector<double> trend = smoothed(grounds, 3 * width / river.step);
  Reach before{.level = HUGE_VAL, .bed = HUGE_VAL};
  double pools = 0;
  for (std::size_t i = 0; i < grounds.size(); ++i) {
    const double gradient = (trend[i == 0 ? 0 : i - 1] - trend[i]) / river.step;
    const double reaches_in_a_pool =
        kWidthsInAPool.at(1 - ease_in(gradient, kCascadeGradient)) * width / river.step;
    pools += (1 + 0.5 * wander(Random(seed).fork("lengths"), 0.8 * pools)) / reaches_in_a_pool;
    const double along = glm::fract(pools + 0.3 * wander(Random(seed).fork("pools"), 0.6 * pools));
    // The banks of coarse land cannot follow a short drop, whose lip would stand over them.
    const double resolved =
        ease_in(reaches_in_a_pool * river.step / river.reaches[i].cell - kLeastCellsAcross, 3);
    const double ahead = 0.85 * resolved * (ease_in(along, kDropShare) - along) * reaches_in_a_pool;
    const double place = std::clamp(double(i) + ahead, 0.0, double(grounds.size() - 1));
    const double ground = glm::mix(grounds[std::size_t(place)],
                                   grounds[std::size_t(std::ceil(place))], glm::fract(place));
    Reach& reach = river.reaches[i];
    reach.level = std::max(std::min(ground - 0.6 * depth, before.level), lowest);
    const double pool = std::pow(std::sin(kPi * std::max(along - 0.15, 0.0) / 0.85), 2);
    // Under a drop it is scoured, or the land's flat cells would stand out of the water.
    const double fall = i == 0 ? 0 : (before.level - reach.level) / river.step;
    const double scour = std::min(0.45 * fall * reach.cell, 0.7 * depth);
    // Where coarse cells have widened it, its riffles would be so shallow as to look dry.
    const double widened = 0.12 * std::max(2 * reach.cell - width, 0.0);
    reach.bed = std::min(reach.level - depth * (0.4 + 1.2 * pool) - scour - widened, before.bed);
    before = reach;
  }
}

}  // namespace

Reach Reach::wetted() const {
  Reach water = *this;
  water.level -= (level - bed) * (1 - risen * risen);  // The bed is a parabola.
  water.half_width *= risen;
  water.risen = 1;
  return water;
}

Reach River::at(double distance) const {
  const double place = std::clamp(distance / step, 0.0, double(reaches.size() - 1));
  const Reach& a = reaches[std::size_t(place)];
  const Reach& b = reaches[std::size_t(std::ceil(place))];
  const auto blend = [&](auto member) { return glm::mix(a.*member, b.*member, glm::fract(place)); };
  return {blend(&Reach::place),      blend(&Reach::level), blend(&Reach::bed),
          blend(&Reach::half_width), blend(&Reach::cell),  blend(&Reach::risen)};
}

River lay_river(const RiverParams& params, std::span<const dvec2> line, double roughness,
                const RiverSetting& setting) {
  constexpr double kWidthsFromSpring = 25;  // After which it has its whole width.
  constexpr double kWidthsInASpring = 11;
  const Random random(params.seed);
  const double step = params.width / 5;
  std::vector<dvec2> points =
      evenly_spaced(roughness > 0 ? line : course_through(line, step, params.width, random), step);
  points = smoothed(points, std::max(roughness, 0.7 * params.width) / step);
  if (roughness > 0) {
    // Where it winds about a bend in the line, it would turn within its own width.
    points = smoothed(winding(evenly_spaced(points, step), step, params.width, random),
                      params.width / step);
  }

  River river{params, step};
  std::vector<double> grounds;
  std::optional<double> met;
  for (const dvec2 place : evenly_spaced(points, step)) {
    const double run = double(grounds.size()) * step / params.width;
    const double grown = 0.3 + 0.7 * ease_in(run, roughness > 0 ? kWidthsFromSpring : 3);
    const double width = params.width * grown *
                         (1 + 0.27 * wander(random.fork("width"), run / 4) +
                          0.13 * wander(random.fork("bays"), run / 1.2));
    const double cell = setting.cell_at(place);
    const double risen = roughness > 0 ? 0.12 + 0.88 * ease_in(run, kWidthsInASpring) : 1;
    river.reaches.push_back(
        {place, 0, 0, std::max(width, kLeastCellsAcross * cell) / 2, cell, risen});
    grounds.push_back(setting.height_at(place));
    if (grounds.size() > 1) met = water_met(place, grounds.back(), setting);
    if (met) break;
  }
  for (std::size_t i = 0; !met && roughness == 0 && i < river.reaches.size(); ++i) {
    // A path that ends on land ends in a pool.
    const double widths_left = double(river.reaches.size() - 1 - i) * step / params.width;
    river.reaches[i].half_width *= 2 - ease_in(widths_left, 2.5);
  }
  set_levels(river, std::move(grounds), met.value_or(-HUGE_VAL));
  return river;
}

}  // namespace seep

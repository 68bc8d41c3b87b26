// The push of a WindField at points of the ground.
#include <algorithm>
#include <array>
#include "noise/simplex.h"
#include "wind/wind.h"

namespace seep {
namespace {

constexpr std::size_t kSpotsAtOnce = 64;
using Values = std::array<float, kSpotsAtOnce>;

/// At most kSpotsAtOnce points of the ground.
struct Spots {
  std::span<const float> x, z;

  /// The noise at `place(x, z)` for each, in a plane of its third axis.
  template <class Place>
  [[nodiscard]] Values noise(float plane, const Place& place) const {
    std::array<Values, 4> columns;
    auto& [u, v, w, values] = columns;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const vec2 point = place(vec2(x[i], z[i]));
      u[i] = point.x;
      v[i] = point.y;
      w[i] = plane;
    }
    const auto used = [&](Values& column) { return std::span(column).first(x.size()); };
    simplex(used(u), used(v), used(w), used(values));
    return values;
  }

  [[nodiscard]] Values noise(const WindField::Layer& layer, vec2 nudge = vec2(0)) const {
    return noise(layer.shift.z,
                 [&](vec2 point) { return point * layer.frequency + vec2(layer.shift) + nudge; });
  }
};

/// Calls `visit(first, spots)` for each few of the points.
template <class Visit>
void in_blocks(std::span<const float> x, std::span<const float> z, std::size_t count,
               const Visit& visit) {
  for (std::size_t first = 0; first < count; first += kSpotsAtOnce) {
    const std::size_t length = std::min(kSpotsAtOnce, count - first);
    visit(first, Spots{x.subspan(first, length), z.subspan(first, length)});
  }
}

void add_layers(std::span<const WindField::Layer> layers, const Spots& spots, float* push) {
  for (const WindField::Layer& layer : layers) {
    const Values gusts = spots.noise(layer);
    for (std::size_t i = 0; i < spots.x.size(); ++i) push[i] += layer.strength * gusts[i];
  }
}

/// A front rises quickly and dies away slowly. Noise bends it, and weakens it here and there.
void add_fronts(const WindField::Fronts& fronts, vec2 direction, const Spots& spots, float* push) {
  const auto in_spacings = [&](vec2 point) { return (point - fronts.pivot) * fronts.per_metre; };
  const Values bends = spots.noise(
      fronts.shift.z, [&](vec2 point) { return in_spacings(point) * 0.5F + vec2(fronts.shift); });
  for (std::size_t i = 0; i < spots.x.size(); ++i) {
    const float behind = glm::fract(glm::dot(in_spacings({spots.x[i], spots.z[i]}), direction) -
                                    fronts.phase + 0.22F * bends[i]);
    const float late = behind * behind;
    const float pulse = 4 * late * (1 - late);
    push[i] += fronts.strength * pulse * pulse * (0.8F + 0.2F * bends[i]);
  }
}

/// Adds the rise of a potential along `way`. Its curl is two of these: Bridson, Hourihan and
/// Nordenstam, "Curl-noise for procedural fluid flow", 2007.
void add_rise(const WindField::Layer& potential, vec2 way, const Spots& spots, float* push) {
  constexpr float kStep = 0.02F;
  const Values ahead = spots.noise(potential, kStep * way);
  const Values behind = spots.noise(potential, -kStep * way);
  for (std::size_t i = 0; i < spots.x.size(); ++i)
    push[i] += (ahead[i] - behind[i]) * (potential.strength / (2 * kStep));
}

}  // namespace

void sample_wind(const WindField& wind, std::span<const float> x, std::span<const float> z,
                 std::span<float> along, std::span<float> across) {
  std::ranges::fill(along, wind.lean);
  std::ranges::fill(across, 0.0F);
  in_blocks(x, z, along.size(), [&](std::size_t first, const Spots& spots) {
    add_layers(wind.layers, spots, &along[first]);
    if (wind.fronts) add_fronts(*wind.fronts, wind.direction, spots, &along[first]);
    for (const WindField::Layer& curl : wind.curls) {
      add_rise(curl, {-wind.direction.y, wind.direction.x}, spots, &along[first]);
      add_rise(curl, -wind.direction, spots, &across[first]);
    }
  });
}

void sample_layers(std::span<const WindField::Layer> layers, std::span<const float> x,
                   std::span<const float> z, std::span<float> values) {
  std::ranges::fill(values, 0.0F);
  in_blocks(x, z, values.size(), [&](std::size_t first, const Spots& spots) {
    add_layers(layers, spots, &values[first]);
  });
}

std::vector<vec2> wind_vectors(const WindField& wind, std::span<const vec2> points) {
  std::array<std::vector<float>, 4> columns;
  for (auto& column : columns) column.resize(points.size());
  auto& [x, z, along, across] = columns;
  for (std::size_t i = 0; i < points.size(); ++i) {
    x[i] = points[i].x;
    z[i] = points[i].y;
  }
  sample_wind(wind, x, z, along, across);
  std::vector<vec2> vectors(points.size());
  for (std::size_t i = 0; i < points.size(); ++i)
    vectors[i] =
        wind.exposure_at(points[i]) *
        (along[i] * wind.direction + across[i] * vec2(-wind.direction.y, wind.direction.x));
  return vectors;
}

}  // namespace seep

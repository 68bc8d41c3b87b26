#include "wind/wind.h"

#include "noise/loop.h"
#include "noise/simplex.h"

namespace seep {
namespace {

/// Simplex noise is at most about this steep.
constexpr double kSteepestNoise = 5;

vec3 wrapped(dvec3 shift) {
  return {wrap_simplex(shift.x), wrap_simplex(shift.y), wrap_simplex(shift.z)};
}

void add_slices(std::vector<WindField::Layer>& slices, const WindParams& wind,
                const WindLayer& layer, double time, dvec3 offset) {
  const auto add = [&](NoiseSlice slice) {
    slices.push_back({float(layer.frequency), wrapped(wind.offset + offset + dvec3(0, 0, slice.z)),
                      float(wind.strength_at(time) * layer.weight * slice.weight)});
  };
  const double pace = layer.speed * wind.speed;
  if (const auto period = wind.loop_seconds) {
    for (const NoiseSlice slice : looping_slices(pace * *period, time / *period)) add(slice);
  } else {
    add({pace * time, 1});
  }
}

/// In a loop, a whole number of fronts pass.
WindField::Fronts fronts_at(const WindParams& wind, double time) {
  double per_second = wind.gusts->speed / wind.gusts->spacing;
  if (const auto period = wind.loop_seconds; period && per_second > 0)
    per_second = std::max(std::round(per_second * *period), 1.0) / *period;
  return {wind.pivot, float(1 / wind.gusts->spacing), float(glm::fract(per_second * time)),
          float(wind.strength_at(time) * wind.gusts->strength), wrapped(wind.offset + 31.7)};
}

double most_push_of(const WindParams& wind) {
  double swing = wind.curl ? 2 * wind.curl->strength : 0;
  for (const WindLayer& layer : wind.layers) swing += std::abs(layer.weight);
  // The weights of a loop's slices always sum to the root of 2.
  if (wind.loop_seconds) swing *= std::numbers::sqrt2;
  return (wind.keys ? wind.keys->highest() : wind.strength) *
         (swing + std::abs(wind.lean) + (wind.gusts ? wind.gusts->strength : 0));
}

}  // namespace

WindField wind_at(const WindParams& wind, double time) {
  const double heading = wind.keys ? wind.keys->at(time).y : 0;
  WindField field{
      wind.keys ? vec2(std::cos(heading), std::sin(heading)) : vec2(glm::normalize(wind.direction)),
      {},
      float(most_push_of(wind))};
  if (wind.strength_at(time) == 0) return field;
  for (const WindLayer& layer : wind.layers) add_slices(field.layers, wind, layer, time, dvec3(0));
  field.lean = float(wind.strength_at(time) * wind.lean);
  if (wind.gusts) field.fronts = fronts_at(wind, time);
  if (wind.curl)
    add_slices(field.curls, wind,
               {wind.curl->frequency, 0.3, 2 * wind.curl->strength / kSteepestNoise}, time,
               dvec3(57.3));
  add_slices(field.flutter, wind, {1.7, 2.2, 1}, time, dvec3(11.9));
  add_slices(field.limbs, wind, {0.15, 0.9, 1}, time, dvec3(83.1));
  return field;
}

WindField WindField::broad() const {
  WindField wind = *this;
  if (layers.empty()) return wind;
  const float broadest = std::ranges::min(layers, {}, &Layer::frequency).frequency;
  std::erase_if(wind.layers, [&](const Layer& layer) { return layer.frequency > broadest; });
  return wind;
}

}  // namespace seep

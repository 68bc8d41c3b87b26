#include "noise/noise.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <utility>
#include "core/cpu.h"
#include "core/random.h"
#include "noise/loop.h"

namespace seep {
namespace {

constexpr std::array<NoiseType, 7> kNoiseTypes{{
    {"perlin", add_perlin_octave, true},
    {"simplex", add_simplex_octave, true},
    {"value", add_value_octave, true},
    {"cellular", add_cellular_octave, true},
    {"p5", add_p5_octave, false},
    {"cells", add_cells_octave, true},
    {"cell_edges", add_cell_edges_octave, true},
}};

/// Rows in one task. They share their lattice values, and their sums stay in the cache.
constexpr int kBandRows = 64;

/// Where one octave lies in the noise, and how much it counts.
struct Layer {
  double scale;
  dvec3 shift;
  std::uint32_t seed;
  double weight;
};

std::vector<Layer> layers_of(const NoiseParams& noise, double finest) {
  std::vector<Layer> layers;
  double scale = 1;
  double weight = 0.5;
  double total = 0;
  for (int octave = 0; octave < noise.octaves; ++octave) {
    Layer layer{scale, dvec3(0), noise.seed, weight};
    if (noise.type->normalized && octave > 0) {
      // Unshifted, the lattices of all octaves would line up and show as a grid.
      Random random = Random(noise.seed).fork(octave);
      for (int axis = 0; axis < 3; ++axis) layer.shift[axis] = random.uniform(0, 64);
      layer.seed = random.bits();
    }
    const double kept = std::clamp(2 - 2 * finest * noise.frequency * scale, 0.0, 1.0);
    layer.weight *= noise.type->normalized ? kept : 1;
    if (layer.weight > 0) layers.push_back(layer);
    total += weight;
    scale *= noise.lacunarity;
    weight *= noise.gain;
  }
  if (noise.type->normalized) {
    for (Layer& layer : layers) layer.weight /= total;
  }
  return layers;
}

bool loops_in_place(const NoiseParams& noise) {
  return noise.loop_seconds && noise.evolve != 0;
}

/// The layers with time in their third coordinate.
std::vector<Layer> layers_at(const NoiseParams& noise, std::span<const Layer> octaves,
                             double time) {
  std::vector<Layer> layers;
  for (const Layer& octave : octaves) {
    if (!loops_in_place(noise)) {
      layers.emplace_back(octave).shift.z += noise.evolve * time * octave.scale;
      continue;
    }
    const double period = *noise.loop_seconds;
    for (const auto [z, weight] :
         looping_slices(noise.evolve * period * octave.scale, time / period)) {
      layers.push_back(
          {octave.scale, octave.shift + dvec3(0, 0, z), octave.seed, octave.weight * weight});
    }
  }
  return layers;
}

double mean_of(const NoiseParams& noise, std::span<const Layer> layers) {
  double sum = 0;
  for (const Layer& layer : layers) sum += layer.weight;
  return sum * noise.range().at(0.5);
}

Grid<float> sum_layers(const NoiseParams& noise, std::span<const Layer> layers,
                       const SamplePoints& points, dvec2 drift) {
  const auto place = [&](std::vector<double>& coordinates, int axis, int from, const Layer& layer) {
    for (int i = 0; i < int(coordinates.size()); ++i) {
      const double world = points.first[axis] + (from + i) * points.spacing[axis];
      coordinates[i] = (noise.frequency * world + drift[axis]) * layer.scale + layer.shift[axis];
    }
  };

  Grid<float> result(points.count);
#pragma omp parallel for schedule(dynamic) if (result.values().size() > 30000)
  for (int top = 0; top < points.count.y; top += kBandRows) {
    Grid<float> sum(
        {round_up(points.count.x, kMaxLanes), std::min(kBandRows, points.count.y - top)});
    std::vector<double> xs(sum.width());
    std::vector<double> ys(sum.height());
    for (const Layer& layer : layers) {
      place(xs, 0, 0, layer);
      place(ys, 1, top, layer);
      noise.type->add_octave({xs, ys, layer.shift.z, layer.seed, float(layer.weight)}, sum.row(0));
    }
    for (int y = 0; y < sum.height(); ++y) {
      std::copy_n(sum.row(y), points.count.x, result.row(top + y));
    }
  }
  return result;
}

/// Two stretches of the noise, one repeat apart, are mixed by position, so that each repeat ends as
/// the next begins. The weights' squares sum to 1, which keeps the contrast even.
Grid<float> sum_repeating(const NoiseParams& noise, std::span<const Layer> layers,
                          const SamplePoints& points, dvec2 scrolled,
                          std::span<const dvec2> repeats) {
  if (repeats.empty()) return sum_layers(noise, layers, points, noise.offset + scrolled);
  const int axis = std::abs(repeats[0].x) > std::abs(repeats[0].y) ? 0 : 1;
  const dvec2 repeat = repeats[0] * glm::sign(repeats[0][axis]);
  const auto repeats_at = [&](int line) {
    return (noise.frequency * (points.first[axis] + line * points.spacing[axis]) + scrolled[axis]) /
           repeat[axis];
  };
  const auto mean = float(mean_of(noise, layers));

  Grid<float> result(points.count);
  for (int first = 0; first < points.count[axis];) {
    const double whole = std::floor(repeats_at(first));
    std::vector<vec2> weights;
    for (int line = first; line < points.count[axis] && std::floor(repeats_at(line)) == whole;
         ++line) {
      const double angle = glm::smoothstep(0.0, 1.0, repeats_at(line) - whole) * kPi / 2;
      weights.emplace_back(std::sin(angle), std::cos(angle));
    }
    SamplePoints run = points;
    run.first[axis] += first * points.spacing[axis];
    run.count[axis] = int(weights.size());
    const dvec2 drift = scrolled - whole * repeat;
    const Grid<float> rising = sum_repeating(noise, layers, run, drift, repeats.subspan(1));
    const Grid<float> falling =
        sum_repeating(noise, layers, run, drift + repeat, repeats.subspan(1));
    for (int y = 0; y < run.count.y; ++y) {
      for (int x = 0; x < run.count.x; ++x) {
        ivec2 at(x, y);
        const float mixed = glm::dot(weights[at[axis]], vec2(rising(x, y), falling(x, y)) - mean);
        at[axis] += first;
        result(at.x, at.y) = mean + mixed;
      }
    }
    first += run.count[axis];
  }
  return result;
}

Grid<float> sum_octaves(const NoiseParams& noise, std::span<const Layer> octaves,
                        const SamplePoints& points, double time) {
  const std::vector<Layer> layers = layers_at(noise, octaves, time);
  std::vector<dvec2> repeats;
  if (noise.repeat != dvec2(0)) repeats = {noise.repeat};
  if (noise.wrap != dvec2(0))
    repeats = {{noise.frequency * noise.wrap.x, 0}, {0, noise.frequency * noise.wrap.y}};
  Grid<float> result = sum_repeating(noise, layers, points, noise.scroll * time, repeats);
  if (repeats.empty() && !loops_in_place(noise)) return result;

  // Weights that keep the contrast do not sum to 1, so they scale the mean, and overshoot now and
  // then.
  const Interval range = noise.range();
  const auto shift = float(mean_of(noise, octaves) - mean_of(noise, layers));
  const auto top = float(std::max(range.high, 2 * mean_of(noise, octaves)));
  for (float& value : result.values()) value = std::clamp(value + shift, float(range.low), top);
  return result;
}

/// Ridges follow Musgrave's "ridged multifractal", in Texturing and Modeling, 1994.
Grid<float> sum_folded(const NoiseParams& noise, std::span<const Layer> octaves,
                       const SamplePoints& points, double time) {
  Grid<float> sum(points.count);
  Grid<float> detail(points.count, 1);
  for (Layer octave : octaves) {
    const auto weight = float(std::exchange(octave.weight, 1));
    const Grid<float> values = sum_octaves(noise, {&octave, 1}, points, time);
    for (std::size_t i = 0; i < sum.values().size(); ++i) {
      const float fold = std::min(1.6F * std::abs(values.values()[i]), 1.0F);
      const float crest = (1 - fold) * (1 - fold);
      float& share = detail.values()[i];
      sum.values()[i] +=
          weight * (noise.fractal == Fractal::billow ? 2 * fold - 1 : share * (2 * crest - 1));
      share = std::min(share * (0.3F + 1.8F * crest), 1.0F);
    }
  }
  return sum;
}

/// The noise is sampled on a lattice that moves with it, and interpolated from there. That keeps
/// the speed of a grid, and two tiles with the same spacing agree.
Grid<float> sample_warped(NoiseParams noise, const SamplePoints& points, double time,
                          double finest) {
  const double reach = 2 * std::exchange(noise.warp, 0) / noise.frequency;
  NoiseParams push = noise;
  push.type = noise_types().data();
  push.octaves = 2;
  push.gain = 0.4;
  push.lacunarity = 2;
  push.fractal = Fractal::plain;
  std::array<Grid<float>, 2> pushes;
  for (Grid<float>& along : pushes) {
    push.seed = Random(push.seed).fork("warp").bits();
    along = sample_noise(push, points, time, finest);
  }
  const dvec2 anchor = -noise.scroll * time / noise.frequency;
  const dvec2 first = (points.first - anchor) / points.spacing;
  const Grid<dvec2> places = make_grid(points.count, [&](int x, int y) {
    return first + dvec2(x, y) + reach * dvec2(pushes[0](x, y), pushes[1](x, y)) / points.spacing;
  });
  Box box;
  for (const dvec2 place : places.values()) box.add(dvec3(place, 0));
  const dvec2 corner = glm::floor(dvec2(box.low)) - 1.0;
  const Grid<float> lattice = sample_noise(
      noise,
      {anchor + corner * points.spacing, points.spacing, ivec2(dvec2(box.high) - corner) + 3}, time,
      finest);
  const auto low = float(noise.range().low);
  return make_grid(points.count, [&](int x, int y) {
    return std::clamp(interpolate_smoothly(lattice, places(x, y) - corner), low, 1.0F);
  });
}

}  // namespace

std::span<const NoiseType> noise_types() {
  return kNoiseTypes;
}

const NoiseType* simplex_noise() {
  return std::ranges::find(kNoiseTypes, "simplex", &NoiseType::name);
}

SamplePoints vertices_of(const Area& area, ivec2 count) {
  return {area.origin, area.size / dvec2(count - 1), count};
}

SamplePoints cells_of(const Area& area, ivec2 count) {
  return {area.at(cell_center(0, 0, count)), area.size / dvec2(count), count};
}

Grid<float> sample_noise(const NoiseParams& noise, const SamplePoints& points, double time,
                         double finest) {
  const std::vector<Layer> octaves = layers_of(noise, finest);
  if (noise.warp > 0 && !octaves.empty()) return sample_warped(noise, points, time, finest);
  return (noise.fractal == Fractal::plain ? sum_octaves : sum_folded)(noise, octaves, points, time);
}

}  // namespace seep

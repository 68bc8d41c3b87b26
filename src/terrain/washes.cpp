#include "terrain/washes.h"

#include "noise/noise.h"
#include "terrain/drainage.h"
#include "terrain/mask.h"

namespace seep {
namespace {

constexpr float kFarFromAny = 5;  // In half widths.

/// Draws each point towards those above and below it, which rounds off the grid's eight headings.
void smooth(std::vector<Drainage::Channel>& channels) {
  constexpr int kRounds = 7;
  // Downstream of a fork, the larger branch is the one that counts.
  std::vector<int> upstream(channels.size(), -1);
  for (int i = 0; i < std::ssize(channels); ++i) {
    if (channels[i].next < 0) continue;
    int& largest = upstream[channels[i].next];
    if (largest < 0 || channels[i].area > channels[largest].area) largest = i;
  }
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<Drainage::Channel> before = channels;
    for (std::size_t i = 0; i < channels.size(); ++i) {
      if (upstream[i] >= 0 && before[i].next >= 0)
        channels[i].place =
            (before[upstream[i]].place + 2.0 * before[i].place + before[before[i].next].place) /
            4.0;
    }
  }
}

/// Smooth shifts in x and z, mostly within ±0.3, over the vertices of a field.
Grid<vec2> shifts_of(const HeightField& ground, std::uint32_t seed, double wavelength) {
  const SamplePoints points = vertices_of(ground.area, ground.heights.size());
  const auto noise = [&](std::uint32_t stream) {
    return sample_noise({.seed = seed + stream, .frequency = 1 / wavelength, .octaves = 1}, points,
                        0);
  };
  const Grid<float> along_x = noise(0);
  const Grid<float> along_z = noise(1);
  return make_grid(points.count, [&](int x, int z) { return vec2(along_x(x, z), along_z(x, z)); });
}

}  // namespace

std::vector<WashReach> trace_washes(const Washes& washes, const HeightField& ground) {
  constexpr double kWidest = 3.5;  // Over the stated width.
  constexpr int kThreads = 3;
  const double least_area = washes.spacing * washes.spacing;
  std::vector<Drainage::Channel> channels =
      Drainage(ground, ground.area, -HUGE_VAL).channels(least_area);
  smooth(channels);
  const auto growth_of = [&](const Drainage::Channel& channel) {
    return std::min(std::pow((channel.area / least_area - 0.9) / 3.1, 0.25), kWidest);
  };
  // One noise bends the whole network, so its branches still meet. A large wash is braided: each
  // of its threads also has a noise of its own.
  const double bend = std::max(11 * washes.width, 5 * ground.spacing().x);
  const Grid<vec2> meanders = shifts_of(ground, washes.seed, bend);
  std::vector<WashReach> reaches;
  for (int thread = 0; thread < kThreads; ++thread) {
    const Grid<vec2> braids = shifts_of(ground, washes.seed + 2 + 2 * thread, 0.8 * bend);
    const auto place_of = [&](const Drainage::Channel& channel) {
      const dvec2 at = ground.area.fraction(channel.place);
      const double apart = 2.2 * washes.width * std::max(growth_of(channel) - 1, 0.0);
      return channel.place + 0.55 * bend * dvec2(sample_vertices(meanders, at)) +
             apart * dvec2(sample_vertices(braids, at));
    };
    for (const Drainage::Channel& channel : channels) {
      const double growth = growth_of(channel);
      if (channel.next < 0 || (thread > 0 && growth < 1)) continue;
      reaches.push_back(
          {place_of(channel), place_of(channels[channel.next]),
           washes.width / 2 * std::min(growth, 0.75 + 0.25 * growth) / (1 + 0.35 * thread),
           std::min(growth * growth * growth, 1.0)});
    }
  }
  return reaches;
}

void carve_washes(HeightField& field, std::span<const WashReach> reaches, double depth,
                  const std::optional<Dunes>& dunes) {
  const ivec2 size = field.heights.size();
  const dvec2 cell = field.spacing();
  Grid<float> across(size, kFarFromAny);
  for (const auto& [from, to, half_width, strength] : reaches) {
    // One that is narrower than a cell would come out as a row of dots, so it is fainter instead.
    const double drawn = std::max(half_width, 0.6 * cell.x);
    const double faint = 1.2 * (1 - half_width / drawn) + 1.1 * (1 - strength);
    const auto vertex_at = [&](dvec2 place) {
      return ivec2(glm::clamp((place - field.area.origin) / cell, dvec2(-1), dvec2(size)));
    };
    const ivec2 low = glm::max(vertex_at(glm::min(from, to) - kFarFromAny * drawn), 0);
    const ivec2 high = glm::min(vertex_at(glm::max(from, to) + kFarFromAny * drawn), size - 1);
    const dvec2 way = to - from;
    for (ivec2 at = low; at.y <= high.y; ++at.y) {
      for (at.x = low.x; at.x <= high.x; ++at.x) {
        const dvec2 offset = field.area.origin + dvec2(at) * cell - from;
        const double along =
            std::clamp(glm::dot(offset, way) / (glm::dot(way, way) + 1e-12), 0.0, 1.0);
        across[at] = std::min(across[at], float(glm::length(offset - along * way) / drawn + faint));
      }
    }
  }
  if (dunes && dunes->below) {
    across = make_grid(size, [&](int x, int z) {
      return glm::mix(
          across(x, z), kFarFromAny,
          ease_in(*dunes->below - 0.25 * dunes->height - field.heights(x, z), 0.5 * dunes->height));
    });
  }
  field.heights = make_grid(size, [&](int x, int z) {
    return field.heights(x, z) - float(depth) * (1 - ease_in(across(x, z) - 0.8, 1));
  });
  field.across_washes = std::make_shared<const Grid<float>>(std::move(across));
}

}  // namespace seep

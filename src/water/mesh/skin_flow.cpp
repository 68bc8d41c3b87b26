#include "water/mesh/skin_flow.h"

#include <cmath>
#include <numeric>

#include "core/parallel.h"

namespace seep {

SkinFlow::SkinFlow(const Skin& skin, CellPace pace)
    : patches_(skin.patches()), cell_(skin.cell()), pace_(pace) {
  constexpr std::size_t kRun = 2048;
  std::vector<float> variances(patches_.size());
  std::vector<float> drifts(patches_.size());
  std::vector<std::vector<std::uint32_t>> runs((patches_.size() + kRun - 1) / kRun);
  starts_.resize(patches_.size() + 1);
  for_each_in_parallel(runs.size(), [&](std::size_t run) {
    Skin::Search search(skin);
    for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, patches_.size()); ++i) {
      for (const Skin::Near& near : search.near(patches_[i].center, patches_[i].normal)) {
        if (near.patch == i) continue;
        runs[run].push_back(near.patch);
        ++starts_[i + 1];
        const Patch& other = patches_[near.patch];
        const float distance = glm::distance(patches_[i].center, other.center) / cell_;
        drifts[i] += other.area * near.closeness * distance / 2;
        variances[i] += other.area * near.closeness * distance * distance / 2;
      }
    }
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  others_.reserve(starts_.back());
  for (const std::vector<std::uint32_t>& run : runs)
    others_.insert(others_.end(), run.begin(), run.end());
  // Rims and creases are odd, so the scale is taken from the middle half of the patches.
  const auto typical = [](std::vector<float>& values) {
    std::ranges::sort(values);
    const auto middle =
        std::span(values).subspan(values.size() / 4, values.size() - values.size() / 4 * 2);
    double sum = 0;
    for (const float value : middle) sum += value;
    return sum / double(std::max<std::size_t>(middle.size(), 1));
  };
  const double variance = typical(variances);
  const double drift = typical(drifts);
  if (variance > 0) {
    gain_ = float(pace.share * kVariancePerStep / variance);
    tilt_ = float(pace.pull * kDriftPerStep / kVariancePerStep * variance / drift);
  }
  incoming_.resize(others_.size());
  kept_.resize(patches_.size());
  dripping_.resize(patches_.size());
}

float SkinFlow::share(std::size_t from, std::size_t to, vec3 down) const {
  const vec3 way = patches_[to].center - patches_[from].center;
  const float squared = std::max(glm::dot(way, way), 1e-30F);
  const float closeness =
      std::max(1 - squared / (Skin::kReach * Skin::kReach * cell_ * cell_), 0.0F);
  return gain_ * patches_[to].area * closeness *
         std::max(1 + tilt_ * glm::dot(down, way) / std::sqrt(squared), 0.0F);
}

void SkinFlow::set_gravity(vec3 down) {
  const auto drift = float(pace_.share * pace_.pull * kDriftPerStep);
  std::vector<float> scales(patches_.size());
  // On this coarser scale the shares sum to exactly 1 in floats, so no water appears or vanishes.
  const auto exact = [&](std::size_t from, std::size_t to) {
    return std::floor(share(from, to, down) * scales[from] * 0x1p23F) * 0x1p-23F;
  };
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < patches_.size(); ++i) {
    float sent = 0;
    float descent = 0;
    for (const std::uint32_t other : neighbours(i)) {
      const float part = share(i, other, down);
      sent += part;
      descent += part * glm::dot(down, patches_[other].center - patches_[i].center) / cell_;
    }
    scales[i] = 0.95F / std::max(sent, 0.95F);  // In a tight fold there is more surface in reach.
    kept_[i] = 1;
    for (const std::uint32_t other : neighbours(i)) kept_[i] -= exact(i, other);

    const float facing_down = glm::dot(patches_[i].normal, down);
    const float blocked =
        1 - descent / std::max(drift * (1.1F - facing_down * facing_down), 1e-30F);
    dripping_[i] = patches_[i].on_rim || facing_down > 0.1F
                       ? std::min(drift, 0.5F) * glm::smoothstep(0.6F, 1.0F, blocked)
                       : 0;
  }
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < patches_.size(); ++i) {
    for (std::uint32_t link = starts_[i]; link < starts_[i + 1]; ++link)
      incoming_[link] = exact(others_[link], i);
  }
}

}  // namespace seep

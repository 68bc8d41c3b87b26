#include "render/film/film.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/film/film.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seep::HWY_NAMESPACE {

void add_weighted(const float* from, float weight, std::size_t count, float* to) {
  for (std::size_t i = 0; i < count; i += lanes())
    store(load(to + i) + splat(weight) * load(from + i), to + i);
}

}  // namespace seep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seep {

HWY_EXPORT(add_weighted);

Film::Film(std::span<const vec2> pattern, int width)
    : width_(width), samples_(pattern.size(), std::vector<vec4>(width + 2 + kMaxLanes)) {
  rows_.fill(std::vector<vec4>(width + kMaxLanes));
  for (int sample = 0; sample < int(pattern.size()); ++sample) {
    for (int i = 0; i < 9; ++i) {
      const ivec2 toward(i % 3 - 1, i / 3 - 1);
      const vec2 tent = glm::max(1.0F - glm::abs(pattern[sample] - vec2(toward)), 0.0F);
      if (tent.x * tent.y > 0)
        taps_.push_back({sample, toward, tent.x * tent.y / float(pattern.size())});
    }
  }
}

std::span<vec4> Film::add_row(const std::uint32_t* samples, std::span<const vec4> values) {
  std::rotate(rows_.begin(), rows_.begin() + 1, rows_.end());
  std::ranges::fill(rows_[2], vec4(0));
  const std::size_t count = samples_.size();
  for (std::size_t sample = 0; sample < count; ++sample) {
    vec4* row = samples_[sample].data();
    for (int x = 0; x < width_ + 2; ++x) row[x] = values[samples[x * count + sample]];
  }
  for (const auto& [sample, toward, weight] : taps_) {
    HWY_DYNAMIC_DISPATCH(add_weighted)
    (&samples_[sample][1 - toward.x].x, weight, std::size_t(4) * width_, &rows_[1 + toward.y][0].x);
  }
  return std::span(rows_[0]).first(width_);
}

}  // namespace seep
#endif

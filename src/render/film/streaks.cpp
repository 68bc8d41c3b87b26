#include "render/film/streaks.h"

namespace seep {

StreakLayer::StreakLayer(std::span<const Streak> streaks, const View& view,
                         const Visibility& solids, vec3 color)
    : corner_(solids.tile().corner), transmittance_(solids.tile().size, 1), color_(color) {
  constexpr float kHeadWidth = 1.3F / 720;  // Of the picture's height.
  for (const Streak& streak : streaks) {
    const vec4 head = view.raster_from_world * vec4(streak.head, 1);
    const vec4 tail = view.raster_from_world * vec4(streak.tail, 1);
    if (head.w > head.z && tail.w > tail.z)
      draw(tail / tail.w, head / head.w, streak.opacity * kHeadWidth * float(view.size.y), solids);
  }
}

void StreakLayer::draw(vec3 tail, vec3 head, float ink, const Visibility& solids) {
  const int along = std::abs(head.y - tail.y) >= std::abs(head.x - tail.x) ? 1 : 0;
  const int across = 1 - along;
  const vec2 low = corner_;
  const vec2 high = corner_ + transmittance_.size() - 1;
  const float length = head[along] - tail[along];
  if (!(std::abs(length) > 1e-3F)) return;
  const float reach = std::max(1.0F, 1.5F * ink);  // Of a tent, whose area is the ink.
  const auto within = [&](float from, float to, int axis) {
    return std::pair(int(std::clamp(std::ceil(from), low[axis], high[axis] + 1)),
                     int(std::clamp(std::floor(to), low[axis] - 1, high[axis])));
  };
  const auto [first, last] =
      within(std::min(tail[along], head[along]), std::max(tail[along], head[along]), along);
  ivec2 pixel;
  for (pixel[along] = first; pixel[along] <= last; ++pixel[along]) {
    const float share = (float(pixel[along]) - tail[along]) / length;
    const vec3 point = glm::mix(tail, head, share);
    const auto [left, right] = within(point[across] - reach, point[across] + reach, across);
    for (pixel[across] = left; pixel[across] <= right; ++pixel[across]) {
      const ivec2 at = pixel - corner_;
      if (solids.depths(at.y)[std::ptrdiff_t(at.x) * solids.samples()] > point.z) continue;
      const float tent = 1 - std::abs(float(pixel[across]) - point[across]) / reach;
      transmittance_[at] *= 1 - share * ink * tent / reach;
    }
  }
}

void StreakLayer::lay_over(ivec2 start, std::span<vec4> radiance) const {
  const float* clear = &transmittance_[start - corner_];
  for (vec4& pixel : radiance) pixel = glm::mix(vec4(color_, 1), pixel, *clear++);
}

}  // namespace seep

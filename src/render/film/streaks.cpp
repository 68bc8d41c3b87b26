#include "render/film/streaks.h"

namespace seep {
namespace {

/// The brightness and the opacity of a rod of water, from -1 at one side to 1 at the other. Its
/// rims show the dark ground, and a line down it the sky.
vec2 across_a_stream(float place, float glint) {
  const float line = std::max(1 - 5.5F * std::abs(place + 0.35F), 0.0F);
  const float rim = place * place;
  return {0.5F - 0.38F * rim + 1.7F * glint * line, 0.24F + 0.45F * rim + 0.35F * line};
}

}  // namespace

StreakLayer::StreakLayer(std::span<const Streak> streaks, const View& view,
                         const Visibility& solids, vec3 color)
    : corner_(solids.tile().corner), layer_(solids.tile().size, {0, 1}), color_(color) {
  for (const Streak& streak : streaks) {
    const vec4 head = view.raster_from_world * vec4(streak.head, 1);
    const vec4 tail = view.raster_from_world * vec4(streak.tail, 1);
    if (head.w > head.z && tail.w > tail.z)
      draw(streak, tail / tail.w, head / head.w, streak.width * view.scale_at(head.w), solids);
  }
}

void StreakLayer::draw(const Streak& streak, vec3 tail, vec3 head, float width,
                       const Visibility& solids) {
  const int along = std::abs(head.y - tail.y) >= std::abs(head.x - tail.x) ? 1 : 0;
  const int across = 1 - along;
  const vec2 low = corner_;
  const vec2 high = corner_ + layer_.size() - 1;
  const float true_length = std::abs(head[along] - tail[along]);
  if (!(true_length > 1e-3F)) return;
  const bool stream = streak.kind == Streak::Kind::stream;
  // A shorter drop would hit one pixel's centre or miss it, and many would look like salt. It is
  // drawn longer, and as much fainter.
  constexpr float kShortestDrop = 3;
  const float stretch = stream ? 1 : std::max(kShortestDrop / true_length, 1.0F);
  const vec3 growth(vec2(head - tail) * (0.5F * (stretch - 1)), 0);
  tail -= growth;
  head += growth;
  const float length = head[along] - tail[along];
  const float reach = stream ? width / 2 + 0.5F : std::max(1.0F, width);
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
      const float off = (float(pixel[across]) - point[across]) / reach;
      const float inside = 1 - std::abs(off);
      // A drop is a tent, whose area is its width.
      const vec2 ink = stream ? across_a_stream(off, streak.opacity) *
                                    vec2(1, std::min({reach * inside, width, 1.0F}))
                              : vec2(streak.brightness,
                                     streak.opacity * std::min(5 * share * (1 - share), 1.0F) *
                                         inside * width / (reach * stretch));
      layer_[at] = glm::mix(layer_[at], vec2(ink.x, 0), ink.y);
    }
  }
}

void StreakLayer::lay_over(ivec2 start, std::span<vec4> radiance) const {
  const vec2* water = &layer_[start - corner_];
  for (vec4& pixel : radiance) {
    pixel = vec4(color_ * water->x, 1 - water->y) + pixel * water->y;
    ++water;
  }
}

}  // namespace seep

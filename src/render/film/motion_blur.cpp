#include "render/film/motion_blur.h"

#include "core/interrupt.h"
#include "render/film/nearest_surface.h"

namespace seep {
namespace {

constexpr int kBlurBlock = 16;
constexpr int kMostTapsEachWay = 32;
constexpr float kSameDepth = 1.02F;

struct MovingPixel {
  vec4 color;
  vec2 way;     ///< Of length 1, if it moves.
  float reach;  ///< Half its streak, in pixels.
  float depth;
};

/// For each block, the longest streak that may reach it.
Grid<MovingPixel> fastest_nearby(const Grid<MovingPixel>& pixels) {
  Grid<MovingPixel> own((pixels.size() + kBlurBlock - 1) / kBlurBlock);
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      MovingPixel& fastest = own(x / kBlurBlock, y / kBlurBlock);
      if (pixels(x, y).reach > fastest.reach) fastest = pixels(x, y);
    }
  }
  Grid<MovingPixel> nearby = own;
  for (int i = 0; i < int(own.values().size()); ++i) {
    const MovingPixel& source = own.values()[i];
    const ivec2 block(i % own.width(), i / own.width());
    const ivec2 spread = glm::ceil(glm::abs(source.way) * source.reach / float(kBlurBlock));
    const ivec2 last = glm::min(block + spread, own.size() - 1);
    for (int y = std::max(block.y - spread.y, 0); y <= last.y; ++y) {
      for (int x = std::max(block.x - spread.x, 0); x <= last.x; ++x) {
        if (source.reach > nearby(x, y).reach) nearby(x, y) = source;
      }
    }
  }
  return nearby;
}

vec4 gathered(const Grid<MovingPixel>& pixels, ivec2 at, const MovingPixel& fastest) {
  const MovingPixel& own = pixels[at];
  const vec2 way = 2 * own.reach > fastest.reach ? own.way : fastest.way;
  const int taps = std::min(int(fastest.reach) + 1, kMostTapsEachWay);
  const float step = std::max((fastest.reach + 0.5F) / (float(taps) + 0.5F), 1.0F);
  // The share of a tap's stretch of the line that a streak covers.
  const auto covered = [step](float reach, float distance) {
    return glm::clamp((reach - distance) / step + 0.5F, 0.0F, 1.0F);
  };
  vec4 passing(0);  // What passes before this pixel, for some of the time.
  float passing_share = 0;
  float beneath_weight = std::min(std::max(2 * own.reach, 1.0F) / step, 1.0F);
  vec4 beneath = beneath_weight * own.color;
  for (int tap = -taps; tap <= taps; ++tap) {
    if (tap == 0) continue;
    const float distance = step * float(std::abs(tap));
    const MovingPixel& other = pixels[glm::clamp(ivec2(vec2(at) + 0.5F + step * float(tap) * way),
                                                 ivec2(0), pixels.size() - 1)];
    const bool before = other.depth * kSameDepth < own.depth ||
                        (other.depth < own.depth * kSameDepth && other.reach > own.reach + 1);
    if (before) {
      const float share = covered(other.reach, distance) * step / std::max(2 * other.reach, 1.0F);
      passing += share * other.color;
      passing_share += share;
    } else {
      beneath += covered(own.reach, distance) * other.color;
      beneath_weight += covered(own.reach, distance);
    }
  }
  return passing / std::max(passing_share, 1.0F) +
         std::max(1 - passing_share, 0.0F) / beneath_weight * beneath;
}

}  // namespace

void blur_motion(FloatImage& radiance, const FloatImage& depths, const FloatImage& motion,
                 float shutter) {
  const float longest = kLongestStreak / 2 * float(std::max(radiance.size.x, radiance.size.y));
  const Grid<MovingPixel> pixels = make_grid(radiance.size, [&](int x, int y) {
    const ivec2 nearest = nearest_around(depths, {x, y});
    const float* moved = motion.at(nearest.x, nearest.y);
    const vec2 half = vec2(moved[0], moved[1]) * (shutter / 2);
    const float reach = glm::length(half);
    const bool moves = reach > 1e-3F && reach < 1e9F;
    return MovingPixel{radiance.rgba_row(y)[x], moves ? half / reach : vec2(0),
                       moves ? std::min(reach, longest) : 0, *depths.at(nearest.x, nearest.y)};
  });
  const Grid<MovingPixel> fastest = fastest_nearby(pixels);
  for (int y = 0; y < radiance.size.y; ++y) {
    stop_if_interrupted();
    for (int x = 0; x < radiance.size.x; ++x) {
      const MovingPixel& nearby = fastest(x / kBlurBlock, y / kBlurBlock);
      if (nearby.reach > 0.5F) radiance.rgba_row(y)[x] = gathered(pixels, {x, y}, nearby);
    }
  }
}

}  // namespace seep

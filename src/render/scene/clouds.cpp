#include "render/scene/clouds.h"

#include <mutex>

#include "core/standardized.h"
#include "noise/noise.h"

namespace seep {
namespace {

constexpr int kMapSide = 512;
constexpr auto kTexelsInAMetre = float(kMapSide / (Clouds::kTile * Clouds::kBaseMetres));

Grid<float> make_cloud_map(std::uint32_t seed) {
  const auto pattern = [&](std::uint32_t stream, double waves, int octaves) {
    return sample_noise({.seed = seed + stream,
                         .frequency = waves,
                         .octaves = octaves,
                         .gain = 0.46,
                         .wrap = {1, 1}},
                        cells_of({{0, 0}, {1, 1}}, ivec2(kMapSide)), 0.37);
  };
  Grid<float> map = pattern(0, 15, 4);
  const Grid<float> banks = pattern(1, 4, 2);
  for (std::size_t i = 0; i < map.values().size(); ++i) map.values()[i] += 0.4F * banks.values()[i];
  return standardized(std::move(map));
}

}  // namespace

std::shared_ptr<const Grid<float>> cloud_map(std::uint32_t seed) {
  static std::mutex mutex;
  static std::pair<std::uint32_t, std::shared_ptr<const Grid<float>>> latest;
  const std::lock_guard lock(mutex);
  if (!latest.second || latest.first != seed)
    latest = {seed, std::make_shared<const Grid<float>>(make_cloud_map(seed))};
  return latest.second;
}

float Clouds::threshold() const {
  // Seen from the ground, their sides hide the sky too. The logit is close to the normal quantile.
  const float overhead = std::clamp(std::pow(cover, 1.7F), 1e-4F, 0.999F);
  return 0.59F * std::log((1 - overhead) / overhead);
}

CloudShade::CloudShade(const Clouds& clouds, vec3 toward_sun, float ground)
    : map_(clouds.cover > 0 ? clouds.map.get() : nullptr),
      threshold_(clouds.threshold()),
      slant_(vec2(toward_sun.x, toward_sun.z) * (kTexelsInAMetre / std::max(toward_sun.y, 0.15F))),
      eye_(clouds.eye * Clouds::kBaseMetres),
      clearing_(clouds.clearing()),
      per_clearing_(float(1 / std::pow(clouds.clearing_radius * Clouds::kBaseMetres, 2))) {
  shift_ = vec2(clouds.drift / Clouds::kTile * double(kMapSide)) - 0.5F +
           slant_ * (ground + 1.2F * float(Clouds::kBaseMetres));
}

float CloudShade::clearance_at(vec3 point) const {
  constexpr float kSharpness = 3.5F;
  constexpr float kClear = 2;
  if (map_ == nullptr) return kClear;
  const vec2 level(point.x, point.z);
  const float out = glm::dot(level - eye_, level - eye_) * per_clearing_;
  if (out < 1 && clearing_ == 1) return kClear;
  const vec2 place = level * kTexelsInAMetre + shift_ - slant_ * point.y;
  const vec2 corner = glm::floor(place);
  const vec2 share = place - corner;
  const ivec2 low = ivec2(glm::vec<2, std::int64_t>(corner) & std::int64_t(kMapSide - 1));
  const ivec2 high = (low + 1) & (kMapSide - 1);
  const Grid<float>& map = *map_;
  const float thickness = glm::mix(glm::mix(map[low], map(high.x, low.y), share.x),
                                   glm::mix(map(low.x, high.y), map[high], share.x), share.y);
  // Scattered clouds are lit from the side, and fill in a third of their own shadows.
  const float clearance = std::clamp(kSharpness * (threshold_ + 0.2F - thickness),
                                     glm::mix(-1.5F, -0.23F, clearing_), kClear);
  return glm::mix(clearance, kClear, clearing_ * (1 - glm::smoothstep(1.0F, 3.0F, out)));
}

}  // namespace seep

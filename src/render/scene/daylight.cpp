#include "render/scene/daylight.h"

#include "core/color.h"
#include "render/scene/sky_light.h"
#include "weather/atmosphere.h"

namespace seep {
namespace {

/// Outside the air. Film is balanced for daylight, which makes a high sun a little warm.
constexpr vec3 kSun{2.7F, 2.6F, 2.5F};
/// A print shows the sky brighter beside the land than it is.
constexpr float kSkyGain = 2.3F;
/// It is far brighter than the true one, and as blue as night looks.
constexpr vec3 kMoon = vec3(0.55F, 0.8F, 1.3F) / 700.0F;
/// A low sun is warmer in the memory than it is.
constexpr vec3 kGolden{1.2F, 0.98F, 0.75F};
constexpr float kCloudHeight = 4.2F;  // In kilometres, for the colour of the sun there.
constexpr float kAfterglow = 0.06F;
constexpr float kNoonLight = 2.9F;
/// Of the stops by which the light is under noon's: the first few, and the rest.
constexpr dvec2 kShareMadeUp{0.85, 0.66};
constexpr double kDayStops = 2;

vec3 greyed(vec3 color, float share) {
  return glm::mix(color, luminance(color) * vec3(0.94F, 1, 1.1F), share);
}

/// Twilight fades far more slowly than it does in truth, and into the sky of a moonlit night.
Grid<vec3> clear_sky_of(const Weather& weather) {
  constexpr float kDeepestTwilight = -0.13F;
  constexpr float kSunsetZenith = 0.02F;
  const auto sine = float(weather.toward_sun.y);
  Grid<vec3> view = sky_view(std::max(sine, kDeepestTwilight));
  const float zenith = kSkyGain * luminance(kSun * view(0, view.height() - 1));
  const float lift = std::pow(std::max(kSunsetZenith / (zenith + 1e-12F), 1.0F), 0.55F) *
                     std::exp(28 * std::min(sine - kDeepestTwilight, 0.0F));
  return make_grid(view.size(), [&](int x, int y) {
    const float low = 1 - float(y) / float(view.height() - 1);
    // The model's horizon is yellower than the eye's, while the sun is up. A print holds back its
    // glow.
    vec3 day = greyed(view(x, y), 0.7F * low * low * glm::smoothstep(0.05F, 0.4F, sine)) /
               (1 + luminance(view(x, y)) * kSkyGain * kSun.g / (13 * zenith + 1e-12F));
    // Between its blue and its gold it passes through green, where the eye sees a pale lilac.
    const float green = std::max(day.g - (0.45F * day.r + 0.52F * day.b), 0.0F) * low * low *
                        (1 - glm::smoothstep(0.25F, 0.55F, sine));
    day += green * vec3(0.5F, -0.3F, 0.6F);
    return kSkyGain * glm::mix(0.75F, 1.0F, glm::smoothstep(0.1F, 0.7F, sine)) * lift * kSun * day +
           kMoon * vec3(0.14F, 0.17F, 0.22F) * (1 + 2 * low * low);
  });
}

/// The sun's light, or the moon's, at a height. It lasts until the sine of the sun's elevation
/// is `afterglow` below 0.
vec3 direct_light(const Weather& weather, float height, float afterglow) {
  const auto sine = float(weather.toward_sun.y);
  if (weather.is_night()) return kMoon * glm::smoothstep(0.08F, 0.16F, -sine);
  return kSun * sun_transmittance(height, sine > 0 ? sine : 0.3F * sine) *
         glm::smoothstep(-0.015F - afterglow, 0.01F, sine);
}

/// The stops by which a sun at a height, and a sky, are under noon's. The sky counts for more than
/// its light on the land, since it is in the picture too.
double under_noon(vec3 sun, float height, vec3 sky) {
  return std::log2(kNoonLight / (2.9F * luminance(sky) + luminance(sun) * (0.2F + 0.8F * height)));
}

/// The stops by which an eye opens up to them.
double stops_for(vec3 sun, float height, vec3 sky) {
  const double under = under_noon(sun, height, sky);
  return kShareMadeUp.x * std::min(under, kDayStops) +
         kShareMadeUp.y * std::max(under - kDayStops, 0.0);
}

}  // namespace

Daylight daylight_of(const Weather& weather, const Clouds& clouds, double fog_overhead,
                     bool image) {
  Daylight light{.toward_sun = weather.toward_light(),
                 .toward_glow = weather.toward_sun,
                 .clear_sky = clear_sky_of(weather)};
  const auto clear = [&](vec3 way) { return sky_toward(light.clear_sky, way, light.toward_glow); };
  static const Grid<vec3> ways = make_grid(
      kSmallPanorama, [](int x, int y) { return panorama_direction(x, y, kSmallPanorama); });
  const Grid<vec3> clear_panorama =
      make_grid(kSmallPanorama, [&](int x, int y) { return clear(ways(x, y)); });
  const vec3 true_sky = mean_sky_radiance(clear_panorama, {0, 1, 0});
  const vec3 true_sun = direct_light(weather, 0.3F, 0);
  const float height = std::max(light.toward_sun.y, 0.0F);
  const auto strength = float(weather.sun_strength);

  // Most of what an eye makes up for the hour is in the light itself, so that an exposure which a
  // scene sets suits any hour.
  const double clear_stops = std::max(stops_for(true_sun, height, true_sky), 0.0);
  const double lifted = clear_stops - 0.2 * std::max(clear_stops - kDayStops, 0.0);
  const auto lift = float(std::exp2(lifted));
  for (vec3& radiance : light.clear_sky.values()) radiance *= lift;
  const vec3 sky = lift * true_sky;
  const vec3 sun =
      lift * true_sun * glm::mix(kGolden, vec3(1), glm::smoothstep(0.1F, 0.6F, height));

  light.sun_on_clouds = lift * direct_light(weather, kCloudHeight, kAfterglow) *
                        glm::mix(0.55F, 1.0F, glm::smoothstep(0.0F, 0.25F, height));
  light.sky_on_clouds = greyed(sky, 0.35F);
  // A level surface gets 7/9 of an overcast sky's zenith.
  const float let_through = glm::mix(0.5F, 0.25F, float(weather.gloom));
  light.overcast = 9.0F / 7 * let_through * greyed(sky + light.sun_on_clouds * height, 0.85F);
  const float overcast = clouds.overcast();
  const vec3 heaps = 0.9F * light.sky_on_clouds + 0.22F * light.sun_on_clouds;
  light.mean_cloud = glm::mix(heaps, 0.7F * light.overcast, overcast);
  const auto cloudy = [&](vec3 way, float cover) {
    const vec3 sheet = light.overcast * (1 + 2 * std::max(way.y, 0.08F)) / 3.0F;
    return glm::mix(clear(way), glm::mix(heaps, sheet, overcast), cover);
  };

  const float past_clouds = 1 - glm::smoothstep(0.8F, 0.98F, clouds.cover);
  const vec3 open =
      glm::mix(sky, glm::mix(heaps, 7.0F / 9 * light.overcast, overcast), clouds.cover);
  light.fog = greyed(0.8F * open + 0.25F * past_clouds * sun * (height + 0.05F), 0.35F);
  const auto past_fog = float(std::exp(-0.35 * fog_overhead / std::max(height, 0.25F)));
  light.disc = sun * strength;
  light.sun = light.disc * (past_clouds * past_fog);
  light.panorama = make_grid(kSmallPanorama, [&](int x, int y) {
    const vec3 way = ways(x, y);
    return glm::mix(light.fog, cloudy(way, glm::mix(0.6F, 1.0F, overcast) * clouds.cover),
                    float(std::exp(-fog_overhead / std::max(way.y, 0.1F))));
  });

  const vec2 sunward = glm::normalize(vec2(light.toward_glow.x, light.toward_glow.z) + 1e-9F);
  light.horizon = cloudy({-sunward.y, 0.025F, sunward.x}, overcast);
  light.glow = cloudy({sunward.x, 0.025F, sunward.y}, overcast);
  light.thin_haze =
      glm::mix(1.1F * clear({-sunward.y, 0.5F, sunward.x}), 0.5F * light.overcast, overcast);
  light.stars = 1 - glm::smoothstep(-0.25F, -0.08F, light.toward_glow.y);

  const float shining = past_clouds * past_fog * glm::mix(0.6F, 1.0F, clouds.clearing());
  const vec3 whole_sky =
      mean_sky_radiance(light.panorama, {0, 1, 0}) + 0.5F * (1 - past_fog) * light.fog;
  const double stops = stops_for(shining * sun / lift, height, whole_sky / lift) - lifted;
  // The brightness of a few clouds is not worth closing down for.
  light.exposure = image ? 0 : stops > 0 ? stops : std::min(stops + 0.35, 0.0);
  light.dimness = std::max(under_noon(shining * sun, height, whole_sky) - light.exposure, 0.0);
  if (image && weather.is_night()) light.sun = vec3(0);
  return light;
}

}  // namespace seep

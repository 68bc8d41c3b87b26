#include <cmath>

#include "core/error.h"
#include "io/radiance_reader.h"
#include "scene/keys.h"

namespace seep {
namespace {

/// A way to place the sun by the clock.
struct SolarTime {
  std::optional<double> hour;
  double latitude_degrees = 45;
  dvec2 north{0, -1};
};

/// The sun on the day of an equinox, when it rises due east at 6 and sets due west at 18.
dvec3 toward_sun(const SolarTime& time) {
  const double angle = to_radians(15 * (*time.hour - 12));
  const double latitude = to_radians(time.latitude_degrees);
  const dvec3 north = glm::normalize(dvec3(time.north.x, 0, time.north.y));
  const dvec3 up(0, 1, 0);
  const dvec3 noon = std::cos(latitude) * up - std::sin(latitude) * north;
  return std::cos(angle) * noon - std::sin(angle) * glm::cross(north, up);
}

}  // namespace

Field sun_field(Scene& scene) {
  using namespace field;
  Sun& sun = scene.sun;
  const auto time = std::make_shared<SolarTime>();
  return object([&sun, time] {
           return Keys{
               {"toward", direction(sun.toward), "Points at the sun."},
               {"time_of_day", number(time->hour, {0, 24, "hours"}).by_default("none"),
                "Places the sun, instead of `toward`. It rises at 6 and sets at 18."},
               {"latitude", number(time->latitude_degrees, {-90, 90, "degrees"}),
                "Sets how high the sun is at noon."},
               {"north", direction(time->north),
                "The x and z of north. Turn it to move the sun round."},
               {"strength", number(sun.strength, {0, 100}), "Multiplies the direct light."},
           };
         })
      .then([&sun, time](const Node& node, Reading& /*reading*/) {
        if (time->hour && node.has("toward"))
          throw InputError(R"(give "toward" or "time_of_day", not both)");
        if (!time->hour && (node.has("latitude") || node.has("north")))
          throw InputError(R"("latitude" and "north" need a "time_of_day"; add one)");
        if (time->hour) sun.toward = toward_sun(*time);
      });
}

Field sky_field(Scene& scene) {
  using namespace field;
  Sky& sky = scene.sky;
  const auto load = [&sky](const Path& path, const Node& node, Reading& reading) {
    sky.image = reading.shared<Grid<vec3>>(path, [&] { return read_radiance(path); });
    const ivec2 size = sky.image->size();
    if (std::abs(size.x - 2 * size.y) > 2 + size.x / 50) {
      reading.warn(node, fmt::format("sky.image is {} x {}, so it will be stretched; an "
                                     "equirectangular panorama is twice as wide as it is high",
                                     size.x, size.y));
    }
  };
  return object([&sky, load] {
           return Keys{
               {"image", file(load).by_default("none"),
                "An equirectangular EXR or HDR that replaces the sky and its light. Its middle is "
                "towards "
                "−z."},
               {"clouds", number(sky.clouds, kShare), "How much of the sky they cover."},
               {"haze", number(sky.haze, {0, 100}),
                "How fast land fades with distance. At 1, it is faint ten terrains away."},
           };
         })
      .then([&sky](const Node& node, Reading& reading) {
        if (sky.image && node.has("clouds"))
          reading.warn(node.member_or_self("clouds"),
                       "sky.clouds does nothing with a sky.image; remove one of the two");
      });
}

}  // namespace seep

// The camera and the sun. What glTF cannot say of them, and of the air, goes in the scene's extras.
#include "batch/outputs/scene/parts.h"
#include "render/scene/sky_light.h"
#include "weather/atmosphere.h"

namespace seep {
namespace {

constexpr double kKeysASecond = 6;

Json list_of(vec3 color) {
  return {color.r, color.g, color.b};
}

class ExportedView final : public ExportedPart {
 public:
  explicit ExportedView(const SceneExport& to) : to_(to) {}

  void follow(const Frame& frame, const RenderScene& now) override {
    const Camera& camera = now.camera;
    cameras_.push_back({camera.pose.position, glm::normalize(glm::quat(camera.pose.rotation))});
    suns_.push_back({.rotation = glm::normalize(
                         glm::quat(looking_at(frame.weather.toward_light(), dvec3(0)).rotation))});
    const Interval depths = projection_of(camera, *now.ground.terrain, to_.picture).depths;
    depths_ = {std::min(depths_.low, depths.low), std::max(depths_.high, depths.high)};
    lenses_.push_back({camera.view_height.value_or(camera.fov_degrees), camera.focus});
    const int stride = std::max(int(to_.scene.fps / kKeysASecond), 1);
    if (frame.number % stride == 0 || frame.number == to_.scene.frames - 1) add_light_key(frame);
  }

  void finish() override {
    GlbDocument& document = to_.document;
    const Camera& camera = to_.first.camera;
    const int eye = document.add_node("camera");
    document.set_camera(
        eye, {camera.view_height ? 0 : to_radians(camera.fov_degrees),
              camera.view_height.value_or(0), double(to_.picture.x) / to_.picture.y, depths_});
    document.set_transforms(eye, cameras_);
    const Daylight& daylight = to_.first.environment.daylight;
    const int sun = document.add_node("sun");
    document.set_sun(sun, float(kPi * std::exp2(daylight.exposure)) * daylight.sun);
    document.set_transforms(sun, suns_);
    const Area maps = to_.first.water.area;
    document.set_extras(
        {{"seepscape",
          {{"version", 1},
           {"fps", to_.scene.fps},
           {"frames", to_.scene.frames},
           {"size", {to_.picture.x, to_.picture.y}},
           {"maps",
            {{"origin", {maps.origin.x, maps.origin.y}}, {"size", {maps.size.x, maps.size.y}}}},
           {"aperture", camera.aperture},
           {"lens", lenses_},
           {"light", lights_}}}});
  }

 private:
  void add_light_key(Frame frame) {
    frame.land = to_.first.ground.land;
    const Environment air = environment_of(to_.scene, frame);
    const Daylight& daylight = air.daylight;
    const auto gain = float(std::exp2(frame.camera.exposure.value_or(daylight.exposure)));
    const double fog = frame.camera.pose.position.y < air.fog.top ? air.fog.per_metre : 0;
    const vec3 glow = daylight.toward_glow;
    const vec3 clear =
        sky_toward(daylight.clear_sky, glm::normalize(vec3(-glow.z, 0.22F, glow.x)), glow);
    const auto fogged = float(1 - std::exp(-2 * air.fog.depth_over(frame.camera.pose.position.y)));
    lights_.push_back(
        {{"frame", frame.number},
         {"sun", list_of(gain * daylight.sun)},
         {"sky", list_of(gain * mean_sky_radiance(daylight.panorama, {0, 1, 0}))},
         {"horizon", list_of(gain * daylight.horizon)},
         {"clear", list_of(gain * glm::mix(clear, daylight.fog, fogged))},
         {"cloud", list_of(gain * glm::mix(daylight.mean_cloud, daylight.fog, fogged))},
         {"cover", air.clouds.cover},
         {"haze", air.haze.per_metre + fog}});
  }

  const SceneExport& to_;
  std::vector<GlbTransform> cameras_, suns_;
  Interval depths_{HUGE_VAL, 0};
  Json lenses_, lights_;
};

}  // namespace

std::unique_ptr<ExportedPart> export_view(const SceneExport& to) {
  return std::make_unique<ExportedView>(to);
}

}  // namespace seep

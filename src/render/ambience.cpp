#include "render/ambience.h"
#include <fmt/core.h>
#include "render/passes/patterns.h"
#include "water/bodies.h"
#include "water/stages.h"

namespace seep {

Ambience::Ambience(const Scene& scene)
    : scene_(scene),
      light_(daylight_of(scene.sun)),
      clouds_(make_cloud_texture(scene.random("clouds").bits())),
      ripples_(make_ripple_texture()) {}

void Ambience::set_air(gl::Program& program) const {
  program.set("toward_sun", light_.toward_sun);
  program.set("sun_color", light_.sun);
  program.set("zenith_color", light_.zenith);
  program.set("horizon_color", light_.horizon);
  program.set("glow_color", light_.glow);
  program.set("sky_light", light_.from_sky);
  program.set("ground_light", light_.from_ground);

  const Haze haze = haze_of(scene_);
  program.set("haze_per_metre", float(haze.per_metre));
  program.set("horizon_per_metre", float(haze.horizon_per_metre));
  program.set("cloud_map", clouds_);
  program.set("cloud_cover", float(scene_.sky.clouds));
  program.set("cloud_drift",
              vec2(glm::fract(-0.002 * wind_travel(scene_.loop_seconds ? 0 : time_))));
}

void Ambience::set_ground(gl::Program& program) const {
  program.set("soil_color", scene_.ground.soil.srgb);
  program.set("rock_color", scene_.ground.rock.srgb);
  program.set("mud", scene_.ground.texture || scene_.ground.palette ? 0.0F : 1.0F);
  for (std::size_t stage = 0; stage < kStageColors.size(); ++stage) {
    program.set(fmt::format("stage_colors[{}]", stage).c_str(), rgb(kStageColors[stage]).srgb);
  }
}

void Ambience::set_water(gl::Program& program) const {
  const WaterLook& look = scene_.water_look;
  program.set("water_color", to_linear(look.color));
  program.set("water_clarity", float(look.clarity));
  const double lap =
      scene_.loop_seconds ? *scene_.loop_seconds / std::ceil(*scene_.loop_seconds) : 1;
  program.set("flow_phase", float(glm::fract(time_ / lap)));
  program.set("foam", float(look.foam));
  program.set("damp_height", float(sea_damp_height(scene_.water)));
  program.set("ripple_map", ripples_);
  program.set("ripple_strength",
              float(look.ripples * std::min(scene_.wind.strength_at(time_), 0.6)));
  dvec2 travel = -wind_travel(time_);
  if (const auto period = scene_.loop_seconds) {  // They go round a circle, at the same speed.
    const double angle = 2 * kPi * time_ / *period;
    travel =
        glm::length(wind_travel(*period)) / (2 * kPi) * dvec2(std::cos(angle), std::sin(angle));
  }
  program.set("ripple_drift", vec4(glm::fract(0.05 * travel), glm::fract(0.11 * travel)));
}

dvec2 Ambience::wind_travel(double time) const {
  const WindParams& wind = scene_.wind;
  return wind.strength == 0 && !wind.keys ? dvec2(0)
                                          : glm::normalize(wind.direction) * wind.speed * time;
}

}  // namespace seep

#include "render/scene/falling_water.h"
#include "objects/ray_caster.h"

namespace seep {
namespace {

/// These two set the uniforms, and return how many streaks there are.
double place_rain(gl::Program& program, const Scene& scene, const Rain& rain, double time) {
  // A slant in sixteenths lets the fall be wrapped.
  program.set("fall",
              vec3(std::round(16 * rain.slant.x), -16, std::round(16 * rain.slant.y)) / 16.0F);
  program.set("fallen", float(std::fmod(0.55 * time, 16)));
  program.set("extent", float(scene.terrain.area.longer_side() *
                              (scene.terrain.border == Border::block ? 3 : 1)));
  return 9000 * rain.mm_per_hour.at(time).x / std::max(rain.mm_per_hour.highest(), 1e-9);
}

double place_spout(gl::Program& program, const Scene& scene, const Source& source,
                   const Frame& frame) {
  const dvec2 place = source.position.at(frame.time);
  const auto hit =
      RayCaster(scene.objects, frame.time, {0, 1, 0}).below({place.x, *source.height, place.y});
  const double ground = height_at(*frame.terrain, place);
  const double drop = *source.height - (hit ? std::max(hit->point.y, ground) : ground);
  program.set("fall", vec3(0, -1, 0));
  program.set("fallen", float(glm::fract(2.7 * frame.time)));
  program.set("extent", float(drop));
  program.set("spout", vec4(place.x, *source.height, place.y, source.radius));
  return drop > 0 ? 120 : 0;
}

}  // namespace

void draw_falling_water(const Scene& scene, const Frame& frame,
                        const std::function<gl::Program&(const char* options)>& program_for) {
  const gl::Geometry nothing;
  const auto draw = [&](double streaks) {
    nothing.draw_unfed(int(streaks * scene.water_look.streaks));
  };
  const gl::ScopedState state({gl::Depth::test, gl::Blend::over});
  for (const Rain& rain : scene.water.rain) {
    if (rain.active.holds(frame.time))
      draw(place_rain(program_for("RAIN"), scene, rain, frame.time));
  }
  for (const Source& source : scene.water.sources) {
    const bool from_spout =
        source.height && !source.image && !source.doses && source.line == dvec2(0);
    if (from_spout && source.active.holds(frame.time))
      draw(place_spout(program_for(""), scene, source, frame));
  }
}

}  // namespace seep

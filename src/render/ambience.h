#pragma once

#include "render/program.h"
#include "render/scene/daylight.h"

namespace seep {

/// The light, the air and the look of ground and water in a lit render, as uniforms.
class Ambience {
 public:
  /// The scene must outlive this.
  explicit Ambience(const Scene& scene);
  void set_time(double time) { time_ = time; }
  [[nodiscard]] vec3 toward_sun() const { return light_.toward_sun; }

  void set(gl::Program& program) const {
    set_air(program);
    set_ground(program);
    set_water(program);
  }

 private:
  void set_air(gl::Program& program) const;
  void set_ground(gl::Program& program) const;
  void set_water(gl::Program& program) const;
  /// How far the wind has carried things. With no speed, clouds and ripples stand still.
  [[nodiscard]] dvec2 wind_travel(double time) const;

  const Scene& scene_;
  Daylight light_;
  gl::Texture clouds_;
  gl::Texture ripples_;
  double time_ = 0;
};

}  // namespace seep

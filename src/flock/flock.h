#pragma once

#include <functional>
#include <string>
#include "core/color.h"
#include "terrain/height_field.h"
#include "wind/wind.h"

namespace seep {

inline constexpr double kFlockStepsPerSecond = 30;

struct FlockParams {
  std::string name;
  int count = 150;
  double size = 0.5;  ///< The wingspan, in metres.
  Color color = rgb(0x2b2a30);
  double speed = 6;  ///< Through the air, in m/s.
  dvec2 center{0, 0};
  double radius = 14;        ///< They turn back beyond this.
  Interval altitude{4, 10};  ///< Above the ground. None is ever under half the lower one.
  double separation = 1;
  double alignment = 1;
  double cohesion = 1;
  double drift = 1;  ///< How much the wind carries them.
  double preroll = 8;
  std::uint32_t seed = 0;
};

struct Bird {
  vec3 position;
  vec3 velocity;     ///< Through the air.
  float bank = 0;    ///< Its roll into a turn, as a tangent.
  float beat = 0;    ///< Of its wings, from 0 to 1.
  float effort = 1;  ///< 0 in a glide.
};

/// What birds fly in at one moment.
struct Airspace {
  std::shared_ptr<const HeightField> ground;
  WindField wind;
};

/// Boids, after Reynolds, "Flocks, herds, and schools", 1987. They take steps of their own, so they
/// fly alike at any frame rate.
class Flock {
 public:
  using AirspaceAt = std::function<Airspace(double time)>;

  /// The parameters must outlive this.
  Flock(const FlockParams& params, AirspaceAt airspace_at);
  /// Going back in time flies them from the start again.
  std::vector<Bird> at(double time);

 private:
  void hatch();
  void step();

  const FlockParams& params_;
  AirspaceAt airspace_at_;
  std::int64_t step_ = 0;  ///< The one whose birds are `now_`.
  std::vector<Bird> before_, now_;
};

}  // namespace seep

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "motion/shake.h"
#include "motion/track.h"

namespace seep {

/// What is absent from a key is as in the key before, or as in the camera itself.
struct CameraKey {
  double time = 0;
  std::optional<dvec3> position;
  std::optional<dvec3> look_at;
  std::optional<double> fov_degrees;
  std::optional<double> focus;
  std::optional<double> exposure;
};

/// Carries the camera round the upright line through `look_at`, anticlockwise from above.
struct Orbit {
  double degrees_per_second = 10;
};

/// Carries the camera, and what it looks at, over the land.
struct Flight {
  std::optional<dvec2> velocity;  ///< Along x and z.
  double altitude = 0;            ///< The least height above the ground.
};

/// Carries the camera down the middle of a river.
struct Follow {
  std::string river_name;
  std::size_t river = 0;
  double start_share = 0;
  double start = 0;  ///< In metres from its spring.
  double speed = 0;
  double height = 0;  ///< Above the water.
};

enum class ProjectionKind { perspective, orthographic };

/// A thin lens, which blurs what is not at its focus.
struct Lens {
  std::optional<double> focus;  ///< Along the view's axis. If absent, the distance to `look_at`.
  double aperture = 0.025;      ///< The opening's diameter: that of a 50 mm lens at f/2.
};

struct CameraParams {
  /// What is absent of these two is chosen so as to frame the terrain.
  std::optional<dvec3> position;
  std::optional<dvec3> look_at;
  double fov_degrees = 40;  ///< Vertical.
  ProjectionKind projection = ProjectionKind::perspective;
  std::optional<double> view_height;
  bool grounded = false;
  bool keep_clear = false;
  std::optional<int> viewpoint;  ///< The seed of a place and an aim, which replace all others.
  /// At most one of a path of keys, orbit, flight and follow is given.
  std::vector<CameraKey> keys;
  Easing easing = Easing::smooth;
  std::optional<Orbit> orbit;
  std::optional<Flight> flight;
  std::optional<Follow> follow;
  Shake shake;
  std::optional<Lens> lens;
  double shutter = 0;        ///< The share of a frame's time that is exposed.
  double aspect = 16.0 / 9;  ///< The width over the height of the picture that a block must fit.

  /// Whether its keys aim it. Those of focus and exposure alone go with any other motion.
  [[nodiscard]] bool has_path() const {
    return std::ranges::any_of(keys, [](const CameraKey& key) {
      return key.position || key.look_at || key.fov_degrees || !(key.focus || key.exposure);
    });
  }
};

/// The camera at one moment.
struct Camera {
  Pose pose;
  double fov_degrees = 40;
  std::optional<double> view_height;  ///< In metres, if the view is orthographic.
  double focus = 1;
  double aperture = 0;
  double shutter = 0;
  std::optional<double> exposure;  ///< In stops. If absent, it follows the light.
};

}  // namespace seep

#pragma once

#include "core/random.h"
#include "flock/flock.h"
#include "foliage/species.h"
#include "motion/camera.h"
#include "motion/overlay.h"
#include "objects/object.h"
#include "terrain/ground.h"
#include "water/water.h"
#include "weather/weather.h"
#include "wind/wind.h"

namespace seep {

/// How standing water looks in a render.
struct WaterLook {
  Color color = rgb(0x1c6672);
  bool silty = true;      ///< Puddles and streams take the colour of the soil instead.
  double clarity = 0.05;  ///< The depth that hides most of the bed, in metres.
  double film = 0.0025;   ///< The depth that just covers the grain of the ground.
  double ripples = 1;
  double foam = 0.3;
  double river_foam = foam;  ///< A lake that has none does not calm them.
  double weed = 0;
  double streaks = 1;  ///< Of falling water.
};

/// A checked scene, with its assets loaded and every default filled in.
struct Scene {
  std::uint32_t seed = 1;
  double fps = 30;
  int frames = 30;
  std::optional<double> loop_seconds;  ///< The time in which all motion but water's comes round.
  TerrainParams terrain;
  GroundParams ground;
  WindParams wind;
  std::vector<Species> foliage;
  std::vector<Object> objects;
  std::vector<FlockParams> flocks;
  WaterParams water;
  WaterLook water_look;
  Sun sun;
  Sky sky;
  CameraParams camera;
  std::vector<Overlay> overlays;
  bool was_misread = false;  ///< It uses a file of a kind that version 0.1.0 read wrongly.

  [[nodiscard]] double time_of(int frame) const { return frame / fps; }
  [[nodiscard]] Weather weather_at(double time) const {
    return seep::weather_at(sun, sky, water.rain, loop_seconds, time);
  }
  /// Whether the terrain may differ from one frame to the next.
  [[nodiscard]] bool ground_moves() const { return terrain.moves() || water.soil_flow; }
  /// The height of the tallest plant that is sown, or 0.
  [[nodiscard]] double tallest_sown() const {
    double tallest = 0;
    for (const Species& species : foliage)
      tallest = std::max(tallest, species.is_sown() ? species.height.high : 0);
    return tallest;
  }
  /// The random stream of one part of the scene.
  [[nodiscard]] Random random(std::string_view part) const { return Random(seed).fork(part); }
};

}  // namespace seep

#pragma once

#include <memory>

#include "foliage/sowing.h"
#include "scene/scene.h"
#include "world/sunshine.h"

namespace seep {

/// The costly parts of a Frame that someone will look at.
struct Needs {
  bool foliage = false;
  bool water = false;
  bool land = false;
  bool next = false;
  bool flocks = false;
  bool water_depth = false;   ///< The maps of it. `land` brings them too.
  bool object_water = false;  ///< The maps of objects, which `land` brings too.
  bool object_uvs = false;    ///< Those of every object's maps, wet or not.
  bool underground = false;   ///< The water table and the wetting front.

  Needs& operator|=(Needs other) {
    return *this = {foliage || other.foliage,
                    water || other.water,
                    land || other.land,
                    next || other.next,
                    flocks || other.flocks,
                    water_depth || other.water_depth,
                    object_water || other.object_water,
                    object_uvs || other.object_uvs,
                    underground || other.underground};
  }
};

/// The world at one moment, as plain data. It is cheap to copy and safe to read from any thread.
/// A part that has not changed since the last frame is the same object; one that was not needed
/// is null.
struct Frame {
  int number = 0;
  double time = 0;
  std::shared_ptr<const HeightField> terrain;
  std::shared_ptr<const GroundChange>
      ground;          ///< Null without soil flow. Its `now` is the terrain.
  dvec2 travel{0, 0};  ///< How far the land has slid.
  std::shared_ptr<const Land> land;
  std::shared_ptr<const Sunshine> sunshine;  ///< It comes with the land.
  Weather weather;
  std::shared_ptr<const std::vector<Stand>> foliage;  ///< At rest: a Bender applies `wind`.
  std::shared_ptr<const Biotope> biotope;             ///< Where plants are sown, if any are.
  WindField wind;
  std::shared_ptr<const WaterState> water;
  std::vector<Pose> objects;  ///< One for each of the scene's.
  struct Birds {
    std::vector<Bird> each;
    Mesh mesh;
  };
  std::shared_ptr<const std::vector<Birds>> birds;  ///< One for each flock.
  Camera camera;
  std::shared_ptr<const Frame>
      next;  ///< The following frame's terrain, wind, poses and birds alone.
};

}  // namespace seep

#pragma once

#include <functional>

#include "core/random.h"
#include "foliage/species.h"
#include "terrain/crags.h"
#include "terrain/height_field.h"

namespace seep {

struct SoilSpot {
  dvec3 place;
  dvec3 up;  ///< The vessel's own.
};
/// Gives a spot on the soil in an object, or with no stream, the middle of that.
using SpotFinder = std::function<SoilSpot(std::size_t object, Random* random)>;

/// What plants find on a terrain at one moment. Its maps are of `cells` that tile the terrain.
struct Habitat {
  HeightField surface;
  ivec2 cells;
  double relief;               ///< The range of heights.
  dvec2 travel{0, 0};          ///< How far the land has slid.
  Grid<float> water_distance;  ///< Below zero in a water body. Empty if there is no water.
  /// How far above a point of the ground an object begins. Empty if there are none.
  using Headroom = std::function<double(dvec3 ground)>;
  Headroom headroom;
  /// Moisture is scaled by these, which for the land around a terrain are still the terrain's.
  double side = 0;
  Interval heights;
  Grid<float> water_level;  ///< Of the body that each cell is in or beside. It may be empty.
  Grid<float> turf;         ///< From 0 on bare ground to 1. Empty if it is all 1, or is not needed.
  Grid<float> snow;         ///< From 0 to 1, where it lies deep. Empty if there is none.
  Crags crags;

  SpotFinder spot_in;

  /// Whether objects leave room for a plant of this height. A very low gap holds none at all.
  [[nodiscard]] bool fits(dvec3 root, double height) const;
};

/// What a plant finds at one point.
struct Site {
  float slope_degrees;
  float moisture;
  double water_distance;
  float turf;
  float snow;
};

/// How well a site suits a species, from 0 to 1, times what its mask gives there.
float likelihood_at(const DensityParams& density, float mask, const Site& site, double side);

/// From 0 to 1: high beside water, along washes and the paths of erosion, and a little on low
/// ground.
Grid<float> moisture_map(const Habitat& habitat);

/// How likely a plant would be in each of some cells that tile the terrain, from 0 to 1, if there
/// were no objects.
Grid<float> open_density_map(const DensityParams& density, const Habitat& habitat);

/// The same, with 0 where objects stand.
Grid<float> density_map(const DensityParams& density, const Habitat& habitat);

/// Whether that is above 0 anywhere.
bool has_room(const DensityParams& density, const Habitat& habitat);

/// How far each cell's centre is from the nearest marked one, for cells of this size.
Grid<float> distance_map(const Grid<std::uint8_t>& marks, dvec2 cell);

}  // namespace seep

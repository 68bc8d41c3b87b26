#pragma once

#include <functional>
#include <string>

#include "terrain/height_field.h"

namespace seep {

/// The land cannot hold a river that is narrower than so many of its cells.
inline constexpr double kLeastCellsAcross = 2;

struct RiverParams {
  std::string name;
  std::vector<dvec2> path;  ///< From upstream down. If empty, the land's drainage decides.
  double width = 1;
  double depth = 1;
  double rate = 1;  ///< m³/s.
  std::uint32_t seed = 0;
};

/// A cross-section of a river.
struct Reach {
  dvec2 place;
  double level = 0;  ///< Neither this nor the bed ever rises downstream.
  double bed = 0;
  double half_width = 0;
  double cell = 0;   ///< The spacing of the land's vertices there.
  double risen = 1;  ///< The share of that width that has water. A spring trickles down its bed.

  /// With the level and the width that its water has.
  [[nodiscard]] Reach wetted() const;
};

struct River {
  RiverParams params;
  double step = 1;  ///< From one reach to the next.
  std::vector<Reach> reaches;

  [[nodiscard]] double length() const { return step * double(reaches.size() - 1); }
  /// At a distance from its spring, which is held within its length.
  [[nodiscard]] Reach at(double distance) const;
  [[nodiscard]] Reach water_at(double distance) const { return at(distance).wetted(); }
  /// In m/s.
  [[nodiscard]] double speed() const { return params.rate / (params.width * params.depth); }
};

/// The land that a river is laid on.
struct RiverSetting {
  std::function<double(dvec2)> height_at;
  std::function<double(dvec2)> cell_at;
  double sea_level;
  std::span<const River> earlier;  ///< It ends where it meets one of these.
};

/// A river along a line of at least two points. `roughness` is how far the line errs: above 0, it
/// is smoothed by that much and then made to wind.
River lay_river(const RiverParams& params, std::span<const dvec2> line, double roughness,
                const RiverSetting& setting);

/// Cuts the rivers' beds and valleys, builds up their banks where the ground is too low to hold
/// them, and sets the field's `banks`.
void carve_rivers(HeightField& field, std::span<const River> rivers);

}  // namespace seep

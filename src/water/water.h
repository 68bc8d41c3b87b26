// What goes into a water model and what comes out of it.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "motion/track.h"
#include "terrain/ground_change.h"
#include "terrain/river.h"
#include "water/common/soil.h"
#include "water/volume/interior.h"
#include "weather/rain.h"

namespace seep {

inline constexpr float kGravity = 9.80665F;

/// Some water at one place and time.
struct Dose {
  double time;
  dvec2 position;
  double volume;
};

/// Water that falls straight down on a disc, a line or an image's bright parts, or in doses.
struct Source {
  Track<2> position;
  double radius = 0;
  double rate = 0.01;         ///< m³/s.
  Interval active = kAlways;  ///< Scene seconds.
  dvec2 line{0, 0};           ///< From `position` to the other end.
  std::shared_ptr<const Grid<float>> image;
  std::shared_ptr<const std::vector<Dose>> doses;  ///< In order of time.
  std::optional<double> height;                    ///< Objects above this do not catch it.
};

/// Water with a level surface, which gives and takes any amount.
struct WaterBody {
  Track<1> level;
  std::optional<dvec2> position;  ///< It fills the hollow that this is in, or else every one.
  double damp_height = 0;         ///< About how far dampness climbs above it.
};

/// How an object gets wet.
struct ObjectSeepage {
  Soil soil;
  std::optional<double> cell;  ///< The spacing of its simulation, in metres.
  bool wettable = true;        ///< If not, it carries no water at all.
  std::optional<InteriorParams> interior;

  [[nodiscard]] bool starts_wet() const {
    return soil.wetness_map || (interior && interior->has_soil());
  }
};

/// Lets the ground move.
struct SoilFlow {
  double friction_degrees = 34;
  double cohesion = 0;  ///< In pascals.
  /// If so, it is raised wherever the ground would not stand while it is dry.
  bool stands_dry = false;
  double roots = 4000;  ///< The cohesion that a full cover of plants adds.
  double erodibility = 1;
  double speed = 1;  ///< Of ground that has failed.
  double depth = 1;  ///< Of the layer that can slide.
  std::uint32_t seed = 0;
};

enum class Edge { open, closed };

struct Edges {
  Edge x_min = Edge::open;
  Edge x_max = Edge::open;
  Edge z_min = Edge::open;
  Edge z_max = Edge::open;
};

enum class WaterModel { texel, physical };

struct WaterParams {
  ivec2 resolution{512, 512};
  /// What its texels tile if each is centred on a vertex, which is half of one past the terrain.
  std::optional<Area> around_vertices;
  double steps_per_second = 240;
  std::optional<double> spread;  ///< In m²/s. It replaces `steps_per_second`.
  std::optional<double> runoff;  ///< With `spread`, the speed down an upright face, in m/s.
  double preroll = 0;            ///< Seconds simulated before frame 0.
  Soil soil;
  double sun_drying = 0;   ///< Added to every soil's drying where the sun shines square on it.
  double wind_drying = 0;  ///< Added everywhere, for each unit of the wind's strength.
  Edges edges;
  std::vector<Source> sources;
  std::vector<Rain> rain;
  std::vector<WaterBody> bodies;
  std::vector<River> rivers;           ///< Like bodies, they give and take any amount.
  std::vector<ObjectSeepage> objects;  ///< One for each of the scene's.

  WaterModel model = WaterModel::texel;
  double time_scale = 1;  ///< Simulated seconds in a scene second.
  double manning = 0.03;
  double plant_manning = 0.2;  ///< Added under a full cover of plants.
  double evaporation_mm_per_hour = 0.2;
  std::optional<double> initial_level;  ///< Lower ground starts under water.
  std::optional<SoilFlow> soil_flow;
  bool keeps_peaks = false;

  /// What its texels tile.
  [[nodiscard]] Area area_over(const Area& terrain) const {
    return around_vertices.value_or(terrain);
  }
  /// Values at the terrain's vertices, brought to its texels.
  template <class Value>
  [[nodiscard]] Grid<Value> at_texels(const Grid<Value>& vertices) const {
    return around_vertices ? vertices : at_cell_centers(vertices, resolution);
  }
  /// How far under the ground water can get.
  [[nodiscard]] double soil_depth() const {
    return model == WaterModel::physical ? soil.hydraulics.depth
                                         : soil.capacity / soil.hydraulics.deficit();
  }
  /// How deep free water lies. The texel model's heaps up where it is poured, which no water does.
  [[nodiscard]] double standing_depth(double depth) const {
    return model == WaterModel::physical ? depth : std::min(depth, soil.capacity);
  }
  /// Whether plants slow water down or hold soil, so that they must be placed before it can run.
  [[nodiscard]] bool heeds_plants() const { return model == WaterModel::physical || soil_flow; }
  /// Whether running water lifts soil.
  [[nodiscard]] bool washes() const {
    return has_speeds() && soil_flow && soil_flow->erodibility > 0;
  }
  /// Whether a WaterState has a `velocity`.
  [[nodiscard]] bool has_speeds() const { return model == WaterModel::physical; }
  /// Whether any water has a surface of its own.
  [[nodiscard]] bool has_surface() const { return !bodies.empty() || !rivers.empty(); }
  /// The lowest that the sea falls, which is minus infinity if there is none.
  [[nodiscard]] double low_tide() const {
    double level = -HUGE_VAL;
    for (const WaterBody& body : bodies)
      level = body.position ? level : std::max(level, body.level.lowest());
    return level;
  }
  [[nodiscard]] bool has_interiors() const {
    return std::ranges::any_of(
        objects, [](const ObjectSeepage& object) { return object.interior.has_value(); });
  }
  /// Whether water may stand at more than one level.
  [[nodiscard]] bool has_pools() const {
    return !sources.empty() || !rain.empty() || !rivers.empty() || initial_level ||
           bodies.size() > 1 || has_interiors();
  }
  [[nodiscard]] bool is_dry() const {
    return sources.empty() && rain.empty() && !has_surface() && !soil.wetness_map &&
           !initial_level && !soil_flow &&
           std::ranges::none_of(objects, &ObjectSeepage::starts_wet);
  }
};

/// Totals since frame 0, in m³: initial + added = stored + infiltrated + evaporated + outflow.
struct Ledger {
  double initial = 0;
  double added = 0;
  double surface = 0;
  double soil = 0;
  double infiltrated = 0;
  double evaporated = 0;
  double outflow = 0;

  [[nodiscard]] double stored() const { return surface + soil; }
};

/// Volumes of ground, with its pores, in m³. What the terrain has lost is `suspended` + `lost`.
struct SoilLedger {
  double moved = 0;  ///< Gone from where it lay at frame 0.
  double suspended = 0;
  double lost = 0;  ///< Over the edges.
};

/// The ledger at a frame, in simulated seconds since frame 0.
struct LedgerEntry {
  double time = 0;
  Ledger totals;
};

/// The water on one surface, in the texels of its maps.
struct WetMaps {
  Grid<float> depth;       ///< Free water, in metres.
  Grid<float> saturation;  ///< From 0 to 1.
};

/// The level where there is no water body.
inline constexpr float kNoLevel = -1e9F;

/// The water at one moment. Its own maps are the terrain's.
struct WaterState : WetMaps {
  std::vector<WetMaps> objects;  ///< Those of one that cannot get wet are empty.
  Grid<float>
      levels;  ///< Of water bodies, for each of the terrain's texels. Empty if there are none.
  std::shared_ptr<const Grid<float>> river_levels;  ///< The same of rivers, or null.
  float sea_level = kNoLevel;                       ///< Past the terrain's edge.
  Grid<float> peak_depth;                           ///< Since frame 0. Empty unless it is kept.
  Grid<vec2> velocity;  ///< Of free water along x and z, in m/s. Empty in the texel model.
  Grid<float> table;    ///< How far under the ground the soil is full. Empty in the texel model.
  Grid<float> front;    ///< How far under the ground what has soaked in has got.
  std::map<std::size_t, InteriorState> interiors;  ///< By object.
  std::shared_ptr<const GroundChange> ground;      ///< Null without soil flow.
  SoilLedger soil_ledger;
  Ledger ledger;
  std::vector<LedgerEntry> history;  ///< From frame 0 to this one, thinned if it is long.
};

}  // namespace seep

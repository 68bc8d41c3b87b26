#pragma once

#include <memory>

#include "core/georeference.h"
#include "core/lazy.h"
#include "motion/track.h"
#include "noise/noise.h"
#include "terrain/dunes.h"
#include "terrain/erosion.h"
#include "terrain/height_field.h"
#include "terrain/mask.h"
#include "terrain/outlets.h"
#include "terrain/river.h"
#include "terrain/washes.h"

namespace seep {

/// What a lit render shows past the edge of the terrain.
enum class Border {
  horizon,  ///< More of the same noise, and reflections of any image, out to the horizon.
  block,    ///< Nothing: the terrain is the top of a block with sides.
};

enum class Blend { add, multiply, min, max, replace };

/// More noise or another image, combined with the heights so far.
struct TerrainLayer {
  NoiseParams noise;
  std::shared_ptr<const Grid<float>> heightmap;  ///< From 0 to 1. It replaces the noise.
  Interval height{0, 1};
  Blend blend = Blend::add;
  Mask mask;
};

struct Terraces {
  double step = 1;  ///< In metres.
  double sharpness = 0.7;
};

/// Sinks the land towards the rim of the terrain. Both are shares of the way there from the middle.
struct Island {
  double radius = 0.95;
  double falloff = 0.6;
};

/// How many rings of ever coarser land lie between a terrain and its horizon.
inline constexpr int kRings = 7;
/// How many of those are eroded, and have washes.
inline constexpr int kFineRings = 3;

/// Land that stands still takes a while to make, so it is made once.
struct KeptLand {
  Lazy<HeightField> terrain;
  Lazy<std::vector<HeightField>> rings;
  Lazy<std::vector<WashReach>> washes;
  std::array<Lazy<Grid<float>>, 1 + kRings> exposures;  ///< Of the crags on each of those.
};

struct TerrainParams {
  Area area{{-20, -20}, {40, 40}};
  ivec2 resolution{193, 193};
  Interval height{0, 6};  ///< What the range of the noise or the heightmap is mapped onto.
  dvec2 slope{0, 0};      ///< A rise per metre, which is 0 at x = z = 0.
  NoiseParams noise;
  std::shared_ptr<const Grid<float>> heightmap;  ///< From 0 to 1. It replaces the noise.
  std::optional<Georeference> place;             ///< Of the heightmap, if its file says.
  /// 1 where the heightmap has a void that reaches its edge. Null if it has none.
  std::shared_ptr<const Grid<std::uint8_t>> outside;
  Border border = Border::horizon;
  double ranges = 0;  ///< The height of the mountains that rise from the land far past its edge.
  std::uint32_t ranges_seed = 0;

  /// These are applied in this order, and the slope comes before the erosion.
  std::vector<TerrainLayer> layers;
  std::vector<KeyValue> curve;  ///< From one share of the range of heights to another.
  std::optional<Terraces> terraces;
  std::optional<Island> island;
  std::optional<Dunes> dunes;
  std::optional<Erosion> erosion;
  std::optional<Washes> washes;
  std::optional<Drain> drain;
  std::vector<River> rivers;  ///< `add_rivers` lays them.
  std::shared_ptr<KeptLand> kept = std::make_shared<KeptLand>();
  bool is_tile = false;  ///< Its edges must meet those of its neighbours.

  /// Whether its heights depend on the whole of it, so that no point can be made alone.
  [[nodiscard]] bool is_worked() const { return erosion || washes || drain || !rivers.empty(); }
  /// `outside` at some points, or empty.
  [[nodiscard]] Grid<std::uint8_t> outside_at(const SamplePoints& points) const;
  [[nodiscard]] bool moves() const;
  [[nodiscard]] bool scrolls() const { return travel(1) != dvec2(0); }
  /// The range of heights that the layers can reach.
  [[nodiscard]] Interval layered_height() const;
  /// That, widened by the dunes, and by what the slope adds at the corners.
  [[nodiscard]] Interval full_height() const;
  /// How far the land has slid by this time, in metres.
  [[nodiscard]] dvec2 travel(double time) const;
  /// The slide in metres after which the land looks the same again, or zero if it never does.
  [[nodiscard]] dvec2 repeat() const { return moves() ? noise.repeat / noise.frequency : dvec2(0); }
};

HeightField make_terrain(const TerrainParams& terrain, double time);

/// That of time 0, which is kept.
const HeightField& still_terrain(const TerrainParams& terrain);

/// About the lowest and the highest ground, before erosion. It is the same for every tile.
Interval usual_heights(const TerrainParams& terrain);

/// The height at any one point, in the terrain or past it. Noise is taken exactly, so this can
/// differ a little from the triangles between vertices.
double terrain_height(const TerrainParams& terrain, dvec2 point, double time);

/// Erodes land that lies round a terrain, leaving the edges of it and of its middle half alone.
void erode_ring(HeightField& ring, const Erosion& erosion);

/// Carves the terrain's washes, if it has any, into it or into one of its first kFineRings.
void add_washes(HeightField& field, const TerrainParams& terrain);

/// The height of the underside of a block whose top spans these heights.
inline double block_base(const Area& area, Interval heights) {
  return heights.low - 0.05 * area.longer_side();
}

/// The same terrain over another area, without detail that the grid could not hold, or erosion.
HeightField make_far_terrain(const TerrainParams& terrain, const Area& area, ivec2 resolution,
                             double time);

/// About the bytes that making it takes.
inline double terrain_memory(const TerrainParams& terrain) {
  return double(terrain.resolution.x) * terrain.resolution.y *
         (16 + (terrain.noise.warp > 0 || !terrain.layers.empty() ? 40 : 0) +
          (terrain.erosion || terrain.washes || terrain.drain ? 48 : 0) +
          (terrain.is_tile ? 32 : 0));
}

}  // namespace seep

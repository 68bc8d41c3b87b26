// Blocks and ledges on bare rock, finer than the terrain's own cells.
#pragma once

#include <functional>
#include <glm/mat3x3.hpp>

#include "terrain/ground.h"

namespace seep {

/// What crags do to the ground at one point.
struct Outcrop {
  float rise = 0;    ///< In metres. Never below 0, or what is on the ground would float.
  float bare = 0;    ///< 1 where rock stands clear of the ground.
  float hollow = 0;  ///< About 1 in a cleft, and below 0 on an edge.
  float tone = 0;    ///< Of its block, mostly within ±1.

  Outcrop operator+(Outcrop other) const {
    return {rise + other.rise, bare + other.bare, hollow + other.hollow, tone + other.tone};
  }
  Outcrop operator*(float factor) const {
    return {rise * factor, bare * factor, hollow * factor, tone * factor};
  }
};

/// Jointed rock, as octaves of Worley's cells in space. The ground in each cell is turned towards
/// the level, so a slope breaks into ledges and walls.
class Crags {
 public:
  static constexpr int kOctaves = 6;

  Crags() = default;
  Crags(const GroundParams& ground, const TerrainParams& terrain);

  /// There are none on land that moves, or under a texture or a palette.
  [[nodiscard]] bool exist() const { return size_ > 0; }
  [[nodiscard]] float size() const { return size_; }
  /// 0 for granite, whose joints are steep, and 1 for sandstone, whose beds are level.
  [[nodiscard]] float bedded() const { return bedded_; }
  /// Vertices further apart than the first show nothing, and none need be closer than the second.
  [[nodiscard]] float coarsest_spacing() const;
  [[nodiscard]] float finest_spacing() const;
  /// About the most that the blocks which vertices so far apart cannot show would add.
  [[nodiscard]] float rise_within(float spacing) const;

  /// How craggy a field is at each vertex, from 0 to 1 on a cliff, and more on a wall. It is 0 at
  /// a block's rim and by a river.
  [[nodiscard]] Grid<float> exposure(const HeightField& field) const;
  /// The same of `still_field`, worked out once for a scene.
  [[nodiscard]] const Grid<float>& still_exposure(const TerrainParams& terrain,
                                                  std::size_t patch) const;
  /// 1 at a height where snow lies deep enough to drift.
  [[nodiscard]] float snowy_at(float height) const;
  /// The way in which they rise from a place: nearly that in which the slope as a whole faces.
  [[nodiscard]] vec3 way_at(const std::function<float(dvec2)>& ground, dvec2 place) const;
  /// At a point of the ground, without what vertices so far apart could not show.
  [[nodiscard]] Outcrop at(vec3 point, float exposure, float spacing) const;
  /// Whether thick rock lies on a point of the ground. It goes by the slope there alone, so every
  /// tile of a terrain agrees.
  [[nodiscard]] bool stands_over(vec3 point, float slope_degrees) const;
  /// The most that they stand over the ground within a step of a point.
  [[nodiscard]] float rise_around(const HeightField& field, const Grid<float>& exposures,
                                  dvec2 point) const;

 private:
  /// How far the wind has heaped snow over a point.
  [[nodiscard]] float drift_at(vec3 point, float spacing) const;
  [[nodiscard]] float exposure_at(const HeightField& field, ivec2 vertex) const;

  float size_ = 0;
  float cliff_ = 1;
  float bedded_ = 0;
  bool on_block_ = false;
  std::optional<Interval> bare_heights_;
  std::optional<Dunes> dunes_;
  std::uint32_t seed_ = 0;
  std::array<glm::mat3, kOctaves> joints_{};
};

/// How far any crag within a step of a point stands over the ground. It leaps at a crag's edge.
double crag_rise(const GroundParams& ground, const TerrainParams& terrain, dvec2 point);

/// What someone at a point stands on: `ground_height`, and a smooth ramp over any crag there.
double footing_height(const GroundParams& ground, const TerrainParams& terrain, dvec2 point,
                      double time);

}  // namespace seep

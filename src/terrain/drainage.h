#pragma once

#include "terrain/height_field.h"

namespace seep {

/// Where water would run if it cut through every rim that held it back. After Metz, Mitasova and
/// Harmon's least-cost search, 2011.
class Drainage {
 public:
  /// Water leaves at the field's edge, and where the ground is below `sea_level`. Only rain on
  /// `catchment` counts.
  Drainage(HeightField ground, const Area& catchment, double sea_level);

  /// The largest stream that no earlier call gave, from its spring to where it leaves or joins one
  /// of those. It has under two points if there is none.
  std::vector<dvec2> take_stream();

  struct Channel {
    dvec2 place;
    double area;  ///< That drains through it, in m².
    int next;     ///< The index of the one downstream. It is below zero at an outlet.
  };
  /// The vertices that more than so many m² drain through.
  [[nodiscard]] std::vector<Channel> channels(double least_area) const;
  /// 1 at each vertex that more than so many m² drain through.
  [[nodiscard]] Grid<float> beds(double least_area) const;

 private:
  [[nodiscard]] ivec2 vertex_of(int index) const { return {index % width_, index / width_}; }
  [[nodiscard]] dvec2 place_of(int index) const;

  HeightField ground_;
  Area catchment_;
  int width_;
  std::vector<int> downstream_;  ///< Below zero at an outlet.
  std::vector<int> gathered_;    ///< How many vertices of the catchment drain through each.
  std::vector<bool> taken_;
};

/// How deep water could stand on each cell before it spilled over an edge, or onto a cell that is
/// `outside`: Barnes, Lehman and Mulla, "Priority-flood", 2014.
Grid<float> hollow_depths(const Grid<float>& heights, const Grid<std::uint8_t>& outside = {});

}  // namespace seep

#pragma once

#include <cstdint>
#include <span>

namespace seep {

/// One octave of noise over a block of a grid. Coordinates are doubles, so that a late frame is
/// as smooth as an early one.
struct Octave {
  std::span<const double> xs;  ///< One for each column: a multiple of kMaxLanes.
  std::span<const double> ys;  ///< One for each row.
  double z;
  std::uint32_t seed;
  float weight;
};

/// Adds `weight` times the noise to `sum`, which holds the block row by row.
using AddOctave = void(const Octave& octave, float* sum);

AddOctave add_perlin_octave;
AddOctave add_simplex_octave;
AddOctave add_value_octave;
AddOctave add_p5_octave;
AddOctave add_cellular_octave;
AddOctave add_cells_octave;
AddOctave add_cell_edges_octave;

}  // namespace seep

// The passes over cells that a step of Richards' equation is made of.
#pragma once

#include "water/volume/lattice.h"
#include "water/volume/soil_curves.h"

namespace seep {

/// A float for each cell of a Lattice. Water is in what one whole cell takes from dry to full.
struct RichardsFields {
  const SoilCurves::Span* spans;
  const std::array<std::uint32_t, 6>* neighbours;
  const float* volume;
  std::array<float*, 3> open;  ///< Apertures, between cells that are both awake.

  float* wetness;  ///< What is solved for. Between steps, it is a guess at the end of the next.
  float* wetness_before;
  /// The saturation before the step, and what rounding has left out of that.
  float *held, *held_remainder;
  float *potential, *conductivity;
  /// By wetness. While Newton's equations are solved, they are divided by the `diagonal`.
  float *potential_slope, *conductivity_slope;
  /// Pores put their parts into these two, and sweeps add those of the faces between cells.
  float *outflow, *diagonal;
  /// Those of van der Vorst, "Bi-CGSTAB", 1992.
  float *solution, *residual, *shadow, *direction, *image, *residual_image;

  float conductance;  ///< What a whole face passes in the step, for a unit of potential.
  /// What gravity adds to the potential of a face's cell, for a unit of its conductivity: on the
  /// low side of each axis, and on the high side.
  vec3 pull_on_low, pull_on_high;
  float alpha, beta, omega;
  float foresight;  ///< How much of the guess to keep.
};

/// Each does some runs, and returns three sums over them and a greatest value.
struct RichardsSweeps {
  using Sweep = glm::dvec4 (*)(const RichardsFields&, std::span<const std::uint32_t> runs);

  /// Looks up each cell's wetness, and empties `outflow` and `diagonal`.
  Sweep evaluate;
  /// Finishes `outflow`, and finds the `residual`. The sums are of its squares and of its fourth
  /// powers, and the greatest value is of the outflow either way.
  Sweep balance;
  Sweep linearize;  ///< Finishes the diagonal, and starts to solve.
  Sweep project;  ///< Finds the `image` of the `direction`. The sum is of that times the `shadow`.
  Sweep descend;  ///< Along it. The sum is of the residual's squares.
  /// Finds the `residual_image`. The sums are of it times the residual, itself and the `shadow`.
  Sweep measure;
  Sweep turn;     ///< Goes on along the residual, and finds a new `direction`.
  Sweep correct;  ///< Goes on as far, adds the solution to the wetness, and evaluates that.
  /// Takes the outflow from what is held. It guesses that the next step will change as much, and
  /// evaluates that.
  Sweep accept;
  Sweep guess_again;  ///< With some `foresight`, and evaluates that.
};

/// What two sweeps return, as one.
inline glm::dvec4 joined(glm::dvec4 a, glm::dvec4 b) {
  return {dvec3(a) + dvec3(b), std::max(a.w, b.w)};
}

/// For the instruction set in use. They are quicker if gravity is known to be along y.
RichardsSweeps richards_sweeps(bool upright);

}  // namespace seep

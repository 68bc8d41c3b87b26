// Richards' equation in its mixed form, which conserves mass: Celia, Bouloutas and Zarba, "A
// general mass-conservative numerical solution for the unsaturated flow equation", 1990. Each step
// is implicit, and is solved by Newton's method, from a guess that the last step's trend goes on.
#pragma once

#include "core/snapshot.h"
#include "water/volume/richards_sweeps.h"

namespace seep {

/// The water in the soil of a Lattice. Volumes are in m³.
class Richards {
 public:
  /// The lattice must outlive this.
  Richards(const Lattice& lattice, const PorousSoil& soil);
  Richards(const Richards&) = delete;
  Richards& operator=(const Richards&) = delete;

  /// `down` is of length 1, in the lattice's frame.
  void set_gravity(dvec3 down);

  /// What is outside a pore. Water leaves only where its pressure is above that outside.
  struct Boundary {
    double supply = 0;   ///< The most that can enter.
    double head = 0;     ///< The depth of water over it.
    double entered = 0;  ///< Is set by `advance`. It is below zero if water came out.
  };
  /// There is a boundary for each pore.
  void advance(double seconds, std::span<Boundary> boundaries);

  void take(std::uint32_t cell, double volume);
  [[nodiscard]] double saturation(std::uint32_t cell) const {
    return double(fields_.held[cell]) + fields_.held_remainder[cell];
  }
  /// What a cell holds between dry and full.
  [[nodiscard]] double capacity(std::uint32_t cell) const { return unit_ * lattice_.volumes[cell]; }
  /// With the residual water.
  [[nodiscard]] double volume() const;
  void serialise(Snapshot& snapshot);

 private:
  enum Alertness : std::uint8_t { kAsleep, kAwake, kRousing };
  static constexpr std::uint16_t kDownward = 1, kSupplied = 2;

  /// A pore of a cell that is awake, in the units of the fields.
  struct Face {
    std::uint32_t pore, cell;
    float conductance, pull, own_weight, outer_potential, supply;
    float outflow = 0;
  };

  /// Of the cell that water falls from by so much, in the conductivity between it and the next.
  [[nodiscard]] double weight_for(double fall) const {
    return fall > 0 ? 1 - curves_.downstream_weight : curves_.downstream_weight;
  }
  void wake(std::uint32_t run);
  void rouse(std::uint32_t run);
  void list_awake();
  void follow_front();
  void prepare(double seconds, double share, std::span<const Boundary> boundaries);
  void cross_faces();
  /// Returns the most that a cell would gain or lose, which is infinite if it fails.
  [[nodiscard]] double solve();
  void improve(double squares, double enough);
  void guess_again(double foresight);
  void accept(std::span<Boundary> boundaries);
  glm::dvec4 sweep(RichardsSweeps::Sweep some);
  void evaluate_all();

  const Lattice& lattice_;
  PorousSoil soil_;
  SoilCurves curves_;
  RichardsSweeps sweeps_ = richards_sweeps(true);
  double unit_;
  double conductance_;  ///< For each second.
  double deepest_;      ///< The potential under water as deep as the lattice is long.

  std::vector<float> storage_;
  RichardsFields fields_{};
  std::vector<std::uint8_t>
      alertness_;  ///< Of each run. One that is rousing has woken its neighbours.
  std::vector<std::uint32_t> awake_;
  std::vector<std::uint32_t>
      front_;  ///< Those that were awake but not rousing when they were listed.
  bool newly_woken_ = false;
  std::vector<Face>
      resting_faces_;  ///< Of every pore, for a conductance of 1 and no water outside.
  /// What each step asks of every pore, packed so that it pushes no cells out of the cache.
  std::vector<std::uint32_t> pore_cells_;
  std::vector<std::uint16_t> pore_states_;
  std::vector<Face> faces_;
  std::vector<glm::dvec4> totals_;
  double guessed_seconds_ = 0;  ///< The length of the step that the wetness is a guess for.
  double next_seconds_ = HUGE_VAL;
};

/// About the longest step, in seconds, that floats can solve for soil of this size.
double longest_richards_step(const PorousSoil& soil, double cell, double length);

}  // namespace seep

#include "water/volume/richards.h"

#include <algorithm>
#include <numeric>

#include "core/interrupt.h"

namespace seep {
namespace {

/// Steps are sized so that no cell's saturation changes by much more than this.
constexpr double kChangeInAStep = 0.25;
/// A run whose saturation has changed by this wakes those beside it.
constexpr double kRousingChange = 1e-3;
/// A step's potentials are multiplied by at most this, or rounding would drown its balance.
constexpr double kMostGain = 1000;

constexpr std::size_t kRunsInAChunk = 256;
constexpr std::size_t kFewestParallelRuns = 1200;

double length_of(const Lattice& lattice) {
  return lattice.side * std::max({lattice.size.x, lattice.size.y, lattice.size.z});
}

/// One thread's part in some sweeps. Every thread of a team gets the same totals, and so takes the
/// same turns. Chunks are added in order, so that threads change no bit.
class Sweeper {
 public:
  Sweeper(const RichardsFields& shared, std::span<const std::uint32_t> runs,
          std::span<glm::dvec4> totals)
      : fields(shared), runs_(runs), totals_(totals) {}

  glm::dvec4 operator()(RichardsSweeps::Sweep some) {
    // A thread may start the next sweep while another still adds up this one.
    const std::size_t chunks = totals_.size() / 2;
    const std::span totals = totals_.subspan(chunks * (sweeps_++ % 2), chunks);
#pragma omp for schedule(static)
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
      const std::size_t first = chunk * runs_.size() / chunks;
      totals[chunk] =
          some(fields, runs_.subspan(first, (chunk + 1) * runs_.size() / chunks - first));
    }
    return std::accumulate(totals.begin(), totals.end(), glm::dvec4(0), joined);
  }

  RichardsFields fields;

 private:
  std::span<const std::uint32_t> runs_;
  std::span<glm::dvec4> totals_;
  std::size_t sweeps_ = 0;
};

/// Until the sum of the residual's squares has fallen to `enough`.
void solve_linear(Sweeper& sweep, const RichardsSweeps& sweeps, double squares, double enough) {
  constexpr int kMostIterations = 400;
  RichardsFields& fields = sweep.fields;
  sweep(sweeps.linearize);
  double rho = squares;
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    fields.omega = 0;
    const double along = sweep(sweeps.project).x;
    if (!(std::abs(along) > 1e-9 * std::abs(rho))) return;
    fields.alpha = float(rho / along);
    const double left = sweep(sweeps.descend).x;
    if (left <= enough) return;
    const glm::dvec4 measured = sweep(sweeps.measure);
    if (!(measured.y > 0)) return;
    fields.omega = float(measured.x / measured.y);
    // The residual is now at right angles to the shadow, so these need no sweep.
    rho = -fields.omega * measured.z;
    if (!(left - fields.omega * measured.x > enough) || rho == 0) return;
    fields.beta = float(-measured.z / along);
    sweep(sweeps.turn);
  }
  fields.omega = 0;
}

}  // namespace

double longest_richards_step(const PorousSoil& soil, double cell, double length) {
  return kMostGain * (soil.porosity - soil.residual) * cell * cell /
         (soil.conductivity * (length + 1 / soil.alpha));
}

Richards::Richards(const Lattice& lattice, const PorousSoil& soil)
    : lattice_(lattice),
      soil_(soil),
      curves_(soil, lattice.side),
      unit_((soil.porosity - soil.residual) * lattice.side * lattice.side * lattice.side),
      conductance_(soil.conductivity * curves_.capillary_length * lattice.side / unit_),
      deepest_(1 + length_of(lattice) / curves_.capillary_length),
      alertness_(lattice.neighbours.size(), kAsleep) {
  for (const Pore& pore : lattice.pores) pore_cells_.push_back(pore.cell);
  RichardsFields& own = fields_;
  std::vector<float**> all{&own.wetness,         &own.wetness_before,     &own.held,
                           &own.held_remainder,  &own.potential,          &own.conductivity,
                           &own.potential_slope, &own.conductivity_slope, &own.outflow,
                           &own.diagonal,        &own.solution,           &own.residual,
                           &own.shadow,          &own.direction,          &own.image,
                           &own.residual_image};
  for (float*& field : own.open) all.push_back(&field);
  const std::size_t count = lattice.cell_count();
  storage_.resize(all.size() * count + Lattice::kRun);
  void* start = storage_.data();
  std::size_t room = sizeof(float) * storage_.size();
  std::align(sizeof(float) * Lattice::kRun, sizeof(float), start, room);
  for (std::size_t i = 0; i < all.size(); ++i) *all[i] = static_cast<float*>(start) + i * count;
  own.spans = curves_.spans.data();
  own.neighbours = lattice.neighbours.data();
  own.volume = lattice.volumes.data();
  std::fill_n(own.wetness, count, curves_.wetness_at(soil.initial_saturation));
  std::copy_n(own.wetness, count, own.wetness_before);
  std::fill_n(own.held, count, float(soil.initial_saturation));
  evaluate_all();
  set_gravity({0, -1, 0});
  for (std::uint32_t run = 1; soil.initial_saturation > kAirDry && run < alertness_.size(); ++run)
    rouse(run);
}

void Richards::evaluate_all() {
  std::vector<std::uint32_t> runs(alertness_.size() - 1);
  std::iota(runs.begin(), runs.end(), 1);
  sweeps_.evaluate(fields_, runs);
}

/// Opens its faces, but not those towards runs that are asleep.
void Richards::wake(std::uint32_t run) {
  const auto open = [&](std::size_t of, int axis, int cells) {
    std::copy_n(&lattice_.apertures[axis][of * Lattice::kRun], cells,
                fields_.open[axis] + of * Lattice::kRun);
  };
  newly_woken_ = true;
  open(run, 0, Lattice::kRun - 1);
  for (int way = 0; way < 6; ++way) {
    const std::uint32_t other = lattice_.neighbours[run][way];
    if (alertness_[other] != kAsleep) open(way % 2 == 1 ? run : other, way / 2, Lattice::kRun);
  }
}

void Richards::rouse(std::uint32_t run) {
  const std::uint8_t was = std::exchange(alertness_[run], kRousing);
  if (was == kRousing) return;
  if (was == kAsleep) wake(run);
  for (const std::uint32_t other : lattice_.neighbours[run]) {
    if (other == 0 || alertness_[other] != kAsleep) continue;
    alertness_[other] = kAwake;
    wake(other);
  }
}

void Richards::list_awake() {
  if (!std::exchange(newly_woken_, false)) return;
  awake_.clear();
  front_.clear();
  for (std::uint32_t run = 1; run < alertness_.size(); ++run) {
    if (alertness_[run] != kAsleep) awake_.push_back(run);
    if (alertness_[run] == kAwake) front_.push_back(run);
  }
  const int chunks = round_up(divide_up(int(awake_.size()), int(kRunsInAChunk)), 2);
  totals_.resize(std::size_t(2) * chunks);
}

void Richards::follow_front() {
  for (const std::uint32_t run : front_) {
    const std::span cells(fields_.held + std::size_t(run) * Lattice::kRun, Lattice::kRun);
    if (alertness_[run] == kAwake &&
        std::ranges::max(cells) > soil_.initial_saturation + kRousingChange)
      rouse(run);
  }
}

glm::dvec4 Richards::sweep(RichardsSweeps::Sweep some) {
  glm::dvec4 total(0);
#pragma omp parallel if (awake_.size() >= kFewestParallelRuns)
  {
    const glm::dvec4 own = Sweeper(fields_, awake_, totals_)(some);
#pragma omp master
    total = own;
  }
  return total;
}

void Richards::set_gravity(dvec3 down) {
  const double length = curves_.capillary_length;
  sweeps_ = richards_sweeps(std::abs(down.x) + std::abs(down.z) < 1e-9);
  for (int axis = 0; axis < 3; ++axis) {
    const double pull = down[axis] * lattice_.side / length;
    fields_.pull_on_low[axis] = float(pull * weight_for(pull));
    fields_.pull_on_high[axis] = float(-pull * weight_for(-pull));
  }
  resting_faces_.clear();
  pore_states_.clear();
  for (const Pore& pore : lattice_.pores) {
    const double pull = glm::dot(pore.offset, down) / length;
    pore_states_.push_back(pull > 0 ? kDownward : 0);
    resting_faces_.push_back({std::uint32_t(resting_faces_.size()), pore.cell,
                              float(pore.area / (pore.distance * lattice_.side)), float(pull),
                              float(weight_for(pull)), 1, 0});
  }
}

/// `share` is how much of each supply the step may use.
void Richards::prepare(double seconds, double share, std::span<const Boundary> boundaries) {
  constexpr float kFarFromFull = 0.5F;  // A potential. No water leaves such a cell but downwards.
  fields_.conductance = float(conductance_ * seconds);
  faces_.clear();
  for (std::size_t pore = 0; pore < pore_cells_.size(); ++pore) {
    const std::uint32_t cell = pore_cells_[pore];
    if (alertness_[cell / Lattice::kRun] == kAsleep) continue;
    if (pore_states_[pore] == 0 && fields_.potential[cell] < kFarFromFull) continue;
    const Boundary& boundary = boundaries[pore];
    Face& face = faces_.emplace_back(resting_faces_[pore]);
    face.conductance *= fields_.conductance;
    face.outer_potential += float(boundary.head / curves_.capillary_length);
    face.supply = float(std::min(boundary.supply * (share / unit_), 1e20));
  }
}

void Richards::cross_faces() {
  for (Face& face : faces_) {
    const std::uint32_t cell = face.cell;
    const float conductivity = 1 + face.own_weight * (fields_.conductivity[cell] - 1);
    const float unhindered = face.conductance * (fields_.potential[cell] - face.outer_potential +
                                                 face.pull * conductivity);
    face.outflow = std::max(unhindered, -face.supply);
    fields_.outflow[cell] += face.outflow;
    if (unhindered < -face.supply) continue;
    fields_.diagonal[cell] += face.conductance * std::max(fields_.potential_slope[cell] +
                                                              face.pull * face.own_weight *
                                                                  fields_.conductivity_slope[cell],
                                                          0.0F);
  }
}

/// One of Newton's steps.
void Richards::improve(double squares, double enough) {
#pragma omp parallel if (awake_.size() >= kFewestParallelRuns)
  {
    Sweeper own(fields_, awake_, totals_);
    solve_linear(own, sweeps_, squares, enough);
    own(sweeps_.correct);
  }
}

void Richards::guess_again(double foresight) {
  fields_.foresight = float(foresight);
  sweep(sweeps_.guess_again);
  guessed_seconds_ *= foresight;
}

/// What is left of the residual is not lost: the next step makes up for it.
double Richards::solve() {
  constexpr int kMostIterations = 12;
  constexpr double kUsualResidual = 5e-5;
  constexpr double kLargestResidual = 5e-3;
  constexpr double kRounding = 3e-7;
  constexpr double kLinearReduction = 0.03;
  const double usual = kUsualResidual + kRounding * fields_.conductance * deepest_;
  const double enough = usual * usual * double(awake_.size() * Lattice::kRun);
  const double largest = kLargestResidual * usual / kUsualResidual;
  for (int iteration = 0;; ++iteration) {
    cross_faces();
    const glm::dvec4 powers = sweep(sweeps_.balance);
    const bool settled = powers.x <= enough && powers.y <= largest * largest * largest * largest;
    if (settled && (iteration > 0 || powers.x <= enough / 100)) return powers.w;
    if (iteration == kMostIterations || !std::isfinite(powers.y)) return HUGE_VAL;
    improve(powers.x, std::max(kLinearReduction * kLinearReduction * powers.x,
                               std::min(enough, powers.x) / 16));
  }
}

void Richards::accept(std::span<Boundary> boundaries) {
  sweep(sweeps_.accept);
  for (const Face& face : faces_) boundaries[face.pore].entered -= unit_ * face.outflow;
  follow_front();
}

void Richards::advance(double seconds, std::span<Boundary> boundaries) {
  // A step that is this much shorter than the whole is given up, and moves no water.
  constexpr double kShortestShare = 1e-9;
  for (std::size_t i = 0; i < boundaries.size(); ++i) {
    boundaries[i].entered = 0;
    pore_states_[i] = (pore_states_[i] & kDownward) | (boundaries[i].supply != 0 ? kSupplied : 0);
    if (boundaries[i].supply > 0) rouse(pore_cells_[i] / Lattice::kRun);
  }
  const double longest =
      std::min(seconds, longest_richards_step(soil_, lattice_.side, length_of(lattice_)));
  for (double left = seconds; left > kShortestShare * seconds;) {
    stop_if_interrupted();
    list_awake();
    if (awake_.empty()) return;
    const double step = left / std::ceil(left / std::min(next_seconds_, longest) - kShortestShare);
    if (step < 0.9 * guessed_seconds_) guess_again(step / guessed_seconds_);
    prepare(step, step / seconds, boundaries);
    const double change = solve();
    next_seconds_ = step * std::clamp(kChangeInAStep / (change + 1e-9), 0.25, 2.0);
    if (change <= 2 * kChangeInAStep) {
      accept(boundaries);
      guessed_seconds_ = step;
      left -= step;
      continue;
    }
    guess_again(0);
    if (step < kShortestShare * seconds) {
      next_seconds_ = longest;
      return;
    }
  }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes through a pointer.
void Richards::take(std::uint32_t cell, double volume) {
  const double left = saturation(cell) - volume / capacity(cell);
  fields_.held[cell] = float(left);
  fields_.held_remainder[cell] = float(left - fields_.held[cell]);
}

double Richards::volume() const {
  const double residual = soil_.residual / (soil_.porosity - soil_.residual);
  double sum = 0;
  for (std::uint32_t cell = 0; cell < lattice_.cell_count(); ++cell)
    sum += lattice_.volumes[cell] * (residual + saturation(cell));
  return unit_ * sum;
}

void Richards::serialise(Snapshot& snapshot) {
  snapshot.serialise(next_seconds_);
  snapshot.serialise(guessed_seconds_);
  for (float* field :
       {fields_.wetness, fields_.wetness_before, fields_.held, fields_.held_remainder})
    snapshot.serialise(std::span(field, lattice_.cell_count()));
  snapshot.serialise(std::span(alertness_));
  evaluate_all();
  for (std::uint32_t run = 1; run < alertness_.size(); ++run) {
    if (alertness_[run] != kAsleep) wake(run);
  }
}

}  // namespace seep

#include "water/volume/richards_sweeps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/volume/richards_sweeps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seep::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using RunTag = hn::CappedTag<float, Lattice::kRun>;
using Cells = hn::Vec<RunTag>;

/// A cell with no soil counts as this much, so that nothing is divided by zero.
constexpr float kLeastVolume = 1e-3F;

HWY_INLINE Cells all(float value) {
  return hn::Set(RunTag(), value);
}

/// Some cells of a run, and where those beside them are.
struct Site {
  std::size_t own;
  std::array<std::size_t, 6> beside;

  HWY_INLINE Cells operator()(const float* field) const { return hn::LoadU(RunTag(), field + own); }
  HWY_INLINE Cells operator()(const float* field, int way) const {
    return hn::LoadU(RunTag(), field + beside[way]);
  }
  HWY_INLINE void set(float* field, Cells values) const {
    hn::StoreU(values, RunTag(), field + own);
  }
  [[nodiscard]] HWY_INLINE Cells aperture(const RichardsFields& fields, int way) const {
    return way % 2 == 1 ? (*this)(fields.open[way / 2]) : (*this)(fields.open[way / 2], way);
  }
};

struct Totals {
  Cells first, second, third, greatest;
};

/// Each place in a run has sums of its own, so that the width of a vector changes no bit.
template <void (*visit)(const RichardsFields&, const Site&, Totals&)>
glm::dvec4 sweep(const RichardsFields& shared, std::span<const std::uint32_t> runs) {
  const RichardsFields fields = shared;  // No store can change a copy.
  std::array<std::array<float, Lattice::kRun>, 4> lanes{};
  for (std::size_t lane = 0; lane < Lattice::kRun; lane += hn::Lanes(RunTag())) {
    Totals totals{all(0), all(0), all(0), all(0)};
    for (const std::uint32_t run : runs) {
      const auto start = [&](std::size_t of) { return of * Lattice::kRun + lane; };
      const std::array<std::uint32_t, 6>& near = fields.neighbours[run];
      visit(fields,
            {start(run),
             {start(run) - 1, start(run) + 1, start(near[2]), start(near[3]), start(near[4]),
              start(near[5])}},
            totals);
    }
    hn::StoreU(totals.first, RunTag(), &lanes[0][lane]);
    hn::StoreU(totals.second, RunTag(), &lanes[1][lane]);
    hn::StoreU(totals.third, RunTag(), &lanes[2][lane]);
    hn::StoreU(totals.greatest, RunTag(), &lanes[3][lane]);
  }
  glm::dvec4 total(0);
  for (int lane = 0; lane < Lattice::kRun; ++lane)
    total = joined(total, {lanes[0][lane], lanes[1][lane], lanes[2][lane], lanes[3][lane]});
  return total;
}

/// Otherwise the edge of a correction would decay into denormal numbers, which are slow.
HWY_INLINE Cells flushed(Cells values) {
  return hn::IfThenElseZero(hn::Abs(values) > all(1e-14F), values);
}

/// A cell's potential with gravity's part, at its face in one of the six ways. Most things stand
/// upright, and gravity then has no part at the sides.
template <bool upright>
HWY_INLINE Cells head_at(const RichardsFields& fields, int way, const float* potentials,
                         const float* conductivities, std::size_t cell) {
  const Cells potential = hn::LoadU(RunTag(), potentials + cell);
  if (upright && way / 2 != 1) return potential;
  const float pull = way % 2 == 1 ? fields.pull_on_low[way / 2] : fields.pull_on_high[way / 2];
  return potential + all(pull) * hn::LoadU(RunTag(), conductivities + cell);
}

/// Fetching whole spans and transposing them is much quicker than gathering each of their numbers.
HWY_INLINE void evaluate(const RichardsFields& fields, const Site& at, Totals& /*totals*/) {
  constexpr float kSpans = SoilCurves::kSpans;
  const Cells wetness = at(fields.wetness);
  const auto spans =
      hn::ConvertTo(hn::RebindToSigned<RunTag>(), hn::Min(wetness * all(kSpans), all(kSpans)));
  std::array<std::int32_t, Lattice::kRun> entries;
  std::array<float, Lattice::kRun> pasts;
  hn::StoreU(spans, hn::RebindToSigned<RunTag>(), entries.data());
  hn::StoreU(wetness - hn::ConvertTo(RunTag(), spans) * all(1 / kSpans), RunTag(), pasts.data());
  const hn::CappedTag<float, 4> few;
#pragma GCC unroll 2
  for (std::size_t first = 0; first < hn::Lanes(RunTag()); first += hn::Lanes(few)) {
    std::array<SoilCurves::Span, 4> found;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < hn::Lanes(few); ++i) found[i] = fields.spans[entries[first + i]];
    hn::Vec<decltype(few)> potential;
    hn::Vec<decltype(few)> conductivity;
    hn::Vec<decltype(few)> potential_slope;
    hn::Vec<decltype(few)> conductivity_slope;
    hn::LoadInterleaved4(few, reinterpret_cast<const float*>(found.data()), potential, conductivity,
                         potential_slope, conductivity_slope);
    const auto past = hn::LoadU(few, &pasts[first]);
    const std::size_t cell = at.own + first;
    hn::StoreU(potential + potential_slope * past, few, fields.potential + cell);
    hn::StoreU(conductivity + conductivity_slope * past, few, fields.conductivity + cell);
    hn::StoreU(potential_slope, few, fields.potential_slope + cell);
    hn::StoreU(conductivity_slope, few, fields.conductivity_slope + cell);
  }
  at.set(fields.outflow, all(0));
  at.set(fields.diagonal, all(0));
}

/// Both cells of a face work out the same flux, so no water appears or vanishes.
template <bool upright>
HWY_INLINE void balance(const RichardsFields& fields, const Site& at, Totals& totals) {
  Cells sent = all(0);
#pragma GCC unroll 6
  for (int way = 0; way < 6; ++way) {
    const Cells own = head_at<upright>(fields, way, fields.potential, fields.conductivity, at.own);
    const Cells other =
        head_at<upright>(fields, way ^ 1, fields.potential, fields.conductivity, at.beside[way]);
    sent += at.aperture(fields, way) * (own - other);
  }
  const Cells outflow = at(fields.outflow) + all(fields.conductance) * sent;
  const Cells wetness = at(fields.wetness);
  const Cells saturation =
      hn::IfThenElse(wetness < all(1), all(2) * wetness - at(fields.potential),
                     all(1) + all(SoilCurves::kElasticity) * (wetness - all(1)));
  const Cells residual = flushed(at(fields.volume) * (at(fields.held) - saturation) - outflow);
  at.set(fields.outflow, outflow);
  at.set(fields.residual, residual);
  const Cells square = residual * residual;
  totals.first += square;
  totals.second += flushed(square) * flushed(square);
  totals.greatest = hn::Max(totals.greatest, hn::Abs(outflow));
}

template <bool upright>
HWY_INLINE void linearize(const RichardsFields& fields, const Site& at, Totals& /*totals*/) {
  const Cells potential_slope = at(fields.potential_slope);
  const Cells conductivity_slope = at(fields.conductivity_slope);
  Cells sent = all(0);
#pragma GCC unroll 6
  for (int way = 0; way < 6; ++way)
    sent += at.aperture(fields, way) * head_at<upright>(fields, way, fields.potential_slope,
                                                        fields.conductivity_slope, at.own);
  const Cells capacity = hn::Max(all(2) - potential_slope, all(SoilCurves::kElasticity));
  const Cells diagonal = at(fields.diagonal) +
                         hn::Max(at(fields.volume), all(kLeastVolume)) * capacity +
                         all(fields.conductance) * sent;
  const Cells scale = all(fields.conductance) / diagonal;
  at.set(fields.diagonal, diagonal);
  at.set(fields.potential_slope, flushed(potential_slope * scale));
  at.set(fields.conductivity_slope, flushed(conductivity_slope * scale));
  at.set(fields.solution, all(0));
  at.set(fields.shadow, at(fields.residual));
  at.set(fields.direction, at(fields.residual));
}

/// With Newton's matrix, each of whose columns is divided by its entry on the diagonal.
template <bool upright>
HWY_INLINE Cells product(const RichardsFields& fields, const Site& at, const float* values) {
  const auto from = [&](int way) HWY_ATTR {
    const Cells slope = head_at<upright>(fields, way ^ 1, fields.potential_slope,
                                         fields.conductivity_slope, at.beside[way]);
    return at.aperture(fields, way) * at(values, way) * slope;
  };
  return flushed((at(values) - (from(0) + from(1))) - ((from(2) + from(3)) + (from(4) + from(5))));
}

template <bool upright>
HWY_INLINE void project(const RichardsFields& fields, const Site& at, Totals& totals) {
  const Cells image = product<upright>(fields, at, fields.direction);
  at.set(fields.image, image);
  totals.first += image * at(fields.shadow);
}

HWY_INLINE void descend(const RichardsFields& fields, const Site& at, Totals& totals) {
  const Cells residual = flushed(at(fields.residual) - all(fields.alpha) * at(fields.image));
  at.set(fields.residual, residual);
  at.set(fields.solution, at(fields.solution) + all(fields.alpha) * at(fields.direction));
  totals.first += residual * residual;
}

template <bool upright>
HWY_INLINE void measure(const RichardsFields& fields, const Site& at, Totals& totals) {
  const Cells image = product<upright>(fields, at, fields.residual);
  at.set(fields.residual_image, image);
  totals.first += image * at(fields.residual);
  totals.second += image * image;
  totals.third += image * at(fields.shadow);
}

HWY_INLINE void turn(const RichardsFields& fields, const Site& at, Totals& /*totals*/) {
  const Cells before = at(fields.residual);
  at.set(fields.solution, at(fields.solution) + all(fields.omega) * before);
  const Cells residual = flushed(before - all(fields.omega) * at(fields.residual_image));
  at.set(fields.residual, residual);
  const Cells kept = at(fields.direction) - all(fields.omega) * at(fields.image);
  at.set(fields.direction, flushed(residual + all(fields.beta) * kept));
}

/// The curves bend, so a cell that is not full moves only so far, and one that was full stops just
/// short of that.
HWY_INLINE void correct(const RichardsFields& fields, const Site& at, Totals& totals) {
  constexpr float kFurthest = 0.3F;
  constexpr float kJustShort = 0.97F;
  const Cells before = at(fields.wetness);
  const Cells wanted = before + (at(fields.solution) + all(fields.omega) * at(fields.residual)) /
                                    at(fields.diagonal);
  const Cells least =
      hn::IfThenElse(before >= all(1), all(kJustShort), hn::Max(before - all(kFurthest), all(0)));
  const Cells most =
      hn::IfThenElse(before > all(1 - kFurthest), all(1e9F), before + all(kFurthest));
  // Written so that not even a NaN leaves the table.
  const Cells raised = hn::IfThenElse(wanted > least, wanted, least);
  at.set(fields.wetness, hn::Min(raised, most));
  evaluate(fields, at, totals);
}

/// With Kahan's summation. The pressure in full soil follows no trend, so none is guessed there.
HWY_INLINE void accept(const RichardsFields& fields, const Site& at, Totals& totals) {
  const Cells change = at(fields.held_remainder) -
                       at(fields.outflow) / hn::Max(at(fields.volume), all(kLeastVolume));
  const Cells before = at(fields.held);
  const Cells held = before + change;
  at.set(fields.held, held);
  at.set(fields.held_remainder, flushed(change - (held - before)));
  const Cells wetness = at(fields.wetness);
  const Cells earlier = at(fields.wetness_before);
  const Cells guess = hn::Min(hn::Max(wetness + (wetness - earlier), all(0.5F) * wetness),
                              all(0.5F) * (wetness + all(1)));
  at.set(fields.wetness_before, wetness);
  at.set(fields.wetness, hn::IfThenElse(hn::Max(wetness, earlier) < all(1), guess, wetness));
  evaluate(fields, at, totals);
}

HWY_INLINE void guess_again(const RichardsFields& fields, const Site& at, Totals& totals) {
  const Cells before = at(fields.wetness_before);
  at.set(fields.wetness, before + all(fields.foresight) * (at(fields.wetness) - before));
  evaluate(fields, at, totals);
}

template <bool upright>
RichardsSweeps sweeps_for() {
  return {sweep<evaluate>,
          sweep<balance<upright>>,
          sweep<linearize<upright>>,
          sweep<project<upright>>,
          sweep<descend>,
          sweep<measure<upright>>,
          sweep<turn>,
          sweep<correct>,
          sweep<accept>,
          sweep<guess_again>};
}

}  // namespace

RichardsSweeps sweeps_of_target(bool upright) {
  return upright ? sweeps_for<true>() : sweeps_for<false>();
}

}  // namespace seep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seep {

HWY_EXPORT(sweeps_of_target);

RichardsSweeps richards_sweeps(bool upright) {
  return HWY_DYNAMIC_DISPATCH(sweeps_of_target)(upright);
}

}  // namespace seep
#endif

#include "water/mesh/skin_water.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/random.h"
#include "noise/simplex.h"

namespace seep {
namespace {

/// A mottling from 0 to 1 that fills space, so that it has no seams.
std::vector<float> pattern_on(const std::vector<Patch>& patches, const Object& object) {
  const double size = glm::length(bounds_of(object.mesh->plain()).size());
  const double shift = Random(0).fork(object.name).uniform(0, 99);
  std::vector<float> pattern(patches.size(), 0.4F);
  std::array<std::vector<float>, 4> columns;
  for (const double waves : {11.0, 27.0}) {
    for (auto& column : columns) column.resize(patches.size());
    for (std::size_t i = 0; i < patches.size(); ++i) {
      for (int axis = 0; axis < 3; ++axis)
        columns[axis][i] = float(patches[i].center[axis] * waves / size + shift);
    }
    simplex(columns[0], columns[1], columns[2], columns[3]);
    for (std::size_t i = 0; i < patches.size(); ++i) pattern[i] += 0.4F * columns[3][i];
  }
  for (float& value : pattern) value = std::clamp(value, 0.0F, 1.0F);
  return pattern;
}

}  // namespace

double skin_cell(const MeshSummary& mesh, const ObjectSeepage& seepage, double terrain_texel) {
  const double size = glm::length(mesh.size);
  const double wanted = seepage.cell.value_or(
      seepage.interior ? std::min(size / 100, seepage.interior->cell)
                       : std::clamp(size / 100, terrain_texel / 2, terrain_texel));
  return std::max({wanted, std::sqrt(1.5 * mesh.area / kMostPatches), size / 1e5});
}

Pace skin_pace(const WaterParams& params, const Area& terrain, const ObjectSeepage& seepage,
               double cell) {
  if (!seepage.interior || params.spread) return pace_of(params, terrain);
  Pace pace = pace_of({.resolution = {1, 1}}, {{0, 0}, dvec2(cell)});
  pace.steps_per_second = params.steps_per_second;
  return pace;
}

SkinWater::SkinWater(const Object& object, const Soil& soil, const Pace& pace, double cell)
    : object_(object),
      soil_(soil),
      pace_(pace),
      cell_pace_(cell_pace(pace, cell)),
      skin_(object.mesh->mapped(), cell),
      flow_(skin_, cell_pace_),
      pattern_(pattern_on(skin_.patches(), object)),
      near_blocks_((size() + kBlock - 1) / kBlock),
      wet_(near_blocks_.size(), 1),
      next_wet_(wet_.size()) {
  for (std::vector<float>* values :
       {&free_, &next_free_, &soaked_, &capacity_, &areas_, &permeability_, &undried_})
    values->resize(kBlock * near_blocks_.size());
  if (soil.retention.since == Retention::Since::wetting) {
    curve_.emplace(soil, pace.steps_per_second);
    ages_.resize(free_.size());
  }
  for (std::size_t i = 0; i < size(); ++i) {
    const vec2 uv = skin_.patches()[i].map_uv;
    const Soil::Spot spot = soil.at(glm::fract(dvec2(uv.x, 1 - uv.y)), pattern_[i]);
    areas_[i] = area(i);
    capacity_[i] = spot.capacity * area(i);
    soaked_[i] = capacity_[i] * spot.saturation;
    permeability_[i] = spot.permeability;
    std::vector<std::uint32_t>& near = near_blocks_[i / kBlock];
    for (const std::uint32_t other : flow_.neighbours(i)) {
      if (std::ranges::count(near, other / kBlock) == 0) near.push_back(other / kBlock);
    }
  }
}

void SkinWater::set_time(double time) {
  pose_ = object_.pose_at(time);
  const vec3 down = pose_.turn_back({0, -1, 0});
  if (std::exchange(down_, down) != down) flow_.set_gravity(down);
}

float SkinWater::dripping(std::size_t patch) const {
  const float share = flow_.dripping()[patch];
  return share == 0 ? 0 : float(1 - std::pow(1.0 - share, cell_pace_.passes));
}

std::vector<Skin::Near> SkinWater::patches_at(dvec3 point, dvec3 normal) const {
  Skin::Search search(skin_);
  const auto found =
      search.weights(pose_.turn_back(point - pose_.position), pose_.turn_back(normal));
  return {found.begin(), found.end()};
}

std::vector<float> SkinWater::exposure(const RayCaster& shelter, dvec3 toward) const {
  std::vector<float> exposure(size());
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < size(); ++i) {
    const double facing = glm::dot(normal(i), toward);
    // A plane may be met from behind. A patch's centre can lie a little under a curved surface.
    if (!shelter.covers(center(i) + normal(i) * std::copysign(0.2 * cell(), facing)))
      exposure[i] = float(std::abs(facing));
  }
  return exposure;
}

void SkinWater::set_drying(double even, double in_sun, const std::vector<float>& sunshine) {
  for (std::size_t i = 0; i < size(); ++i) {
    const double rate = soil_.drying + even + (sunshine.empty() ? 0 : in_sun * sunshine[i]);
    undried_[i] = float(std::exp(-rate / pace_.steps_per_second));
  }
}

void SkinWater::step(double age, Ledger& ledger) {
  for (int i = 1; i < cell_pace_.passes; ++i) ledger.evaporated += pass(std::nullopt);
  ledger.evaporated += pass(
      SoakingRules{1, soil_.soaking(age, 1 / pace_.steps_per_second), curve_ ? &*curve_ : nullptr});
}

/// Returns the volume that evaporated. With no rules, water only flows.
double SkinWater::pass(const std::optional<SoakingRules>& rules) {
  std::vector<std::uint32_t> busy;
  for (std::uint32_t block = 0; block < wet_.size(); ++block) {
    // One that was wet two passes ago has old water to be written over.
    if (wet_[block] != 0 || next_wet_[block] != 0 ||
        std::ranges::any_of(near_blocks_[block],
                            [&](std::uint32_t near) { return wet_[near] != 0; })) {
      busy.push_back(block);
    }
  }
  std::vector<double> evaporated(busy.size());
#pragma omp parallel for schedule(static) if (busy.size() > 40)
  for (std::size_t i = 0; i < busy.size(); ++i) evaporated[i] = pass_block(busy[i], rules);
  std::swap(free_, next_free_);
  std::swap(wet_, next_wet_);
  return std::accumulate(evaporated.begin(), evaporated.end(), 0.0);
}

double SkinWater::pass_block(std::size_t block, const std::optional<SoakingRules>& rules) {
  static const std::vector<float> undiminished(kBlock, 1);
  const std::size_t first = block * kBlock;
  const std::size_t end = std::min(first + kBlock, size());
  for (std::size_t i = first; i < end; ++i) next_free_[i] = flow_.gather(i, free_);
  std::array<float, kBlock> evaporated{};
  float* ages = curve_ ? &ages_[first] : nullptr;
  dry_and_soak_patches(
      rules.value_or(SoakingRules{1, 0}),
      {&next_free_[first], &soaked_[first], &soaked_[first], &capacity_[first], evaporated.data(),
       rules ? &undried_[first] : undiminished.data(), &permeability_[first], ages, ages},
      &areas_[first], kBlock);
  bool wet = false;
  for (std::size_t i = first; i < end; ++i) wet |= next_free_[i] + soaked_[i] > 0;
  next_wet_[block] = std::uint8_t(wet);
  return std::accumulate(evaporated.begin(), evaporated.end(), 0.0);
}

void SkinWater::apply_boundaries(const Bodies& bodies, Ledger& ledger) {
  for (std::size_t i = 0; i < size(); ++i) {
    const dvec3 point = center(i);
    const Bodies::Shore shore = bodies.at_point(point);
    const float least = capacity_[i] * shore.saturation(float(point.y), pattern_[i]);
    if (least == 0) continue;
    ledger.added += std::max(double(least) - soaked_[i], 0.0);
    soaked_[i] = std::max(soaked_[i], least);
    if (point.y <= shore.level) ledger.outflow += take(i, 1);
    wet_[i / kBlock] = 1;
  }
}

void SkinWater::take_stock(Ledger& ledger) const {
  ledger.surface += std::accumulate(free_.begin(), free_.end(), 0.0);
  ledger.soil += std::accumulate(soaked_.begin(), soaked_.end(), 0.0);
}

WetMaps SkinWater::maps(const Moisture* within, bool with_depth) {
  std::vector<vec2> values(size());
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < size(); ++i)
    values[i] = {free_[i] / area(i), soaked_[i] / capacity_[i]};
  for (std::size_t i = 0; within != nullptr && i < size(); ++i)
    values[i].y = within->at(skin_.patches()[i].center);
  if (!maps_) maps_.emplace(object_, skin_);
  return maps_->paint(values, with_depth);
}

void SkinWater::serialise(Snapshot& snapshot) {
  for (std::vector<float>* values : {&free_, &soaked_, &ages_})
    snapshot.serialise(std::span(*values).first(std::min(values->size(), size())));
  wake();
}

}  // namespace seep

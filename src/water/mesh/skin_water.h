#pragma once

#include "objects/ray_caster.h"
#include "water/common/domain.h"
#include "water/common/soaking.h"
#include "water/mesh/skin_flow.h"
#include "water/mesh/skin_maps.h"

namespace seep {

/// The texel model on an object. It runs on the object's skin, and only its maps know of UVs.
/// Its sites are the skin's patches.
class SkinWater final : public Domain {
 public:
  /// The object and the soil must outlive this.
  SkinWater(const Object& object, const Soil& soil, const Pace& pace, double cell);

  void set_time(double time);
  [[nodiscard]] std::size_t size() const { return skin_.patches().size(); }
  [[nodiscard]] const Skin& skin() const { return skin_; }
  [[nodiscard]] double free_water(std::size_t patch) const { return free_[patch]; }
  [[nodiscard]] double cell() const { return skin_.cell(); }
  /// Of a patch, in the world.
  [[nodiscard]] dvec3 center(std::size_t patch) const {
    return pose_.place(skin_.patches()[patch].center);
  }
  [[nodiscard]] dvec3 normal(std::size_t patch) const {
    return pose_.turn(skin_.patches()[patch].normal);
  }
  [[nodiscard]] float area(std::size_t patch) const { return skin_.patches()[patch].area; }
  /// The share of a patch's free water that falls off in a step.
  [[nodiscard]] float dripping(std::size_t patch) const;
  /// The patches that share what lands at a point of the world.
  [[nodiscard]] std::vector<Skin::Near> patches_at(dvec3 point, dvec3 normal) const;

  /// How squarely rays from `toward` meet each patch, or 0 in shelter.
  [[nodiscard]] std::vector<float> exposure(const RayCaster& shelter, dvec3 toward) const;
  /// Sets what each patch's drying is speeded by, for each second.
  void set_drying(double even, double in_sun, const std::vector<float>& sunshine);

  void pour(std::span<const Share> patches, double volume) override {
    for (const auto& [patch, share] : patches) pour(patch, volume * share);
  }
  void pour(std::size_t patch, double volume) {
    free_[patch] += float(volume);
    wet_[patch / kBlock] = 1;
  }
  /// Removes a share of a patch's free water, and returns its volume.
  double take(std::size_t patch, float share) {
    const double before = free_[patch];
    free_[patch] *= 1 - share;
    return before - free_[patch];
  }
  void step(double age, Ledger& ledger) override;
  void apply_boundaries(const Bodies& bodies, Ledger& ledger) override;
  void take_stock(Ledger& ledger) const override;
  void serialise(Snapshot& snapshot) override;
  void wake() override { std::ranges::fill(wet_, 1); }
  /// The outside of a porous body is as wet as the soil `within`, which is null for any other.
  WetMaps maps(const Moisture* within, bool with_depth);

 private:
  /// Patches are skipped in blocks of this many, when neither they nor their neighbours are wet.
  static constexpr std::size_t kBlock = 64;

  double pass(const std::optional<SoakingRules>& rules);
  double pass_block(std::size_t block, const std::optional<SoakingRules>& rules);

  const Object& object_;
  const Soil& soil_;
  Pace pace_;
  CellPace cell_pace_;
  Skin skin_;
  SkinFlow flow_;
  Pose pose_;
  std::optional<vec3> down_;

  /// These are padded to whole blocks.
  std::vector<float> free_, next_free_, soaked_, capacity_, areas_, permeability_, undried_;
  std::vector<float> pattern_;
  std::optional<SoakingCurve> curve_;
  std::vector<float> ages_;  ///< With a curve, for how many steps each patch has been wet.
  std::vector<std::vector<std::uint32_t>> near_blocks_;
  std::vector<std::uint8_t> wet_, next_wet_;  ///< For each block of `free_`, and of `next_free_`.

  std::optional<SkinMaps> maps_;
};

/// The spacing of an object's simulation: finer than the terrain's texels if it is small, within
/// what is affordable.
double skin_cell(const MeshSummary& mesh, const ObjectSeepage& seepage, double terrain_texel);

/// An object with an interior has a finer skin than others, and a pace to suit it.
Pace skin_pace(const WaterParams& params, const Area& terrain, const ObjectSeepage& seepage,
               double cell);

inline constexpr double kMostPatches = 4e6;

}  // namespace seep

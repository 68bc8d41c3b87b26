#pragma once

#include "water/common/land_shadow.h"
#include "water/ground/moving_ground.h"
#include "water/history.h"
#include "water/inflow/inflow.h"

namespace seep {

/// All the water of a scene. Terrain, objects and levels move once a frame, to where the coming
/// frame has them, whether or not that frame is written.
class Seepage {
 public:
  /// Starts at the start of the preroll. The parameters and the objects must outlive this.
  Seepage(const WaterParams& params, Surroundings surroundings);

  /// Takes every step that ends by this scene time. Time does not go back. Stopping between two
  /// frames changes the ledger's rounding, and nothing else.
  void advance_to(double time);
  /// The maps that cost time, and are empty unless they are asked for.
  struct Wanted {
    bool depth;
    bool objects;
    bool underground;  ///< The water table and the wetting front.
  };
  WaterState state(Wanted wanted = {true, true, true});

  /// Null without soil flow.
  std::shared_ptr<const GroundChange> ground() { return ground_ ? ground_->change() : nullptr; }

  /// Saves or restores all that steps have changed.
  void serialise(Snapshot& snapshot);
  /// Makes the next step skip nothing, which changes no result.
  void wake();

 private:
  void move_to(double time);
  void find_sunshine(double time);
  void set_drying(double time);
  void move_to_frame(std::int64_t frame);
  void follow_land(double time);
  void slide_ground(ivec2 shift);
  /// How many texels the land has slid by a time.
  [[nodiscard]] dvec2 travel_at(double time) const;
  void align_with_land(WaterState& state) const;
  void step_to(double time);
  void step_water_to(double time);
  void follow_ground(double time);
  void apply_boundaries(double time);
  [[nodiscard]] Ledger stock() const;

  const WaterParams& params_;
  std::vector<Object> riders_;  ///< With soil flow, copies of the objects, which it can carry.
  Surroundings surroundings_;
  Surfaces surfaces_;
  Inflow inflow_;
  std::optional<MovingGround> ground_;
  std::optional<Bodies> bodies_;
  std::optional<LandShadow> land_shadow_;
  Grid<float> ground_sunshine_;  ///< Like each skin's, it is empty if the sun dries nothing.
  std::vector<std::vector<float>> skin_sunshine_;
  bool moves_;
  double steps_per_second_;
  Ledger ledger_;
  History history_;
  std::int64_t first_step_;  ///< Step n starts at n / steps_per_second.
  std::int64_t next_step_;
  std::int64_t next_frame_;
  std::int64_t ground_steps_ = 0;  ///< It holds still until frame 0.
  dvec2 slid_{0, 0};               ///< The whole texels that the ground's water has slid.
  std::int64_t placed_frame_ = 0;  ///< Whose terrain and poses the surfaces have.
};

}  // namespace seep

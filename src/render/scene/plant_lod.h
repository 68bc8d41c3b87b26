#pragma once

#include "render/scene/render_scene.h"
#include "render/scene/thicket.h"

namespace seep {

/// Decides which plants of a species a view shows, and with which version of their model.
class PlantLod {
 public:
  /// Keeps no reference to the stand. Later calls must pass one of the same species.
  PlantLod(const Stand& stand, const Area& area);

  struct Level {
    Mesh model;   ///< It has the same parts as the stand's.
    float error;  ///< How far it strays from the true shape, as a share of the plant's height.
  };

  /// The first is the model itself.
  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }

  struct Selection {
    /// For each level, its plants. Those in one part of the view go from near to far.
    std::vector<std::vector<Plant>> plants;
    /// Whole blades are to straighten into one triangle as they near that level.
    bool straightening = false;
    std::vector<std::uint32_t> keys;  ///< Scratch, by which plants are sorted.
  };

  /// Of the plants that a tile may show, each gets the coarsest level that errs by less than
  /// `tolerance` pixels. Their order is the same in any tile.
  void select(const Stand& stand, const RenderScene& scene, const View& view, const Tile& tile,
              float tolerance, Selection& selection) const;

  /// How far any vertex of a plant can be from its middle.
  [[nodiscard]] float reach(const Plant& plant, const WindField& wind) const;

 private:
  void sort_by_key(const Stand& stand, Selection& selection) const;

  std::vector<Level> levels_;
  /// The levels before this one are ever coarser. Those from it on are blades less their lowest
  /// segment, their lowest two, and so on.
  std::size_t first_cut_level_;
  std::optional<Thicket> thicket_;
  float stiffness_;
  float flutter_;
  vec3 extent_{0};  ///< Of the model, from its middle.
};

/// Moves the vertices of a bent blade towards the triangle that stands for it from afar: not at all
/// while that would err by well over the tolerance, and fully by the time that it takes over.
void straighten_blade(std::span<vec3> blade, float pixels_tall, float tolerance);

}  // namespace seep

#pragma once

#include "render/scene/render_scene.h"
#include "render/scene/sown_range.h"
#include "render/scene/thicket.h"

namespace seep {

/// Decides which plants of a species a view shows, and with which version of their model.
class PlantLod {
 public:
  /// Keeps no reference to the stand. Later calls must pass one of the same species.
  PlantLod(const Stand& stand, const Area& area);

  /// Cards with pictures of a plant: one that turns to the viewer, and some that lie level.
  struct Impostor {
    Mesh upright, slices;
  };
  /// One for each shape. They take over from all that err as much.
  void add_impostors(std::vector<Impostor> impostors);

  struct Level {
    Mesh model;   ///< Unless it is of an impostor, it has the same parts as the stand's.
    float error;  ///< How far it strays from the true shape, as a share of the plant's height.
    bool impostor = false;
  };

  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }

  /// The levels of one shape, ever coarser. An impostor's slices follow its upright card.
  [[nodiscard]] std::span<const std::size_t> ladder(std::size_t shape) const {
    return ladders_[shape];
  }
  /// The rung of the model itself. Any before it is a close-up.
  [[nodiscard]] std::size_t own_rung() const { return own_rung_; }
  /// How large it looks, over its height.
  [[nodiscard]] float bulk() const { return std::max(std::sqrt(extent_.x), 1.0F); }

  struct Selection {
    /// For each level, its plants. Those in one part of the view go from near to far.
    std::vector<std::vector<Plant>> plants;
    /// For each of those, unless they are blades, its Fade. One level fades into the next.
    std::vector<std::vector<vec2>> fades;
    /// Whole blades are to straighten into one triangle as they near that level.
    bool straightening = false;
    std::vector<std::uint32_t> keys;  ///< Scratch, by which plants are sorted.
  };

  /// Of the plants that a tile may show, each gets the coarsest level that errs by less than
  /// `tolerance` pixels. Their order is the same in any tile.
  struct Query {
    const View& view;
    Tile tile;
    float tolerance;
    bool for_shadows = false;
    std::span<const PlantGroup> groups{};  ///< These three are for a species that is sown.
    SownRange range{};
    PixelWidths widths{};
  };
  void select(const Stand& stand, const RenderScene& scene, const Query& query,
              Selection& selection) const;

  /// How far any vertex of a plant can be from its middle.
  [[nodiscard]] float reach(const Plant& plant, const WindField& wind) const;

 private:
  void select_counted_blades(const Stand& stand, const RenderScene& scene, const Query& query,
                             Selection& selection) const;
  void sort_by_key(const Stand& stand, Selection& selection) const;
  void place_in_view(const Stand& stand, const WindField& wind, const Query& query,
                     Selection& selection) const;
  /// Adds a plant that is this many pixels tall, at one level or fading between two.
  void place(const Plant& plant, float pixels, const Query& query, Selection& selection) const;
  void add(std::size_t level, Plant plant, vec2 fade, const View& view, Selection& selection) const;

  std::vector<Level> levels_;
  std::vector<std::vector<std::size_t>> ladders_;
  std::size_t own_rung_ = 0;
  /// The levels from this one on are blades less their lowest
  /// segment, their lowest two, and so on.
  std::size_t first_cut_level_;
  std::optional<Thicket> thicket_;
  float stiffness_;
  float flutter_;
  vec3 extent_{0};  ///< Of the model, from its middle.
};

bool wants_impostors(const Species& species);
/// Low plants are many, and add little to a reflection.
bool is_mirrored(const Species& species, const RenderScene& scene);

/// Moves the vertices of a bent blade towards the triangle that stands for it from afar: not at all
/// while that would err by well over the tolerance, and fully by the time that it takes over.
void straighten_blade(std::span<vec3> blade, float pixels_tall, float tolerance);

}  // namespace seep

#pragma once

#include <memory>
#include <optional>

#include "core/image.h"
#include "terrain/palette.h"
#include "terrain/terrain.h"

namespace seep {

/// What covers the terrain: a texture, else a palette, else the five materials.
struct GroundParams {
  std::shared_ptr<const Image> texture;  ///< Laid once over the terrain, as a map is.
  std::optional<Palette> palette;

  Color soil = rgb(0x8a7250);
  Color sand = rgb(0xc4ad84);
  Color rock = rgb(0x827e7a);
  Color grass = rgb(0x587232);
  Color snow = rgb(0xf2f5fa);
  double grain = 1;  ///< How mottled and rough it looks.
  double grass_cover = 0.85;
  double rock_slope_degrees = 40;
  bool rock_is_placed = false;       ///< Whether the scene gave that.
  std::optional<double> sand_below;  ///< A height.
  std::optional<double> snow_above;  ///< A height.
  double shore = 0;                  ///< About how far over a sea the ground is washed bare.
  double sea_level = -HUGE_VAL;
  double moss = 0.3;    ///< How much grows in the shade of trees.
  double strata = 0.2;  ///< How plainly cliffs show their beds.
  double crags = 0;     ///< The width of the largest blocks of bare rock.
  std::uint32_t seed = 0;

  /// Whether no texture or palette replaces them.
  [[nodiscard]] bool has_materials() const { return !texture && !palette; }
  /// How far rock breaks along its strata, and not along steep joints.
  [[nodiscard]] float bedded_share() const { return glm::smoothstep(0.3F, 0.7F, float(strata)); }
  /// Whether it is a desert's, with sand and little turf. A beach has grass behind it.
  [[nodiscard]] bool is_arid() const { return sand_below && grass_cover < 0.3; }
  [[nodiscard]] bool has_snow() const { return snow_above && has_materials(); }
};

/// How far noise pushes a line of sand or snow up and down.
inline double fray_of(const TerrainParams& terrain) {
  return 0.03 * terrain.full_height().length() + 1e-4 * terrain.area.longer_side();
}

/// From 0 among dunes, whose steep sides are sand all the same, to 1 above them.
inline float above_dunes(const std::optional<Dunes>& dunes, float height) {
  return dunes && dunes->below ? ease_in(height - *dunes->below, dunes->height) : 1;
}

/// The sRGB colour of dry ground at the centres of `size` cells that tile a field. The pattern
/// belongs to the land: it does not depend on `size`, and it slides as the terrain scrolls.
Grid<vec3> ground_albedo(const GroundParams& ground, const TerrainParams& terrain,
                         const HeightField& field, ivec2 size, double time);

struct GroundMaps {
  Grid<vec3> colors;
  Grid<Texel> shares;  ///< Of sand, rock, grass and snow. Empty with a texture or a palette.
};
/// The same colours, with what they are made of.
GroundMaps bake_materials(const GroundParams& ground, const TerrainParams& terrain,
                          const HeightField& field, ivec2 size, double time);

enum class GroundMaterial { soil, sand, rock, grass, snow };
/// How much of the ground each material covers. They sum to 1.
using GroundShares = std::array<float, 5>;
Grid<GroundShares> ground_shares(const GroundParams& ground, const TerrainParams& terrain,
                                 const HeightField& field, ivec2 size, double time);

/// How little water the ground holds, from 0 to 1, in `size` cells: a texture's brightness, or else
/// a mottling with the contrast that painted ground lacks.
Grid<float> ground_pattern(const GroundParams& ground, const Area& area, ivec2 size);

/// Saturated ground keeps the first of these shares of its sRGB colour, and the second times that
/// colour. So it is darker and richer: water traps light that dry grains would scatter back.
/// Renders use them too.
inline constexpr vec2 kWetDarkening{0.42F, 0.3F};

/// The sRGB colour of ground at a saturation from 0 to 1.
inline vec3 wet_color(vec3 dry, float saturation) {
  return glm::mix(dry, dry * (kWetDarkening.x + kWetDarkening.y * dry), saturation);
}

}  // namespace seep

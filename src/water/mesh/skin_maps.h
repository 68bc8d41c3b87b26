#pragma once

#include <span>
#include "objects/texel_sites.h"
#include "water/mesh/skin.h"
#include "water/water.h"

namespace seep {

/// Paints the water of a skin's patches into an object's maps. A tile of texels costs nothing
/// until water first comes near it.
class SkinMaps {
 public:
  /// Both must outlive this.
  SkinMaps(const Object& object, const Skin& skin);

  /// `water` is each patch's depth and saturation.
  WetMaps paint(std::span<const vec2> water, bool with_depth);

 private:
  static constexpr int kTileSide = 16;

  struct MapTile {
    ivec2 first, end;
    Box box;  ///< Around the points of the mesh that it shows.
    /// Each row's run of weights, from its start up to the next one's. Empty until needed.
    std::vector<std::uint32_t> starts;
    /// One for each texel of a row. Those that have fewer are filled out with zeros.
    std::vector<std::array<Skin::Near, kTileSide>> weights;
  };

  /// Boxes around what the patches reach that have never had water before.
  std::vector<Box> newly_wet(std::span<const vec2> water);
  void weigh(MapTile& tile) const;

  const Mesh& mesh_;
  const Skin& skin_;
  std::vector<Triangle> triangles_;
  Grid<TexelSite> sites_;
  std::vector<MapTile> tiles_;
  std::vector<bool> reached_;  ///< For each run of patches.
};

}  // namespace seep

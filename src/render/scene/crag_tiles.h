// The land's triangles, split near the camera to show its crags.
#pragma once

#include "render/scene/crag_tile.h"
#include "render/scene/sown_range.h"

namespace seep {

/// A quadtree over each chunk. A vertex's detail fades in with its distance alone, so tiles meet
/// and nothing pops: Strugar, "Continuous distance-dependent level of detail", 2009.
class CragTiles {
 public:
  /// Starts a frame. `tolerance` is how many pixels a level of detail may err by.
  void update(std::shared_ptr<const LandChunks> land, const View& camera, float tolerance);

  struct Found {
    std::vector<const CragTile*> surfaces;
    std::vector<const CragTile*>
        with_slabs;  ///< Among those, and the tiles that they are parts of.
  };

  /// The tiles that take the place of a chunk in a view of this frame, with vertices no closer than
  /// `least_spacing`. It returns false, and gives none, if the chunk is drawn as it is.
  bool refine(std::size_t chunk, const Frustum& frustum, float least_spacing, Found& found);

 private:
  struct Search;

  [[nodiscard]] bool splits(const CragTile& tile, float least_spacing) const;
  void visit(CragTile& tile, const Search& search);
  /// Its crags sink into the land before their largest blocks are too small to see.
  void show_root(CragTile& root) const;
  void show(CragTile& quarter, const CragTile& whole) const;

  std::shared_ptr<const LandChunks> land_;
  std::map<std::size_t, CragTile> roots_;
  PixelWidths widths_;
  std::optional<Frustum> picture_;
  float least_pixels_ = 0;  ///< Between two vertices.
  int frame_ = 0;
};

}  // namespace seep

// Solid blocks set into a crag. Its own surface is a sheet that has been pushed out, and so has
// round edges and stretched walls. These give it straight edges and flat faces, at every size.
#pragma once

#include "core/mesh.h"
#include "core/random.h"
#include "render/scene/sown_range.h"
#include "terrain/crags.h"

namespace seep {

struct CragTile;

/// Those of one tile, a few of its cells wide. Its quarters add smaller ones.
class Slabs {
 public:
  Slabs() = default;
  Slabs(const CragTile& tile, const Crags& crags);

  struct Slab {
    ivec2 vertex;  ///< Of the tile, which it is set in at.
    vec3 middle;
    vec3 burial;  ///< The shift that takes it out of sight.
    float radius;
    float stride;  ///< The tile's, there.
    float tone;
    float sunk = 1;  ///< In this frame, as a share of its burial.
  };

  /// What a vertex of the mesh belongs to, and how far it stands out, from 0 to 1 at the most.
  struct Corner {
    std::uint32_t slab;
    float proud;
  };

  /// A slab comes out of the rock as its tile's cells grow past `least_pixels`, and goes back if
  /// the eye would enter it.
  void show(const PixelWidths& widths, float least_pixels);
  /// The mesh's vertices in this frame. A caster lies a little deeper, so as not to shade itself.
  void place(std::vector<vec3>& positions, bool as_caster) const;

  Mesh mesh;
  std::vector<Slab> all;
  std::vector<Corner> corners;
  Box box;

 private:
  void add(const CragTile& tile, ivec2 vertex, vec3 normal, float bedded, Random& random);
};

}  // namespace seep

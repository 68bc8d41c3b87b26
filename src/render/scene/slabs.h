// Solid blocks set into a crag. Its own surface is a sheet that has been pushed out, and so has
// round edges and stretched walls. These give it straight edges and flat faces, at every size.
#pragma once

#include "render/scene/crag_surface.h"
#include "render/scene/slab_shape.h"
#include "render/scene/sown_range.h"

namespace seep {

/// Those of one tile, a few of its cells wide. Its quarters add smaller ones.
class Slabs {
 public:
  Slabs() = default;
  /// The tile has `cells` of a surface, from its vertex `first`.
  Slabs(const CragSurface& surface, ivec2 first, ivec2 cells);

  struct Slab {
    const SlabShape* shape;
    glm::mat3 axes;  ///< From that to the world.
    dvec2 place;     ///< Among the vertices of its patch.
    vec3 middle;
    vec3 outward;
    float reach;   ///< That way, from its middle.
    float proud;   ///< How much of that is out of the rock.
    float stride;  ///< Of the cells that it is set in.
    int lead;      ///< It comes out so many splits before they do.
    vec3 slump;    ///< To where the crag is until then.
    float hollow;  ///< Of the crag that it is set in.
    float tone;
    float radius = 0;
    float sunk = 1;      ///< In this frame. At 1 it is out of sight.
    float slumped = 0;   ///< In this frame.
    float fineness = 0;  ///< In this frame, on the way from one of its shape's to the next.
  };

  /// What a vertex of the mesh belongs to, and how far it stands out, from 0 to 1 at the most.
  struct Corner {
    std::uint32_t slab;
    float proud;
    float cleft;
  };

  /// A slab comes out of the rock as its tile's cells grow past `least_pixels`, and goes back if
  /// the eye would enter it. Well outside the picture it stays whole. This makes the mesh.
  void show(const Frustum& picture, const PixelWidths& widths, float least_pixels);
  /// The mesh's vertices in this frame. A caster lies a little deeper, so as not to shade itself.
  void place(std::vector<vec3>& positions, bool as_caster) const;

  Mesh mesh;
  std::vector<Slab> all;
  std::vector<Corner> corners;
  Box box;

 private:
  /// Those that are a few of a surface's cells wide. They come out `lead` splits before it would.
  void sow(const CragSurface& surface, ivec2 first, ivec2 cells, int lead);
  void add(const CragSurface& surface, ivec2 vertex, int lead, Random random);
  void add_to_mesh(std::uint32_t number);
};

}  // namespace seep

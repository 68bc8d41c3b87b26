#pragma once

#include "render/scene/land_chunks.h"
#include "render/scene/slabs.h"

namespace seep {

/// A chunk of land, or a quarter of a tile, with as many cells as the chunk has.
struct CragTile {
  struct Vertex {
    Outcrop outcrop;
    vec3 shift{0};  ///< From the ground.
    vec3 turn{0};   ///< What it adds to the ground's normal.

    Vertex operator+(const Vertex& other) const {
      return {outcrop + other.outcrop, shift + other.shift, turn + other.turn};
    }
    Vertex operator*(float factor) const {
      return {outcrop * factor, shift * factor, turn * factor};
    }
  };

  /// A vertex where its patch meets another. Their crags differ a little, so each is tucked under
  /// the other's.
  struct Hem {
    ivec2 vertex;
    vec3 tuck;  ///< From the ground, for each metre of its rise.
  };

  int splits = 0;  ///< How many times the patch's cells have been halved.
  ivec2 first{0};  ///< In such cells.
  float spacing = 0;
  bool craggy = true;
  /// Its cells are cut along their other diagonals, because those lie nearer the level. A wall that
  /// was cut from top to bottom would look combed.
  bool crossed = false;
  Grid<vec3> ground;
  Grid<float> strides;  ///< The spacing that each vertex counts as, which is more on a wall.
  float widest_stride = 0;
  Grid<Vertex> own;    ///< With all that its spacing can show.
  Grid<Vertex> shown;  ///< In this frame, on the way there from the tile that it is a quarter of.
  Box box;             ///< Of what is shown.
  int frame = -1;
  std::vector<Hem> hems;
  Slabs slabs;
  std::vector<CragTile> quarters;

  /// Where one of its vertices lies among the patch's.
  [[nodiscard]] dvec2 place_of(ivec2 vertex) const { return unsplit(first + vertex, splits); }
  /// Row by row. A caster lies under the surface, so as not to shade it.
  void place(std::vector<vec3>& positions, bool as_caster) const;
};

/// Of a chunk whose cells have been halved `splits` times. `first` is in such cells.
CragTile make_crag_tile(const LandChunks& chunks, const LandChunk& chunk, int splits, ivec2 first);

}  // namespace seep

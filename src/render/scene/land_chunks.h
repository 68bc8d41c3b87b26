// The triangles of a Land, in pieces that can be culled.
#pragma once

#include <map>

#include "world/land.h"

namespace seep {

struct LandChunk {
  enum class Kind {
    cells,
    skirt,  ///< Patches of unlike detail do not quite meet. This hangs below an edge, in the crack.
    bank,   ///< This slopes from an edge down into the other patch, so that no step shows.
    side,   ///< Of a block.
  };
  Kind kind;
  std::size_t patch;
  ivec2 first;  ///< A vertex of the patch.
  ivec2 step;   ///< From one of its columns to the next.
  ivec2 cells;  ///< All other kinds have one row.
  Box box;
  bool craggy = false;

  /// The patch's vertex that one of its own lies at, or under.
  [[nodiscard]] ivec2 vertex_at(int column, int row) const {
    return first + column * step + ivec2(0, kind == Kind::cells ? row : 0);
  }
};

class LandChunks {
 public:
  explicit LandChunks(std::shared_ptr<const Land> land);

  [[nodiscard]] std::span<const LandChunk> all() const { return chunks_; }
  [[nodiscard]] const Land& land() const { return *land_; }
  /// The rise per metre along x and z at each vertex of a patch.
  [[nodiscard]] const Grid<vec2>& slopes(std::size_t patch) const { return slopes_[patch]; }

  /// It has the chunk's triangles and as many vertices, which `place` gives. If it is `crossed`,
  /// its cells are cut along their other diagonals.
  [[nodiscard]] const Mesh& topology(const LandChunk& chunk, bool crossed) const {
    return topologies_.at({chunk.cells.x, chunk.cells.y})[int(crossed)];
  }
  /// Row by row.
  void place(const LandChunk& chunk, std::vector<vec3>& positions) const;

 private:
  void add(LandChunk chunk);
  void add_cells(std::size_t patch, ivec2 low, ivec2 high);
  void add_walls(LandChunk::Kind kind, std::size_t patch, ivec2 low, ivec2 high);
  [[nodiscard]] vec3 foot_of_bank(const LandChunk& bank, vec3 top) const;

  std::shared_ptr<const Land> land_;
  std::vector<Grid<vec2>> slopes_;
  std::vector<LandChunk> chunks_;
  std::map<std::pair<int, int>, std::array<Mesh, 2>> topologies_;
};

}  // namespace seep

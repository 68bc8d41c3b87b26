#include "water/texel_pass.h"
#include <algorithm>
#include "water/texel_sweep.h"

namespace seep {
namespace {

/// Settles what the texels of row z send over the edge: at a closed one it goes back to the sender.
/// Returns the depth that left by open ones.
double cross_edges(const TexelRules& rules, const TexelRows& rows, int z, ivec2 size) {
  double outflow = 0;
  const auto cross = [&](int x, ivec2 first, ivec2 last, Edge edge) {
    float share = 0;
    for (ivec2 way = first; way.y <= last.y; ++way.y) {
      for (way.x = first.x; way.x <= last.x; ++way.x)
        share += rules.stencil.share(way, {rows.gravity_x[x], rows.gravity_z[x]});
    }
    if (edge == Edge::closed) rows.gathered[x] += rows.free[x] * share;
    if (edge == Edge::open) outflow += rows.free[x] * share;
  };
  const Edges& edges = rules.edges;
  const int top = z == 0 ? 0 : -1;
  const int bottom = z == size.y - 1 ? 0 : 1;
  cross(0, {-1, top}, {-1, bottom}, edges.x_min);
  cross(size.x - 1, {1, top}, {1, bottom}, edges.x_max);
  for (const auto& [down, edge] : {std::pair(-1, edges.z_min), std::pair(1, edges.z_max)}) {
    if (z + down >= 0 && z + down < size.y) continue;
    for (int x = 0; x < size.x; ++x)
      cross(x, {x == 0 ? 0 : -1, down}, {x == size.x - 1 ? 0 : 1, down}, edge);
    // A corner is closed if either of its edges is.
    cross(0, {-1, down}, {-1, down}, std::max(edge, edges.x_min));
    cross(size.x - 1, {1, down}, {1, down}, std::max(edge, edges.x_max));
  }
  return outflow;
}

/// Each pass hands a row to the next as soon as it has finished it.
class PassChain {
 public:
  PassChain(TexelField& field, std::span<const TexelPass> passes,
            std::span<const WetTiles::Block> blocks)
      : field_(field),
        passes_(passes),
        blocks_(blocks),
        count_(int(passes.size())),
        scratch_({field.size.x, kRowsOfAPass * count_ + 1}) {}

  TexelLosses run() {
    for (int z = std::max(first_row(0) - 1, 0); z <= end_row(0); ++z)
      feed(0, z, field_.free.row(z));
    for (const WetTiles::Block& block : blocks_) {
      for (int x = block.first.x; x < block.end.x; ++x) losses_.evaporated += evaporated(true)[x];
    }
    return losses_;
  }

 private:
  enum Row { kGathered, kCarried, kFree, kSoaked, kRowsOfAPass };

  float* row_of(int pass, Row row) { return scratch_.row(kRowsOfAPass * pass + row); }
  /// The rows of soaked water between passes are a ring.
  float* soaked_row(int z) { return row_of(z % count_, kSoaked); }
  float* evaporated(bool counted) { return scratch_.row(kRowsOfAPass * count_ + int(counted)); }

  /// The rows that a pass finishes: one more each way than the next needs.
  [[nodiscard]] int first_row(int pass) const {
    return std::max(blocks_[0].first.y - (count_ - 1 - pass), 0);
  }
  [[nodiscard]] int end_row(int pass) const {
    return std::min(blocks_[0].end.y + (count_ - 1 - pass), field_.size.y);
  }
  [[nodiscard]] bool is_own(int z) const { return z >= blocks_[0].first.y && z < blocks_[0].end.y; }

  void aim_at_finished_row(int pass, int z, TexelRows& rows) {
    const bool last = pass + 1 == count_;
    rows.next_free = last ? field_.next_free.row(z) : row_of(pass, kFree);
    rows.next_soaked = last ? field_.next_soaked.row(z) : soaked_row(z);
    rows.soaked = pass == 0 ? field_.soaked.row(z) : soaked_row(z);
    rows.room = field_.room.row(z);
    rows.evaporated = evaporated(is_own(z));
    if (!passes_[pass].rules.local) return;
    rows.undried = field_.local->undried.row(z);
    rows.permeability = field_.local->permeability.row(z);
  }

  void feed(int pass, int z, const float* free) {
    const TexelRules& rules = passes_[pass].rules;
    TexelRows rows{free, field_.gravity_x.row(z), field_.gravity_z.row(z), row_of(pass, kGathered),
                   row_of(pass, kCarried)};
    if (z > first_row(pass)) aim_at_finished_row(pass, z - 1, rows);
    for (const WetTiles::Block& block : blocks_)
      sweep_row(rules, rows, {block.first.x, block.end.x});
    if (z < field_.size.y) {
      const double outflow = cross_edges(rules, rows, z, field_.size);
      if (is_own(z)) losses_.outflow += outflow;
    }
    if (rows.next_free == nullptr) return;

    // The last vector of a row may have carried water into the border, where there is no ground.
    rows.next_free[field_.size.x] = 0;
    if (pass + 1 == count_) return;
    passes_[pass + 1].wet_row(z - 1, rows.next_free);
    feed(pass + 1, z - 1, rows.next_free);
    if (z == field_.size.y && end_row(pass + 1) == z) feed(pass + 1, z, field_.free.row(z));
  }

  TexelField& field_;
  std::span<const TexelPass> passes_;
  std::span<const WetTiles::Block> blocks_;
  int count_;
  TexelGrid scratch_;
  TexelLosses losses_;
};

}  // namespace

void TexelPass::wet_row(int z, float* free) const {
  for (const auto [x, depth] : pours[z]) free[x] += depth;
  for (const auto& [weights, depth] : showers) {
    std::transform(weights->row(z), weights->row(z) + weights->width(), free, free,
                   [depth = depth](float weight, float before) { return before + weight * depth; });
  }
}

TexelLosses pass_blocks(TexelField& field, std::span<const TexelPass> passes,
                        std::span<const WetTiles::Block> blocks) {
  return blocks.empty() ? TexelLosses() : PassChain(field, passes, blocks).run();
}

}  // namespace seep

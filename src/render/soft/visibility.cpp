#include "render/soft/visibility.h"

#include "core/cpu.h"

namespace seep {
namespace {

std::vector<vec2> rank_one_lattice(int count, int step) {
  std::vector<vec2> offsets(count);
  for (int i = 0; i < count; ++i)
    offsets[i] = glm::fract(dvec2(i, i * step % count) / double(count) + 0.5) - 0.5;
  return offsets;
}

template <class Storage>
void make_zeros(Storage& storage, std::size_t& capacity, std::size_t count) {
  if (count > capacity) {
    storage.reset();
    capacity = 0;
    storage = hwy::AllocateAligned<typename Storage::element_type>(count);
    if (!storage) throw std::bad_alloc();
    capacity = count;
  }
  std::fill_n(storage.get(), count, 0);
}

}  // namespace

std::vector<vec2> sample_pattern(int count) {
  if (count == 4) return {{0, 0}, {0.25, -0.5}, {-0.5, 0.25}, {-0.25, -0.25}};  // A rotated grid.
  std::vector<vec2> best = rank_one_lattice(count, 1);
  float widest = 0;
  for (int step = 1; step < count; ++step) {
    const std::vector<vec2> lattice = rank_one_lattice(count, step);
    float gap = 1;
    for (const vec2 offset : std::span(lattice).subspan(1))
      gap = std::min(gap, glm::length(offset));
    if (gap > widest) best = lattice;
    widest = std::max(widest, gap);
  }
  return best;
}

void Visibility::reset(const Tile& tile, std::span<const vec2> pattern, bool with_ids) {
  tile_ = tile;
  pattern_.assign(pattern.begin(), pattern.end());
  with_ids_ = with_ids;
  // An odd number of cache lines keeps a column from crowding into a few sets of the cache.
  stride_ = round_up(tile.size.x * samples(), 2 * kMaxLanes) + kMaxLanes;
  const std::size_t count = std::size_t(stride_) * tile.size.y;
  make_zeros(depths_, depth_capacity_, count);
  if (with_ids) make_zeros(ids_, id_capacity_, count);
}

}  // namespace seep

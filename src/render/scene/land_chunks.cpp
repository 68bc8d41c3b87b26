#include "render/scene/land_chunks.h"

namespace seep {
namespace {

constexpr int kChunkCells = 16;

Mesh grid_topology(ivec2 cells, bool crossed) {
  Mesh mesh{.positions = std::vector<vec3>(std::size_t(cells.x + 1) * (cells.y + 1)),
            .parts = {{}}};
  for (int cell = 0; cell < cells.x * cells.y; ++cell) {
    auto [first, second] = cell_triangles(cell % cells.x, cell / cells.x, cells.x + 1);
    if (crossed) std::tie(first[2], second[1]) = std::pair(second[2], first[0]);
    mesh.parts[0].triangles.insert(mesh.parts[0].triangles.end(), {first, second});
  }
  return mesh;
}

}  // namespace

LandChunks::LandChunks(std::shared_ptr<const Land> land) : land_(std::move(land)) {
  const std::size_t count = land_->patches.size();
  for (std::size_t patch = 0; patch < count; ++patch) {
    const HeightField& field = land_->patches[patch].field;
    slopes_.push_back(slopes_of(field));
    const ivec2 cells = field.heights.size() - 1;
    const auto add_seam = [&](ivec2 low, ivec2 high) {
      add_walls(LandChunk::Kind::skirt, patch, low, high);
      add_walls(LandChunk::Kind::bank, patch, low, high);
    };
    if (patch + 1 < count) add_seam({0, 0}, cells);
    if (count == 1) add_walls(LandChunk::Kind::side, patch, {0, 0}, cells);
    if (patch == 0) {
      add_cells(patch, {0, 0}, cells);
      continue;
    }
    const ivec2 low = cells / 4;  // Of the hole that the patch before fills.
    const ivec2 high = cells * 3 / 4;
    add_cells(patch, {0, 0}, {cells.x, low.y});
    add_cells(patch, {0, high.y}, cells);
    add_cells(patch, {0, low.y}, {low.x, high.y});
    add_cells(patch, {high.x, low.y}, {cells.x, high.y});
    add_seam(low, high);
  }
}

void LandChunks::add(LandChunk chunk) {
  std::vector<vec3> positions;
  place(chunk, positions);
  for (const vec3 position : positions) chunk.box.add(position);
  const Grid<float>& exposure = land_->patches[chunk.patch].exposure;
  for (int row = 0;
       chunk.kind == LandChunk::Kind::cells && !exposure.empty() && row <= chunk.cells.y; ++row) {
    for (int column = 0; column <= chunk.cells.x; ++column)
      chunk.craggy |= exposure[chunk.vertex_at(column, row)] > 0;
  }
  const std::pair size(chunk.cells.x, chunk.cells.y);
  if (!topologies_.contains(size))
    topologies_[size] = {grid_topology(chunk.cells, false), grid_topology(chunk.cells, true)};
  chunks_.push_back(chunk);
}

void LandChunks::add_cells(std::size_t patch, ivec2 low, ivec2 high) {
  for (ivec2 at = low; at.y < high.y; at.y += kChunkCells) {
    for (at.x = low.x; at.x < high.x; at.x += kChunkCells)
      add({LandChunk::Kind::cells, patch, at, {1, 0}, glm::min(high - at, kChunkCells)});
  }
}

void LandChunks::add_walls(LandChunk::Kind kind, std::size_t patch, ivec2 low, ivec2 high) {
  const std::array<ivec2, 5> corners{low, {low.x, high.y}, high, {high.x, low.y}, low};
  for (std::size_t side = 0; side < 4; ++side) {
    const ivec2 along = corners[side + 1] - corners[side];
    const int length = std::abs(along.x + along.y);
    for (int done = 0; done < length; done += kChunkCells) {
      add({kind,
           patch,
           corners[side] + done * glm::sign(along),
           glm::sign(along),
           {std::min(length - done, kChunkCells), 1}});
    }
  }
}

vec3 LandChunks::foot_of_bank(const LandChunk& bank, vec3 top) const {
  constexpr double kRun = 2;  // For each metre of the step.
  constexpr int kTaps = 8;    // To a cell.
  const HeightField& own = land_->patches[bank.patch].field;
  const bool outer = glm::any(glm::equal(bank.first % (own.heights.size() - 1), ivec2(0)));
  const HeightField& other = land_->patches[outer ? bank.patch + 1 : bank.patch - 1].field;
  const dvec2 way = dvec2(-bank.step.y, bank.step.x) * (outer ? 1.0 : -1.0);
  // The most that the other patch lies under the edge, so far out, as far as the next vertices.
  const auto drop_at = [&](double out) {
    double most = -HUGE_VAL;
    for (int tap = -kTaps; tap <= kTaps; ++tap) {
      const dvec2 edge =
          dvec2(top.x, top.z) + dvec2(tap * bank.step) * own.spacing() / double(kTaps);
      most = std::max<double>(most, height_at(own, edge) - height_at(other, edge + out * way));
    }
    return most;
  };
  const double step = std::max(drop_at(0), 0.0);
  const double reach = kRun * step;
  return dvec3(top) + dvec3(reach * way.x, -drop_at(reach) - step / 4, reach * way.y);
}

void LandChunks::place(const LandChunk& chunk, std::vector<vec3>& positions) const {
  const HeightField& field = land_->patches[chunk.patch].field;
  const dvec2 spacing = field.spacing();
  positions.clear();
  for (int row = 0; row <= chunk.cells.y; ++row) {
    for (int column = 0; column <= chunk.cells.x; ++column) {
      const ivec2 at = chunk.vertex_at(column, row);
      const dvec2 point = field.area.origin + dvec2(at) * spacing;
      positions.emplace_back(point.x, field.heights[at], point.y);
    }
  }
  if (chunk.kind == LandChunk::Kind::cells) return;
  for (vec3& foot : std::span(positions).last(chunk.cells.x + 1)) {
    if (chunk.kind == LandChunk::Kind::bank) foot = foot_of_bank(chunk, foot);
    if (chunk.kind == LandChunk::Kind::skirt) foot.y -= float(field.area.longer_side() / 32);
    if (chunk.kind == LandChunk::Kind::side) foot.y = float(block_base(field.area, land_->heights));
  }
}

}  // namespace seep

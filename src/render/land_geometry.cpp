#include "render/land_geometry.h"

#include <algorithm>

namespace seep {
namespace {

constexpr int kChunkCells = 16;

struct LandVertex {
  vec3 position;
  vec4 surface;
  vec3 motion;
};

void upload_land(gl::Geometry& geometry, std::span<const LandVertex> vertices,
                 std::span<const Triangle> triangles) {
  geometry.set_vertices(vertices, {{0, 3, GL_FLOAT},
                                   {1, 4, GL_FLOAT, offsetof(LandVertex, surface)},
                                   {2, 3, GL_FLOAT, offsetof(LandVertex, motion)}});
  geometry.set_triangles(triangles);
}

/// Calls `visit` with the vertices along each side of a rectangle, and that side's outward normal.
template <class Visit>
void walk_sides(ivec2 low, ivec2 high, Visit visit) {
  const std::array<ivec2, 5> corners{low, {low.x, high.y}, high, {high.x, low.y}, low};
  for (std::size_t side = 0; side < 4; ++side) {
    const ivec2 step = glm::sign(corners[side + 1] - corners[side]);
    std::vector<ivec2> places{corners[side]};
    while (places.back() != corners[side + 1]) places.push_back(places.back() + step);
    visit(places, vec2(-step.y, step.x));
  }
}

/// Joins the last `count` pairs of vertices into a wall.
void add_wall(std::size_t end, std::size_t count, std::vector<Triangle>& triangles) {
  for (auto top = std::uint32_t(end - 2 * count); top + 2 < end; top += 2) {
    triangles.push_back({top, top + 1, top + 2});
    triangles.push_back({top + 2, top + 1, top + 3});
  }
}

/// Cuts a patch into chunks that can be culled.
class PatchBuilder {
 public:
  explicit PatchBuilder(const LandPatch& patch) : patch_(patch), size_(patch.field.heights.size()) {
    const Grid<vec2> slopes = slopes_of(patch.field);
    for (int z = 0; z < size_.y; ++z) {
      for (int x = 0; x < size_.x; ++x) {
        const Shade& shade = patch.shade(x, z);
        vertices.push_back({patch.field.vertex(x, z),
                            {slopes(x, z), shade.sun_clearance, shade.open_sky},
                            patch.motion.empty() ? vec3(0) : patch.motion(x, z)});
      }
    }
  }

  /// A hollow patch lacks its middle half each way.
  void add_cells(bool hollow) {
    const ivec2 cells = size_ - 1;
    const ivec2 count = (cells + kChunkCells - 1) / kChunkCells;
    for (int chunk = 0; chunk < count.x * count.y; ++chunk) {
      const ivec2 corner = ivec2(chunk % count.x, chunk / count.x) * kChunkCells;
      for (int i = 0; i < kChunkCells * kChunkCells; ++i) {
        const ivec2 cell = corner + ivec2(i % kChunkCells, i / kChunkCells);
        const bool in_hole = hollow && cell == glm::clamp(cell, cells / 4, cells * 3 / 4 - 1);
        if (cell.x >= cells.x || cell.y >= cells.y || in_hole) continue;
        for (const Triangle& half : cell_triangles(cell.x, cell.y, size_.x))
          triangles.push_back(half);
      }
      close_chunk();
    }
  }

  /// Patches of unlike detail do not quite meet. A skirt below each edge closes the cracks.
  void add_skirt(ivec2 low, ivec2 high) {
    walk_sides(low, high, [&](const std::vector<ivec2>& places, vec2 /*outward*/) {
      for (const ivec2 place : places) {
        LandVertex vertex = vertices[place.y * size_.x + place.x];
        vertices.push_back(vertex);
        vertex.position.y -= float(patch_.field.area.longer_side() / 32);
        vertices.push_back(vertex);
      }
      add_wall(vertices.size(), places.size(), triangles);
      close_chunk();
    });
  }

  std::vector<LandVertex> vertices;
  std::vector<Triangle> triangles;
  std::vector<LandChunk> chunks;

 private:
  void close_chunk() {
    if (first_ == triangles.size()) return;
    Box box;
    for (const Triangle& triangle : std::span(triangles).subspan(first_)) {
      for (const std::uint32_t corner : triangle) box.add(vertices[corner].position);
    }
    chunks.push_back({box, first_, triangles.size() - first_});
    first_ = triangles.size();
  }

  const LandPatch& patch_;
  ivec2 size_;
  std::size_t first_ = 0;  ///< The first triangle of the open chunk.
};

}  // namespace

LandGeometry::LandGeometry(const Land& land) {
  for (const LandPatch& patch : land.patches) {
    const bool hollow = !patches_.empty();
    const ivec2 cells = patch.field.heights.size() - 1;
    PatchBuilder builder(patch);
    builder.add_cells(hollow);
    if (&patch != &land.patches.back()) builder.add_skirt({0, 0}, cells);
    if (hollow) builder.add_skirt(cells / 4, cells * 3 / 4);
    patches_.push_back({{}, builder.chunks});
    upload_land(patches_.back().geometry, builder.vertices, builder.triangles);
  }
  if (patches_.size() == 1) upload_sides(land);
}

void LandGeometry::upload_sides(const Land& land) {
  const HeightField& field = land.patches[0].field;
  const auto base = float(block_base(field.area, land.heights));
  std::vector<LandVertex> vertices;
  std::vector<Triangle> triangles;
  walk_sides({0, 0}, field.heights.size() - 1, [&](const std::vector<ivec2>& places, vec2 outward) {
    for (const ivec2 place : places) {
      const vec3 top = field.vertex(place.x, place.y);
      vertices.push_back({top, {outward, top.y, 0}});
      vertices.push_back({{top.x, base, top.z}, {outward, top.y, 0}});
    }
    add_wall(vertices.size(), places.size(), triangles);
  });
  upload_land(sides_, vertices, triangles);
  side_triangles_ = triangles.size();
}

void LandGeometry::draw_patch(std::size_t patch, const View& view,
                              const std::function<void(const Box&)>& begin) const {
  const Frustum frustum(view);
  std::vector<LandChunk> chunks = patches_[patch].chunks;
  std::erase_if(chunks, [&](const LandChunk& chunk) { return !frustum.touches(chunk.box); });
  std::stable_sort(chunks.begin(), chunks.end(), [&](const LandChunk& a, const LandChunk& b) {
    return view.depth_of(a.box.center()) < view.depth_of(b.box.center());
  });
  gl::Pacer pacer;
  for (const LandChunk& chunk : chunks) {
    begin(chunk.box);
    patches_[patch].geometry.draw(chunk.first_triangle, chunk.triangles);
    pacer.add(chunk.triangles);
  }
}

void LandGeometry::draw_sides() const {
  if (side_triangles_ > 0) sides_.draw(0, side_triangles_);
}

}  // namespace seep

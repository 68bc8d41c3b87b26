#include "render/scene/crag_tiles.h"

#include "core/interrupt.h"

namespace seep {
namespace {

/// A tile's own detail is whole once its cells are this many times the least in the picture.
constexpr float kWholeAt = 1.6F;

/// Forgets the quarters that a frame did not use.
void prune(CragTile& tile, int frame) {
  if (std::ranges::count(tile.quarters, frame, &CragTile::frame) == 0) tile.quarters.clear();
  for (CragTile& quarter : tile.quarters) prune(quarter, frame);
}

Box raised(Box box, float rise) {
  box.low -= dvec3(rise, 0, rise);
  box.high += rise;
  return box;
}

}  // namespace

struct CragTiles::Search {
  const LandChunk& chunk;
  const Frustum& frustum;
  float least_spacing;
  Found& found;
};

void CragTiles::update(std::shared_ptr<const LandChunks> land, const View& camera,
                       float tolerance) {
  constexpr float kPixelsAtOneOfTolerance = 3;
  if (land != land_) roots_.clear();
  land_ = std::move(land);
  std::erase_if(roots_, [&](const auto& entry) { return entry.second.frame != frame_; });
  for (auto& [chunk, root] : roots_) prune(root, frame_);
  ++frame_;
  widths_ = PixelWidths::of(camera);
  picture_.emplace(camera, Tile{ivec2(0), camera.size});
  least_pixels_ = kPixelsAtOneOfTolerance * std::sqrt(tolerance);
}

bool CragTiles::refine(std::size_t chunk, const Frustum& frustum, float least_spacing,
                       Found& found) {
  const LandChunk& whole = land_->all()[chunk];
  const Crags& crags = land_->land().crags;
  if (!whole.craggy) return false;
  const float pixel = widths_.at(whole.box.center(), float(glm::length(whole.box.size()) / 2));
  if (std::max(least_pixels_ * pixel, least_spacing) > crags.coarsest_spacing()) return false;
  if (!frustum.touches(raised(whole.box, crags.rise_within(HUGE_VALF)))) return true;
  auto root = roots_.find(chunk);
  if (root == roots_.end())
    root = roots_.emplace(chunk, make_crag_tile(*land_, whole, 0, whole.first)).first;
  if (std::exchange(root->second.frame, frame_) != frame_) show_root(root->second);
  visit(root->second, {whole, frustum, least_spacing, found});
  return true;
}

bool CragTiles::splits(const CragTile& tile, float least_spacing) const {
  const vec3 nearest = glm::clamp(dvec3(widths_.eye), tile.box.low, tile.box.high);
  return tile.craggy &&
         tile.widest_stride / 2 > std::max({least_pixels_ * widths_.at(nearest), least_spacing,
                                            land_->land().crags.finest_spacing()});
}

void CragTiles::visit(CragTile& tile, const Search& search) {
  if (!tile.slabs.corners.empty() && search.frustum.touches(tile.slabs.box))
    search.found.with_slabs.push_back(&tile);
  if (!splits(tile, search.least_spacing)) {
    if (search.frustum.touches(tile.box)) search.found.surfaces.push_back(&tile);
    return;
  }
  if (!search.frustum.touches(
          raised(tile.box, land_->land().crags.rise_within(tile.widest_stride))))
    return;
  stop_if_interrupted();
  for (int i = int(tile.quarters.size()); i < 4; ++i) {
    tile.quarters.push_back(
        make_crag_tile(*land_, search.chunk, tile.splits + 1,
                       2 * tile.first + search.chunk.cells * ivec2(i % 2, i / 2)));
  }
  for (CragTile& quarter : tile.quarters) {
    if (std::exchange(quarter.frame, frame_) != frame_) show(quarter, tile);
    visit(quarter, search);
  }
}

void CragTiles::show_root(CragTile& root) const {
  const float coarsest = land_->land().crags.coarsest_spacing();
  root.shown = make_grid(root.own.size(), [&](int x, int z) {
    const float pixels = coarsest / (widths_.at(root.ground(x, z)) + 1e-9F);
    return root.own(x, z) * glm::smoothstep(1.1F * least_pixels_, 2 * least_pixels_, pixels);
  });
  root.slabs.show(*picture_, widths_, least_pixels_);
  root.box = {};
  for (std::size_t i = 0; i < root.ground.values().size(); ++i)
    root.box.add(root.ground.values()[i] + root.shown.values()[i].shift);
}

void CragTiles::show(CragTile& quarter, const CragTile& whole) const {
  const ivec2 size = quarter.own.size();
  const ivec2 offset = quarter.first - 2 * whole.first;
  vec3 low(HUGE_VALF);
  vec3 high(-HUGE_VALF);
  for (ivec2 at(0); at.y < size.y; ++at.y) {
    for (at.x = 0; at.x < size.x; ++at.x) {
      // It lies on one of the whole's vertices, or halfway along an edge of its triangles.
      const ivec2 fine = offset + at;
      const ivec2 one(fine.x / 2, (fine.y + int(!whole.crossed)) / 2);
      const ivec2 other((fine.x + 1) / 2, (fine.y + int(whole.crossed)) / 2);
      CragTile::Vertex coarse = (whole.shown[one] + whole.shown[other]) * 0.5F;
      coarse.shift += (whole.ground[one] + whole.ground[other]) / 2.0F - quarter.ground[at];
      vec3 point = quarter.ground[at] + coarse.shift;
      const float pixels = quarter.strides[at] / (widths_.at(point) + 1e-9F);
      const float detail = glm::smoothstep(least_pixels_, kWholeAt * least_pixels_, pixels);
      quarter.shown[at] = coarse * (1 - detail) + quarter.own[at] * detail;
      point = quarter.ground[at] + quarter.shown[at].shift;
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }
  quarter.box = {low, high};
  quarter.slabs.show(*picture_, widths_, least_pixels_);
}

}  // namespace seep

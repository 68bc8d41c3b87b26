#include "water/mesh/skin_maps.h"
#include <algorithm>

namespace seep {
namespace {

constexpr std::size_t kPatchRun = 32;

}  // namespace

SkinMaps::SkinMaps(const Object& object, const Skin& skin)
    : mesh_(object.mesh->mapped().mesh),
      skin_(skin),
      triangles_(mesh_.triangles()),
      sites_(texel_sites(object.mesh->mapped(), object.map_size)),
      reached_(skin.patches().size() / kPatchRun + 1) {
  for (int y = 0; y < sites_.height(); y += kTileSide) {
    for (int x = 0; x < sites_.width(); x += kTileSide)
      tiles_.push_back({{x, y}, glm::min(ivec2(x, y) + kTileSide, sites_.size())});
  }
#pragma omp parallel for schedule(static)
  for (MapTile& tile : tiles_) {
    for (int y = tile.first.y; y < tile.end.y; ++y) {
      for (const TexelSite& site :
           std::span(sites_.row(y) + tile.first.x, sites_.row(y) + tile.end.x)) {
        if (site.triangle != TexelSite::kNone)
          tile.box.add(site.blend(mesh_.positions, triangles_[site.triangle]));
      }
    }
  }
}

std::vector<Box> SkinMaps::newly_wet(std::span<const vec2> water) {
  const float reach = 1.01F * Skin::kReach * skin_.cell();
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < water.size(); ++i) {
    if (water[i] == vec2(0) || reached_[i / kPatchRun]) continue;
    reached_[i / kPatchRun] = true;
    Box& box = boxes.emplace_back();
    const std::size_t first = i - i % kPatchRun;
    for (std::size_t member = first; member < std::min(first + kPatchRun, water.size()); ++member) {
      box.add(skin_.patches()[member].center - reach);
      box.add(skin_.patches()[member].center + reach);
    }
  }
  return boxes;
}

void SkinMaps::weigh(MapTile& tile) const {
  Skin::Search search(skin_);
  tile.starts = {0};
  for (int y = tile.first.y; y < tile.end.y; ++y) {
    const std::size_t start = tile.starts.back();
    for (int x = tile.first.x; x < tile.end.x; ++x) {
      const TexelSite& site = sites_(x, y);
      if (site.triangle == TexelSite::kNone) continue;
      const Triangle& triangle = triangles_[site.triangle];
      const dvec3 normal = mesh_.area_normal(triangle);
      const auto found = search.weights(site.blend(mesh_.positions, triangle),
                                        normal / std::max(glm::length(normal), 1e-30));
      tile.weights.resize(std::max(tile.weights.size(), start + found.size()));
      for (std::size_t i = 0; i < found.size(); ++i)
        tile.weights[start + i][x - tile.first.x] = found[i];
    }
    tile.starts.push_back(tile.weights.size());
  }
}

WetMaps SkinMaps::paint(std::span<const vec2> water, bool with_depth) {
  WetMaps maps{Grid<float>(with_depth ? sites_.size() : ivec2(0)), Grid<float>(sites_.size())};
  const std::vector<Box> fresh = newly_wet(water);
#pragma omp parallel for schedule(dynamic, 4)
  for (MapTile& tile : tiles_) {
    if (tile.starts.empty()) {
      if (std::ranges::none_of(fresh, [&](const Box& box) { return box.meets(tile.box); }))
        continue;
      weigh(tile);
    }
    for (int y = tile.first.y; y < tile.end.y; ++y) {
      std::array<vec2, kTileSide> sums{};
      for (std::size_t i = tile.starts[y - tile.first.y]; i < tile.starts[y - tile.first.y + 1];
           ++i) {
        for (int x = 0; x < kTileSide; ++x)
          sums[x] += tile.weights[i][x].closeness * water[tile.weights[i][x].patch];
      }
      for (int x = tile.first.x; x < tile.end.x; ++x) {
        if (with_depth) maps.depth(x, y) = sums[x - tile.first.x].x;
        maps.saturation(x, y) = std::min(sums[x - tile.first.x].y, 1.0F);
      }
    }
  }
  return maps;
}

}  // namespace seep

#include "render/scene/plant_lod.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "foliage/bend.h"
#include "foliage/model.h"

namespace seep {
namespace {

/// Nominal: the blade is straightened gradually, so the change itself never shows.
constexpr float kTriangleError = 1.0F / 32;

/// Straightening starts at this many times the size at which it ends.
constexpr float kStraightenFrom = 1.6F;

/// One triangle must be this much wider than a tapering blade to cover as much.
constexpr float kTriangleWidening = 1.3F;

constexpr std::uint32_t kHidden = UINT32_MAX;
constexpr std::uint32_t kDepthRanks = 32 << 6;

/// Plants are drawn one upright strip of the view after another, so that the samples in use stay in
/// the cache.
constexpr std::uint32_t kStrips = 16;
constexpr std::uint32_t kRanks = kStrips * kDepthRanks;

std::uint32_t strip_of(vec3 point, const View& view) {
  const vec4 raster = view.raster_from_world * vec4(point, 1);
  const float share = raster.x / (float(view.size.x) * std::max(raster.w, 1e-9F));
  return std::uint32_t(std::min(std::max(0.0F, share * kStrips), kStrips - 1.0F));
}

/// Rises with depth, in steps of about 1.5%.
std::uint32_t depth_rank(float depth) {
  return (std::bit_cast<std::uint32_t>(glm::clamp(depth, 0x1p-8F, 0x1p23F)) >> 17) - (119 << 6);
}

/// Merges vertices that are within `error` of each other. Textured parts are left as they are,
/// since their UVs would tear.
Mesh simplified(Mesh mesh, float error) {
  const float* positions = &mesh.positions[0].x;
  const float size = meshopt_simplifyScale(positions, mesh.positions.size(), sizeof(vec3));
  for (MeshPart& part : mesh.parts) {
    if (part.material.texture) continue;
    std::vector<Triangle> fewer(part.triangles.size());
    const std::size_t corners = meshopt_simplifySloppy(
        fewer[0].data(), part.triangles[0].data(), 3 * part.triangles.size(), positions,
        mesh.positions.size(), sizeof(vec3), 0, std::min(error / size, 1.0F), nullptr);
    fewer.resize(corners / 3);
    if (!fewer.empty()) part.triangles = std::move(fewer);
  }
  return mesh.without_unused_vertices();
}

Mesh blade_from_segment(Mesh blade, std::ptrdiff_t first) {
  std::vector<Triangle>& triangles = blade.parts[0].triangles;
  triangles.erase(triangles.begin(), triangles.begin() + 2 * first);
  return blade.without_unused_vertices();
}

}  // namespace

PlantLod::PlantLod(const Stand& stand, const Area& area)
    : levels_{{stand.model, 0}},
      thicket_(Thicket::of(stand, area)),
      stiffness_(float(stand.species.stiffness)),
      flutter_(float(stand.species.flutter)) {
  for (const vec3 position : stand.model.positions) {
    extent_ = glm::max(extent_, glm::abs(position - vec3(0, 0.5F, 0)));
  }
  if (!stand.species.coarse.empty()) {
    for (const auto& [model, error] : stand.species.coarse)
      levels_.push_back({dressed(*model, stand.species), error});
  } else if (stand.species.mesh) {
    for (const float error : {1.0F / 96, 1.0F / 48, 1.0F / 24, 1.0F / 12, 1.0F / 6}) {
      Mesh model = simplified(stand.model, error);
      if (3 * model.triangle_count() > 2 * levels_.back().model.triangle_count()) continue;
      levels_.push_back({std::move(model), error});
    }
  } else if (stand.species.segments > 1) {
    Mesh triangle = dressed(make_blade(1), stand.species);
    for (vec3& position : triangle.positions) position.x *= kTriangleWidening;
    levels_.push_back({std::move(triangle), kTriangleError});
  }
  first_cut_level_ = levels_.size();
  for (int first = 1; thicket_ && first < stand.species.segments; ++first) {
    levels_.push_back({blade_from_segment(stand.model, first), 0});
  }
}

float PlantLod::reach(const Plant& plant, const WindField& wind) const {
  return glm::length(extent_ * plant.scale) +
         (wind.most_push / stiffness_ + kMostFlutter * flutter_) * plant.scale.y;
}

void PlantLod::select(const Stand& stand, const RenderScene& scene, const View& view,
                      const Tile& tile, float tolerance, Selection& selection) const {
  // In a thick thicket, blades are made cheap by cutting them and not by straightening them. The
  // choice holds for the whole shot, so no blade jumps from one way to the other.
  const bool cutting = thicket_ && !view.orthographic && !view.mirror_level;
  const Grid<float> hidden =
      cutting ? thicket_->hidden_heights(*scene.ground.terrain, view.eye) : Grid<float>();
  selection.straightening = !stand.species.mesh && !cutting && first_cut_level_ > 1;
  const auto segments = float(stand.species.segments);
  const auto level_of = [&](const Plant& plant, float depth) -> std::size_t {
    if (cutting) {
      const ivec2 cell = thicket_->cell_of(plant);
      const auto cut =
          std::size_t(std::min(hidden(cell.x, cell.y) / plant.scale.y * segments, segments - 1));
      return cut == 0 ? 0 : first_cut_level_ + cut - 1;
    }
    const float pixels = plant.scale.y * view.scale_at(depth);
    std::size_t level = first_cut_level_ - 1;
    while (level > 0 && levels_[level].error * pixels >= tolerance) --level;
    return level;
  };

  const Frustum frustum(view, tile);
  std::vector<std::uint32_t>& keys = selection.keys;
  keys.resize(stand.plants.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Plant& plant = stand.plants[i];
    const float depth = view.depth_of(plant.root);
    keys[i] = frustum.touches(plant.root + vec3(0, plant.scale.y / 2, 0), reach(plant, scene.wind))
                  ? std::uint32_t(level_of(plant, depth)) * kRanks +
                        strip_of(plant.root, view) * kDepthRanks + depth_rank(depth)
                  : kHidden;
  }
  sort_by_key(stand, selection);
}

/// A counting sort within each level.
void PlantLod::sort_by_key(const Stand& stand, Selection& selection) const {
  std::vector<std::uint32_t> starts(levels_.size() * kRanks);
  for (const std::uint32_t key : selection.keys) {
    if (key != kHidden) ++starts[key];
  }
  selection.plants.resize(levels_.size());
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    const std::span<std::uint32_t> ranks = std::span(starts).subspan(level * kRanks, kRanks);
    selection.plants[level].resize(std::accumulate(ranks.begin(), ranks.end(), std::size_t(0)));
    std::exclusive_scan(ranks.begin(), ranks.end(), ranks.begin(), 0U);
  }
  for (std::size_t i = 0; i < selection.keys.size(); ++i) {
    const std::uint32_t key = selection.keys[i];
    if (key != kHidden) selection.plants[key / kRanks][starts[key]++] = stand.plants[i];
  }
}

void straighten_blade(std::span<vec3> blade, float pixels_tall, float tolerance) {
  const float amount =
      (kStraightenFrom - kTriangleError * pixels_tall / tolerance) / (kStraightenFrom - 1);
  if (amount <= 0) return;
  const vec3 root = (blade[0] + blade[1]) / 2.0F;
  const vec3 half_width = (blade[1] - root) * kTriangleWidening;
  const float rise = 1 / float(blade.size() - 1);
  for (std::size_t i = 0; i + 1 < blade.size(); ++i) {
    const vec3 corner = i % 2 == 0 ? root - half_width : root + half_width;
    const vec3 straight = glm::mix(corner, blade.back(), float(i - i % 2) * rise);
    blade[i] = glm::mix(blade[i], straight, std::min(amount, 1.0F));
  }
}

}  // namespace seep

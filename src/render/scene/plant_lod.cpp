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

/// How far a plant's own model strays from its close-up.
float error_beside_close_up(Habit habit) {
  return 1.0F / (habit == Habit::tree ? 1450.0F : habit == Habit::shrub ? 560.0F : 180.0F);
}

constexpr float kImpostorError = 1.0F / 80;
/// A shadow is cast by an impostor only if it is less than this many texels tall, since a flat card
/// shades its own tree wrongly. A herb under the second casts none.
constexpr float kImpostorShadowTexels = 24;
constexpr float kLeastShadowTexels = 5;
/// A stand changes from one level to the next while its size changes by this share. Each plant
/// fades in a short part of that, since the two outlines differ and it looks like a ghost between.
constexpr float kFadeShare = 0.32F;
constexpr float kOwnPart = 0.4F;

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

bool casts_too_little(const Species& species, const View& from_sun) {
  return species.is_sown() && (species.is_thin() || species.habit == Habit::litter) &&
         species.height.high * from_sun.pixels_per_metre < kLeastShadowTexels;
}

/// Widens a herb, whose leaves would fall between a mirror's few samples. Returns false for one
/// that is short and up a bank, where those at the water's edge hide it.
bool fit_for_mirror(Plant& plant, const Species& species, float level) {
  constexpr float kWidening = 1.7F;
  plant.scale *= vec3(kWidening, 1, kWidening);
  return !species.is_low_herb() || plant.root.y - level < 0.6F * plant.scale.y;
}

}  // namespace

PlantLod::PlantLod(const Stand& stand, const Area& area)
    : thicket_(Thicket::of(stand, area)),
      stiffness_(float(stand.species.stiffness)),
      flutter_(float(stand.species.flutter)) {
  const Species& species = stand.species;
  for (std::size_t shape = 0; shape < species.shape_count(); ++shape) {
    ladders_.push_back({levels_.size()});
    float own_error = 0;
    if (!species.shapes.empty() && species.shapes[shape].close_up) {
      levels_.push_back({dressed(*species.shapes[shape].close_up, species), 0});
      ladders_.back().push_back(levels_.size());
      own_rung_ = 1;
      own_error = error_beside_close_up(species.habit);
    }
    levels_.push_back({model_of(species, shape), own_error});
    for (const vec3 position : levels_.back().model.positions)
      extent_ = glm::max(extent_, glm::abs(position - vec3(0, 0.5F, 0)));
    if (species.shapes.empty()) break;
    for (const auto& [model, error] : species.shapes[shape].coarse) {
      ladders_.back().push_back(levels_.size());
      levels_.push_back({dressed(*model, species), error});
    }
  }
  if (species.mesh && species.shapes.empty()) {
    for (const float error : {1.0F / 96, 1.0F / 48, 1.0F / 24, 1.0F / 12, 1.0F / 6}) {
      Mesh model = simplified(stand.model, error);
      if (3 * model.triangle_count() > 2 * levels_.back().model.triangle_count()) continue;
      ladders_[0].push_back(levels_.size());
      levels_.push_back({std::move(model), error});
    }
  } else if (!species.mesh && species.segments > 1) {
    Mesh triangle = dressed(make_blade(1), stand.species);
    for (vec3& position : triangle.positions) position.x *= kTriangleWidening;
    ladders_[0].push_back(levels_.size());
    levels_.push_back({std::move(triangle), kTriangleError});
  }
  first_cut_level_ = levels_.size();
  for (int first = 1; thicket_ && first < stand.species.segments; ++first) {
    levels_.push_back({blade_from_segment(stand.model, first), 0});
  }
}

void PlantLod::add_impostors(std::vector<Impostor> impostors) {
  for (std::size_t shape = 0; shape < impostors.size(); ++shape) {
    std::vector<std::size_t>& ladder = ladders_[shape];
    std::erase_if(ladder, [&](std::size_t level) { return levels_[level].error > kImpostorError; });
    const float error = std::max(kImpostorError, 1.6F * levels_[ladder.back()].error);
    ladder.push_back(levels_.size());
    levels_.push_back({std::move(impostors[shape].upright), error, true});
    levels_.push_back({std::move(impostors[shape].slices), error, true});
  }
}

bool wants_impostors(const Species& species) {
  constexpr std::size_t kFewestTriangles = 60;
  if (species.is_thin() || species.habit == Habit::litter) return false;
  return species.habit != Habit::model ||
         (species.is_sown() && species.mesh->triangle_count() >= kFewestTriangles);
}

bool is_mirrored(const Species& species, const RenderScene& scene) {
  constexpr double kLowestBlade = 0.004;  // Of the terrain's side.
  return species.is_sown() || species.mesh ||
         species.height.high >= kLowestBlade * scene.ground.terrain->area.longer_side();
}

float PlantLod::reach(const Plant& plant, const WindField& wind) const {
  return glm::length(extent_ * plant.scale) +
         (wind.most_push / stiffness_ + kMostFlutter * flutter_) * plant.scale.y;
}

void PlantLod::select(const Stand& stand, const RenderScene& scene, const Query& query,
                      Selection& selection) const {
  const Species& species = stand.species;
  selection.plants.resize(levels_.size());
  selection.fades.resize(levels_.size());
  if (!species.mesh && !species.is_sown()) {
    select_counted_blades(stand, scene, query, selection);
    return;
  }
  for (auto& plants : selection.plants) plants.clear();
  for (auto& fades : selection.fades) fades.clear();
  selection.straightening = !species.mesh && first_cut_level_ > 1;
  if (query.for_shadows && casts_too_little(species, query.view)) return;
  place_in_view(stand, scene.wind, query, selection);
}

void PlantLod::place_in_view(const Stand& stand, const WindField& wind, const Query& query,
                             Selection& selection) const {
  const Species& species = stand.species;
  const View& view = query.view;
  const Frustum frustum(view, query.tile);
  const bool fades_out = species.is_sown() && !query.range.thins();
  const bool mirrored_herbs = view.mirror_level && species.is_sown() && species.is_thin();
  const PlantGroup whole{view.eye, HUGE_VALF, stand.plants};
  for (const PlantGroup& group : species.is_sown() ? query.groups : std::span(&whole, 1)) {
    if (!frustum.touches(group.center, group.radius)) continue;
    for (Plant plant : group.plants) {
      if (mirrored_herbs && !fit_for_mirror(plant, species, float(*view.mirror_level))) continue;
      const vec3 middle = plant.root + vec3(0, plant.scale.y / 2, 0);
      if (!frustum.touches(middle, reach(plant, wind))) continue;
      const float presence = fades_out ? query.range.presence(query.widths.at(plant.root)) : 1;
      const float distance =
          species.mesh ? glm::distance(middle, view.eye) : view.depth_of(plant.root);
      plant.root.y -= (1 - presence) * plant.scale.y;  // It sinks into the far canopy.
      if (presence > 0) place(plant, plant.scale.y * view.scale_at(distance), query, selection);
    }
  }
}

void PlantLod::place(const Plant& plant, float pixels, const Query& query,
                     Selection& selection) const {
  const std::vector<std::size_t>& ladder = ladders_[plant.shape];
  // Neither a shadow nor a blade, which straightens, changes in a way that a fade would hide.
  const bool fading = !query.for_shadows && !selection.straightening;
  const std::size_t finest = query.for_shadows ? own_rung_ : 0;
  const float start = (1 - kOwnPart) * glm::fract(97 * plant.facing.x);
  for (std::size_t rung = ladder.size() - 1; rung > finest; --rung) {
    const Level& level = levels_[ladder[rung]];
    const float largest =
        level.impostor && query.for_shadows ? kImpostorShadowTexels : query.tolerance / level.error;
    const float changed = (1 - pixels / largest) / kFadeShare + 0.5F;
    const float share =
        fading ? std::min((changed - start) / kOwnPart, 1.0F) : float(pixels < largest);
    if (share <= 0) continue;
    // A crown loses whole sprays, whose gaps a faint impostor would not fill. So that is solid
    // first.
    const float solid = level.impostor ? std::min(2.5F * share, 1.0F) : share;
    add(ladder[rung], plant, {0, solid}, query.view, selection);
    if (share < 1) add(ladder[rung - 1], plant, {share, 1}, query.view, selection);
    return;
  }
  add(ladder[finest], plant, {0, 1}, query.view, selection);
}

void PlantLod::add(std::size_t level, Plant plant, vec2 fade, const View& view,
                   Selection& selection) const {
  constexpr vec2 kSlicesFadeIn{0.8F, 1.25F};  // As the tangent of the angle that it is seen from.
  if (levels_[level].impostor) {
    // Half are mirrored, or all would show one outline.
    if (plant.facing.x < 0) plant.scale.x = -plant.scale.x;
    const vec3 toward = view.orthographic ? -view.forward : view.eye - plant.root;
    const float level_part = glm::length(vec2(toward.x, toward.z));
    const float steepness = std::abs(toward.y) / (level_part + 1e-9F);
    const float shown =
        glm::smoothstep(kSlicesFadeIn.x, kSlicesFadeIn.y, steepness + 0.06F * plant.facing.y);
    if (shown > 0) {
      selection.plants[level + 1].push_back(plant);
      selection.fades[level + 1].push_back(shown * fade);
    }
    // From above, a crown shows its depth too, so its card is drawn taller.
    const float depth = 1.5F * extent_.x * std::min(steepness, kSlicesFadeIn.y) * (1 - shown);
    const float taller = std::sqrt(1 + depth * depth);
    plant.root.y -= 0.6F * (taller - 1) * plant.scale.y;
    plant.scale.y *= taller;
    if (level_part > 0) plant.facing = vec2(toward.z, toward.x) / level_part;
  }
  selection.plants[level].push_back(plant);
  selection.fades[level].push_back(fade);
}

void PlantLod::select_counted_blades(const Stand& stand, const RenderScene& scene,
                                     const Query& query, Selection& selection) const {
  const View& view = query.view;
  // In a thick thicket, blades are made cheap by cutting them and not by straightening them. The
  // choice holds for the whole shot, so no blade jumps from one way to the other.
  const bool cutting = thicket_ && !view.orthographic && !view.mirror_level;
  const Grid<float> hidden =
      cutting ? thicket_->hidden_heights(*scene.ground.terrain, view.eye) : Grid<float>();
  selection.straightening = !cutting && first_cut_level_ > 1;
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
    while (level > 0 && levels_[level].error * pixels >= query.tolerance) --level;
    return level;
  };

  const Frustum frustum(view, query.tile);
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

#include "world/land.h"

#include <algorithm>
#include <cmath>
#include "terrain/horizon.h"
#include "terrain/shaping.h"

namespace seep {
namespace {

/// The height of the land at any point, from the finest patch that has it.
class Relief {
 public:
  explicit Relief(const std::vector<LandPatch>& patches) : center_(patches[0].field.area.center()) {
    for (const LandPatch& patch : patches) {
      const HeightField& field = patch.field;
      levels_.push_back({&field.heights, vec2(field.area.size / 2.0), vec2(1.0 / field.spacing())});
      highest_ = std::max(highest_, float(height_span(field).high));
    }
  }

  [[nodiscard]] vec2 local(vec3 point) const { return dvec2(point.x, point.z) - center_; }

  /// The steepest rise to the land ahead. The search ends once no land
  /// could rise more steeply than `floor`.
  [[nodiscard]] float skyline(vec3 from, vec2 heading, float step, float reach, float floor) const {
    const vec2 start = local(from);
    constexpr float kGrowth = 2.5F;
    float best = floor;
    std::size_t level = 0;
    for (float distance = step; distance < reach && from.y + best * distance < highest_;
         distance = distance * kGrowth) {
      const vec2 point = start + heading * distance;
      while (level > 0 && levels_[level - 1].holds(point)) --level;
      while (level < levels_.size() && !levels_[level].holds(point)) ++level;
      if (level == levels_.size()) break;
      const float rise = (levels_[level].height(point) - from.y) / distance;
      best = std::max(best, rise);
    }
    return best;
  }

 private:
  struct Level {
    const Grid<float>* heights;
    vec2 half_size;
    vec2 cells_per_metre;

    [[nodiscard]] bool holds(vec2 point) const {
      return std::abs(point.x) <= half_size.x && std::abs(point.y) <= half_size.y;
    }
    [[nodiscard]] float height(vec2 point) const {
      const vec2 place = (point + half_size) * cells_per_metre;
      const ivec2 cell = glm::min(ivec2(place), heights->size() - 2);
      const vec2 f = place - vec2(cell);
      const float* near = heights->row(cell.y) + cell.x;
      const float* far = near + heights->width();
      return glm::mix(glm::mix(near[0], near[1], f.x), glm::mix(far[0], far[1], f.x), f.y);
    }
  };

  dvec2 center_;
  std::vector<Level> levels_;
  float highest_ = std::numeric_limits<float>::lowest();
};

/// Six headings, none of them along the grid.
const std::array<vec2, 6> kHeadings{{{0.966F, 0.259F},
                                     {0.259F, 0.966F},
                                     {-0.707F, 0.707F},
                                     {-0.966F, -0.259F},
                                     {-0.259F, -0.966F},
                                     {0.707F, -0.707F}}};

/// The sky above a skyline of this rise, as ground of a normal sees it, if that skyline went all
/// round: Dozier and Frew, "Rapid calculation of terrain parameters for radiation modeling", 1990.
float sky_above(float rise, vec2 heading, vec3 normal) {
  const float level = 1 / (1 + rise * rise);
  const float from_zenith = float(kPi / 2) - std::atan(rise);
  return normal.y * level +
         glm::dot(vec2(normal.x, normal.z), heading) * (from_zenith - rise * level);
}

Grid<Skyline> bake_skylines(const HeightField& field, const Relief& relief, float side) {
  const auto step = float(glm::max(field.spacing().x, field.spacing().y));
  const Grid<vec2> slopes = slopes_of(field);
  return make_grid(field.heights.size(), [&](int column, int row) {
    const vec3 point = field.vertex(column, row);
    const vec3 normal = normal_of(slopes(column, row));
    float open = 0;
    vec3 facing(0);
    for (const vec2 way : kHeadings) {
      const float own_rise = std::max(glm::dot(slopes(column, row), way), 0.0F);
      const float rise = relief.skyline(point, way, step, side / 2 + 3 * step, own_rise);
      const float sky = sky_above(rise, way, normal);
      open += sky / kHeadings.size();
      // The land that way is taken to slope up at its skyline's angle.
      facing += std::max(sky_above(own_rise, way, normal) - sky + (1 - normal.y) / 2, 0.0F) /
                kHeadings.size() * normal_of(rise * way);
    }
    return Skyline{glm::clamp(open, 0.0F, 1.0F), facing};
  });
}

/// The ground slides with the scroll, and rises or falls as it evolves.
Grid<vec3> motion_of(const HeightField& field, bool far, const TerrainParams& params,
                     Interval time) {
  const dvec2 slide = params.travel(time.high) - params.travel(time.low);
  SamplePoints points = vertices_of(field.area, field.heights.size());
  const double finest = far ? glm::max(points.spacing.x, points.spacing.y) : 0;
  // The field's own heights may have been bent to meet another patch.
  const Grid<float> now = shape_terrain(params, points, time.low, finest);
  points.first += slide;
  const Grid<float> next = shape_terrain(params, points, time.high, finest);
  return make_grid(field.heights.size(),
                   [&](int x, int z) { return vec3(slide.x, next(x, z) - now(x, z), slide.y); });
}

/// The ring round a terrain follows its moving ground: within it, where the ring still casts
/// shadows, and for a little way past its edge.
void bend_ring(HeightField& ring, const HeightField& before, const HeightField& now) {
  const double reach = now.area.longer_side() / 16;
  ring.heights = make_grid(ring.heights.size(), [&](int x, int z) {
    const dvec2 point = ring.area.origin + dvec2(x, z) * ring.spacing();
    const dvec2 rim = glm::clamp(point, now.area.origin, now.area.origin + now.area.size);
    return ring.heights(x, z) + (height_at(now, rim) - height_at(before, rim)) *
                                    (1 - ease_in(glm::distance(point, rim), reach));
  });
}

ivec2 texture_size(const Scene& scene) {
  constexpr int kLargest = 4096;
  if (scene.ground.texture) return glm::min(scene.ground.texture->size, kLargest);
  return scene.terrain.area.square_cells(scene.terrain.moves() ? 528 : 1056);
}

}  // namespace

std::size_t patch_at(const Land& land, dvec2 point) {
  return std::find_if(land.patches.begin(), land.patches.end() - 1,
                      [&](const LandPatch& each) { return each.field.area.holds(point); }) -
         land.patches.begin();
}

float height_on(const Land& land, dvec2 point) {
  return height_at(land.patches[patch_at(land, point)].field, point);
}

Land make_land(const Scene& scene, const HeightField& terrain, double time, bool with_motion) {
  const TerrainParams& params = scene.terrain;
  Land land{{{terrain}},
            params.moves() ? params.full_height() : height_span(terrain),
            Crags(scene.ground, params)};
  for (HeightField& ring : make_rings(params, time)) land.patches.push_back({std::move(ring)});

  const Relief relief(land.patches);
  ivec2 texels = texture_size(scene);
  for (LandPatch& patch : land.patches) {
    patch.skylines = bake_skylines(patch.field, relief, float(params.area.longer_side()));
    GroundMaps maps = bake_materials(scene.ground, params, patch.field, texels, time);
    patch.maps = std::make_shared<const LandMaps>(
        LandMaps{to_image(maps.colors, 8), std::move(maps.shares)});
    if (land.crags.exist())
      patch.exposure = land.crags.still_exposure(params, &patch - land.patches.data());
    if (with_motion && params.moves()) {
      patch.motion = motion_of(patch.field, &patch != land.patches.data(), params,
                               {time, time + 1 / scene.fps});
    }
    texels = glm::max(texels * 2 / 3, glm::min(texels, 264));
  }
  return land;
}

Land reshape_land(Land land, const HeightField& terrain, const GroundChange* next) {
  LandPatch& patch = land.patches[0];
  if (land.patches.size() > 1) bend_ring(land.patches[1].field, patch.field, terrain);
  patch.field = terrain;
  const Relief relief(land.patches);
  for (LandPatch& near :
       std::span(land.patches).first(std::min<std::size_t>(land.patches.size(), 2)))
    near.skylines = bake_skylines(near.field, relief, float(terrain.area.longer_side()));
  if (next == nullptr) return land;
  const dvec2 last = terrain.heights.size() - 1;
  patch.motion = make_grid(terrain.heights.size(), [&](int x, int z) {
    const vec2 slip = sample_cells(next->slip, dvec2(x, z) / last);
    const vec3 start = terrain.vertex(x, z);
    const float end = slip == vec2(0) ? next->now->heights(x, z)
                                      : height_at(*next->now, vec2(start.x, start.z) + slip);
    return vec3(slip.x, end - start.y, slip.y);
  });
  return land;
}

Grid<vec3> ground_texture(const Scene& scene, ivec2 size) {
  return ground_albedo(scene.ground, scene.terrain, make_terrain(scene.terrain, 0), size, 0);
}

}  // namespace seep

#include "render/passes/gpu_scene.h"

#include <glm/ext/matrix_transform.hpp>

#include "core/parallel.h"
#include "render/passes/ground_patterns.h"
#include "render/passes/maps.h"
#include "render/passes/patterns.h"
#include "render/scene/sown_range.h"
#include "water/stages.h"

namespace seep {

namespace {

/// These are the same for every scene and context.
struct Patterns {
  Patterns() {
    const std::array jobs{
        std::pair(&litter, &make_litter),   std::pair(&fractures, &make_fractures),
        std::pair(&pebbles, &make_pebbles), std::pair(&grain, &make_grain),
        std::pair(&ripples, &make_ripples), std::pair(&octaves, &make_octaves),
        std::pair(&ribs, &make_ribs)};
    for_each_in_parallel(jobs.size(), [&](std::size_t i) { *jobs[i].first = jobs[i].second(); });
  }

  Grid<Texel> grain, ripples, pebbles, litter, octaves, fractures, ribs;
};

const Patterns& patterns() {
  static const Patterns all;
  return all;
}

}  // namespace

GpuScene::GpuScene()
    : grain_(patterns().grain, gl::Wrap::repeat),
      ripples_(patterns().ripples, gl::Wrap::repeat),
      pebbles_(patterns().pebbles, gl::Wrap::repeat),
      litter_(patterns().litter, gl::Wrap::repeat) {
  set(Unit::octave_map, {patterns().octaves, gl::kRgba8, gl::Filter::linear, gl::Wrap::repeat});
  set(Unit::fracture_map, {patterns().fractures, gl::kRgba8, gl::Filter::linear, gl::Wrap::repeat});
  set(Unit::rib_map, {patterns().ribs, gl::kRgba8, gl::Filter::linear, gl::Wrap::repeat});
  set_mirror(FloatImage({1, 1}, 4), {.raster_from_world = glm::mat4(1), .size = {1, 1}});
  environment_.leaf_tint = kLeafTint;
  ground_.close_texels = pebbles_.size.x;
  ground_.grain_texels = grain_.size.x;
  ground_.ripple_texels = ripples_.size.x;
  ground_.water_clarity = 1;
  ground_.wet_darkening = kWetDarkening;
  for (std::size_t stage = 0; stage < kStageColors.size(); ++stage)
    ground_.stage_colors[stage] = vec4(rgb(kStageColors[stage]).srgb, 1);
}

void GpuScene::update(const BakedScene& baked, std::shared_ptr<const Canopy> canopy) {
  const RenderScene& scene = baked.scene;
  if (scene.ground.land->patches[0].maps != land_maps_) update_land(scene.ground);
  if (std::exchange(change_, scene.ground.change) != change_) {
    set(Unit::marks_map, marks_texture(*change_));
    set(Unit::drift_map, drift_texture(*change_));
    ground_.marks_thickness = change_->thickness;
  }
  update_water(scene.water);
  sky.update(scene.environment);
  if (baked.cover) update_cover(baked);
  if (!canopy) return;
  update_canopy(std::move(canopy));
  const float sun = scene.environment.daylight.sun.g;
  openness_ =
      canopy_->openness_ahead(scene.camera.pose, scene.ground,
                              std::min(1.2F * sun / (sun + sky.sky_light().g + 1e-12F), 1.0F));
  const double side = canopy_->area.size.x;
  if (baked.cover && baked.cover->tallest_woody > 0)
    environment_.canopy_window = {canopy_center(scene, side), 2 / side};
}

void GpuScene::update_cover(const BakedScene& baked) {
  handovers_ = baked.sown->handovers();
  camera_pixel_metres_ = baked.sown->pixel_widths().least + baked.sown->pixel_widths().per_metre;
  const Area gusts = gust_area(baked.scene.camera);
  set(Unit::gust_map, gust_texture(baked.scene.wind, gusts));
  environment_.gust_area = vec4(gusts.origin, 1.0 / gusts.size);
  if (std::exchange(cover_, baked.cover) == baked.cover) return;
  set(Unit::tall_cover, {cover_->tall, gl::kRgba16});
  set(Unit::low_cover, {cover_->low, gl::kRgba16});
  set(Unit::stand_map, {cover_->stands, gl::kPairFloat});
  set(Unit::lie_map, {*baked.lie(), gl::kRgba16});
  environment_.cover_cells = Cover::kCells;
  environment_.cover_patches = float(baked.scene.biotope->patches().size());
  environment_.cover_heights = {cover_->tall_height, cover_->low_height};
  environment_.crowns = cover_->crown.traits(cover_->tall_height);
  environment_.build = cover_->crown.build();
}

void GpuScene::set_instances(const RenderScene& scene, std::span<const ObjectSunlight> sunlight) {
  set(Unit::instances, instance_texture(scene, sunlight));
}

void GpuScene::update_land(const Ground& ground) {
  constexpr float kGrainOfATexture = 0.25F;  // A texture has detail of its own.
  land_maps_ = ground.land->patches[0].maps;
  ground_colors_.clear();
  ground_shares_.clear();
  for (const LandPatch& patch : ground.land->patches) {
    ground_colors_.emplace_back(premultiplied_texels(patch.maps->colors), gl::Wrap::clamp);
    if (!patch.maps->shares.empty())
      ground_shares_.emplace_back(patch.maps->shares, gl::Wrap::clamp);
  }
  environment_.terrain_colors_size = ground_colors_[0].size;
  set(Unit::sward_map, sward_texture(ground));

  const GroundParams& materials = *ground.materials;
  ground_.terrain_area = vec4(ground.terrain->area.origin, 1.0 / ground.terrain->area.size);
  ground_.grain_u = ground.grain.u;
  ground_.grain_v = ground.grain.v;
  ground_.broad_u = ground.broad.u;
  ground_.broad_v = ground.broad.v;
  ground_.broadest_octave = float(ground.broadest_octave);
  ground_.close_u = ground.close.u;
  ground_.close_v = ground.close.v;
  ground_.lee_way = ground.lee_way;
  ground_.moss = float(materials.moss);
  ground_.bedding = float(materials.strata);
  ground_.level_beds = materials.bedded_share();
  ground_.fade_from = SownRange::kFadeFrom;
  ground_.sand_color = materials.sand.srgb;
  ground_.grass_color = materials.grass.srgb;
  ground_.snow_color = materials.snow.srgb;
  ground_.snow_level = float(materials.snow_above.value_or(0));
  ground_.snow_fray = ground.fray;
  ground_.riverbed = float(ground.terrain->banks != nullptr);
  environment_.wind_way = ground.ripple_way;
  ground_.grain_per_metre = float(ground.grain_per_metre);
  ground_.grain_strength = materials.texture ? kGrainOfATexture : float(materials.grain);
  ground_.soil_color = materials.soil.srgb;
  ground_.rock_color = materials.rock.srgb;
  ground_.mud = float(!materials.texture && !materials.palette);
}

void GpuScene::update_water(const Waters& water) {
  ground_.water_area = vec4(water.area.origin, 1.0 / water.area.size);
  ground_.sea_level = water.state ? water.state->sea_level : kNoLevel;
  if (!water.state) return;
  ground_.water_film = float(water.look.film);
  ground_.water_color = to_linear(water.look.color);
  ground_.water_clarity = float(water.look.clarity);
  ground_.ripple_drift = water.ripple_drift;
  ground_.damp_height = water.damp_height;
  ground_.ripple_strength = water.ripple_strength;
  ground_.foam = float(water.look.foam);
  ground_.weed = float(water.look.weed);
  ground_.river_foam = float(water.look.river_foam);
  ground_.flow_phase = water.flow_phase;
  ground_.ripples_per_metre = water.ripples_per_metre;
  ground_.river_drift = water.river_drift;
  ground_.river_width = water.river_width;
  ground_.mirror_range = water.mirror_range;
  const vec3 silt = to_linear({ground_.soil_color}) * vec3(0.3F, 0.33F, 0.3F);
  ground_.pool_color = water.look.silty ? silt : ground_.water_color;
  ground_.soil_depth = water.soil_depth;
  ground_.outlying_water = water.outlying;
  ground_.wetting = water.wetting;
  ground_.sprinkling = water.sprinkling;
  ground_.ring_turns = water.ring_turns;
  ground_.ring_laps = water.ring_laps;
  if (std::exchange(water_, water.state) == water.state) return;
  set(Unit::water_map, water_texture(*water_, water.look.film));
  if (!water_->table.empty()) set(Unit::table_map, {water_->table, gl::kFloat});
  if (!water_->velocity.empty()) set(Unit::flow_map, flow_texture(water_->velocity));
  if (!water_->levels.empty() || water_->river_levels) set(Unit::level_map, level_texture(*water_));
}

void GpuScene::update_canopy(std::shared_ptr<const Canopy> canopy) {
  if (canopy == canopy_) return;
  canopy_ = std::move(canopy);
  set(Unit::canopy_floor, {canopy_->floor, gl::kRgba16});
  set(Unit::canopy_volume, {glm::ivec3(canopy_->floor.size(), Canopy::kLayers), gl::kGrey16,
                            canopy_->transmittance.row(0)});
  set(Unit::canopy_sides,
      {glm::ivec3(canopy_->floor.size(), Canopy::kLayers), gl::kRgba8, canopy_->sideways.row(0)});
  environment_.canopy_area = vec4(canopy_->area.origin, 1.0 / canopy_->area.size);
  environment_.canopy_height = canopy_->height;
  environment_.canopy_layers = Canopy::kLayers;
}

void GpuScene::set_mirror(const FloatImage& reflection, const View& view) {
  set(Unit::mirror_map, {reflection.size, gl::kRgbaFloat, reflection.values.data()});
  mirror_from_world_ =
      glm::translate(glm::scale(glm::mat4(1), vec3(1.0F / vec2(view.size), 1)), {0.5, 0.5, 0}) *
      view.raster_from_world;
  mirror_level_ = view.mirror_level.value_or(0);
}

void GpuScene::bind(const View& view) const {
  for (const auto& [unit, texture] : textures_) seep::bind(texture, unit);
  seep::bind(grain_.texture, Unit::grain_map);
  seep::bind(ripples_.texture, Unit::ripple_map);
  seep::bind(pebbles_.texture, Unit::pebble_map);
  seep::bind(litter_.texture, Unit::litter_map);
  seep::bind(ground_colors_[0].texture, Unit::terrain_colors);
  view_uniforms_.bind({.eye = vec4(view.eye, view.orthographic ? 0 : 1),
                       .forward = view.forward,
                       .pixel_metres = 1 / view.pixels_per_metre,
                       .mirror_from_world = mirror_from_world_,
                       .handovers = handovers_,
                       .air_light_at_eye = openness_,
                       .mirror_level = mirror_level_,
                       .under_mirror = view.mirror_level ? *view.mirror_level - view.eye.y : 0,
                       .mirrors_later = float(mirrors_later && !view.mirror_level),
                       .pixel_metres_of_camera = camera_pixel_metres_});
  sky.bind();
  environment_uniforms_.bind(environment_);
  ground_uniforms_.bind(ground_);
}

const MipAtlas& GpuScene::albedo_map(const Image& texture, Mixing mixing) {
  if (!albedo_maps_.contains(&texture))
    albedo_maps_.try_emplace(&texture, premultiplied_texels(texture), gl::Wrap::repeat, mixing);
  return albedo_maps_.at(&texture);
}

}  // namespace seep

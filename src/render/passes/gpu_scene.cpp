#include "render/passes/gpu_scene.h"

#include <glm/ext/matrix_transform.hpp>

#include "render/passes/maps.h"
#include "render/passes/patterns.h"
#include "render/passes/sky_light.h"
#include "water/stages.h"

namespace seep {

GpuScene::GpuScene()
    : grain_(make_grain(), gl::Wrap::repeat), ripples_(make_ripples(), gl::Wrap::repeat) {
  ground_.grain_texels = grain_.size.x;
  ground_.ripple_texels = ripples_.size.x;
  ground_.water_clarity = 1;
  ground_.wet_darkening = kWetDarkening;
  for (std::size_t stage = 0; stage < kStageColors.size(); ++stage)
    ground_.stage_colors[stage] = vec4(rgb(kStageColors[stage]).srgb, 1);
}

void GpuScene::update(const BakedScene& baked, bool with_canopy) {
  const RenderScene& scene = baked.scene;
  if (scene.ground.land != land_) update_land(scene.ground);
  update_water(scene.water);
  update_environment(scene.environment);
  if (!with_canopy || baked.plants.empty()) return;
  update_canopy(baked.canopy());
  openness_ = canopy_->openness_ahead(scene.camera.pose, *scene.ground.terrain);
}

void GpuScene::set_instances(const RenderScene& scene, std::span<const ObjectSunlight> sunlight) {
  set(Unit::instances, instance_texture(scene, sunlight));
}

void GpuScene::update_land(const Ground& ground) {
  constexpr float kGrainOfATexture = 0.25F;  // A texture has detail of its own.
  land_ = ground.land;
  ground_colors_.clear();
  for (const LandPatch& patch : land_->patches)
    ground_colors_.emplace_back(premultiplied_texels(patch.colors), gl::Wrap::clamp);
  environment_.terrain_colors_size = ground_colors_[0].size;
  set(Unit::sward_map, sward_texture(ground));

  const GroundParams& materials = *ground.materials;
  ground_.terrain_area = vec4(ground.terrain->area.origin, 1.0 / ground.terrain->area.size);
  ground_.grain_u = ground.grain.u;
  ground_.grain_v = ground.grain.v;
  ground_.crag_u = ground.crags.u;
  ground_.crag_v = ground.crags.v;
  ground_.grain_per_metre = float(ground.grain_per_metre);
  ground_.grain_strength = materials.texture ? kGrainOfATexture : float(materials.grain);
  ground_.soil_color = materials.soil.srgb;
  ground_.rock_color = materials.rock.srgb;
  ground_.mud = float(!materials.texture && !materials.palette);
}

void GpuScene::update_water(const Waters& water) {
  if (!water.state) return;
  ground_.water_film = float(water.look.film);
  ground_.water_color = to_linear(water.look.color);
  ground_.water_clarity = float(water.look.clarity);
  ground_.ripple_drift = water.ripple_drift;
  ground_.sea_level = water.state->sea_level;
  ground_.damp_height = water.damp_height;
  ground_.ripple_strength = water.ripple_strength;
  ground_.foam = float(water.look.foam);
  ground_.flow_phase = water.flow_phase;
  if (std::exchange(water_, water.state) == water.state) return;
  set(Unit::water_map, water_texture(*water_, water.look.film));
  if (!water_->velocity.empty()) set(Unit::flow_map, flow_texture(water_->velocity));
  if (!water_->levels.empty())
    set(Unit::level_map, {water_->levels, gl::kFloat, gl::Filter::nearest});
}

void GpuScene::update_environment(const Environment& environment) {
  const Daylight& daylight = environment.daylight;
  environment_.toward_sun = daylight.toward_sun;
  environment_.sun_color = daylight.sun;
  environment_.zenith_color = daylight.zenith;
  environment_.horizon_color = daylight.horizon;
  environment_.glow_color = daylight.glow;
  environment_.cloud_shade = daylight.cloud_shade;
  environment_.haze_per_metre = float(environment.haze.per_metre);
  environment_.horizon_per_metre = float(environment.haze.horizon_per_metre);
  environment_.cloud_cover = environment.cloud_cover;
  environment_.cloud_drift = environment.cloud_drift;
  if (has(Unit::sky_image) || has(Unit::cloud_map)) return;
  if (environment.sky_image) {
    set(Unit::sky_image,
        {*environment.sky_image, gl::kRgbFloat, gl::Filter::linear, gl::Wrap::repeat});
  } else {
    set(Unit::cloud_map,
        {make_clouds(environment.cloud_seed), gl::kGrey16, gl::Filter::linear, gl::Wrap::repeat});
  }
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

void GpuScene::set_sky(const Grid<vec3>& panorama) {
  set(Unit::sky_blur, {panorama, gl::kRgbFloat, gl::Filter::linear, gl::Wrap::repeat});
  set(Unit::sky_irradiance, {sky_irradiance_map(panorama), gl::kRgbFloat});
  environment_.sky_light = mean_sky_radiance(panorama, {0, 1, 0});
  environment_.sky_blur_rows = float(panorama.height());
}

vec3 GpuScene::rain_color() const {
  // A drop is a wide lens, which gathers the whole sky and a glint of the sun.
  return 1.3F * environment_.sky_light + 0.25F * environment_.sun_color;
}

void GpuScene::set_mirror(const FloatImage& reflection, const View& view) {
  set(Unit::mirror_map, {reflection.size, gl::kRgbaFloat, reflection.values.data()});
  mirror_from_world_ =
      glm::translate(glm::scale(glm::mat4(1), vec3(1.0F / vec2(view.size), 1)), {0.5, 0.5, 0}) *
      view.raster_from_world;
  mirror_level_ = view.mirror_level.value_or(0);
}

void GpuScene::bind(const View& view, bool still_clouds) const {
  for (const auto& [unit, texture] : textures_) seep::bind(texture, unit);
  seep::bind(grain_.texture, Unit::grain_map);
  seep::bind(ripples_.texture, Unit::ripple_map);
  seep::bind(ground_colors_[0].texture, Unit::terrain_colors);
  view_uniforms_.bind({.eye = vec4(view.eye, view.orthographic ? 0 : 1),
                       .forward = view.forward,
                       .pixel_metres = 1 / view.pixels_per_metre,
                       .mirror_from_world = mirror_from_world_,
                       .air_light_at_eye = openness_,
                       .mirror_level = mirror_level_});
  EnvironmentBlock environment = environment_;
  if (still_clouds) environment.cloud_drift = vec2(0);
  environment_uniforms_.bind(environment);
  ground_uniforms_.bind(ground_);
}

const MipAtlas& GpuScene::paint(const Image& texture) {
  if (!paints_.contains(&texture))
    paints_.try_emplace(&texture, premultiplied_texels(texture), gl::Wrap::repeat);
  return paints_.at(&texture);
}

}  // namespace seep

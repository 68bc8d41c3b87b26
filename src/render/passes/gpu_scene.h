#pragma once

#include "render/baked/baked_scene.h"
#include "render/passes/gpu_sky.h"
#include "render/passes/mip_atlas.h"
#include "render/passes/object_sunlight.h"
#include "render/passes/shader_interface.h"
#include "render/passes/sown_plants.h"

namespace seep {

/// A frame's textures and uniforms on the device. What has not changed is not sent again.
class GpuScene {
 public:
  GpuScene();

  /// `canopy` is null if there is none, or nothing needs it.
  void update(const BakedScene& baked, std::shared_ptr<const Canopy> canopy);

  /// The share of the sky that plants leave to the camera's surroundings.
  [[nodiscard]] float openness() const { return openness_; }

  void set_instances(const RenderScene& scene, std::span<const ObjectSunlight> sunlight);
  void set_mirror(const FloatImage& reflection, const View& view);

  /// All that every shader shares.
  void bind(const View& view) const;

  [[nodiscard]] bool has(Unit unit) const { return textures_.contains(unit); }
  [[nodiscard]] const MipAtlas& ground_colors(std::size_t patch) const {
    return ground_colors_[patch];
  }
  /// Null if the ground has a texture or a palette.
  [[nodiscard]] const MipAtlas* ground_shares(std::size_t patch) const {
    return ground_shares_.empty() ? nullptr : &ground_shares_[patch];
  }
  const MipAtlas& albedo_map(const Image& texture, Mixing mixing);

  GpuSky sky;
  bool mirrors_later = false;  ///< As the ViewBlock has it. It never holds in a mirror.

 private:
  void set(Unit unit, gl::Texture texture) { textures_.insert_or_assign(unit, std::move(texture)); }
  void update_land(const Ground& ground);
  void update_water(const Waters& water);
  void update_canopy(std::shared_ptr<const Canopy> canopy);

  void update_cover(const BakedScene& baked);

  std::map<Unit, gl::Texture> textures_;
  MipAtlas grain_, ripples_, pebbles_, litter_;
  std::vector<MipAtlas> ground_colors_, ground_shares_;
  std::shared_ptr<const Cover> cover_;
  vec2 handovers_{1};
  float camera_pixel_metres_ = 0;
  std::map<const Image*, MipAtlas> albedo_maps_;
  std::shared_ptr<const LandMaps> land_maps_;
  std::shared_ptr<const GroundChange> change_;
  std::shared_ptr<const WaterState> water_;
  std::shared_ptr<const Canopy> canopy_;

  EnvironmentBlock environment_{};
  GroundBlock ground_{};
  glm::mat4 mirror_from_world_{1};
  float mirror_level_ = 0;
  float openness_ = 1;
  gl::Uniforms<ViewBlock> view_uniforms_;
  gl::Uniforms<EnvironmentBlock> environment_uniforms_;
  gl::Uniforms<GroundBlock> ground_uniforms_;
};

}  // namespace seep

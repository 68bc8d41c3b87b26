#pragma once

#include "gl/draw.h"
#include "render/passes/gpu_scene.h"
#include "render/passes/points.h"
#include "render/passes/shadow_pass.h"

namespace seep {

/// What a shader works out for a point. Each is a program of its own, so that asking for a pass
/// cannot change a bit of the picture.
enum class Quantity {
  radiance,  ///< And 1.
  surface,   ///< Albedo, and then the share of the sky that it sees.
  water,  ///< Wetness; the share of it that is far plants; 0; and the share that is standing water.
};
inline constexpr std::size_t kQuantities = 3;

/// Runs each group of points through its shader.
class Lighting {
 public:
  /// The scene must outlive this.
  Lighting(RenderSettings settings, GpuScene& scene);

  /// The scene must last while points are shaded.
  void begin(const BakedScene& baked, const View& view, const ShadowPass& shadows);
  /// Sends the groups of water, or else all the others. They must last while they are shaded.
  void load(std::span<PointGroup> groups, bool water);
  /// A group's values start at its `first_result`. They last until the next call.
  std::span<const vec4> shade(Quantity quantity);
  /// For a shader whose points are rays. It may not be called between `load` and `shade`.
  std::vector<vec4> shade_rays(Shader shader, std::span<const vec4> rays);

 private:
  void draw(const PointGroup& group, Quantity quantity);
  [[nodiscard]] std::string options_of(const PointGroup& group, Quantity quantity) const;
  [[nodiscard]] std::string ray_options(Shader shader) const;
  [[nodiscard]] std::string ground_options(const Shading& shading) const;
  [[nodiscard]] std::string shadow_options(const Shading& shading) const;
  MaterialBlock bind_material(const Shading& shading);

  RenderSettings settings_;
  GpuScene& gpu_scene_;
  const RenderScene* scene_ = nullptr;
  std::span<const PlantModel> plants_;
  int cascades_ = 0;
  bool covered_ = false;
  gl::Programs programs_;
  gl::Geometry cover_;
  gl::Uniforms<MaterialBlock> material_uniforms_;
  std::optional<gl::Texture> points_;
  std::optional<gl::Framebuffer> target_;
  std::vector<const PointGroup*> loaded_;
  int rows_ = 0;
  std::vector<vec4> results_;
};

}  // namespace seep

#pragma once

#include <optional>

#include "render/bird_geometry.h"
#include "render/land_geometry.h"
#include "render/object_geometry.h"
#include "render/plant_geometry.h"
#include "render/program.h"

namespace seep {

/// A frame's land, plants, objects and water on the device. What has not changed is not sent again.
class Scenery {
 public:
  explicit Scenery(const Scene& scene);

  void update(const Frame& frame);

  /// Picks the program, which includes land.glsl, for a piece of a patch that shows water or none.
  using LandProgram = std::function<gl::Program&(std::size_t patch, bool wet)>;
  void draw_land(const View& view, const LandProgram& program_for) const;
  void draw_sides() const { land_->draw_sides(); }
  [[nodiscard]] std::size_t patch_count() const { return ground_colors_.size(); }

  /// Picks the program for a species or an object, and for a material with or without a texture.
  using ProgramFor = ObjectGeometry::ProgramFor;

  /// Draws every species, and sets `albedo`, `roughness` and `paint_map` for each material.
  void draw_plants(const PlantPass& pass, const ProgramFor& program_for);
  void draw_objects(const View& view, const ProgramFor& program_for) const {
    objects_.draw(frame_, view, program_for);
  }
  void draw_birds(const ProgramFor& program_for) const;

  /// Sets the uniforms of maps.glsl.
  void set_maps(gl::Program& program) const;

  /// A box that holds every plant in any wind, and every object. It is the same in every frame.
  [[nodiscard]] const Box& caster_bounds() const { return bounds_; }
  [[nodiscard]] bool has_bodies() const { return levels_.has_value(); }

 private:
  struct Flora {
    PlantGeometry geometry;
    std::vector<std::optional<gl::Texture>> textures;  ///< For each part of the model.
  };

  void upload_land();
  void upload_plants();
  void upload_water();
  [[nodiscard]] bool shows_water(std::size_t patch, const Box& box) const;
  void fill_plain_plants(const PlantPass& pass, const ProgramFor& program_for);

  const Scene& scene_;
  Frame frame_;
  std::optional<LandGeometry> land_;
  std::vector<gl::Texture> ground_colors_;
  std::vector<Flora> flora_;
  ObjectGeometry objects_;
  std::vector<BirdGeometry> birds_;
  Box bounds_;
  std::optional<gl::Texture> cover_;
  std::optional<gl::Texture> contact_;
  std::optional<gl::Texture> water_;
  std::optional<gl::Texture> levels_;
  std::optional<gl::Texture> flow_;
  gl::Texture grain_;
  Raster shadow_raster_, picture_raster_;
};

/// These set the uniforms of view.glsl.
void set_view(gl::Program& program, const View& view);
void set_rays(gl::Program& program, const View& view);

}  // namespace seep

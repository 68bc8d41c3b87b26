#pragma once

#include "render/scenery.h"

namespace seep {

/// The shadows of plants and objects. Those of the land are part of the Land.
///
/// The map is fitted to those and not to the camera, so its texels never crawl. Ground is not
/// in it, so ground cannot shadow itself by mistake.
class ShadowMap {
 public:
  /// With no texels, nothing is shadowed.
  ShadowMap(int texels, vec3 toward_sun, float tolerance_texels);

  /// With `own_raster`, plain plants are filled on the CPU.
  void draw(Scenery& scenery, bool own_raster);

  /// Sets the uniforms of shadow.glsl.
  void set(gl::Program& program) const;

 private:
  int texels_;
  vec3 toward_sun_;
  float tolerance_texels_;
  gl::Framebuffer target_;
  gl::Programs programs_;
  glm::mat4 map_from_world_{0};
  float texel_metres_ = 0;
};

}  // namespace seep

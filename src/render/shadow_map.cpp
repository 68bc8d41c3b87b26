#include "render/shadow_map.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace seep {
namespace {

/// Looks along the sun's rays at a box, which fills the view but for a margin.
View sun_view(const Box& box, vec3 toward_sun, int texels) {
  const vec3 center = box.center();
  const vec3 up = std::abs(toward_sun.y) > 0.999F ? vec3(0, 0, -1) : vec3(0, 1, 0);
  const glm::mat4 turn = glm::lookAt(vec3(0), -toward_sun, up);
  vec3 half(0);
  for (int axis = 0; axis < 3; ++axis)
    half += glm::abs(vec3(turn[axis])) * float(box.size()[axis] / 2);
  half = glm::max(half, 1e-3F * glm::length(half)) * (1 + 16.0F / float(texels));
  return {
      glm::ortho(-half.x, half.x, -half.y, half.y, -half.z, half.z) * glm::translate(turn, -center),
      center + toward_sun * half.z,
      -toward_sun,
      true,
      float(texels) / (2 * glm::max(half.x, half.y)),
      {0, 2 * half.z}};
}

}  // namespace

ShadowMap::ShadowMap(int texels, vec3 toward_sun, float tolerance_texels)
    : texels_(std::min(texels, gl::longest_target_side())),
      toward_sun_(toward_sun),
      tolerance_texels_(tolerance_texels),
      target_(ivec2(std::max(texels_, 1)), {}, true) {
  glBindTexture(GL_TEXTURE_2D, target_.depth().id());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
}

void ShadowMap::draw(Scenery& scenery, bool own_raster) {
  target_.clear();
  if (texels_ < 16 || scenery.caster_bounds().empty()) return;
  const View view = sun_view(scenery.caster_bounds(), toward_sun_, texels_);
  map_from_world_ =
      glm::scale(glm::translate(glm::mat4(1), vec3(0.5F)), vec3(0.5F)) * view.clip_from_world;
  texel_metres_ = 1 / view.pixels_per_metre;
  const gl::ScopedState state({.depth = gl::Depth::test_and_write});
  const auto program_for = [&](const char* name) {
    return [&, name ](std::size_t /*index*/, bool textured) -> auto& {
      gl::Program& program = programs_.use(name, textured ? "TEXTURED" : "");
      set_view(program, view);
      return program;
    };
  };
  scenery.draw_plants({.view = view,
                       .tolerance = tolerance_texels_,
                       .shaded = false,
                       .empty_target = own_raster ? &target_ : nullptr},
                      program_for("plant_shadow"));
  scenery.draw_objects(view, program_for("object_shadow"));
}

void ShadowMap::set(gl::Program& program) const {
  program.set("shadow_map", target_.depth());
  program.set("shadow_from_world", map_from_world_);
  program.set("shadow_texel", vec2(1 / float(target_.size().x), texel_metres_));
}

}  // namespace seep

#include "render/baked/albedo_cache.h"

#include "core/color.h"

namespace seep {
namespace {

/// Of the texels from `first` up to `end`.
vec4 mean_of(const Image& texture, ivec2 first, ivec2 end) {
  const ivec2 step = (end - first) / 64 + 1;
  vec4 sum(0);
  float count = 0;
  for (int y = first.y; y < end.y; y += step.y) {
    for (int x = first.x; x < end.x; x += step.x, ++count) {
      const vec4 texel = texture.rgba(x, y);
      if (texel.a >= 0.5F) sum += vec4(to_linear({vec3(texel)}), 1);
    }
  }
  return {vec3(sum) / std::max(sum.a, 1.0F), sum.a / count};
}

}  // namespace

vec3 albedo_shown(const Mesh& mesh, const MeshPart& part) {
  const Material& material = part.material;
  if (!material.texture || mesh.uvs.empty()) return material.albedo;
  vec2 low(HUGE_VALF);
  vec2 high(-HUGE_VALF);
  for (const Triangle& triangle : part.triangles) {
    for (const std::uint32_t corner : triangle) {
      const vec2 place(mesh.uvs[corner].x, 1 - mesh.uvs[corner].y);
      low = glm::min(low, place);
      high = glm::max(high, place);
    }
  }
  const ivec2 size = material.texture->size;
  if (!(low.x >= 0 && low.y >= 0 && low.x < high.x && low.y < high.y && high.x <= 1 && high.y <= 1))
    return material.albedo * vec3(mean_of(*material.texture, {0, 0}, size));
  return material.albedo *
         vec3(mean_of(*material.texture, low * vec2(size), glm::ceil(high * vec2(size))));
}

const Cutout* AlbedoCache::cutout(const Material& material) {
  return material.texture ? entry_of(*material.texture).cutout.get() : nullptr;
}

vec4 AlbedoCache::mean_albedo(const Material& material) {
  return vec4(material.albedo, 1) * (material.texture ? entry_of(*material.texture).mean : vec4(1));
}

const AlbedoCache::Entry& AlbedoCache::entry_of(const Image& texture) {
  const std::lock_guard lock(mutex_);
  if (!albedos_.contains(&texture))
    albedos_[&texture] = {cutout_of(texture), mean_of(texture, {0, 0}, texture.size)};
  return albedos_[&texture];
}

}  // namespace seep

#include "foliage/model.h"

#include <algorithm>
#include "core/error.h"
#include "core/text.h"

namespace seep {
namespace {

Box bounds_below(const Mesh& mesh, float ceiling) {
  Box box;
  for (const vec3 position : mesh.positions) {
    if (position.y <= ceiling) box.add(position);
  }
  return box;
}

/// A file has no way to say so. Leaves are what is named for them, green, or has a texture with
/// alpha.
bool looks_like_leaf(const Material& material) {
  const std::string name = lower_case(material.name);
  const auto names = [&](const char* word) { return name.find(word) != std::string::npos; };
  return std::ranges::any_of(std::array{"leaf", "leaves", "foliage", "needle", "petal"}, names) ||
         material.albedo.g > material.albedo.r ||
         (material.texture && material.texture->channels % 2 == 0);
}

}  // namespace

Mesh make_blade(int segments) {
  Mesh blade;
  MeshPart& part = blade.parts.emplace_back();
  part.material = {
      .name = "blade", .albedo = to_linear(rgb(0x6b8c40)), .roughness = 0.6F, .leaf = true};
  const auto add_vertex = [&](float side, float y) {
    blade.positions.emplace_back(side * (1 - y * y) / 2, y, y * y);
    blade.normals.push_back(glm::normalize(vec3(0, -2 * y, 1)));
    blade.uvs.emplace_back((side + 1) / 2, y);
  };
  for (int level = 0; level < segments; ++level) {
    add_vertex(-1, float(level) / float(segments));
    add_vertex(1, float(level) / float(segments));
    const std::uint32_t left = 2 * level;
    part.triangles.push_back({left, left + 1, left + 2});
    if (level + 1 < segments) part.triangles.push_back({left + 2, left + 1, left + 3});
  }
  add_vertex(0, 1);
  return blade;
}

Mesh to_plant_model(Mesh mesh) {
  const Box whole = bounds_of(mesh);
  const vec3 extent = whole.size();
  if (!(extent.y > 1e-4F * glm::max(extent.x, extent.z))) {
    throw InputError(R"(the model is flat; if it stands along z, add "up": "z")");
  }
  // Modellers sink a stem a little below the origin, so that it still meets sloping ground.
  const Box base = bounds_below(mesh, float(whole.low.y) + 0.05F * extent.y);
  const bool at_foot = whole.low.y <= 0 && whole.low.y >= -0.25F * extent.y;
  const bool within =
      whole.low.x <= 0 && whole.high.x >= 0 && whole.low.z <= 0 && whole.high.z >= 0;
  vec3 root = within ? vec3(0) : vec3((base.low + base.high) / 2.0);
  root.y = at_foot ? 0 : float(whole.low.y);
  for (vec3& position : mesh.positions)
    position = (position - root) / (float(whole.high.y) - root.y);
  return mesh;
}

Mesh dressed(Mesh model, const Species& species) {
  for (MeshPart& part :
       std::span(model.parts).first(species.shapes.empty() ? model.parts.size() : 1)) {
    if (species.color) part.material.albedo = to_linear(*species.color);
    if (species.roughness) part.material.roughness = float(*species.roughness);
    if (species.shapes.empty()) part.material.leaf |= looks_like_leaf(part.material);
  }
  return model;
}

Mesh model_of(const Species& species, std::size_t shape) {
  if (shape > 0) return dressed(*species.shapes[shape].mesh, species);
  return dressed(species.mesh ? *species.mesh : make_blade(species.segments), species);
}

Profile profile_of(const Mesh& model) {
  Profile profile{};
  for (const vec3 vertex : model.positions) {
    float& reach = profile[std::size_t(std::clamp(vertex.y, 0.0F, 0.999F) * float(profile.size()))];
    reach = std::max(reach, std::hypot(vertex.x, vertex.z));
  }
  return profile;
}

}  // namespace seep

#include "render/object_geometry.h"
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include "render/maps.h"

namespace seep {
namespace {

struct ObjectVertex {
  vec3 position;
  vec3 normal;
  vec4 uvs;
};

glm::mat4 matrix_of(const Pose& pose) {
  return glm::translate(glm::dmat4(1), pose.position) * glm::mat4_cast(pose.rotation);
}

}  // namespace

ObjectGeometry::ObjectGeometry(const Scene& scene, std::size_t index)
    : index_(index),
      object_(scene.objects[index]),
      soil_(scene.water.objects[index].soil),
      bounds_(bounds_of(object_.shape->mesh)) {
  const Mesh& mesh = object_.shape->mesh;
  std::vector<ObjectVertex> vertices;
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const vec2 map_uv = object_.shape->map_uvs[i];
    vertices.push_back({mesh.positions[i],
                        mesh.normals[i],
                        {mesh.uvs[i].x, 1 - mesh.uvs[i].y, map_uv.x, 1 - map_uv.y}});
  }
  geometry_.set_vertices<ObjectVertex>(vertices, {{0, 3, GL_FLOAT},
                                                  {1, 3, GL_FLOAT, offsetof(ObjectVertex, normal)},
                                                  {2, 4, GL_FLOAT, offsetof(ObjectVertex, uvs)}});
  geometry_.set_triangles(mesh.triangles());
  for (const MeshPart& part : mesh.parts) {
    std::optional<gl::Texture>& texture = textures_.emplace_back();
    if (part.material.texture) texture = cut_out_texture(*part.material.texture);
  }
}

void ObjectGeometry::set_water(const WetMaps& water) {
  water_ = water_texture(water, soil_.capacity / 2, object_.shape->wraps);
}

void ObjectGeometry::draw(const Frame& frame, const View& view,
                          const std::function<gl::Program&(bool textured)>& program_for) const {
  const dvec3 middle = frame.objects[index_].place(bounds_.center());
  if (!Frustum(view).touches(middle, float(0.51 * glm::length(bounds_.size())))) return;
  std::size_t first_triangle = 0;
  for (std::size_t i = 0; i < textures_.size(); ++i) {
    const MeshPart& part = object_.shape->mesh.parts[i];
    gl::Program& program = program_for(textures_[i].has_value());
    place(program, frame);
    program.set("albedo", part.material.albedo);
    program.set("roughness", part.material.roughness);
    if (textures_[i]) program.set("paint_map", *textures_[i]);
    geometry_.draw(first_triangle, part.triangles.size());
    first_triangle += part.triangles.size();
  }
}

void ObjectGeometry::place(gl::Program& program, const Frame& frame) const {
  const Pose& pose = frame.objects[index_];
  program.set("world_from_object", matrix_of(pose));
  if (frame.next) program.set("next_from_object", matrix_of(frame.next->objects[index_]));
  if (water_) program.set("water_map", *water_);

  const LandPatch& land = frame.land->patches[0];
  const dvec2 place(pose.position.x, pose.position.z);
  const Grid<Shade>& shades = land.shade;
  const dvec2 vertex = land.field.area.fraction(place) * dvec2(shades.size() - 1);
  const Grid<vec3> around = make_grid({2, 2}, [&](int x, int z) {
    const ivec2 at =
        glm::clamp(glm::floor(vertex) + dvec2(x, z), dvec2(0), dvec2(shades.size() - 1));
    const Shade& shade = shades(at.x, at.y);
    return vec3(shade.sun_clearance, shade.clearance_per_metre, shade.open_sky);
  });
  program.set("footing",
              vec4(height_at(land.field, place), interpolate(around, glm::fract(vertex))));
  program.set("object_size", float(bounds_.size().y + 1e-6));
  program.set("object_grain", vec2(object_.grain, 1.6 / glm::length(bounds_.size())));
}

}  // namespace seep

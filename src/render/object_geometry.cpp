#include "render/object_geometry.h"
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include "render/passes/maps.h"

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

void upload_object(gl::Geometry& geometry, const Mesh& mesh, std::span<const vec2> map_uvs) {
  std::vector<ObjectVertex> vertices;
  vertices.reserve(mesh.positions.size());
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    vertices.push_back({mesh.positions[i],
                        mesh.normals[i],
                        {mesh.uvs[i].x, 1 - mesh.uvs[i].y, map_uvs[i].x, 1 - map_uvs[i].y}});
  }
  geometry.set_vertices<ObjectVertex>(vertices, {{0, 3, GL_FLOAT},
                                                 {1, 3, GL_FLOAT, offsetof(ObjectVertex, normal)},
                                                 {2, 4, GL_FLOAT, offsetof(ObjectVertex, uvs)}});
  geometry.set_triangles(mesh.triangles());
}

}  // namespace

ObjectGeometry::ObjectGeometry(const Scene& scene)
    : scene_(scene), dry_(water_texture({Grid<float>({1, 1}), Grid<float>({1, 1})}, 1)) {
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const Object& object = scene.objects[i];
    const bool mapped = scene.water.objects[i].wettable;
    const Mesh& mesh = mapped ? object.mesh->mapped().mesh : object.mesh->plain();
    const auto [entry, is_new] = meshes_.try_emplace(&mesh);
    if (is_new) {
      upload_object(entry->second.geometry, mesh,
                    mapped ? object.mesh->mapped().map_uvs : mesh.uvs);
      entry->second.bounds = bounds_of(mesh);
    }
    instances_.push_back({&entry->second});
    for (const Material& material : object.materials) {
      if (material.texture && !textures_.contains(material.texture.get()))
        textures_.emplace(material.texture.get(), cut_out_texture(*material.texture));
    }
  }
}

void ObjectGeometry::set_water(std::span<const WetMaps> water) {
  for (std::size_t i = 0; i < water.size(); ++i) {
    const ObjectSeepage& seepage = scene_.water.objects[i];
    if (seepage.wettable)
      instances_[i].water = water_texture(water[i], seepage.soil.capacity / 2,
                                          scene_.objects[i].mesh->mapped().wraps);
  }
}

void ObjectGeometry::draw(const Frame& frame, const View& view,
                          const ProgramFor& program_for) const {
  const Frustum frustum(view);
  gl::Pacer pacer;
  for (std::size_t i = 0; i < instances_.size(); ++i) {
    const Object& object = scene_.objects[i];
    const auto& [geometry, bounds] = *instances_[i].mesh;
    if (!frustum.touches(frame.objects[i].place(bounds.center()),
                         float(0.51 * glm::length(bounds.size()))))
      continue;
    std::size_t first_triangle = 0;
    for (std::size_t part = 0; part < object.materials.size(); ++part) {
      const Material& material = object.materials[part];
      gl::Program& program = program_for(i, material.texture != nullptr);
      place(program, frame, i);
      program.set("albedo", material.albedo);
      program.set("roughness", material.roughness);
      if (material.texture) program.set("paint_map", textures_.at(material.texture.get()));
      const std::size_t triangles = object.mesh->plain().parts[part].triangles.size();
      geometry.draw(first_triangle, triangles);
      pacer.add(triangles);
      first_triangle += triangles;
    }
  }
}

void ObjectGeometry::place(gl::Program& program, const Frame& frame, std::size_t index) const {
  const Instance& instance = instances_[index];
  const Pose& pose = frame.objects[index];
  program.set("world_from_object", matrix_of(pose));
  if (frame.next) program.set("next_from_object", matrix_of(frame.next->objects[index]));
  program.set("water_map", instance.water ? *instance.water : dry_);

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
  const dvec3 size = instance.mesh->bounds.size();
  program.set("object_size", float(size.y + 1e-6));
  program.set("object_grain", vec2(scene_.objects[index].grain, 1.6 / glm::length(size)));
}

}  // namespace seep

#include <fmt/core.h>
#include "core/error.h"
#include "objects/shapes.h"
#include "scene/sections/interior_keys.h"
#include "scene/sections/model_keys.h"
#include "scene/sections/motion_keys.h"
#include "scene/sections/names.h"
#include "scene/sections/object_meshes.h"

namespace seep {
namespace {

using namespace field;

constexpr Limits kAngle{-1e9, 1e9, "degrees"};

struct ObjectKey {
  double time = 0;
  std::optional<dvec3> position, rotation;
};

/// An object as it is written.
struct ObjectDraft : ModelDraft {
  const Shape* shape = shapes().data();
  double unit = 1;  ///< In metres.
  bool centered = false;
  dvec3 position{0}, rotation{0}, scale{1};
  bool grounded = false;
  std::vector<ObjectKey> keys;
  Easing easing = Easing::smooth;
  std::optional<Color> color;
  std::optional<double> roughness;
  std::shared_ptr<const Image> texture;
};

Keys object_key_keys(ObjectKey& key) {
  const std::string inherited = "as in the key before, or the object";
  return {{"position", numbers(key.position, kCoordinate).by_default(inherited), "Where it is."},
          {"rotation", numbers(key.rotation, kAngle).by_default(inherited), "How it is turned."}};
}

Keys object_keys(const Scene& scene, Object& object, ObjectDraft& draft) {
  return Keys{
             {"name", text(object.name, "a name").by_default("the shape's, or the mesh file's"),
              "Names it in outputs, and shapes a rock."},
             {"shape",
              one_of(names_in(shapes()), 0, [&](std::size_t i) { draft.shape = &shapes()[i]; }),
              "A built-in mesh, about a metre across, that stands on its `position`."},
         } +
         model_keys(draft, "shape") +
         Keys{
             {"unit", length_unit([&](double metres) { draft.unit = metres; }),
              "What the numbers of `mesh` are in."},
             {"centered",
              flag(draft.centered).by_default("if it has no position, and lies off its origin"),
              "Moves the origin of `mesh` to the middle of its base."},
             {"position",
              numbers(draft.position, kCoordinate).by_default("on the ground, in the middle"),
              "Where its origin is."},
             {"grounded", flag(draft.grounded),
              "Makes each y the height of its foot above the ground. It rides on ground that "
              "`soil_flow` moves."},
             {"rotation", numbers(draft.rotation, kAngle),
              "About x, y and z. It turns about z first, then x, then y."},
             {"scale", per_axis(draft.scale, {1e-6, 1e6}), "Stretches it along its own axes."},
             {"keys", key_frames(draft.keys, object_key_keys), "Key frames that it moves through."},
             easing_key(draft.easing),
             {"shake",
              shake_field(object.shake, scene.random("object shake").fork(scene.objects.size())),
              "Smooth noise added to its pose."},
             {"color", color(draft.color).by_default("its own"),
              "Replaces the colour of every material."},
             {"roughness", number(draft.roughness, kShare).by_default("its own"),
              "0 is glossy and 1 is matt."},
             {"texture", image(draft.texture), "Replaces the texture of every material."},
             {"grain",
              number(object.grain, {0, 4}).by_default("1 for a shape with no texture, else 0"),
              "How rough and mottled it looks in renders."},
             {"resolution", counts(object.map_size, {8, 8192}), "The size of its maps of water."},
         };
}

/// What the objects of one scene share.
struct ObjectList {
  Names names;
  ObjectMeshes meshes;
  Insides insides;
};

void give_mesh(Object& object, const ObjectDraft& draft, const Node& node, std::uint32_t seed,
               ObjectMeshes& meshes) {
  MeshRecipe recipe{draft.mesh,
                    draft.shape,
                    seed,
                    draft.centered,
                    draft.scale * draft.unit,
                    glm::min(object.map_size.x, object.map_size.y),
                    draft.mesh && node.has("interior")};
  const ObjectMeshes::Source& source = meshes.source_of(recipe);
  if (draft.mesh && !node.has("centered") && !node.has("position") && !node.has("keys")) {
    const Box& box = source.summary.hull;
    recipe.centered = box.low.x > 0 || box.high.x < 0 || box.low.z > 0 || box.high.z < 0;
  }
  object.mesh = meshes.mesh_for(recipe);
  const MeshSummary& summary = object.mesh->summary;
  if (!(summary.area >= 1e-10) ||
      glm::length(summary.hull.low) + glm::length(summary.hull.high) > kLength.most)
    throw InputError(
        R"(it has no area, or reaches past 10,000 km; check the mesh and its "scale")");

  for (const MeshPart& part : source.mesh->parts) {
    Material& material = object.materials.emplace_back(part.material);
    if (draft.texture) material = {material.name, vec3(1), material.roughness, draft.texture};
    if (draft.color) material.albedo = to_linear(*draft.color);
    if (draft.roughness) material.roughness = float(*draft.roughness);
  }
}

/// The lowest y of a mesh that is turned so.
double lowest_point(const ObjectMesh& mesh, dvec3 degrees) {
  if (degrees.x == 0 && degrees.z == 0) return mesh.summary.hull.low.y;
  const glm::dquat turn = yaw_pitch_roll(degrees);
  double lowest = HUGE_VAL;
  for (const vec3 vertex : mesh.plain().positions)
    lowest = std::min(lowest, (turn * dvec3(vertex)).y);
  return lowest;
}

/// A shape's foot is its origin, and a mesh's is its lowest point.
void set_on_ground(const Scene& scene, const ObjectMesh& mesh, ObjectDraft& draft) {
  const double foot = draft.mesh ? lowest_point(mesh, draft.rotation) : 0;
  const auto lift = [&](dvec3& point) {
    point.y += terrain_height(scene.terrain, {point.x, point.z}, 0) - foot;
  };
  lift(draft.position);
  for (ObjectKey& key : draft.keys) {
    if (key.position) lift(*key.position);
  }
}

void loop_object(const Scene& scene, Object& object, const Node& node, Reading& reading) {
  object.shake.loop_seconds = scene.loop_seconds;

  const Pose first = object.pose_at(0);
  const Pose again = object.pose_at(*scene.loop_seconds);
  if (glm::distance(first.position, again.position) > 1e-6 ||
      std::abs(glm::dot(first.rotation, again.rotation)) < 1 - 1e-9) {
    reading.warn(node.member_or_self("keys"),
                 fmt::format("{}.keys does not loop; end with a key like the first, by {:g} s",
                             node.path, *scene.loop_seconds));
  }
}

/// The object is the last of the scene's.
void finish_object(Scene& scene, ObjectList& list, ObjectDraft& draft, const Node& node,
                   Reading& reading) {
  Object& object = scene.objects.back();
  if (draft.mesh && node.has("shape")) throw InputError(R"(give "shape" or "mesh", not both)");
  object.name = list.names.take(node, std::string(draft.shape->name), reading);
  give_mesh(object, draft, node, scene.random("objects").fork(object.name).bits(), list.meshes);
  if (const double size = glm::length(object.mesh->summary.size);
      draft.mesh && !node.has("unit") && !node.has("scale") &&
      size > 2 * scene.terrain.area.longer_side())
    reading.warn(
        node,
        fmt::format(
            R"({} is {:.3g} m across, larger than the terrain; if it is in centimetres, add "unit": "cm")",
            node.path, size));
  if (!node.has("grain")) object.grain = draft.mesh || draft.texture ? 0 : 1;
  object.stony = !draft.mesh && draft.shape->stony;
  if (!node.has("position")) {
    const dvec2 center = scene.terrain.area.center();
    draft.position = {center.x, 0, center.y};
    draft.grounded |=
        !node.has("grounded") && std::ranges::none_of(draft.keys, [](const ObjectKey& key) {
          return key.position.has_value();
        });
  }
  object.grounded = draft.grounded;
  if (draft.grounded && !reading.failed("terrain")) set_on_ground(scene, *object.mesh, draft);
  object.position = track_of<3>(draft.keys, &ObjectKey::position, draft.position, draft.easing);
  object.rotation = track_of<3>(draft.keys, &ObjectKey::rotation, draft.rotation, draft.easing);

  if (const Node* interior = node.find("interior"); scene.water.objects.back().interior)
    list.insides.finish(scene, *interior, reading);
  if (scene.loop_seconds) loop_object(scene, object, node, reading);
}

}  // namespace

Field objects_field(Scene& scene) {
  const auto shared = std::make_shared<ObjectList>();
  return list(scene.objects, [&, shared](Object& item) {
    const auto draft = std::make_shared<ObjectDraft>();
    ObjectSeepage& seepage = scene.water.objects.emplace_back();
    return object([&, draft] {
             return object_keys(scene, item, *draft) + soil_keys(seepage.soil, "rock", false) +
                    Keys{{"cell",
                          number(seepage.cell, kLength)
                              .by_default("between half a texel of the terrain and a whole one"),
                          "The spacing of the simulation of its water."},
                         {"interior", interior_field(seepage.interior),
                          "Lets water into it: as a porous body, or as a vessel."}};
           })
        .then([&, shared, draft](const Node& node, Reading& reading) {
          finish_object(scene, *shared, *draft, node, reading);
        });
  });
}

}  // namespace seep

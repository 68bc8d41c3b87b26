#include <fmt/core.h>

#include "batch/output.h"
#include "batch/outputs/scene/parts.h"
#include "core/interrupt.h"
#include "io/image/png_writer.h"
#include "io/mesh/model.h"
#include "io/mesh/obj_writer.h"
#include "render/cost.h"
#include "world/world.h"

namespace seep {
namespace {

class SceneOutput : public Output {
 public:
  Keys keys() override {
    return {{"horizon", field::flag(horizon_),
             "Takes in the land past the terrain, with the sown plants that the camera could make "
             "out."},
            {"max_plants", field::whole(most_sown_, {0, 2e7}),
             "Of each species that has `per_m2`. Those round the camera are kept."}};
  }
  void finish(const Scene& scene, const Node& node, Reading& reading) override {
    for (const FlockParams& flock : scene.flocks) {
      if (flock.count <= kMostExportedBirds) continue;
      reading.warn(
          node, fmt::format("{} holds only {} birds of a flock; for all of them, add a flock_mesh",
                            node.path, kMostExportedBirds));
      return;
    }
  }
  void follow(const RenderSettings& render) override { picture_ = render.size; }

  [[nodiscard]] std::string extension() const override { return ".glb"; }
  [[nodiscard]] bool spans_run() const override { return true; }
  [[nodiscard]] bool may_improve() const override { return true; }
  [[nodiscard]] bool shows_length() const override { return true; }
  [[nodiscard]] Needs needs(const Scene& scene) const override {
    return {.foliage = true, .water = scene.water.has_surface(), .land = true, .flocks = true};
  }

  [[nodiscard]] Footprint footprint(const Scene& scene) const override {
    const double vertices = double(scene.terrain.resolution.x) * scene.terrain.resolution.y;
    double bytes = (56 + 24.0 * land_key_count(scene)) * vertices +
                   (horizon_ && scene.terrain.border == Border::horizon ? 8e6 : 3e5);
    double movers = scene.foliage.empty() ? 2 : kMostClumps;
    for (const Species& species : scene.foliage) {
      const double sown = species.is_sown() ? most_sown_ / 3.0 : 0;
      bytes += 40 * (species.count + sown) +
               (species.mesh ? 60.0 * double(species.shape_count() * species.mesh->positions.size())
                             : 0);
    }
    for (const Object& object : scene.objects) {
      bytes += 56 * object.mesh->summary.vertices;
      movers += int(object.moves());
    }
    for (const FlockParams& flock : scene.flocks)
      movers += std::min(flock.count, kMostExportedBirds);
    bytes += 44 * movers * scene.frames;
    return {bytes, 0, 0, 5 * bytes + 60 * land_vertices(scene.terrain),
            0.6 + 3e-8 * bytes + 2e-3 * scene.frames};
  }

  void write_run(const Scene& scene, AtomicFile& file) const override {
    const Frame start = World(scene, needs(scene)).frame(0);
    const RenderScene first = make_render_scene(scene, start);
    GlbDocument document;
    document.set_frames(scene.frames, scene.fps);
    const SceneExport to{
        document, scene,      first,    document.add_node("land"),
        horizon_, most_sown_, picture_, exported_fields(*first.ground.land, horizon_)};
    std::vector<std::vector<Plant>> plants = choose_plants(to);
    std::vector<Image> colors = ground_colors(to, plants);
    const std::array parts{export_land(to, std::move(colors)), export_plants(to, std::move(plants)),
                           export_actors(to), export_view(to)};
    World world(scene, {.flocks = true});
    for (int number = 0; number < scene.frames; ++number) {
      stop_if_interrupted();
      const Frame frame = world.frame(number);
      const RenderScene now = make_render_scene(scene, frame);
      for (const auto& part : parts) part->follow(frame, now);
    }
    for (const auto& part : parts) part->finish();
    document.write(file);
  }

 private:
  bool horizon_ = true;
  int most_sown_ = 200'000;
  ivec2 picture_{1, 1};
};

}  // namespace

std::vector<int> SceneExport::add_materials(const std::string& owner,
                                            const std::vector<Material>& materials) const {
  constexpr double kCrownCutoff = 0.3;  // A viewer's mipmaps would thin a far tree away.
  std::vector<int> indices;
  indices.reserve(materials.size());
  for (const Material& material : materials) {
    indices.push_back(document.add_material(
        {.name = exported_name(owner + "_" + material.name),
         .material = material,
         .image = material.texture ? encode_png(to_rgba8(*material.texture)) : "",
         .extras = {{"seepscape", material.leaf ? "leaf" : "solid"}},
         .cutoff = material.crown ? kCrownCutoff : 0.5}));
  }
  return indices;
}

int SceneExport::add_mesh(const std::string& name, const Mesh& mesh,
                          std::span<const int> materials) const {
  const int index = document.add_mesh(name);
  std::vector<vec3> normals = mesh.normals;
  for (vec3& normal : normals) normal = unit_normal(normal);
  document.add_vertices(mesh.positions, normals, mesh.uvs);
  for (std::size_t part = 0; part < mesh.parts.size(); ++part)
    document.add_triangles(index, mesh.parts[part].triangles,
                           materials[std::min(part, materials.size() - 1)]);
  return index;
}

std::unique_ptr<Output> make_scene() {
  return std::make_unique<SceneOutput>();
}

}  // namespace seep

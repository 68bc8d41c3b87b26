#include "batch/outputs/choices.h"
#include "batch/outputs/mesh_output.h"
#include "core/text.h"
#include "foliage/bend.h"
#include "foliage/model.h"
#include "render/scene/simplify.h"

namespace seep {
namespace {

std::string material_name(const Species& species, const MeshPart& part) {
  return species.name + "_" + part.material.name;
}

/// Plants are bent a few at a time, so that a million of them need no more memory than a thousand.
void add_plants(MeshWriter& writer, const Mesh& model, const Stand& stand, const WindField& wind) {
  const std::size_t vertices = model.positions.size();
  const std::size_t batch = std::max<std::size_t>(8192 / vertices, 16);
  const Bender bender(model, stand.species, wind);
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  for (std::span<const Plant> rest = stand.plants; !rest.empty();) {
    const std::size_t count = std::min(batch, rest.size());
    positions.resize(count * vertices);
    normals.resize(count * vertices);
    bender.bend(rest.first(count), positions, normals);
    writer.add_vertices(positions, normals);
    rest = rest.subspan(count);
  }
}

class FoliageMesh : public MeshOutput {
 public:
  Keys keys() override {
    using field::operator+;
    return MeshOutput::keys() +
           Keys{{"species", field::text(species_, "a name").by_default("all"),
                 "Exports only this one."},
                {"models", field::flag(models_),
                 "Exports one unbent model of each, for a `foliage_table` to place."},
                max_error_key("Uses fewer triangles, which stay about this near the tallest "
                              "plant's surface.")};
  }
  void finish(const Scene& scene, const Node& node, Reading& reading) override {
    MeshOutput::finish(scene, node, reading);
    check_species(scene, node, reading);
  }
  [[nodiscard]] Needs needs(const Scene& /*scene*/) const override { return {.foliage = true}; }
  [[nodiscard]] bool may_improve() const override { return true; }

 private:
  [[nodiscard]] bool includes(const Species& species) const {
    return species.count > 0 && is_chosen(species.name, species_);
  }

  [[nodiscard]] std::vector<Finish> finishes(const Scene& scene) const override {
    std::vector<Finish> all;
    for (const Species& species : scene.foliage) {
      const Mesh model = includes(species) ? model_of(species) : Mesh();
      for (const MeshPart& part : model.parts)
        all.push_back(finish_of(material_name(species, part), part.material));
    }
    return all;
  }

  [[nodiscard]] dvec2 counts(const Scene& scene) const override {
    dvec2 sum(0);
    for (const Species& species : scene.foliage) {
      const Mesh model = includes(species) ? model_of(species) : Mesh();
      sum += double(models_ ? 1 : species.count) *
             dvec2(model.positions.size(), model.triangle_count());
    }
    return sum;
  }

  void add_meshes(MeshWriter& writer, const RenderScene& scene) const override {
    for (const Stand& stand : *scene.stands) {
      if (!includes(stand.species)) continue;
      const Mesh model = simplify_mesh(stand.model, max_error_ / stand.species.height.high);
      writer.begin_object(stand.species.name, model.uvs);
      models_ ? writer.add_vertices(model.positions, model.normals)
              : add_plants(writer, model, stand, scene.wind);
      for (const MeshPart& part : model.parts)
        writer.add_faces(material_name(stand.species, part), part.triangles);
    }
  }

  std::string species_;
  bool models_ = false;
};

}  // namespace

std::unique_ptr<Output> make_foliage_mesh() {
  return std::make_unique<FoliageMesh>();
}

}  // namespace seep

// The ground and its water.
#include <fmt/core.h>

#include "batch/outputs/scene/parts.h"
#include "io/image/jpeg_writer.h"

namespace seep {
namespace {

constexpr int kMostRingCells = 192;

/// A ring's middle is cut out, but for a rim that dips under the land within, and so hides their
/// seam.
Mesh ring_mesh(const HeightField& ring) {
  const ivec2 cells = ring.heights.size() - 1;
  Mesh mesh = to_mesh(ring);
  const auto is_covered = [&](std::uint32_t vertex) {
    const ivec2 at(vertex % ring.heights.width(), vertex / ring.heights.width());
    return at == glm::clamp(at, cells / 4 + 1, cells * 3 / 4 - 1);
  };
  std::erase_if(mesh.parts[0].triangles, [&](const Triangle& triangle) {
    return std::ranges::all_of(triangle, is_covered);
  });
  for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    if (is_covered(vertex)) mesh.positions[vertex].y -= float(ring.spacing().x);
  }
  return mesh.without_unused_vertices();
}

class ExportedLand final : public ExportedPart {
 public:
  ExportedLand(const SceneExport& to, std::vector<Image> colors)
      : to_(to), colors_(std::move(colors)), keys_(land_key_count(to.scene)) {}

  void follow(const Frame& frame, const RenderScene& now) override {
    slides_.push_back({.translation = {now.ground.travel.x, 0, now.ground.travel.y}});
    if (keys_ > 0 && frame.number == frame_of_key(int(shapes_.size())))
      shapes_.push_back(now.ground.terrain);
    const std::vector<WaterBody>& bodies = to_.scene.water.bodies;
    const double rise =
        bodies.empty() ? 0 : bodies[0].level.at(frame.time).x - bodies[0].level.at(0).x;
    tides_.push_back({.translation = vec3(-now.ground.travel.x, rise, -now.ground.travel.y)});
  }

  void finish() override {
    to_.document.set_transforms(to_.land, slides_);
    const std::vector<HeightField>& fields = to_.fields;
    for (std::size_t patch = 0; patch < fields.size(); ++patch) {
      const std::string name = patch == 0 ? "terrain" : fmt::format("horizon_{}", patch);
      const std::array material{
          to_.document.add_material({.name = name,
                                     .material = {.albedo = vec3(1), .roughness = 0.9F},
                                     .image = encode_jpeg(colors_[patch], 92),
                                     .repeats = false,
                                     .extras = {{"seepscape", "ground"}}})};
      if (patch == 0) {
        add_terrain(to_mesh(fields[0]), material[0]);
      } else {
        to_.document.add_node(name, to_.land,
                              to_.add_mesh(name, ring_mesh(fields[patch]), material));
      }
    }
    add_water();
  }

 private:
  [[nodiscard]] int frame_of_key(int key) const {
    return int(std::int64_t(key + 1) * (to_.scene.frames - 1) / keys_);
  }

  void add_terrain(const Mesh& mesh, int material) {
    GlbDocument& document = to_.document;
    const int index = document.add_mesh("terrain");
    document.add_vertices(mesh.positions, mesh.normals, mesh.uvs);
    for (const auto& shape : shapes_) {
      Mesh change = to_mesh(*shape);
      for (std::size_t i = 0; i < change.positions.size(); ++i) {
        change.positions[i] -= mesh.positions[i];
        change.normals[i] -= mesh.normals[i];
      }
      document.add_target(change.positions, change.normals);
    }
    document.add_triangles(index, mesh.parts[0].triangles, material);
    const int node = document.add_node("terrain", to_.land, index);
    if (keys_ == 0) return;
    std::vector<float> weights(std::size_t(to_.scene.frames) * keys_);
    for (int frame = 1, key = 0; frame < to_.scene.frames; ++frame) {
      if (frame > frame_of_key(key)) ++key;
      const auto share =
          float(Interval{double(frame_of_key(key - 1)), double(frame_of_key(key))}.fraction(frame));
      weights[std::size_t(frame) * keys_ + key] = share;
      if (key > 0) weights[std::size_t(frame) * keys_ + key - 1] = 1 - share;
    }
    document.set_weights(node, weights);
  }

  /// The first part is the bodies, which rise and fall with the first of them.
  void add_water() const {
    const Waters& water = to_.first.water;
    if (water.surface.triangle_count() == 0) return;
    const std::array material{to_.document.add_material(
        {.name = "water",
         .material = {.albedo = to_linear(water.look.color), .roughness = 0.08F},
         .opacity = 0.85F,
         .extras = {{"seepscape", "water"}}})};
    for (std::size_t part = 0; part < water.surface.parts.size(); ++part) {
      Mesh mesh = water.surface;
      mesh.parts = {water.surface.parts[part]};
      if (mesh.triangle_count() == 0) continue;
      const std::string name = part == 0 ? "water" : "rivers";
      const int node = to_.document.add_node(
          name, to_.land, to_.add_mesh(name, mesh.without_unused_vertices(), material));
      if (part == 0) to_.document.set_transforms(node, tides_);
    }
  }

  const SceneExport& to_;
  std::vector<Image> colors_;
  int keys_;
  std::vector<GlbTransform> slides_, tides_;
  std::vector<std::shared_ptr<const HeightField>> shapes_;
};

}  // namespace

int land_key_count(const Scene& scene) {
  constexpr double kMostKeyedVertices = 1e6;
  if (!scene.ground_moves() || scene.terrain.scrolls()) return 0;
  const double vertices = double(scene.terrain.resolution.x) * scene.terrain.resolution.y;
  return std::min(int(std::clamp(kMostKeyedVertices / vertices, 2.0, 30.0)), scene.frames - 1);
}

std::vector<HeightField> exported_fields(const Land& land, bool horizon) {
  const std::vector<LandPatch>& patches = land.patches;
  std::vector<HeightField> fields{patches[0].field};
  for (std::size_t ring = 1; horizon && ring < patches.size(); ++ring) {
    const HeightField& field = patches[ring].field;
    const ivec2 cells = glm::min(field.heights.size() - 1, kMostRingCells);
    fields.push_back({field.area, make_grid(cells + 1, [&](int x, int z) {
                        return sample_vertices(field.heights, dvec2(x, z) / dvec2(cells));
                      })});
  }
  return fields;
}

std::unique_ptr<ExportedPart> export_land(const SceneExport& to, std::vector<Image> colors) {
  return std::make_unique<ExportedLand>(to, std::move(colors));
}

}  // namespace seep

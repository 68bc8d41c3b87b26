#include "render/plant_geometry.h"

#include <algorithm>

#include "core/interrupt.h"
#include "foliage/bend.h"

namespace seep {
namespace {

using SignedBytes = std::array<std::int8_t, 4>;

struct PlantLight {
  SignedBytes normal_tint;
  SignedBytes state;
};

enum PlantInput : GLuint { kNormalTint = 1, kState, kUv, kNextPosition, kMaterial };

std::int8_t to_byte(float value) {
  return std::int8_t(int(value * 127));
}

/// Plants in one draw.
std::size_t batch_size(const Mesh& model) {
  return std::max<std::size_t>((1 << 15) / model.positions.size(), 16);
}

template <class Value>
std::vector<Value> repeated(const std::vector<Value>& values, std::size_t copies) {
  std::vector<Value> all;
  for (std::size_t copy = 0; copy < copies; ++copy)
    all.insert(all.end(), values.begin(), values.end());
  return all;
}

/// The triangles of a batch: those of the first part for every plant, then those of the next.
gl::Geometry batch_geometry(const Mesh& model) {
  const std::size_t batch = batch_size(model);
  std::vector<Triangle> triangles;
  for (const MeshPart& part : model.parts) {
    for (std::size_t copy = 0; copy < batch; ++copy) {
      const auto first = std::uint32_t(copy * model.positions.size());
      for (const auto& [a, b, c] : part.triangles)
        triangles.push_back({first + a, first + b, first + c});
    }
  }
  std::vector<vec4> materials(model.positions.size());
  for (const auto& [material, faces] : model.parts) {
    for (const Triangle& face : faces) {
      for (const std::uint32_t corner : face)
        materials[corner] = {material.albedo, material.roughness};
    }
  }
  gl::Geometry geometry;
  geometry.set_triangles(triangles);
  geometry.set_vertices<vec2>(repeated(model.uvs, batch), {{kUv, 2, GL_FLOAT}});
  geometry.set_vertices<vec4>(repeated(materials, batch), {{kMaterial, 4, GL_FLOAT}});
  return geometry;
}

/// How far the wind has moved a plant's tip, as a share of its height.
float lean_of(const Plant& plant, vec3 model_tip, vec3 tip, const WindField& wind) {
  const vec3 own = model_tip * plant.scale;
  const vec2 rest = vec2(plant.root.x, plant.root.z) +
                    own.x * vec2(plant.facing.x, -plant.facing.y) +
                    own.z * vec2(plant.facing.y, plant.facing.x);
  return glm::dot(vec2(tip.x, tip.z) - rest, wind.direction) / plant.scale.y;
}

/// Works out the vertices of one batch of plants after another.
class PlantBatch {
 public:
  PlantBatch(const Mesh& model, const Stand& stand, const Frame& frame, const PlantPass& pass,
             bool straightening)
      : model_(model),
        stand_(stand),
        frame_(frame),
        pass_(pass),
        straightening_(straightening),
        bender_(model, stand.species, frame.wind) {}

  void send(std::span<const Plant> plants, gl::Geometry& geometry) {
    if (pass_.with_motion) {
      std::vector<Plant> moved(plants.begin(), plants.end());
      const vec2 slide = frame_.next->travel - frame_.travel;
      for (Plant& plant : moved) plant.root += vec3(slide.x, 0, slide.y);
      reroot(moved, *frame_.next->terrain);
      bend(Bender(model_, stand_.species, frame_.next->wind), moved);
      geometry.set_vertices<vec3>(positions_, {{kNextPosition, 3, GL_FLOAT}});
    }
    bend(bender_, plants);
    if (!pass_.shaded && pass_.rasters(stand_)) return;  // The driver has no part in that.
    geometry.set_vertices<vec3>(positions_, {{0, 3, GL_FLOAT}});
    if (!pass_.shaded) return;
    light(plants);
    geometry.set_vertices<PlantLight>(
        lights_, {{kNormalTint, 4, GL_BYTE}, {kState, 4, GL_BYTE, offsetof(PlantLight, state)}});
  }

  [[nodiscard]] std::span<const vec3> positions() const { return positions_; }

 private:
  void bend(const Bender& bender, std::span<const Plant> plants) {
    const std::size_t count = model_.positions.size();
    positions_.resize(plants.size() * count);
    normals_.resize(pass_.shaded ? positions_.size() : 0);
    bender.bend(plants, positions_, normals_);
    for (std::size_t i = 0; straightening_ && i < plants.size(); ++i) {
      const float pixels =
          plants[i].scale.y * pass_.view.scale_at(pass_.view.depth_of(plants[i].root));
      straighten_blade(std::span(positions_).subspan(i * count, count), pixels, pass_.tolerance);
    }
  }

  void light(std::span<const Plant> plants) {
    const LandPatch& land = frame_.land->patches[0];
    const dvec2 per_metre = 1.0 / land.field.spacing();
    const std::size_t tip =
        std::ranges::max_element(model_.positions, {}, [](vec3 point) { return point.y; }) -
        model_.positions.begin();
    lights_.resize(positions_.size());
    std::size_t at = 0;
    for (const Plant& plant : plants) {
      const ivec2 vertex = glm::clamp(
          ivec2((dvec2(plant.root.x, plant.root.z) - land.field.area.origin) * per_metre + 0.5),
          ivec2(0), land.shade.size() - 1);
      const Shade& shade = land.shade(vertex.x, vertex.y);
      const float lean =
          stand_.species.mesh && !stand_.species.herb
              ? 0
              : lean_of(plant, model_.positions[tip], positions_[at + tip], frame_.wind) -
                    frame_.wind.lean;
      const std::int8_t gust = to_byte(std::clamp(2 * lean, -1.0F, 1.0F));
      for (const vec3 rest : model_.positions) {
        const float along = std::clamp(rest.y, 0.0F, 1.0F);
        const float sun = shade.sun_clearance + shade.clearance_per_metre * along * plant.scale.y;
        const vec3 normal = normals_[at];
        lights_[at++] = {
            {to_byte(normal.x), to_byte(normal.y), to_byte(normal.z), to_byte(plant.tint)},
            {to_byte(along), to_byte(std::clamp(sun, -1.0F, 1.0F)), gust, to_byte(shade.open_sky)}};
      }
    }
  }

  const Mesh& model_;
  const Stand& stand_;
  const Frame& frame_;
  const PlantPass& pass_;
  bool straightening_;
  Bender bender_;
  std::vector<vec3> positions_;
  std::vector<vec3> normals_;
  std::vector<PlantLight> lights_;
};

}  // namespace

PlantGeometry::PlantGeometry(const Stand& stand, const Area& area) : detail_(stand, area) {
  for (const PlantDetail::Level& level : detail_.levels())
    geometries_.push_back(batch_geometry(level.model));
}

template <class Visit>
void PlantGeometry::each_batch(const Stand& stand, const Frame& frame, const PlantPass& pass,
                               const Visit& visit) {
  const PlantDetail::Selection& selection = detail_.select(stand, frame, pass.view, pass.tolerance);
  for (std::size_t level = 0; level < geometries_.size(); ++level) {
    const Mesh& model = detail_.levels()[level].model;
    PlantBatch batch(model, stand, frame, pass, selection.straightening && level == 0);
    for (std::span<const Plant> rest = selection.plants[level]; !rest.empty();) {
      stop_if_interrupted();
      const std::size_t count = std::min(batch_size(model), rest.size());
      batch.send(rest.first(count), geometries_[level]);
      visit(model, geometries_[level], batch.positions());
      rest = rest.subspan(count);
    }
  }
}

void PlantGeometry::draw(const Stand& stand, const Frame& frame, const PlantPass& pass,
                         const std::function<void(std::size_t part)>& begin_part) {
  gl::Pacer pacer;
  each_batch(
      stand, frame, pass,
      [&](const Mesh& model, const gl::Geometry& geometry, std::span<const vec3> positions) {
        std::size_t first_triangle = 0;
        for (std::size_t part = 0; part < model.parts.size(); ++part) {
          const std::size_t triangles = model.parts[part].triangles.size();
          begin_part(part);
          geometry.draw(first_triangle, triangles * (positions.size() / model.positions.size()));
          first_triangle += triangles * batch_size(model);
        }
        pacer.end_batch();  // The driver's threads fill these triangles while the next are bent.
      });
}

void PlantGeometry::fill(const Stand& stand, const Frame& frame, const PlantPass& pass,
                         Raster& raster) {
  std::vector<vec4> colors;
  each_batch(stand, frame, pass,
             [&](const Mesh& model, const gl::Geometry& geometry, std::span<const vec3> positions) {
               if (pass.shaded) {
                 colors.resize(positions.size());
                 geometry.capture(colors);
               }
               raster.fill_copies(pass.view.clip_from_world, model, positions, colors);
             });
}

bool PlantPass::rasters(const Stand& stand) const {
  const auto is_textured = [](const MeshPart& part) { return part.material.texture != nullptr; };
  return empty_target != nullptr && (!shaded || stand.species.is_thin()) &&
         std::ranges::none_of(stand.model.parts, is_textured);
}

}  // namespace seep

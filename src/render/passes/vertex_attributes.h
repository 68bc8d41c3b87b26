// What each kind of vertex hands to its shader. The shaders' own files name the numbers.
#pragma once

#include "render/passes/draw_list.h"
#include "render/passes/points.h"

namespace seep {

/// For each part of a draw's mesh.
std::vector<Shading> shadings_of(const BakedScene& baked, const Draw& draw);

class LandAttributes {
 public:
  LandAttributes(const BakedScene& baked, const Draw& draw, std::span<const vec3> positions);

  Attributes operator()(std::size_t vertex, std::size_t part) const;
  /// That of the vertex's Outcrop, or more on a slab.
  static float bare_in(const Attributes& attributes) { return attributes[2].x; }
  /// By the next frame.
  [[nodiscard]] vec3 motion(std::size_t vertex) const;

 private:
  [[nodiscard]] ivec2 place_of(std::size_t vertex) const;
  /// How steeply the ground falls away from the wind, a little upwind of a place and downwind.
  [[nodiscard]] vec2 lee_around(dvec2 place) const;
  [[nodiscard]] Attributes on_crag(std::size_t vertex) const;
  [[nodiscard]] Attributes on_slab(std::size_t vertex) const;
  /// `place` is among the patch's vertices.
  [[nodiscard]] Attributes on_rock(std::size_t vertex, dvec2 place, vec3 normal,
                                   Outcrop outcrop) const;

  const CragTile* crag_;
  bool of_slabs_;
  const LandChunk& chunk_;
  const LandPatch& patch_;
  const LandLight& light_;
  const Grid<vec2>& slopes_;
  vec2 lee_way_;
  std::span<const vec3> positions_;
};

/// Of the face that a cut lays bare.
struct CutLandAttributes {
  const Mesh& mesh;

  Attributes operator()(std::size_t vertex, std::size_t /*part*/) const {
    const vec3 normal = mesh.normals[vertex];
    return {vec4(mesh.positions[vertex], mesh.uvs[vertex].y),
            vec4(normal.x, mesh.uvs[vertex].x, normal.z, 0)};
  }
};

/// Also of birds, and of the water's surface.
class ObjectAttributes {
 public:
  /// `row` is the object's or the flock's in the table of instances.
  ObjectAttributes(const BakedScene& baked, const Draw& draw, std::span<const vec3> positions,
                   std::size_t row);

  Attributes operator()(std::size_t vertex, std::size_t part) const;

 private:
  const Draw& draw_;
  std::span<const vec3> positions_;
  float row_;
  glm::mat3 turn_{1};
  vec3 stretch_{1};
  std::span<const vec2> extras_;  ///< The UVs of an object's maps, or the slopes of billows.
  std::size_t soil_material_ = 0;
};

class PlantAttributes {
 public:
  PlantAttributes(const BakedScene& baked, const Draw& draw);

  /// A function of a vertex of one plant, which has been bent to these positions and normals.
  [[nodiscard]] auto of(const Plant& plant, const vec3* positions, const vec3* normals) const {
    return [this, &plant, positions, normals, footing = footing_of(plant),
            gust = gust_of(plant, positions[tip_])](std::size_t i, std::size_t /*part*/) {
      const float along = std::clamp(mesh_.positions[i].y, 0.0F, 1.0F);
      const float height = along * plant.scale.y;
      return Attributes{vec4(positions[i], footing.sun_clearance(height)),
                        vec4(normals[i], footing.open_sky), vec4(mesh_.uvs[i], 0, open_sky_[i]),
                        vec4(height, along, plant.tint, gust)};
    };
  }

 private:
  [[nodiscard]] Illumination footing_of(const Plant& plant) const;
  /// How much further than usual the wind has moved its tip, from -1 to 1.
  [[nodiscard]] float gust_of(const Plant& plant, vec3 tip) const;

  const Mesh& mesh_;
  const LandLight& light_;
  const LandPatch& land_;
  const WindField& wind_;
  std::span<const float> open_sky_;
  dvec2 cells_per_metre_;
  std::size_t tip_;
  bool thin_;
  bool sown_;
};

}  // namespace seep

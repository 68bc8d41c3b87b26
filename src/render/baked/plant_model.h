#pragma once

#include "core/lazy.h"
#include "render/baked/albedo_cache.h"
#include "render/baked/portrait.h"
#include "render/scene/plant_lod.h"

namespace seep {

/// Some of a model's triangles, as one point.
struct Clump {
  vec3 middle{0};
  float area = 0;  ///< Where the plant is one unit tall, and of its usual proportions.
  vec3 albedo{0};
};

/// What tells one tree's crown from another's when it is too far off to draw.
struct CrownForm {
  float from_above = 0;  ///< The ground that it hides from the zenith, over that from about 45° up.
  float layers = 0;      ///< The area of its leaves, over that of the ground that it hides.
  float opening = 0, sprays = 0, up = 0, backs = 0;  ///< As its Appearance has them.

  void add(const CrownForm& other, float share) {
    from_above += share * other.from_above;
    layers += share * other.layers;
    opening += share * other.opening;
    sprays += share * other.sprays;
    backs += share * other.backs;
    up += share * other.up;
  }

  /// How domed, dense, open and low trees of a height are. Each is about 0 for a usual tree, and
  /// keeps within the range of those that crown_fit.glsl was fitted to.
  [[nodiscard]] vec4 traits(float height) const;

  /// How far it is lit face by face, like a cactus or a mesh, and how far it is a dome of level
  /// fronds, like a palm. Both are 0 for a usual tree. Then come `up`, and the share of those faces
  /// that light comes through.
  [[nodiscard]] vec4 build() const;
};

/// A species' levels of detail, with what each vertex sees of the sky past the plant's own leaves.
struct PlantModel {
  PlantModel(const Stand& stand, const Area& area, AlbedoCache& albedos);

  /// For each shape, with the triangles that lie within `grain` metres merged. The grain must be
  /// the same in every call.
  [[nodiscard]] const std::vector<std::vector<Clump>>& clumps(const Species& species,
                                                              float grain) const;

  PlantLod lod;
  std::vector<const Cutout*> cutouts;  ///< For each part, or empty if none has holes.
  std::vector<const Cutout*> impostor_cutouts;
  std::vector<vec4> mean_albedos;            ///< For each part, as AlbedoCache gives them.
  std::vector<std::vector<float>> open_sky;  ///< For each level, at each vertex.
  /// The colour of its leaves times the area of ground that they hide, and then that area. It is
  /// the mean of the species' plants, each made one unit tall.
  vec4 mean_leaves{0};
  CrownForm crown;  ///< The mean of its shapes, unless it is thin.

 private:
  struct Measures {
    float hidden_ground = 0;  ///< From about 45° up.
    Appearance appearance;
    CrownForm crown;
  };

  /// It also fills in the shape's `open_sky`. Thin plants and litter have no other measures.
  Measures measure(const Species& species, std::size_t shape);
  [[nodiscard]] Sitter sitter_at(std::size_t level) const;
  [[nodiscard]] std::vector<Clump> clumps_of(const Species& species, std::size_t number,
                                             float grain) const;

  std::shared_ptr<Lazy<std::vector<std::vector<Clump>>>> clumps_ =
      std::make_shared<Lazy<std::vector<std::vector<Clump>>>>();
};

}  // namespace seep

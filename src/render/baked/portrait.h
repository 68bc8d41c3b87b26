#pragma once

#include "render/soft/cutout.h"
#include "render/soft/visibility.h"

namespace seep {

/// A model to take pictures of, with what is known of each part and vertex.
struct Sitter {
  const Mesh& mesh;
  std::span<const Cutout* const> cutouts;
  std::vector<vec3> albedos;
  std::span<const float> open_sky;
};

/// The mean of what is in sight of a plant.
struct Appearance {
  vec3 albedo{0};     ///< Each point counts by its `Face::prominence`.
  float opening = 0;  ///< The share of the sky that its own plant leaves a point.
  float sprays = 0;   ///< The share that is lit as a crown is, and not face by face.
  float up = 0;       ///< As a Portrait::Face has it.
  float backs = 0;    ///< The share that is the backs of leaves. A closed shape shows none.
};

/// Some of a sitter's triangles, drawn from one side.
class Portrait {
 public:
  static constexpr int kSide = 96;
  static constexpr int kSamples = 4;    ///< In a texel.
  static constexpr double kRim = 0.06;  ///< Of its size, around it.

  /// What a triangle shows.
  struct Face {
    vec3 albedo, normal;
    float opening, leaf;
    float up;   ///< The y of its own plane's normal, on the side in sight.
    bool back;  ///< It is seen from behind.
    /// A spray's is its first vertex.
    std::optional<std::uint32_t> spray;

    /// How well it is lit. In a stand, trunks and limbs are in more shade than their own tree's.
    [[nodiscard]] float prominence() const { return opening * (0.14F + 0.86F * leaf); }
  };

  /// `piece` has the sitter's vertices.
  Portrait(const Sitter& sitter, const Mesh& piece, dvec3 toward);

  /// Calls `visit(texel, face)` for each sample that shows one.
  template <class Visit>
  void each_sample(const Visit& visit) const {
    for (int y = 0; y < kSide; ++y) {
      for (int sample = 0; sample < kSamples * kSide; ++sample) {
        const std::uint32_t id = seen_.ids(y)[sample];
        if (id != Visibility::kNothing) visit(ivec2(sample / kSamples, y), faces_[id - 1]);
      }
    }
  }

  /// How near the nearest sample of a texel is, from 0 where it has none to 1.
  [[nodiscard]] float nearness(ivec2 texel) const;
  [[nodiscard]] Appearance appearance() const;

  glm::dmat3 axes;
  Box box;  ///< Along those.

 private:
  std::vector<Face> faces_;  ///< In the order of the triangles' ids.
  Visibility seen_;
};

/// From all round and from above. One side of a tree may be much more open than the rest.
Appearance appearance_of(const Sitter& sitter);

}  // namespace seep

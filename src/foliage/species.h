#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/color.h"
#include "core/mesh.h"
#include "noise/noise.h"
#include "terrain/mask.h"

namespace seep {

/// Where a species is likely to grow. It never grows in an object, and only in a water body if its
/// `water_distance` reaches below zero.
struct DensityParams : Mask {
  std::optional<Interval> slopes;  ///< In degrees.
  std::optional<Interval> moisture;
  std::optional<Interval> water_distance;
  double spacing = 0;  ///< The least distance between two plants.

  [[nodiscard]] bool even() const { return is_whole() && !slopes && !moisture && !water_distance; }
};

/// A simpler version of a model, with the same parts.
struct CoarseModel {
  std::shared_ptr<const Mesh> mesh;
  float error;  ///< How far it strays from the true shape, as a share of the plant's height.
};

struct Species {
  std::string name;
  /// One unit tall, with its root at the origin: see `to_plant_model`. If null, a blade.
  std::shared_ptr<const Mesh> mesh;
  int count = 10'000;
  Interval height{0.3, 0.6};
  std::optional<double> width;  ///< Of a blade, in metres. If absent, it follows the height.
  int segments = 3;
  double curve = 0.3;  ///< How far a blade's tip arches from upright, as a share of its height.
  std::optional<Color> color;  ///< Replaces the model's own.
  std::optional<double> roughness;
  double variation = 0.5;  ///< Of colour, from plant to plant.
  double stiffness = 1;
  double bend_exponent = 2;
  DensityParams density;
  std::uint32_t seed = 0;
  double flutter = 0;  ///< Above 0, the plant sways as a whole, and its leaves shake by this much.
  bool keep_length = false;
  std::vector<CoarseModel> coarse;  ///< Only a built-in mesh has them.
  bool herb = false;                ///< Its mesh is thin strips, which are lit as blades are.

  [[nodiscard]] bool is_thin() const { return !mesh || herb; }
};

}  // namespace seep

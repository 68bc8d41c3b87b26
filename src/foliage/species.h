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
  bool turf = false;    ///< It keeps to ground whose material is grass.
  bool buried = false;  ///< Where snow lies, it hides nearly all of it.
  double spacing = 0;   ///< The least distance between two plants.

  [[nodiscard]] bool even() const {
    return is_whole() && !slopes && !moisture && !water_distance && !turf && !buried;
  }
};

/// A simpler version of a model, with the same parts.
struct CoarseModel {
  std::shared_ptr<const Mesh> mesh;
  float error;  ///< How far it strays from the true shape, as a share of the plant's height.
};

/// One of the ways in which a built-in plant may have grown.
struct PlantShape {
  std::shared_ptr<const Mesh> mesh;
  std::vector<CoarseModel> coarse;
  std::shared_ptr<const Mesh> close_up;  ///< A finer one, for renders alone. It may be null.
  float reach = 0;                       ///< How far it spreads from its axis, over its height.
};

/// The order of a tree's shapes.
enum class TreeShape : std::uint8_t { mature, old, young, crowded, suppressed };
inline constexpr int kTreeShapes = 5;

enum class Habit {
  model,  ///< A blade, or a mesh from a file.
  herb,   ///< Thin strips, which are lit as blades are.
  shrub,
  tree,
  litter,  ///< Not alive. It lies along the ground, and is part of that in masks.
};

/// What covers the ground under a wood.
enum class Shed : std::uint8_t { leaves, needles };

/// In metres. A person sees over it.
inline constexpr double kTallestLowHerb = 1.2;

struct Species {
  std::string name;
  /// One unit tall, with its root at the origin: see `to_plant_model`. If null, a blade.
  std::shared_ptr<const Mesh> mesh;
  int count = 10'000;
  /// If above 0, it is sown wherever there is land, and `count` is 0.
  double per_m2 = 0;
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
  std::vector<PlantShape> shapes;  ///< Only a built-in mesh has them. The first is `mesh`.
  Habit habit = Habit::model;
  Shed shed = Shed::leaves;
  std::optional<std::size_t> vessel;  ///< The object in whose soil it grows, and not on the land.

  [[nodiscard]] bool is_thin() const { return !mesh || habit == Habit::herb; }
  [[nodiscard]] bool is_low_herb() const { return is_thin() && height.high <= kTallestLowHerb; }
  [[nodiscard]] bool is_sown() const { return per_m2 > 0; }
  [[nodiscard]] std::size_t shape_count() const { return std::max<std::size_t>(shapes.size(), 1); }
  /// How many stand on an area, at most.
  [[nodiscard]] double most_on(const Area& area) const {
    return count + per_m2 * area.size.x * area.size.y;
  }
};

}  // namespace seep

#pragma once

#include <vector>

#include "core/random.h"
#include "foliage/habitat.h"
#include "terrain/ground_change.h"

namespace seep {

/// Where one copy of a model stands.
struct Plant {
  vec3 root;
  vec3 scale;                   ///< Along the model's own axes. y is the plant's height.
  vec2 facing;                  ///< The cosine and sine of its turn about y.
  float tint;                   ///< From -1 to 1, for colour that varies from plant to plant.
  std::uint16_t rank : 12 = 0;  ///< Among the seeds of its plot, if it is sown.
  std::uint16_t shape : 4 = 0;
  /// The rise per metre along x and z that litter lies at, or that a plant has been tipped to, in
  /// kTiltSteps.
  glm::vec<2, std::int8_t> tilt{0};
  std::uint32_t number =
      0;  ///< Within its species. A sown one's is its cell's row and column, in 16 bits each.

  static constexpr float kTiltSteps = 100;
};

/// A plant at a point, of an age from 0 to 1, with the root's y left at 0. `per_m2` is how thickly
/// its kind stands there.
Plant draw_plant(const Species& species, dvec2 point, double age, double per_m2, Random& random);

/// Lays litter along the ground.
void tilt_to(const HeightField& surface, Plant& plant);

/// Whether a plant leaves the middle of a river open to the sky, and to a camera that follows it.
bool clears_river(const Species& species, const Plant& plant, const HeightField& surface);

/// All the plants of one species, unless it is sown.
struct Stand {
  Species species;
  Mesh model;  ///< Of its first shape.
  std::vector<Plant> plants;
  bool travels = false;  ///< With the land, so that its plants differ from frame to frame.
};

/// Places exactly `count` plants on the surface. A higher count adds plants and moves none, and an
/// object moves only those that it is in the way of. The density must be above 0 somewhere. Throws
/// InputError if they do not fit at their spacing.
Stand plant_stand(const Species& species, const Habitat& habitat);

/// Those of a species that grows in a vessel. A lone one stands in the middle.
std::vector<Plant> potted_plants(const Species& species, const SpotFinder& spot_in);

/// One stand for each species.
std::vector<Stand> plant_stands(std::span<const Species> foliage, const Habitat& habitat);

/// A species on land that scrolls without end. Its seeds lie in a pattern that repeats, and each
/// grows as far as the habitat at its place allows. Plants shrink away at the terrain's edges.
class TravellingStand {
 public:
  /// There are about `count` plants in `first`. The pattern also repeats with the land, unless
  /// `repeat` is zero.
  TravellingStand(const Species& species, const Habitat& first, dvec2 repeat);
  [[nodiscard]] Stand in(const Habitat& habitat) const;

 private:
  Stand seeds_;  ///< Each root's y is the density that the plant needs.
  dvec2 period_;
};

/// Sets each root on the surface again, after that has moved.
void reroot(std::span<Plant> plants, const HeightField& surface);

/// Carries plants from where they stood at frame 0, with ground that has moved.
void carry_plants(std::span<Plant> plants, const GroundChange& ground);

}  // namespace seep

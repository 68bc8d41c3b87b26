#pragma once

#include <memory>

#include "core/image.h"

namespace seep {

/// Nearly grey, and cut out by alpha. Its first two quarters each hold a spray, which grows up from
/// the middle of its lower edge. The third holds several sprays and the last more, so
/// that a larger card can have leaves of about the same size.
struct LeafTexture {
  std::shared_ptr<const Image> image;
  std::array<double, 4> cover;  ///< The share of each quarter that is not holes.
  /// The first quarter holds all of `kSprigs`, and the second just one.
  bool compound = false;
};

/// A part of a spray, in its lengths.
struct Sprig {
  double start;
  double turn;  ///< The tangent of its angle aside.
  double length;
};
constexpr std::array<Sprig, 4> kSprigs{
    {{0.02, 1.1, 0.56}, {0.16, -0.85, 0.6}, {0.36, 0.6, 0.55}, {0.4, -0.12, 0.6}}};

const LeafTexture& broad_leaves();
const LeafTexture& shrub_leaves();
const LeafTexture& small_leaves();
const LeafTexture& scant_leaves();  ///< The same, in clusters that can be seen through.
const LeafTexture& fir_needles();
const LeafTexture& pine_needles();
/// Each is one feathery frond, along the whole height of the image.
std::shared_ptr<const Image> palm_frond();
std::shared_ptr<const Image> fern_frond();
/// Many long blades of grass, in the same way.
std::shared_ptr<const Image> grass_sheaf();
/// One leaf on its stalk, in the same way.
std::shared_ptr<const Image> veined_leaf();
/// One that is lobed, blotched and holed.
std::shared_ptr<const Image> dead_leaf();

}  // namespace seep

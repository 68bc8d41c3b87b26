#pragma once

#include <memory>

#include "render/settings.h"
#include "world/frame.h"

namespace seep {

/// What a pass holds for each pixel of a lit render.
enum class Pass {
  depth,    ///< Metres along the view's axis, or kSkyDepth.
  normal,   ///< In the world, turned to face the camera. Zero for the sky.
  motion,   ///< Pixels to the right and down to where the point is in the next frame.
  wetness,  ///< Saturation, and 1 under standing water.
  ground,   ///< This and those below are masks, and the six sum to 1.
  water,
  plants,
  objects,
  birds,
  sky,
};

inline constexpr float kSkyDepth = 1e10F;

/// Samples are floats here, four times the size of a render's.
inline constexpr int kLongestPassTile = 2048;

inline ivec2 sample_grid_of(Pass pass, const RenderSettings& settings) {
  return pass <= Pass::motion ? ivec2(1) : settings.sample_grid();
}

/// Draws a pass with the same geometry as a lit render of the same settings. Masks and wetness are
/// averaged over the render's samples. The others are taken at pixels' centres, because a blend of
/// two depths belongs to neither surface.
class PassRenderer {
 public:
  /// A mask of plants, objects or birds shows `only` the one of that name, if any. A GlContext must
  /// be current, and it and the scene must outlive this.
  PassRenderer(const Scene& scene, const RenderSettings& settings, Pass pass,
               std::string only = "");
  ~PassRenderer();

  /// A pass of fewer than three values has them first. Throws RunError.
  Grid<vec3> draw(const Frame& frame);

 private:
  class Drawing;
  std::unique_ptr<Drawing> drawing_;
};

}  // namespace seep

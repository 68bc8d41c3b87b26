#pragma once

#include <functional>

#include "gl/objects.h"
#include "render/scene/plant_lod.h"
#include "render/soft/wire_raster.h"

namespace seep {

/// One drawing of the plants.
struct PlantPass {
  View view;
  float tolerance;            ///< How many pixels a simpler model may err by.
  bool shaded = true;         ///< If not, only positions and UVs are sent.
  bool with_motion = false;   ///< Also sends where each vertex is in the next frame.
  bool cut_by_water = false;  ///< Leaves out what is under a water body.
  /// If given, this is bound and still empty, and plain plants are filled on the CPU and loaded
  /// into it.
  const gl::Framebuffer* empty_target = nullptr;

  /// Whether a Raster fills a stand. That takes no textures, and no light but the vertices'.
  [[nodiscard]] bool rasters(const Stand& stand) const;
};

/// Sends the plants of one species to the device. shaders/plant_input.glsl receives them.
///
/// Plants are bent on the CPU and streamed in batches. On llvmpipe that is far faster than
/// instancing, and the driver's memory does not grow with their number.
class PlantGeometry {
 public:
  PlantGeometry(const Stand& stand, const Area& area);

  /// Calls `begin_part` before the triangles of each of the model's parts are drawn.
  void draw(const Stand& stand, const Frame& frame, const PlantPass& pass,
            const std::function<void(std::size_t part)>& begin_part);

  /// Fills them on the CPU instead. If the pass is shaded, the program in use is CAPTURED.
  void fill(const Stand& stand, const Frame& frame, const PlantPass& pass, Raster& raster);

  [[nodiscard]] const PlantDetail& detail() const { return detail_; }

 private:
  /// Sends each batch of the plants that a pass shows, and calls `visit(model, geometry,
  /// positions)`.
  template <class Visit>
  void each_batch(const Stand& stand, const Frame& frame, const PlantPass& pass,
                  const Visit& visit);

  PlantDetail detail_;
  std::vector<gl::Geometry> geometries_;  ///< For each level of detail.
};

}  // namespace seep

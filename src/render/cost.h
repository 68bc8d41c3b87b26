// What drawing takes on llvmpipe. The figures are fitted to the benchmark's table of estimates.
#pragma once

#include "render/settings.h"
#include "scene/scene.h"

namespace seep {

/// Each context holds its own targets and textures, so an output has only a few.
inline constexpr int kMostContexts = 2;

struct DrawingCost {
  double context_bytes;  ///< What one context keeps, beside its copy of the scene.
  double frame_bytes;    ///< What more it takes while it draws.
  double seconds;        ///< Of one core, for a frame.
};

DrawingCost render_cost(const Scene& scene, const RenderSettings& settings);
DrawingCost pass_cost(const Scene& scene, ivec2 size, ivec2 sample_grid);

/// What each context of a lit render or a pass keeps of these parts of a scene.
double device_bytes(const TerrainParams& terrain);
double device_bytes(const Species& species);
double device_bytes(const FlockParams& flock);
double device_bytes_of_objects(const Scene& scene);

/// Of the terrain and the land around it.
double land_vertices(const TerrainParams& terrain);

}  // namespace seep

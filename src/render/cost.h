// What drawing takes on llvmpipe. The figures are fitted to the benchmark's table of estimates.
#pragma once

#include "render/settings.h"
#include "render/shot.h"
#include "scene/scene.h"

namespace seep {

/// One thread draws most of a frame, so frames are drawn side by side. Each context holds buffers
/// and textures of its own.
inline constexpr int kMostContexts = 8;

struct LayerCost {
  double bytes;    ///< In each context.
  double seconds;  ///< Of one core, for a frame.
};

/// Of the geometry, which all layers that have these settings share.
LayerCost drawing_cost(const Scene& scene, const RenderSettings& settings);
/// What one layer adds to that, with its file.
LayerCost layer_cost(const Scene& scene, const RenderSettings& settings, Pass pass);

/// What each lit renderer keeps of these parts of a scene.
double drawn_bytes(const Species& species);
double drawn_bytes(const FlockParams& flock);
/// What all of them share.
double baked_bytes_of_objects(const Scene& scene);
double baked_bytes_of_plants(const Scene& scene);

/// To bake what every picture shares, and to load shaders that are cached.
double first_picture_seconds(const Scene& scene);

/// Of the terrain and the land around it.
double land_vertices(const TerrainParams& terrain);

}  // namespace seep

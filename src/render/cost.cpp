#include "render/cost.h"

#include <set>

#include "flock/bird_mesh.h"
#include "foliage/placement.h"
#include "gl/objects.h"
#include "render/passes.h"
#include "world/land.h"

namespace seep {
namespace {

double area_of(ivec2 size) {
  return double(size.x) * size.y;
}

double tile_samples(ivec2 size, ivec2 sample_grid, int longest) {
  const dvec2 samples = dvec2(size) * dvec2(sample_grid);
  const dvec2 tile = samples / glm::ceil(samples / double(longest));
  return tile.x * tile.y;
}

/// What any drawing of the land, the plants, the objects and the birds takes, at any size.
DrawingCost geometry_cost(const Scene& scene) {
  constexpr double kMostPlantTriangles = 600;  // A far plant is drawn with fewer.
  double triangles = 2 * land_vertices(scene.terrain);
  for (const Object& object : scene.objects) triangles += object.mesh->summary.triangles;
  for (const FlockParams& flock : scene.flocks) triangles += double(kBirdVertices) * flock.count;
  double plant_triangles = 0;
  for (const Species& species : scene.foliage) {
    const double each =
        species.mesh ? double(species.mesh->triangle_count()) : 2 * species.segments - 1;
    plant_triangles += std::min(each, kMostPlantTriangles) * species.count;
  }
  // The driver keeps the triangles that it has yet to fill.
  const double bytes = 300 * std::min<double>(triangles, gl::Pacer::kMostTrianglesAhead);
  return {bytes, 0, 3e-7 * triangles + 2.5e-7 * plant_triangles};
}

}  // namespace

double device_bytes(const TerrainParams& terrain) {
  return 150 * land_vertices(terrain);
}

double device_bytes(const Species& species) {
  return 8e6 + (sizeof(Plant) + 6.0) * species.count;
}

double device_bytes(const FlockParams& flock) {
  return 40.0 * kBirdVertices * flock.count;
}

double device_bytes_of_objects(const Scene& scene) {
  double bytes = 0;
  std::set<const ObjectMesh*> meshes;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const Object& object = scene.objects[i];
    if (meshes.insert(object.mesh.get()).second)
      bytes += 80 * object.mesh->summary.vertices + 24 * object.mesh->summary.triangles;
    if (scene.water.objects[i].wettable) bytes += 4 * area_of(object.map_size);
  }
  return bytes;
}

double land_vertices(const TerrainParams& terrain) {
  double vertices = area_of(terrain.resolution);
  for (const int cells : ring_cells(terrain)) vertices += area_of(ivec2(cells + 1));
  return vertices;
}

DrawingCost render_cost(const Scene& scene, const RenderSettings& settings) {
  const double pixels = area_of(settings.size);
  const double samples = pixels * area_of(settings.sample_grid());
  const double tile = tile_samples(settings.size, settings.sample_grid(), settings.longest_tile);
  if (settings.style == Style::wireframe)
    return {1e7 + 12 * tile, 10 * pixels,
            2e-8 * samples + 2e-7 * area_of(scene.terrain.resolution)};

  const DrawingCost geometry = geometry_cost(scene);
  const double shadow = area_of(ivec2(settings.shadow_texels()));
  const double copies = scene.foliage.empty() ? 1 : 2;  // Plants are filled in buffers of our own.
  const double shading = (1.5e-7 * pixels + 6e-8 * samples) * (scene.water.is_dry() ? 1 : 1.8);
  const double shaders = 4e7 + (scene.water.is_dry() ? 0 : 2e7) + (scene.objects.empty() ? 0 : 3e7);
  return {geometry.context_bytes + shaders + copies * (8 * tile + 4 * shadow) +
              12 * tile / area_of(settings.sample_grid()),
          10 * pixels, geometry.seconds + shading};
}

DrawingCost pass_cost(const Scene& scene, ivec2 size, ivec2 sample_grid) {
  const DrawingCost geometry = geometry_cost(scene);
  const double tile = tile_samples(size, sample_grid, kLongestPassTile);
  constexpr double kShaderBytes = 1e7;
  return {geometry.context_bytes + kShaderBytes + 20 * tile, 16 * tile + 24 * area_of(size),
          geometry.seconds + area_of(size) * (1e-7 + 2e-8 * area_of(sample_grid))};
}

}  // namespace seep

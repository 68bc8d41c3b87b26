#include "render/cost.h"

#include <set>

#include "flock/bird_mesh.h"
#include "render/baked/object_models.h"
#include "terrain/horizon.h"

namespace seep {
namespace {

double area_of(ivec2 size) {
  return double(size.x) * size.y;
}

/// However many plants are sown, their levels of detail hold them to so many for a pixel.
double sown_triangles(const Scene& scene, const RenderSettings& settings) {
  double for_a_pixel = 0;
  for (const Species& species : scene.foliage) {
    if (species.is_sown()) for_a_pixel += species.habit == Habit::litter ? 0.1 : 0.5;
  }
  return std::min(for_a_pixel, 4.0) * area_of(settings.size);
}

double plant_triangles(const Scene& scene, const RenderSettings& settings) {
  constexpr double kMostEach = 600;  // A far plant is drawn with fewer.
  double triangles = sown_triangles(scene, settings);
  for (const Species& species : scene.foliage) {
    const double each =
        species.mesh ? double(species.mesh->triangle_count()) : 2 * species.segments - 1;
    triangles += std::min(each, kMostEach) * species.count;
  }
  return triangles;
}

/// The more objects share a picture, the coarser their levels of detail.
double object_triangles(const Scene& scene) {
  constexpr double kLeastEach = 400;
  constexpr double kMostInDetail = 2e6;
  double triangles = 0;
  for (const Object& object : scene.objects) triangles += object.mesh->summary.triangles;
  return std::min(triangles, kMostInDetail + kLeastEach * double(scene.objects.size()));
}

double bird_triangles(const Scene& scene) {
  double triangles = 0;
  for (const FlockParams& flock : scene.flocks) triangles += double(kBirdVertices) * flock.count;
  return triangles;
}

}  // namespace

double drawn_bytes(const Species& species) {
  return (species.is_sown() ? 6e6 : 1e6) + 2 * (sizeof(Plant) + 4.0) * species.count;
}

double drawn_bytes(const FlockParams& flock) {
  return 80.0 * kBirdVertices * flock.count;
}

double baked_bytes_of_objects(const Scene& scene) {
  constexpr double kFieldBytes = 8e5;
  double bytes = 0;
  std::set<const ObjectMesh*> meshes;
  for (const Object& object : scene.objects) {
    if (meshes.insert(object.mesh.get()).second) bytes += 40 * object.mesh->summary.triangles;
  }
  return std::min(bytes, 40 * object_triangles(scene)) +
         kFieldBytes * double(std::min(meshes.size(), kMostOwnFields));
}

double baked_bytes_of_plants(const Scene& scene) {
  constexpr double kCoverBytes = 2.2e8;  // With the habitats of the land around, and their shaders.
  double bytes = std::ranges::any_of(scene.foliage, &Species::is_sown) ? kCoverBytes : 0;
  for (const Species& species : scene.foliage) {
    for (const PlantShape& shape : species.shapes)
      bytes += 250.0 * double(shape.mesh->triangle_count()) +
               (shape.close_up ? 180.0 * double(shape.close_up->triangle_count()) : 0);
  }
  return bytes;
}

double first_picture_seconds(const Scene& scene) {
  const auto sown = double(std::ranges::count_if(scene.foliage, &Species::is_sown));
  return (sown > 0 ? 2 : 0.6) + 0.11 * sown + (scene.ground.crags > 0 ? 1 : 0);
}

double land_vertices(const TerrainParams& terrain) {
  double vertices = area_of(terrain.resolution);
  for (const int cells : ring_cells(terrain)) vertices += area_of(ivec2(cells + 1));
  return vertices;
}

LayerCost drawing_cost(const Scene& scene, const RenderSettings& settings) {
  const double samples = area_of(settings.size) * settings.sample_count();
  if (settings.style == Style::wireframe) {
    return {1e7 + 12 * std::min(samples, 4.0 * settings.tile_samples),
            2e-8 * samples + 2e-7 * area_of(scene.terrain.resolution)};
  }
  const double tile = std::min<double>(samples, settings.tile_samples);
  const double triangles = 2 * land_vertices(scene.terrain) + object_triangles(scene) +
                           bird_triangles(scene) + plant_triangles(scene, settings);
  // About a quarter of the triangles are seen, until they are smaller than the samples.
  const double facets = 1 / (4 / triangles + 2.5 / tile);
  constexpr double kTexturesAndShaders = 4.5e7;
  const double crag_tiles = scene.ground.crags > 0 ? 6e7 + 90 * area_of(settings.size) : 0;
  return {
      kTexturesAndShaders + crag_tiles + (scene.water.has_surface() ? 16 : 8) * tile + 200 * facets,
      1.2e-8 * samples + 6e-8 * triangles};
}

LayerCost layer_cost(const Scene& scene, const RenderSettings& settings, Pass pass) {
  const double pixels = area_of(settings.size);
  if (settings.style == Style::wireframe) return {10 * pixels, 0};
  if (pass > Pass::radiance)
    return {8.0 * channels_of(pass) * pixels, 2e-8 * channels_of(pass) * pixels};

  const bool casters = !scene.foliage.empty() || !scene.objects.empty() || !scene.flocks.empty();
  const double shadow = casters ? area_of(ivec2(std::min(settings.shadow_texels(), 8192))) : 0;
  const double shaders = (scene.water.is_dry() ? 0 : 2e7) + (scene.objects.empty() ? 0 : 2e7);
  const double sky = scene.sky.image ? 16 * area_of(scene.sky.image->size()) : 0;
  const double lens = scene.camera.lens ? 110 : scene.camera.shutter > 0 ? 70 : 0;
  const double creases = scene.tallest_sown() > 0 ? 36 : 0;  // With what is metered.
  const double film = !settings.fits_in_floats() ? 0 : scene.water.has_pools() ? 60 : creases;
  const double shading = 1.5e-7 + (scene.water.is_dry() ? 0 : 1e-7) +
                         (scene.objects.empty() ? 0 : 1.5e-7) +
                         (scene.tallest_sown() > 0 ? 4e-7 : 0) + 3e-9 * lens;
  return {shaders + sky + 16 * shadow + ((pass == Pass::radiance ? 40 : 13) + lens + film) * pixels,
          shading * pixels + 8e-8 * plant_triangles(scene, settings)};
}

}  // namespace seep

#include "render/passes/point_sampled.h"

#include <numeric>

#include "flock/bird_mesh.h"
#include "render/passes/fragments.h"
#include "render/passes/vertex_attributes.h"

namespace seep {
namespace {

/// What the centre of a pixel shows.
struct Hit {
  vec2 pixel;
  const Facet* facet;  ///< Null for the sky.
  float reversed_depth;
  std::uint32_t id;
};

/// Hands each pixel of the tile its Hit, and the depths of its samples.
void each_hit(const GeometryPass& geometry, const auto& visit) {
  const Tile& tile = geometry.tile();
  const Facets& facets = geometry.facets();
  const int samples = geometry.solids().samples();
  for (int y = 0; y < tile.size.y; ++y) {
    const int row = y + GeometryPass::kGuardBand;
    for (int x = 0; x < tile.size.x; ++x) {
      const int at = (x + GeometryPass::kGuardBand) * samples;
      const Visibility* buffer = geometry.water();
      if (buffer == nullptr || buffer->ids(row)[at] == Visibility::kNothing)
        buffer = &geometry.solids();
      const std::uint32_t id = buffer->ids(row)[at];
      visit(Hit{tile.corner + ivec2(x, y),
                id == Visibility::kNothing ? nullptr : &facets.facets[facets.index_of(id)],
                buffer->depths(row)[at], id},
            std::span<const float>(buffer->depths(row) + at, samples));
    }
  }
}

void each_center(const GeometryPass& geometry, FloatImage& image, const auto& value_of) {
  each_hit(geometry, [&](const Hit& hit, std::span<const float> /*depths*/) {
    const auto value = value_of(hit);
    std::copy_n(&value.x, value.length(), image.at(int(hit.pixel.x), int(hit.pixel.y)));
  });
}

/// Leaves would glitter with all of theirs as they sway, and the soil between blades would look
/// gritty.
float cracked_share(const Facets& facets, const Facet& facet) {
  constexpr float kOnLeaves = 0.3F;
  constexpr float kOnSoil = 0.2F;
  constexpr float kOnStone = 0.75F;
  const Shading& shading = facets.shadings[facets.surfaces[facet.surface].shading];
  if (shading.shader == Shader::ground)
    return shading.craggy ? std::clamp(LandAttributes::bare_in(facets.vertices[facet.corners[0]]),
                                       kOnSoil, 1.0F)
                          : kOnSoil;
  if (shading.stony) return kOnStone;
  return shading.crown || shading.impostor ? kOnLeaves : 0;
}

vec3 normal_at(const Hit& hit, const GeometryPass& geometry) {
  if (hit.facet == nullptr) return vec3(0);
  const Facets& facets = geometry.facets();
  const View& view = geometry.view();
  std::array<vec4, 2> point;
  interpolate(facets, *hit.facet, hit.facet->weights_at(hit.pixel), 2, point.data());
  const Shader shader = facets.shadings[facets.surfaces[hit.facet->surface].shading].shader;
  const vec3 normal = normal_of(shader, point[1]);
  const vec3 ray = view.orthographic ? view.forward : view.ray_at(hit.pixel);
  return shader >= Shader::plant && glm::dot(normal, ray) > 0 ? -normal : normal;
}

vec3 motion_at(const Hit& hit, const GeometryPass& geometry, const View& next_view) {
  const View& view = geometry.view();
  vec4 now(view.ray_at(hit.pixel), 0);
  vec4 next = now;
  if (hit.facet != nullptr) {
    const Facets& facets = geometry.facets();
    const vec3 weights = hit.facet->weights_at(hit.pixel);
    now = next = vec4(0, 0, 0, 1);
    for (int i = 0; i < 3; ++i) {
      now += vec4(weights[i] * vec3(facets.vertices[hit.facet->corners[i]][0]), 0);
      next += vec4(weights[i] * facets.next_positions[hit.facet->corners[i]], 0);
    }
  }
  const vec4 from = view.raster_from_world * now;
  const vec4 to = next_view.raster_from_world * next;
  return from.w > 0 && to.w > 0 ? vec3(vec2(to) / to.w - vec2(from) / from.w, 0) : vec3(0);
}

std::uint32_t number_at(const Hit& hit, const Facets& facets, const Numbering& numbering) {
  if (hit.facet == nullptr) return 0;
  const Surface& surface = facets.surfaces[hit.facet->surface];
  switch (surface.subject) {
    case Subject::plants:
      return numbering.species[surface.index].number_of(surface.member);
    case Subject::objects:
      return numbering.objects[surface.index].first;
    case Subject::birds:
      return numbering.flocks[surface.index].number_of((hit.id - surface.member) / kBirdTriangles);
    default:
      return 0;
  }
}

}  // namespace

void sample_centers(const GeometryPass& geometry, const RenderScene& scene, Pass pass,
                    FloatImage& image) {
  const View& view = geometry.view();
  if (pass == Pass::depth) {
    each_center(geometry, image, [&](const Hit& hit) {
      return glm::vec<1, float>(hit.facet != nullptr ? view.depth_from(hit.reversed_depth)
                                                     : kSkyDepth);
    });
  } else if (pass == Pass::id) {
    each_center(geometry, image, [&](const Hit& hit) {
      return glm::vec<1, float>(float(number_at(hit, geometry.facets(), *scene.numbering)));
    });
  } else if (pass == Pass::normal) {
    each_center(geometry, image, [&](const Hit& hit) { return normal_at(hit, geometry); });
  } else {
    const View next = camera_view(scene.next->camera, *scene.next->ground.terrain, view.size);
    each_center(geometry, image, [&](const Hit& hit) { return motion_at(hit, geometry, next); });
  }
}

void sample_smooth_depths(const GeometryPass& geometry, Grid<SmoothDepth>& smooth) {
  const Facets& facets = geometry.facets();
  const float scale = float(1 / geometry.view().depths.low) / float(geometry.solids().samples());
  each_hit(geometry, [&](const Hit& hit, std::span<const float> depths) {
    smooth[ivec2(hit.pixel)] = {scale * std::accumulate(depths.begin(), depths.end(), 0.0F),
                                hit.facet == nullptr ? 0 : cracked_share(facets, *hit.facet)};
  });
}

}  // namespace seep

#include "render/scene/slabs.h"

#include <glm/ext/matrix_transform.hpp>

#include "core/convex_solid.h"
#include "render/scene/crag_tile.h"

namespace seep {
namespace {

constexpr float kCellsInASlab = 2.9F;  ///< From its middle to a face.
constexpr float kCellsForEachSlab = 40;

dvec3 jitter(Random& random) {
  return {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
}

/// A skewed box, with ever smaller pieces broken off it. But for a bed's, its top is gabled, or
/// snow would lie on it as on a roof.
ConvexSolid slab_shape(bool bedded, Random random) {
  ConvexSolid shape;
  for (int side = 0; side < 6; ++side) {
    dvec3 normal = 0.17 * jitter(random);
    normal[side / 2] = side % 2 == 0 ? 1 : -1;
    shape.cut({glm::normalize(normal), 1});
  }
  for (int chip = 0; chip < 11; ++chip) {
    const bool gable = !bedded && chip < 3;
    const dvec3 way = glm::normalize(
        gable ? dvec3(std::cos(2.1 * chip), 1.25, std::sin(2.1 * chip)) + 0.45 * jitter(random)
              : jitter(random));
    shape.cut({way, shape.reach(way) *
                        (1 - random.uniform(0.6, 1.3) * (gable ? 0.34 : 0.75 / (chip + 3)))});
  }
  return shape;
}

const ConvexSolid& any_slab_shape(double bedded, Random& random) {
  constexpr std::uint32_t kEach = 32;
  static const std::vector<ConvexSolid> shapes = [] {
    std::vector<ConvexSolid> made;
    for (std::uint32_t i = 0; i < 2 * kEach; ++i) made.push_back(slab_shape(i >= kEach, Random(i)));
    return made;
  }();
  const std::uint32_t first = random.uniform() < 1.3 * bedded ? kEach : 0;
  return shapes[first + random.bits() % kEach];
}

/// From a shape to the world, at a width of 1. `tone` is that of the crag's own block, and turns
/// all its slabs alike.
glm::dmat3 slab_axes(double bedded, double tone, Random& random) {
  const dvec3 pole =
      glm::normalize(glm::mix(dvec3(0.3, 0.9, 0.16 + 0.25 * tone) + 0.1 * jitter(random),
                              dvec3(0, 1, 0) + 0.04 * jitter(random), bedded));
  const double heading = 0.5 + 0.45 * tone + random.uniform(-0.14, 0.14);
  const dvec3 along =
      glm::normalize(glm::cross(pole, dvec3(std::sin(heading), 0, std::cos(heading))));
  const dvec3 sizes = glm::exp(0.4 * jitter(random)) *
                      glm::mix(dvec3(0.85, 1.65, 1.15), dvec3(1.3, 0.55, 1.3), bedded);
  return {sizes.x * along, sizes.y * pole, sizes.z * glm::cross(along, pole)};
}

vec3 surface_of(const CragTile& tile, ivec2 vertex) {
  vertex = glm::clamp(vertex, ivec2(0), tile.ground.size() - 1);
  return tile.ground[vertex] + tile.own[vertex].shift;
}

/// Its length is the area of a cell, over so many cells each way.
vec3 facing_of(const CragTile& tile, ivec2 vertex, int cells) {
  const vec2 span = glm::min(vertex + cells, tile.ground.size() - 1) - glm::max(vertex - cells, 0);
  const auto across = [&](ivec2 step) {
    return surface_of(tile, vertex + step) - surface_of(tile, vertex - step);
  };
  return glm::cross(across({0, cells}), across({cells, 0})) / (span.x * span.y);
}

/// On a crest it is deeper than the surface, or a slab would perch there.
vec3 seat_of(const CragTile& tile, ivec2 vertex, vec3 normal) {
  const vec3 middle = surface_of(tile, vertex);
  float sag = 0;
  for (const ivec2 step : {ivec2(3, 0), ivec2(0, 3), ivec2(2, 2), ivec2(2, -2)}) {
    const vec3 between = (surface_of(tile, vertex + step) + surface_of(tile, vertex - step)) / 2.0F;
    sag = std::max(sag, glm::dot(middle - between, normal));
  }
  return middle - 0.4F * sag * normal;
}

}  // namespace

Slabs::Slabs(const CragTile& tile, const Crags& crags) : mesh{.parts = {{}}} {
  const Random stream = Random(tile.splits).fork(tile.first.x).fork(tile.first.y);
  const float width = kCellsInASlab * tile.spacing;
  if (width > 0.22F * crags.size()) return;
  for (int i = 0; i < (tile.ground.width() - 1) * (tile.ground.height() - 1); ++i) {
    const ivec2 vertex(i % (tile.ground.width() - 1), i / (tile.ground.width() - 1));
    const Outcrop outcrop = tile.own[vertex].outcrop;
    if (outcrop.bare < 0.9F) continue;
    Random random = stream.fork(i);
    const float cells = glm::length(facing_of(tile, vertex, 1)) / (tile.spacing * tile.spacing);
    // Only a thick crag can hold a large one.
    if (random.uniform() * kCellsForEachSlab <
        cells * glm::smoothstep(0.12F, 0.7F, outcrop.rise / width) *
            std::clamp(0.85F + outcrop.tone, 0.45F, 1.2F))
      add(tile, vertex, glm::normalize(facing_of(tile, vertex, 3) + 1e-9F), crags.bedded(), random);
  }
}

void Slabs::add(const CragTile& tile, ivec2 vertex, vec3 normal, float bedded, Random& random) {
  const ConvexSolid& shape = any_slab_shape(bedded, random);
  const float tone = tile.own[vertex].outcrop.tone;
  const glm::dmat3 axes =
      slab_axes(bedded, tone, random) * (kCellsInASlab * tile.spacing * random.uniform(0.75, 1.3));
  const glm::dmat3 for_normals = glm::transpose(glm::inverse(axes));
  const double reach = shape.reach(dvec3(normal) * axes);
  const double proud = reach * random.uniform(0.2, 0.48);
  Slab slab{vertex,
            seat_of(tile, vertex, normal) - float(reach - proud) * normal,
            -float(proud + 0.4 * reach) * normal,
            0,
            tile.strides[vertex],
            float(0.8 * tone + random.uniform(-0.3, 0.3))};
  for (const auto& [plane, points] : shape.faces) {
    const vec3 facing = glm::normalize(for_normals * plane.normal);
    if (glm::dot(facing, normal) < -0.75F) continue;
    const auto first = std::uint32_t(corners.size());
    for (const dvec3 point : points) {
      const vec3 offset = axes * point;
      if (const auto last = std::uint32_t(corners.size()); last >= first + 2)
        mesh.parts[0].triangles.push_back({first, last - 1, last});
      mesh.positions.push_back(slab.middle + offset);
      mesh.normals.push_back(glm::normalize(facing + 0.1F * glm::normalize(offset)));
      corners.push_back(
          {std::uint32_t(all.size()), float(1 + (glm::dot(offset, normal) - reach) / proud)});
      slab.radius = std::max(slab.radius, glm::length(offset));
      box.add(mesh.positions.back());
    }
  }
  all.push_back(slab);
}

void Slabs::show(const PixelWidths& widths, float least_pixels) {
  for (Slab& slab : all) {
    const float pixels = slab.stride / (widths.at(slab.middle) + 1e-9F);
    slab.sunk =
        1 - glm::smoothstep(least_pixels, 1.7F * least_pixels, pixels) *
                glm::smoothstep(1.0F, 1.7F, glm::distance(widths.eye, slab.middle) / slab.radius);
  }
}

void Slabs::place(std::vector<vec3>& positions, bool as_caster) const {
  positions.resize(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Slab& slab = all[corners[i].slab];
    positions[i] =
        slab.middle + slab.sunk * slab.burial +
        (mesh.positions[i] - slab.middle) * (1 - slab.sunk * slab.sunk) * (as_caster ? 0.95F : 1);
  }
}

}  // namespace seep

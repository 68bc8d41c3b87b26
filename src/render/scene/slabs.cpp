#include "render/scene/slabs.h"

#include <glm/ext/matrix_transform.hpp>

#include "render/scene/crag_tile.h"

namespace seep {
namespace {

constexpr float kCellsInASlab = 2.9F;  ///< From its middle to a face.
constexpr float kCellsForEachSlab = 40;

/// From a shape to the world, at a width of 1. `tone` is that of the crag's own block, and turns
/// all its slabs alike.
glm::dmat3 slab_axes(double bedded, double tone, Random& random) {
  const dvec3 pole =
      glm::normalize(glm::mix(dvec3(0.3, 0.9, 0.16 + 0.25 * tone) + 0.1 * jitter(random),
                              dvec3(0, 1, 0) + 0.04 * jitter(random), bedded));
  const double heading = 0.5 + 0.45 * tone + random.uniform(-0.14, 0.14);
  const dvec3 along =
      glm::normalize(glm::cross(pole, dvec3(std::sin(heading), 0, std::cos(heading))));
  const dvec3 sizes = glm::exp(0.28 * jitter(random)) *
                      glm::mix(dvec3(1.05, 1.45, 1.3), dvec3(1.3, 0.55, 1.3), bedded);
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

/// How many slabs of a width an outcrop has, against the usual number. Lengths are in metres.
float plenty_of(float width, Outcrop outcrop, const Crags& crags) {
  // Only a thick crag can hold a large one. Small ones all over would make it look crumpled.
  const float held =
      glm::smoothstep(0.12F, 0.7F, outcrop.rise / width) *
      glm::mix(std::clamp(0.12F + 0.7F * outcrop.tone, 0.05F, 0.7F),
               std::clamp(0.85F + outcrop.tone, 0.45F, 1.2F), glm::smoothstep(0.2F, 0.9F, width));
  // A low one is little else but boulders, or it would be a smooth sheet.
  const float boulders = (1 - glm::smoothstep(0.8F, 2.2F, outcrop.rise)) *
                         glm::smoothstep(0.55F, 0.9F, width) *
                         (1 - glm::smoothstep(1.3F, 2.6F, width)) * (1 - crags.bedded());
  return std::max(held, 1.5F * boulders);
}

/// The share of them that deep snow buries, which are the small ones on ledges.
float buried(float width, vec3 normal) {
  return glm::smoothstep(0.6F, 0.74F, normal.y) * (1 - glm::smoothstep(0.8F, 2.4F, width));
}

/// For a slab whose radius is so many of the least cells that a tile may have.
float fineness_at(float cells) {
  constexpr float kPartedFrom = 10;
  constexpr float kWornFrom = 27;
  return std::clamp(std::log2(cells / kPartedFrom), 0.0F, 1.0F) +
         std::clamp(std::log2(cells / kWornFrom), 0.0F, SlabShape::kFinest - 1.0F);
}

}  // namespace

Slabs::Slabs(const CragTile& tile, const Crags& crags) {
  const Random stream = Random(tile.splits).fork(tile.first.x).fork(tile.first.y);
  const float width = kCellsInASlab * tile.spacing;
  if (width > 0.22F * crags.size()) return;
  for (int i = 0; i < (tile.ground.width() - 1) * (tile.ground.height() - 1); ++i) {
    const ivec2 vertex(i % (tile.ground.width() - 1), i / (tile.ground.width() - 1));
    const Outcrop outcrop = tile.own[vertex].outcrop;
    if (outcrop.bare < 0.9F) continue;
    Random random = stream.fork(i);
    const float cells = glm::length(facing_of(tile, vertex, 1)) / (tile.spacing * tile.spacing);
    const vec3 normal = glm::normalize(facing_of(tile, vertex, 3) + 1e-9F);
    if (random.uniform() * kCellsForEachSlab <
        cells * plenty_of(width, outcrop, crags) *
            (1 - buried(width, normal) * crags.snowy_at(tile.ground[vertex].y)))
      add(tile, vertex, normal, crags.bedded(), random);
  }
}

void Slabs::add(const CragTile& tile, ivec2 vertex, vec3 normal, float bedded, Random& random) {
  const SlabShape& shape = SlabShape::any(bedded, random);
  const float tone = tile.own[vertex].outcrop.tone;
  const glm::dmat3 axes =
      slab_axes(bedded, tone, random) * (kCellsInASlab * tile.spacing * random.uniform(0.75, 1.3));
  const auto reach = float(shape.solid().reach(dvec3(normal) * axes));
  const float proud = reach * float(random.uniform(0.16, 0.4));
  Slab slab{.shape = &shape,
            .axes = axes,
            .vertex = vertex,
            .middle = seat_of(tile, vertex, normal) - (reach - proud) * normal,
            .outward = normal,
            .reach = reach,
            .proud = proud,
            .stride = tile.strides[vertex],
            .tone = float(0.8 * tone + random.uniform(-0.3, 0.3))};
  for (const SlabShape::Face& face : shape.faces(0)) {
    for (const SlabShape::Point& point : face.points) {
      slab.radius = std::max(slab.radius, glm::length(slab.axes * point.position));
      box.add(slab.middle + slab.axes * point.position);
    }
  }
  all.push_back(slab);
}

void Slabs::add_to_mesh(std::uint32_t number) {
  const Slab& slab = all[number];
  const glm::mat3 for_normals = glm::transpose(glm::inverse(slab.axes));
  const auto fineness = int(std::ceil(slab.fineness));
  const float share = std::min(1.5F * (slab.fineness - float(fineness - 1)), 1.0F);
  for (const SlabShape::Face& face : slab.shape->faces(fineness)) {
    const auto first = std::uint32_t(corners.size());
    for (const auto& [a, b, c] : face.triangles)
      mesh.parts[0].triangles.push_back({first + a, first + b, first + c});
    for (std::size_t i = 0; i < face.points.size(); ++i) {
      const vec3 offset =
          slab.axes * glm::mix(face.before[i].position, face.points[i].position, share);
      mesh.positions.push_back(slab.middle + offset);
      mesh.normals.push_back(glm::normalize(
          for_normals * glm::mix(face.before[i].normal, face.points[i].normal, share)));
      corners.push_back({number, 1 + (glm::dot(offset, slab.outward) - slab.reach) / slab.proud,
                         glm::mix(face.before[i].cleft, face.points[i].cleft, share)});
    }
  }
}

void Slabs::show(const Frustum& picture, const PixelWidths& widths, float least_pixels) {
  bool changed = corners.empty();
  for (Slab& slab : all) {
    const float pixel = widths.at(slab.middle) + 1e-9F;
    slab.sunk =
        1 - glm::smoothstep(least_pixels, 1.7F * least_pixels, slab.stride / pixel) *
                glm::smoothstep(1.0F, 1.7F, glm::distance(widths.eye, slab.middle) / slab.radius);
    const float seen =
        1 - glm::smoothstep(1.0F, 2.0F, picture.outside_by(slab.middle) / slab.radius);
    const float fineness =
        slab.sunk == 1 ? 0 : seen * fineness_at(slab.radius / (least_pixels * pixel));
    changed |= std::exchange(slab.fineness, fineness) != fineness;
  }
  if (!changed) return;
  mesh = {.parts = {{}}};
  corners.clear();
  for (std::uint32_t number = 0; number < all.size(); ++number) add_to_mesh(number);
}

void Slabs::place(std::vector<vec3>& positions, bool as_caster) const {
  positions.resize(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Slab& slab = all[corners[i].slab];
    positions[i] =
        slab.middle - slab.sunk * (slab.proud + 0.4F * slab.reach) * slab.outward +
        (mesh.positions[i] - slab.middle) * (1 - slab.sunk * slab.sunk) * (as_caster ? 0.95F : 1);
  }
}

}  // namespace seep

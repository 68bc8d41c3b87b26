#include "render/scene/slabs.h"

#include <glm/ext/matrix_transform.hpp>

namespace seep {
namespace {

constexpr float kCellsInASlab = 2.9F;  ///< From its middle to a face.
constexpr float kCellsForEachSlab = 40;
constexpr int kCellsInAPlot = 3;  ///< Each way. A plot has one slab at the most.
constexpr int kMostLead = 2;

/// How many splits before its own cells a slab of a width shows. Without large ones, a crag that is
/// far off would be a lump.
int lead_of(float width) {
  return width > 3 ? kMostLead : int(width > 1.2F);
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
  const dvec3 sizes = glm::exp(0.28 * jitter(random)) *
                      glm::mix(dvec3(1.05, 1.45, 1.3), dvec3(1.3, 0.55, 1.3), bedded);
  return {sizes.x * along, sizes.y * pole, sizes.z * glm::cross(along, pole)};
}

/// Where a slab is set in.
struct Seat {
  vec3 position;
  vec3 normal;
  float cells;  ///< The area of a cell there, over that of a level one.
};

/// On a crest it is deeper than the surface, or a slab would perch there.
Seat seat_at(const CragSurface& surface, ivec2 vertex, vec3 middle) {
  const std::array steps{ivec2(0, 3), ivec2(3, 0), ivec2(2, 2), ivec2(2, -2)};
  std::array<vec3, 4> across{};
  std::array<vec3, 4> between{};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const vec3 ahead = surface.at(vertex + steps[i]).position();
    const vec3 behind = surface.at(vertex - steps[i]).position();
    across[i] = ahead - behind;
    between[i] = (ahead + behind) / 2.0F;
  }
  const vec3 facing =
      glm::cross(across[0], across[1]) / (36 * surface.spacing() * surface.spacing());
  const vec3 normal = glm::normalize(facing + 1e-9F);
  float sag = 0;
  for (const vec3 point : between) sag = std::max(sag, glm::dot(middle - point, normal));
  return {middle - 0.7F * sag * normal, normal, glm::length(facing)};
}

/// Whether a slab's foot and flanks are in the rock. One in a brink might hang from under that, and
/// one in a spire stick out of its sides.
bool is_held(const CragSurface& surface, vec3 middle, const glm::mat3& axes) {
  constexpr std::array kWithin{vec3(0, -0.9, 0), vec3(0.55, 0, 0), vec3(-0.55, 0, 0),
                               vec3(0, 0, 0.55), vec3(0, 0, -0.55)};
  return std::ranges::all_of(kWithin, [&](vec3 at) { return surface.holds(middle + axes * at); });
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

/// A block's wall is drawn out from a narrow strip of ground, to so many times its area. It has no
/// relief of its own, so it has more of the slabs that are seen from close by.
float crowding_of(float width, float stretch) {
  return 1 + 3.5F * glm::smoothstep(1.4F, 2.2F, stretch) * glm::smoothstep(0.2F, 0.35F, width) *
                 (1 - glm::smoothstep(1.5F, 3.0F, width));
}

/// The share of them that deep snow buries, which are the small ones on ledges.
float buried(float width, vec3 normal) {
  return glm::smoothstep(0.6F, 0.74F, normal.y) * (1 - glm::smoothstep(0.8F, 2.4F, width));
}

/// For a slab whose radius is so many of the least cells that a tile may have.
float fineness_at(float cells) {
  constexpr float kPartedFrom = 6;
  constexpr float kWornFrom = 27;
  return std::clamp(std::log2(cells / kPartedFrom), 0.0F, 1.0F) +
         std::clamp(std::log2(cells / kWornFrom), 0.0F, SlabShape::kFinest - 1.0F);
}

}  // namespace

Slabs::Slabs(const CragSurface& surface, ivec2 first, ivec2 cells) {
  for (int ahead = 0; ahead <= kMostLead; ++ahead) {
    const CragSurface finer = surface.finer(ahead);
    const int lead = lead_of(kCellsInASlab * finer.spacing());
    // An unsplit tile also has those that a coarser one would have had.
    if (lead == ahead || (lead > ahead && surface.splits() == 0))
      sow(finer, first << ahead, cells << ahead, lead);
  }
}

void Slabs::sow(const CragSurface& surface, ivec2 first, ivec2 cells, int lead) {
  if (kCellsInASlab * surface.spacing() > 0.3F * surface.crags().size()) return;
  const Random stream = Random(surface.splits()).fork(first.x).fork(first.y);
  for (ivec2 plot(0); plot.y < cells.y; plot.y += kCellsInAPlot) {
    for (plot.x = 0; plot.x < cells.x; plot.x += kCellsInAPlot) {
      Random random = stream.fork(plot.y * cells.x + plot.x);
      const ivec2 at = plot + ivec2{random.bits() % kCellsInAPlot, random.bits() % kCellsInAPlot};
      if (at.x < cells.x && at.y < cells.y) add(surface, first + at, lead, random);
    }
  }
}

void Slabs::add(const CragSurface& surface, ivec2 vertex, int lead, Random random) {
  constexpr float kMostCells = 3;
  const Crags& crags = surface.crags();
  const CragSurface::Point point = surface.at(vertex);
  if (point.outcrop.bare < 0.6F || point.outcrop.rise == 0) return;
  const float width = kCellsInASlab * surface.spacing();
  const float chance =
      plenty_of(width, point.outcrop, crags) * kCellsInAPlot * kCellsInAPlot / kCellsForEachSlab;
  const double luck = random.uniform();
  if (luck >= kMostCells * crowding_of(width, kMostCells) * chance) return;
  const auto [seat, normal, cells] = seat_at(surface, vertex, point.position());
  const float room = cells * crowding_of(width, cells * surface.spacing() / point.stride);
  if (luck >= room * chance * (1 - buried(width, normal) * crags.snowy_at(point.ground.y))) return;

  const SlabShape& shape = SlabShape::any(crags.bedded(), random);
  const float tone = point.outcrop.tone;
  glm::dmat3 axes = slab_axes(crags.bedded(), tone, random);
  axes *= width * random.uniform(0.75, 1.3);
  const auto reach = float(shape.solid().reach(dvec3(normal) * axes));
  const float proud = reach * float(random.uniform(0.16, 0.4));
  const vec3 middle = seat - (reach - proud) * normal;
  if (!is_held(surface, middle, axes)) return;
  const float early_rise = lead > 0 ? surface.coarser_rise(vertex, lead) : point.outcrop.rise;
  Slab slab{.shape = &shape,
            .axes = axes,
            .place = unsplit(vertex, surface.splits()),
            .middle = middle,
            .outward = normal,
            .reach = reach,
            .proud = proud,
            .stride = point.stride,
            .lead = lead,
            .slump = std::min(early_rise / point.outcrop.rise - 1, 0.0F) * point.shift,
            .hollow = point.outcrop.hollow,
            .tone = float(0.8 * tone + random.uniform(-0.3, 0.3))};
  for (const SlabShape::Face& face : shape.faces(0)) {
    for (const SlabShape::Point& corner : face.points) {
      slab.radius = std::max(slab.radius, glm::length(slab.axes * corner.position));
      box.add(slab.middle + slab.axes * corner.position);
      box.add(slab.middle + slab.slump + slab.axes * corner.position);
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
  bool changed = false;
  for (Slab& slab : all) {
    const float pixel = widths.at(slab.middle) + 1e-9F;
    const bool hidden = slab.sunk == 1;
    slab.sunk =
        1 - glm::smoothstep(least_pixels, 1.7F * least_pixels,
                            slab.stride * float(1 << slab.lead) / pixel) *
                glm::smoothstep(1.0F, 1.7F, glm::distance(widths.eye, slab.middle) / slab.radius);
    slab.slumped =
        1 - glm::smoothstep(0.8F * least_pixels, 1.6F * least_pixels, slab.stride / pixel);
    const float seen =
        1 - glm::smoothstep(1.0F, 2.0F, picture.outside_by(slab.middle) / slab.radius);
    const float fineness =
        slab.sunk == 1 ? 0 : seen * fineness_at(slab.radius / (least_pixels * pixel));
    changed |= std::exchange(slab.fineness, fineness) != fineness || hidden != (slab.sunk == 1);
  }
  if (!changed) return;
  mesh = {.parts = {{}}};
  corners.clear();
  for (std::uint32_t number = 0; number < all.size(); ++number) {
    if (all[number].sunk < 1) add_to_mesh(number);
  }
}

void Slabs::place(std::vector<vec3>& positions, bool as_caster) const {
  positions.resize(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Slab& slab = all[corners[i].slab];
    positions[i] =
        slab.middle + slab.slumped * slab.slump -
        slab.sunk * (slab.proud + 0.4F * slab.reach) * slab.outward +
        (mesh.positions[i] - slab.middle) * (1 - slab.sunk * slab.sunk) * (as_caster ? 0.95F : 1);
  }
}

}  // namespace seep

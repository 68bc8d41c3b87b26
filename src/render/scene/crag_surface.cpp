#include "render/scene/crag_surface.h"

namespace seep {

CragSurface::CragSurface(const LandChunks& chunks, std::size_t patch, int splits)
    : chunks_(chunks),
      patch_(patch),
      splits_(splits),
      step_(chunks.land().patches[patch].field.spacing() / double(1 << splits)) {}

dvec2 CragSurface::place_of(ivec2 vertex) const {
  return patch().field.area.origin + dvec2(vertex) * step_;
}

vec3 CragSurface::way_at(dvec2 place) const {
  return crags().way_at([&](dvec2 other) { return height_on(chunks_.land(), other); }, place);
}

CragSurface::Point CragSurface::unshifted(dvec2 place, int fewer_splits) const {
  constexpr float kMostStretch = 2.6F;
  const dvec2 fraction = patch().field.area.fraction(place);
  // Down a wall, vertices are further apart than they are from above. Splitting until that is
  // wholly made up would leave far too many along it.
  const float stretch = 1 / normal_of(sample_vertices(chunks_.slopes(patch_), fraction)).y;
  Point point{.ground = {place.x, height_at(patch().field, place), place.y},
              .stride = spacing() * std::min(0.45F + 0.55F * stretch, kMostStretch)};
  const float exposure = sample_vertices(patch().exposure, fraction);
  if (exposure <= 0) return point;
  point.exposed = true;
  point.outcrop = crags().at(point.ground, exposure,
                             spacing() * float(1 << fewer_splits) * std::max(0.5F * stretch, 1.0F));
  return point;
}

CragSurface::Point CragSurface::at(ivec2 vertex) const {
  const dvec2 place = place_of(vertex);
  Point point = unshifted(place);
  if (point.exposed) point.shift = point.outcrop.rise * way_at(place);
  return point;
}

float CragSurface::coarser_rise(ivec2 vertex, int fewer_splits) const {
  return unshifted(place_of(vertex), fewer_splits).outcrop.rise;
}

bool CragSurface::holds(vec3 point) const {
  constexpr int kSteps = 5;
  // Back along the way in which rock rises, to the ground that it would have risen from.
  dvec2 foot(point.x, point.z);
  float out = 0;
  for (int step = 0; step < kSteps; ++step) {
    const vec3 way = way_at(foot);
    out += way.y * (point.y - out * way.y - height_on(chunks_.land(), foot));
    foot = vec2(point.x, point.z) - out * vec2(way.x, way.z);
  }
  return out <= unshifted(foot).outcrop.rise;
}

}  // namespace seep

#include "render/scene/crag_surface.h"

namespace seep {

CragSurface::CragSurface(const LandChunks& chunks, std::size_t patch, int splits)
    : chunks_(chunks),
      patch_(patch),
      splits_(splits),
      step_(chunks.land().patches[patch].field.spacing() / double(1 << splits)) {}

CragSurface::Point CragSurface::at(ivec2 vertex, int fewer_splits) const {
  constexpr float kMostStretch = 2.6F;
  const Land& land = chunks_.land();
  const LandPatch& patch = land.patches[patch_];
  const dvec2 place = patch.field.area.origin + dvec2(vertex) * step_;
  const dvec2 fraction = patch.field.area.fraction(place);
  // Down a wall, vertices are further apart than they are from above. Splitting until that is
  // wholly made up would leave far too many along it.
  const float stretch = 1 / normal_of(sample_vertices(chunks_.slopes(patch_), fraction)).y;
  Point point{.ground = {place.x, height_at(patch.field, place), place.y},
              .stride = spacing() * std::min(0.45F + 0.55F * stretch, kMostStretch)};
  const float exposure = sample_vertices(patch.exposure, fraction);
  if (exposure <= 0) return point;
  point.exposed = true;
  point.outcrop = crags().at(point.ground, exposure,
                             spacing() * float(1 << fewer_splits) * std::max(0.5F * stretch, 1.0F));
  point.shift = point.outcrop.rise *
                crags().way_at([&](dvec2 other) { return height_on(land, other); }, place);
  return point;
}

}  // namespace seep

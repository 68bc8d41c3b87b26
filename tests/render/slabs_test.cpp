#include "render/scene/slabs.h"

#include "support/studio.h"

namespace seep::test {
namespace {

TEST_CASE("a slab parts into closed blocks, which start as the whole and then wear a little") {
  const SlabShape shape(GENERATE(false, true), Random(3));
  // A closed surface has no area as a vector, and the divergence theorem gives its volume.
  const auto volume_of = [&](int fineness, auto points) {
    dvec3 area(0);
    double volume = 0;
    for (const SlabShape::Face& face : shape.faces(fineness)) {
      for (const Triangle& triangle : face.triangles) {
        const auto corner = [&](int i) { return dvec3((face.*points)[triangle[i]].position); };
        const dvec3 facing = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        area += facing / 2.0;
        volume += glm::dot(facing, corner(0)) / 6;
      }
    }
    CHECK(glm::length(area) < 1e-5);
    return volume;
  };
  const double whole = volume_of(0, &SlabShape::Face::points);
  CHECK(shape.faces(1).size() > 4 * shape.faces(0).size());
  double coarser = whole;
  for (int fineness = 1; fineness <= SlabShape::kFinest; ++fineness) {
    CHECK(volume_of(fineness, &SlabShape::Face::before) == near(coarser, 1e-4));
    coarser = volume_of(fineness, &SlabShape::Face::points);
    if (fineness > 1) CHECK(coarser < 0.97 * whole);  // At 1 they have only parted.
    CHECK(coarser > 0.65 * whole);
  }
}

TEST_CASE("a slab has fine faces only in the picture, and loses them gradually as it leaves") {
  const SlabShape shape(false, Random(3));
  const View view = parallel_view(glm::dmat3(1), {{-2, -2, -9}, {2, 2, 9}}, {2000, 2000});
  const auto fineness_at = [&](float x) {
    Slabs slabs;
    slabs.all.push_back({.shape = &shape,
                         .axes = glm::mat3(1),
                         .middle = {x, 0, 0},
                         .outward = {0, 0, 1},
                         .reach = 1,
                         .proud = 0.3F,
                         .stride = 0.35F,
                         .radius = 2});
    slabs.show(Frustum(view, {ivec2(0), view.size}), PixelWidths::of(view), 3);
    return slabs.all[0].fineness;
  };
  CHECK(fineness_at(0) == SlabShape::kFinest);
  CHECK(fineness_at(3.9F) == SlabShape::kFinest);  // Its corner may still be in it.
  CHECK(fineness_at(5) == near(SlabShape::kFinest / 2.0, 0.01));
  CHECK(fineness_at(6.1F) == 0);
}

}  // namespace
}  // namespace seep::test

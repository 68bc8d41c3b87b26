#include "render/scene/slab_shape.h"

#include <deque>

#include "core/grid.h"

namespace seep {
namespace {

using Point = SlabShape::Point;

/// About 0 to 1. Each Voronoi cell of space has a tilted floor of its own.
double flaked(const Random& stream, dvec3 place) {
  constexpr double kSharpness = 22;  // More would show a face's triangles as steps.
  const ivec3 first = glm::floor(place);
  dvec2 sum(0);
  for (int i = 0; i < 8; ++i) {
    const ivec3 cell = first + ivec3(i % 2, i / 2 % 2, i / 4);
    Random random = stream.fork(cell.x + 64 * (cell.y + 64 * cell.z));
    const dvec3 off = place - dvec3(cell) - 0.3 * jitter(random);
    const double depth = random.uniform();
    sum += std::exp(-kSharpness * glm::dot(off, off)) *
           dvec2(depth * depth + 0.45 * glm::dot(jitter(random), off), 1);
  }
  return std::max(sum.x / sum.y + 0.1, 0.0);
}

Point on_plane(dvec3 position, dvec3 normal) {
  return {position, glm::normalize(normal + 0.1 * glm::normalize(position))};
}

SlabShape::Face flat_face(const ConvexSolid::Face& flat) {
  SlabShape::Face face{flat.plane.normal};
  for (const dvec3 corner : flat.corners) {
    if (const auto last = std::uint32_t(face.points.size()); last >= 2)
      face.triangles.push_back({0, last - 1, last});
    face.points.push_back(on_plane(corner, flat.plane.normal));
  }
  face.before = face.points;
  return face;
}

/// For the points of a triangle whose sides have so many cells, in rows that grow shorter.
void add_triangles(std::vector<Triangle>& triangles, std::uint32_t first, std::uint32_t cells) {
  for (std::uint32_t length = cells; length > 0; first += 1 + length--) {
    for (std::uint32_t at = first; at < first + length; ++at) {
      triangles.push_back({at, at + 1, at + length + 1});
      if (at > first) triangles.push_back({at, at + length + 1, at + length});
    }
  }
}

}  // namespace

const SlabShape& SlabShape::any(double bedded, Random& random) {
  constexpr std::uint32_t kEach = 32;
  static const std::deque<SlabShape> shapes = [] {
    std::deque<SlabShape> made;
    for (std::uint32_t i = 0; i < 2 * kEach; ++i) made.emplace_back(i >= kEach, Random(i));
    return made;
  }();
  const std::uint32_t first = random.uniform() < 1.3 * bedded ? kEach : 0;
  return shapes[first + random.bits() % kEach];
}

/// A skewed box, with ever smaller pieces broken off it. But for a bed's, its top is gabled, or
/// snow would lie on it as on a roof.
SlabShape::SlabShape(bool bedded, Random random) : flakes_(random.fork("flakes")) {
  for (int side = 0; side < 6; ++side) {
    dvec3 normal = (bedded ? 0.17 : 0.3) * jitter(random);
    normal[side / 2] = side % 2 == 0 ? 1 : -1;
    solid_.cut({glm::normalize(normal), 1});
  }
  for (int chip = 0; chip < 11; ++chip) {
    const bool gable = !bedded && chip < 3;
    const dvec3 way = glm::normalize(
        gable ? dvec3(std::cos(2.1 * chip), 1.25, std::sin(2.1 * chip)) + 0.45 * jitter(random)
              : jitter(random));
    solid_.cut({way, solid_.reach(way) *
                         (1 - random.uniform(0.6, 1.3) * (gable ? 0.34 : 0.75 / (chip + 3)))});
  }
}

const std::vector<SlabShape::Face>& SlabShape::faces(int fineness) const {
  std::call_once(made_[fineness], [&] {
    for (const ConvexSolid::Face& flat : solid_.faces) {
      if (flat.corners.size() >= 3)
        faces_[fineness].push_back(fineness == 0 ? flat_face(flat) : worn_face(flat, fineness));
    }
  });
  return faces_[fineness];
}

dvec3 SlabShape::worn(dvec3 point) const {
  constexpr double kEdgeWidth = 0.045;
  // About 1 in the middle of a face, 2 on an edge and 3 at a corner.
  double faces = 0;
  for (const ConvexSolid::Face& face : solid_.faces)
    faces += std::exp(std::min(glm::dot(face.plane.normal, point) - face.plane.offset, 0.0) /
                      kEdgeWidth);
  const double broad = flaked(flakes_, 1.9 * point + 9.3);
  const double fine = flaked(flakes_, 4.7 * dvec3(point.y, point.z, point.x) + 31.6);
  const double depth = 0.075 * broad + 0.014 * fine + std::log(std::max(faces, 1.0)) * 0.075 * fine;
  return point - depth * glm::normalize(point);
}

/// Each triangle from the face's middle to an edge is divided alike, so that faces still meet.
SlabShape::Face SlabShape::worn_face(const ConvexSolid::Face& flat, int fineness) const {
  const int cells = 2 << fineness;
  const dvec3 normal = flat.plane.normal;
  const dvec3 right = glm::normalize(glm::cross(normal, dvec3(0.3, 0.1, 0.9)));
  const auto worn_point = [&](dvec3 point, double step) {
    const dvec3 here = worn(point);
    const dvec3 facing = glm::cross(worn(point + step * right) - here,
                                    worn(point + step * glm::cross(normal, right)) - here);
    return on_plane(here, glm::normalize(facing));
  };
  dvec3 middle(0);
  for (const dvec3 corner : flat.corners) middle += corner / double(flat.corners.size());

  Face face{normal};
  for (std::size_t side = 0; side < flat.corners.size(); ++side) {
    const auto at = [&](int x, int y) {
      return middle + (double(x) * (flat.corners[side] - middle) +
                       double(y) * (flat.corners[(side + 1) % flat.corners.size()] - middle)) /
                          double(cells);
    };
    const Grid<Point> coarser = make_grid(ivec2(cells / 2 + 1), [&](int x, int y) {
      const dvec3 point = at(2 * x, 2 * y);
      return fineness == 1 || x + y > cells / 2 ? on_plane(point, normal)
                                                : worn_point(point, 1.0 / cells);
    });
    add_triangles(face.triangles, std::uint32_t(face.points.size()), cells);
    for (int y = 0; y <= cells; ++y) {
      for (int x = 0; x + y <= cells; ++x) {
        const Point one = coarser((x + 1) / 2, y / 2);
        const Point other = coarser(x / 2, (y + 1) / 2);
        face.points.push_back(worn_point(at(x, y), 0.5 / cells));
        face.before.push_back(
            {(one.position + other.position) / 2.0F, (one.normal + other.normal) / 2.0F});
      }
    }
  }
  return face;
}

}  // namespace seep

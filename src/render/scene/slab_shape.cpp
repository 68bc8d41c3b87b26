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

Point on_plane(dvec3 position, dvec3 normal, double cleft = 0) {
  return {position, glm::normalize(normal + 0.1 * glm::normalize(position)), float(cleft)};
}

Point between(const Point& one, const Point& other) {
  return {(one.position + other.position) / 2.0F, (one.normal + other.normal) / 2.0F,
          (one.cleft + other.cleft) / 2};
}

std::vector<dvec3> corners_of(const ConvexSolid& solid) {
  std::vector<dvec3> corners;
  for (const ConvexSolid::Face& face : solid.faces)
    corners.insert(corners.end(), face.corners.begin(), face.corners.end());
  return corners;
}

SlabShape::Face flat_face(const ConvexSolid::Face& flat) {
  SlabShape::Face face;
  for (const dvec3 corner : flat.corners) {
    if (const auto last = std::uint32_t(face.points.size()); last >= 2)
      face.triangles.push_back({0, last - 1, last});
    face.points.push_back(on_plane(corner, flat.plane.normal));
  }
  face.before = face.points;
  return face;
}

/// Each joint ends at an older one, and runs askew across about the widest way of what it splits.
void split_along_joints(const ConvexSolid& solid, bool bedded, Random random,
                        std::vector<ConvexSolid>& pieces) {
  const std::vector<dvec3> corners = corners_of(solid);
  Box box;
  for (const dvec3 corner : corners) box.add(corner);
  // A bed is squashed when it is set in the rock, and so are its blocks.
  const dvec3 size =
      dvec3(box.high - box.low) * glm::exp(0.25 * jitter(random)) * dvec3(1, bedded ? 0.9 : 0.7, 1);
  const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
  if (size[axis] < random.uniform(0.75, 1.55)) {
    pieces.push_back(solid);
    return;
  }
  dvec3 across = (bedded && axis == 1 ? 0.05 : 0.3) * jitter(random);
  across[axis] = 1;
  across = glm::normalize(across);
  const auto [low, high] =
      std::ranges::minmax(corners, {}, [&](dvec3 corner) { return glm::dot(corner, across); });
  const double offset = glm::dot(glm::mix(low, high, random.uniform(0.33, 0.67)), across);
  for (const int side : {-1, 1}) {
    ConvexSolid half = solid;
    half.cut({double(side) * across, side * offset});
    half.drop_empty_faces();
    split_along_joints(half, bedded, random.fork(side + 1), pieces);
  }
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
  solid_.drop_empty_faces();

  std::vector<ConvexSolid> pieces;
  split_along_joints(solid_, bedded, random.fork("joints"), pieces);
  for (ConvexSolid& piece : pieces) {
    const dvec3 middle = mean_of(corners_of(piece));
    const double loose = random.uniform();
    blocks_.push_back(
        {std::move(piece), middle, 1.06 - 0.24 * loose * loose, glm::dquat(0.05 * jitter(random))});
  }
}

const std::vector<SlabShape::Face>& SlabShape::faces(int fineness) const {
  std::call_once(made_[fineness], [&] {
    if (fineness == 0) {
      std::ranges::transform(solid_.faces, std::back_inserter(faces_[0]), flat_face);
      return;
    }
    for (const Block& block : blocks_) {
      for (const ConvexSolid::Face& flat : block.solid.faces)
        faces_[fineness].push_back(fineness == 1 ? parted_face(block, flat)
                                                 : worn_face(block, flat, fineness));
    }
  });
  return faces_[fineness];
}

Point SlabShape::parted(const Block& block, dvec3 point, dvec3 normal) const {
  constexpr double kAfterParting = 1.01;  // Of a block's width.
  const dvec3 position =
      block.scale * (block.middle + kAfterParting * (block.turn * (point - block.middle)));
  double depth = 1;
  for (const ConvexSolid::Face& face : solid_.faces)
    depth = std::min(depth, face.plane.offset - glm::dot(face.plane.normal, position));
  return on_plane(position, block.turn * normal, glm::smoothstep(0.05, 0.45, depth));
}

SlabShape::Face SlabShape::parted_face(const Block& block, const ConvexSolid::Face& flat) const {
  Face face = flat_face(flat);
  std::ranges::transform(flat.corners, face.points.begin(),
                         [&](dvec3 corner) { return parted(block, corner, flat.plane.normal); });
  return face;
}

dvec3 SlabShape::worn(const Block& block, dvec3 point) const {
  constexpr double kEdgeWidth = 0.05;
  // About 1 in the middle of a face, 2 on an edge and 3 at a corner.
  double faces = 0;
  for (const ConvexSolid::Face& face : block.solid.faces)
    faces += std::exp(std::min(glm::dot(face.plane.normal, point) - face.plane.offset, 0.0) /
                      kEdgeWidth);
  const dvec3 place = point + 5.0 * block.middle;
  const double broad = flaked(flakes_, 2.3 * place + 29.3);
  const double fine = flaked(flakes_, 5.3 * dvec3(place.y, place.z, place.x) + 71.6);
  // An edge wears a little everywhere, or what lies between two deep chips would be a thorn.
  const double share = 0.08 * broad + 0.025 * fine +
                       std::log(std::max(faces, 1.0)) * (0.07 + 0.06 * fine + 0.03 * broad);
  // Both sides of a joint wander alike.
  const dvec3 turned(point.y + 0.6 * point.z, point.z - 0.6 * point.x, point.x + 0.6 * point.y);
  const dvec3 crooked = glm::sin(5.3 * turned + 1.6 * glm::sin(6.1 * point + 9.0 * turned));
  return glm::mix(point, block.middle, share) + 0.016 * crooked;
}

/// Each triangle from the face's middle to an edge is divided alike, so that faces still meet.
SlabShape::Face SlabShape::worn_face(const Block& block, const ConvexSolid::Face& flat,
                                     int fineness) const {
  const int cells = 1 << (fineness - 1);
  const dvec3 normal = flat.plane.normal;
  const dvec3 right = glm::normalize(glm::cross(normal, dvec3(0.3, 0.1, 0.9)));
  const auto worn_point = [&](dvec3 point, double step) {
    const dvec3 here = worn(block, point);
    const dvec3 facing = glm::cross(worn(block, point + step * right) - here,
                                    worn(block, point + step * glm::cross(normal, right)) - here);
    return parted(block, here, glm::normalize(facing));
  };
  const dvec3 middle = mean_of(flat.corners);

  Face face;
  for (std::size_t side = 0; side < flat.corners.size(); ++side) {
    const auto at = [&](int x, int y) {
      return middle + (double(x) * (flat.corners[side] - middle) +
                       double(y) * (flat.corners[(side + 1) % flat.corners.size()] - middle)) /
                          double(cells);
    };
    const Grid<Point> coarser = make_grid(ivec2(cells / 2 + 1), [&](int x, int y) {
      const dvec3 point = at(2 * x, 2 * y);
      return fineness == 2 || x + y > cells / 2 ? parted(block, point, normal)
                                                : worn_point(point, 0.5 / cells);
    });
    add_triangles(face.triangles, std::uint32_t(face.points.size()), cells);
    for (int y = 0; y <= cells; ++y) {
      for (int x = 0; x + y <= cells; ++x) {
        face.points.push_back(worn_point(at(x, y), 0.25 / cells));
        face.before.push_back(between(coarser((x + 1) / 2, y / 2), coarser(x / 2, (y + 1) / 2)));
      }
    }
  }
  return face;
}

}  // namespace seep

#include "water/mesh/patches.h"
#include <algorithm>
#include <map>
#include <memory_resource>
#include <unordered_map>
#include "core/interrupt.h"

namespace seep {
namespace {

struct Corner {
  dvec3 place;    ///< In cells of the lattice.
  dvec3 weights;  ///< Of the triangle's corners.
};
using Polygon = std::vector<Corner>;

/// Returns the part below a plane across an axis, and leaves the rest.
Polygon cut_below(Polygon& polygon, int axis, double plane) {
  Polygon below;
  Polygon above;
  below.reserve(polygon.size() + 1);
  above.reserve(polygon.size() + 1);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Corner& a = polygon[i];
    const Corner& b = polygon[(i + 1) % polygon.size()];
    (a.place[axis] < plane ? below : above).push_back(a);
    if ((a.place[axis] < plane) == (b.place[axis] < plane)) continue;
    const double t = (plane - a.place[axis]) / (b.place[axis] - a.place[axis]);
    above.push_back(below.emplace_back(
        Corner{a.place + t * (b.place - a.place), a.weights + t * (b.weights - a.weights)}));
  }
  polygon = std::move(above);
  return below;
}

/// Gathers the pieces of triangles in each cube. Those that face much the same way are one patch.
class PatchCutter {
 public:
  PatchCutter(const MappedMesh& shape, dvec3 origin, double cell)
      : shape_(shape), origin_(origin), cell_(cell) {
    const std::vector<Triangle> triangles = shape.mesh.triangles();
    const std::vector<std::uint32_t> welded = shape.mesh.welded_vertices();
    const auto edge_facing = [&](const Triangle& triangle, int corner) {
      return std::pair<std::uint32_t, std::uint32_t>(
          std::minmax(welded[triangle[(corner + 1) % 3]], welded[triangle[(corner + 2) % 3]]));
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i)
      ++uses[edge_facing(triangles[i / 3], int(i % 3))];
    for (const Triangle& triangle : triangles) {
      const dvec3 normal = shape.mesh.area_normal(triangle);
      if (glm::length(normal) == 0) continue;
      Face face{triangle, glm::normalize(normal), {}};
      Polygon whole(3);
      for (int i = 0; i < 3; ++i) {
        face.rims[i] = uses[edge_facing(triangle, i)] == 1;
        whole[i].place = (dvec3(shape.mesh.positions[triangle[i]]) - origin) / cell;
        whole[i].weights[i] = 1;
      }
      dice(face, std::move(whole), 0, glm::ivec3(0));
    }
  }

  [[nodiscard]] std::vector<Patch> patches() const {
    constexpr double kLeastArea = 1e-3;  // Of a cube's side. Less would only add rounding.
    std::vector<Patch> patches;
    for (const Gathered& sum : gathered_) {
      if (sum.area < kLeastArea && gathered_.size() > 8) continue;
      patches.push_back({origin_ + sum.moment / sum.area * cell_, glm::normalize(sum.normal),
                         float(sum.area * cell_ * cell_), sum.map_uv, sum.on_rim});
    }
    return patches;
  }

 private:
  struct Face {
    Triangle triangle;
    dvec3 normal;
    std::array<bool, 3> rims;  ///< For the edge that faces each corner.
  };

  struct Gathered {
    double area = 0;
    dvec3 moment{0};
    dvec3 normal{0};
    vec2 map_uv{0};
    bool on_rim = false;
  };

  void dice(const Face& face, Polygon polygon, int axis, glm::ivec3 cube) {
    if (polygon.size() < 3) return;
    if (axis == 3) {
      gather(face, polygon, cube);
      return;
    }
    stop_if_interrupted();
    cube[axis] = int(std::ranges::min(polygon, {}, [&](const Corner& corner) {
                       return corner.place[axis];
                     }).place[axis]);
    for (; polygon.size() >= 3; ++cube[axis])
      dice(face, cut_below(polygon, axis, cube[axis] + 1), axis + 1, cube);
  }

  void gather(const Face& face, const Polygon& piece, glm::ivec3 cube) {
    double area = 0;
    Corner moment{};
    for (std::size_t i = 2; i < piece.size(); ++i) {
      const double part = glm::length(glm::cross(piece[i - 1].place - piece[0].place,
                                                 piece[i].place - piece[0].place)) /
                          2;
      area += part;
      moment.place += part / 3 * (piece[0].place + piece[i - 1].place + piece[i].place);
      moment.weights += part / 3 * (piece[0].weights + piece[i - 1].weights + piece[i].weights);
    }
    if (area < 1e-12) return;
    std::pmr::vector<std::uint32_t>& members = cubes_[morton_key(cube)];
    const auto alike = std::ranges::find_if(members, [&](std::uint32_t i) {
      return glm::dot(glm::normalize(gathered_[i].normal), face.normal) > 0.3;
    });
    Gathered& sum = alike != members.end()
                        ? gathered_[*alike]
                        : (members.push_back(gathered_.size()), gathered_.emplace_back());
    if (area > sum.area) {
      sum.map_uv = vec2(0);
      for (int i = 0; i < 3; ++i)
        sum.map_uv += shape_.map_uvs[face.triangle[i]] * float(moment.weights[i] / area);
    }
    sum.area += area;
    sum.moment += moment.place;
    sum.normal += area * face.normal;
    for (int i = 0; i < 3; ++i) {
      sum.on_rim |= face.rims[i] && std::ranges::count_if(piece, [&](const Corner& corner) {
                                      return corner.weights[i] == 0;
                                    }) >= 2;
    }
  }

  const MappedMesh& shape_;
  dvec3 origin_;
  double cell_;
  std::vector<Gathered> gathered_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<std::uint64_t, std::pmr::vector<std::uint32_t>> cubes_{&arena_};
};

}  // namespace

std::vector<Patch> cut_patches(const MappedMesh& shape, dvec3 origin, double cell) {
  return PatchCutter(shape, origin, cell).patches();
}

std::uint64_t morton_key(glm::ivec3 place) {
  std::uint64_t key = 0;
  for (int axis = 0; axis < 3; ++axis) {
    auto bits = std::uint64_t(place[axis]) & 0x1fffff;
    bits = (bits | bits << 32) & 0x1f00000000ffff;
    bits = (bits | bits << 16) & 0x1f0000ff0000ff;
    bits = (bits | bits << 8) & 0x100f00f00f00f00f;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
    key |= ((bits | bits << 2) & 0x1249249249249249) << axis;
  }
  return key;
}

}  // namespace seep

// A stone is a block that has had its corners knocked off, and has then weathered.
#include <glm/ext/matrix_transform.hpp>

#include "core/convex_solid.h"
#include "foliage/bark_textures.h"
#include "foliage/built_in.h"

namespace seep {
namespace {

using Face = ConvexSolid::Face;

/// A block, and then ever smaller pieces knocked off it.
ConvexSolid stone_solid(PlantBuilder& plant, int count) {
  ConvexSolid solid;
  for (int side = 0; side < 6; ++side) {
    dvec3 normal = 0.42 * plant.any_way() + dvec3(0, 0.15, 0);
    normal[side / 2] += side % 2 == 0 ? 1 : -1;
    solid.cut({glm::normalize(normal), plant.random.uniform(0.42, 0.62)});
  }
  while (std::ssize(solid.faces) < count) {
    // Its four upper corners go first, or from afar it would be a cube.
    const int corner = int(solid.faces.size()) - 6;
    const dvec3 way =
        glm::normalize(corner < 4 ? dvec3(corner % 2 == 0 ? 1 : -1, 0.8, corner < 2 ? 1 : -1) +
                                        0.6 * plant.any_way()
                                  : plant.any_way() + dvec3(0, 0.35, 0));
    const double lost = plant.random.uniform(1.2, 2.8) / double(solid.faces.size());
    solid.cut({way, solid.reach(way) * (1 - lost)});
  }
  return solid;
}

/// Triangles that tile a face, with every edge halved, so that the faces beside it still meet it.
std::vector<std::vector<dvec3>> divided(const std::vector<dvec3>& corners) {
  const dvec3 middle = mean_of(corners);
  std::vector<std::vector<dvec3>> pieces;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const dvec3 a = corners[i];
    const dvec3 b = corners[(i + 1) % corners.size()];
    pieces.push_back({(a + b) / 2.0, b, (b + middle) / 2.0, middle, (a + middle) / 2.0, a});
  }
  return pieces;
}

/// What sets one stone apart from the next, but for its faces.
class Stone {
 public:
  explicit Stone(PlantBuilder& plant) : plant_(plant) {
    Random& random = plant.random;
    const bool slab = plant.shape % 3 == 1;
    const dvec3 stretch{random.uniform(1.1, 1.6), slab ? 0.72 : 1, random.uniform(1, 1.35)};
    const double dip = slab ? random.uniform(0.3, 0.5) : random.uniform(0, 0.25);
    lie_ = glm::scale(glm::rotate(glm::dmat4(1), dip, dvec3(0.4, 0, 1)), stretch);
    for (std::size_t i = 0; i < waves_.size(); ++i)
      waves_[i] = {plant.any_way() * (5 * std::pow(1.2, i)), random.uniform(0, 2 * kPi)};
  }

  /// With flat faces, which weather has rounded only in how they are lit.
  void add_faces(std::span<const Face> faces) {
    const double rounding = 0.02 + 0.06 * (plant_.shape % 3);
    const glm::dmat3 for_normals = glm::transpose(glm::inverse(lie_));
    for (const auto& [plane, corners] : faces) {
      for (const auto& piece :
           plant_.coarseness == 0 ? divided(corners) : std::vector(1, corners)) {
        std::vector<PlantBuilder::Vertex> vertices;
        for (const dvec3 point : piece) {
          dvec3 normal = plane.normal + rounding * glm::normalize(point);
          for (const glm::dvec4 wave : waves_)
            normal -= 0.045 * std::cos(phase_of(wave, point)) * glm::normalize(dvec3(wave));
          vertices.push_back({placed(point), for_normals * normal, uv_of(point, plane.normal)});
        }
        plant_.polygon(vertices);
      }
    }
  }

  /// A fine net over the same faces. Their edges are blunt, and flakes have spalled off them.
  void add_close_up(std::span<const Face> faces) {
    constexpr int kCells = 26;  // Along each side of a cube, which is drawn in to the stone.
    std::array<Flake, 110> flakes{};
    for (Flake& flake : flakes) {
      const double depth = std::pow(plant_.random.uniform(), 2.5);
      flake = {plant_.any_way(), 0.25 * plant_.any_way(), 0.1 * depth - 0.035};
    }
    for (int side = 0; side < 6; ++side) {
      glm::dmat3 axes(0);
      for (int i = 0; i < 3; ++i) axes[i][(side / 2 + i) % 3] = i < 2 && side % 2 == 1 ? -1 : 1;
      // It has a rim, for the normals.
      const Grid<dvec3> points = make_grid(ivec2(kCells + 3), [&](int x, int y) {
        const dvec2 across = glm::tan((dvec2(x, y) - 1.0 - kCells / 2.0) * (kPi / 2 / kCells));
        const dvec3 way = glm::normalize(axes * dvec3(1, across));
        return way * blunt_radius(faces, way) * (1 - spalled(flakes, way));
      });
      const Grid<dvec3> net =
          make_grid(points.size(), [&](int x, int y) { return placed(points(x, y)); });
      std::vector<PlantBuilder::Vertex> vertices;
      for (int y = 1; y <= kCells + 1; ++y) {
        for (int x = 1; x <= kCells + 1; ++x) {
          vertices.push_back(
              {net(x, y), glm::cross(net(x + 1, y) - net(x - 1, y), net(x, y + 1) - net(x, y - 1)),
               uv_of(points(x, y), axes[0])});
        }
      }
      plant_.sheet(vertices, kCells + 1);
    }
  }

 private:
  /// The scar that one has left: a Voronoi cell, with a floor of its own.
  struct Flake {
    dvec3 middle, slope;
    double depth;
  };

  static double phase_of(glm::dvec4 wave, dvec3 point) { return glm::dot(wave, {point, 1}); }

  static dvec2 uv_of(dvec3 point, dvec3 normal) {
    const dvec3 facing = glm::abs(normal);
    if (facing.y > std::max(facing.x, facing.z)) return 0.7 * dvec2(point.x, point.z);
    return 0.7 * dvec2(facing.x > facing.z ? point.z : point.x, point.y);
  }

  /// A p-norm in place of the nearest face.
  static double blunt_radius(std::span<const Face> faces, dvec3 way) {
    constexpr int kSquarings = 7;
    double sum = 0;
    for (const Face& face : faces) {
      double nearness = std::max(glm::dot(face.plane.normal, way) / face.plane.offset, 0.2);
      for (int i = 0; i < kSquarings; ++i) nearness *= nearness;
      sum += nearness;
    }
    return std::pow(sum, -1.0 / (1 << kSquarings));
  }

  /// As a share of the radius.
  static double spalled(std::span<const Flake> flakes, dvec3 way) {
    constexpr double kSharpness = 90;  // More would show the net's cells as steps.
    dvec2 sum(0);
    for (const Flake& flake : flakes) {
      const double off = 1 - glm::dot(way, flake.middle);
      if (off > 0.25) continue;
      sum += std::exp(-kSharpness * std::sqrt(off + 1e-9)) *
             dvec2(flake.depth + glm::dot(flake.slope, way - flake.middle), 1);
    }
    return sum.x / (sum.y + 1e-30);
  }

  /// With its lumps and hollows, and lying as it does. Its underside reaches down and its foot
  /// spreads, or it would seem to have been set on the ground and not to be bedded in it.
  [[nodiscard]] dvec3 placed(dvec3 point) const {
    double swell = 0;
    for (const glm::dvec4 wave : waves_)
      swell += 0.16 * std::sin(phase_of(wave, point)) / glm::length(dvec3(wave));
    const dvec3 lying = lie_ * (point + swell * glm::normalize(point)) +
                        dvec3(0, 0.06 + 0.9 * std::min(point.y, 0.0), 0);
    const double spread = 1.04 - 0.12 * glm::smoothstep(-0.3, 0.5, lying.y);
    return lying * dvec3(spread, 1, spread);
  }

  PlantBuilder& plant_;
  glm::dmat3 lie_{1};
  std::array<glm::dvec4, 10> waves_{};  ///< Each is a wave vector and a phase.
};

}  // namespace

void grow_stone(PlantBuilder& plant) {
  plant.has_close_up = true;
  plant.use(weathered_stone());
  Stone stone(plant);
  // Most have broken off too lately to have lost their edges.
  const auto counts = plant.shape % 3 == 2 ? std::array{56, 36, 16} : std::array{21, 18, 14};
  const std::vector<Face> faces = stone_solid(plant, counts[plant.coarseness]).faces;
  plant.close_up ? stone.add_close_up(faces) : stone.add_faces(faces);
}

}  // namespace seep

// What lies on the ground.
#include <utility>

#include "foliage/bark_textures.h"
#include "foliage/built_in.h"

namespace seep {
namespace {

struct Plane {
  dvec3 normal;
  double offset;
};

struct Face {
  Plane plane;
  std::vector<dvec3> corners;  ///< Counter-clockwise from outside.

  void clip(const Plane& by) {
    const std::vector<dvec3> whole = std::exchange(corners, {});
    for (std::size_t i = 0; i < whole.size(); ++i) {
      const dvec3 next = whole[(i + 1) % whole.size()];
      const dvec2 out = dvec2(glm::dot(whole[i], by.normal), glm::dot(next, by.normal)) - by.offset;
      if (out.x <= 0) corners.push_back(whole[i]);
      if (out.x * out.y < 0) corners.push_back(glm::mix(whole[i], next, out.x / (out.x - out.y)));
    }
  }
};

/// Takes what lies past a plane off a convex solid.
void cut_solid(std::vector<Face>& faces, const Plane& plane) {
  const dvec3 right = 9.0 * glm::normalize(glm::cross(plane.normal, dvec3(0.3, 0.1, 0.9)));
  const dvec3 up = glm::cross(plane.normal, right);
  const dvec3 middle = plane.offset * plane.normal;
  Face cut{plane, {middle + right, middle + up, middle - right, middle - up}};
  for (Face& face : faces) {
    cut.clip(face.plane);
    face.clip(plane);
  }
  faces.push_back(std::move(cut));
}

/// A block, and then ever smaller pieces knocked off it.
std::vector<Face> stone_faces(PlantBuilder& plant, int count) {
  std::vector<Face> faces;
  for (int side = 0; side < 6; ++side) {
    dvec3 normal = 0.42 * plant.any_way() + dvec3(0, 0.15, 0);
    normal[side / 2] += side % 2 == 0 ? 1 : -1;
    cut_solid(faces, {glm::normalize(normal), plant.random.uniform(0.42, 0.62)});
  }
  while (std::ssize(faces) < count) {
    // Its four upper corners go first, or from afar it would be a cube.
    const int corner = int(faces.size()) - 6;
    const dvec3 way =
        glm::normalize(corner < 4 ? dvec3(corner % 2 == 0 ? 1 : -1, 0.8, corner < 2 ? 1 : -1) +
                                        0.6 * plant.any_way()
                                  : plant.any_way() + dvec3(0, 0.35, 0));
    double furthest = 0;
    for (const Face& face : faces) {
      for (const dvec3 point : face.corners) furthest = std::max(furthest, glm::dot(point, way));
    }
    cut_solid(faces, {way, furthest * (1 - plant.random.uniform(1.2, 2.8) / double(faces.size()))});
  }
  return faces;
}

/// Smooth lumps and hollows, as a sum of waves that run every way.
class Weathering {
 public:
  explicit Weathering(PlantBuilder& plant) : shown_(plant.close_up ? waves_.size() : kBroadWaves) {
    for (std::size_t i = 0; i < waves_.size(); ++i)
      waves_[i] = {plant.any_way() * (5 * std::pow(1.2, i)), plant.random.uniform(0, 2 * kPi)};
  }

  /// Moves a point of a face in or out, and turns its normal to suit.
  void wear(dvec3& point, dvec3& normal) const {
    const dvec3 start = point;
    for (std::size_t i = 0; i < shown_; ++i) {
      const double steepness = i < kBroadWaves ? 0.21 : 0.4;  // The fine ones chip its edges.
      const dvec3 way(waves_[i]);
      const double phase = glm::dot(way, start) + waves_[i].w;
      point += steepness * std::sin(phase) / glm::length(way) * glm::normalize(start);
      normal -= 0.13 * std::cos(phase) * glm::normalize(way);
    }
  }

 private:
  static constexpr std::size_t kBroadWaves = 10;

  std::array<glm::dvec4, 15> waves_{};
  std::size_t shown_;
};

/// Triangles that tile a face, with every edge halved, so that the faces beside it still meet it.
std::vector<std::vector<dvec3>> divided(const std::vector<dvec3>& corners) {
  dvec3 middle(0);
  for (const dvec3 corner : corners) middle += corner / double(corners.size());
  std::vector<std::vector<dvec3>> pieces;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const dvec3 a = corners[i];
    const dvec3 b = corners[(i + 1) % corners.size()];
    pieces.push_back({(a + b) / 2.0, b, (b + middle) / 2.0, middle, (a + middle) / 2.0, a});
  }
  return pieces;
}

/// Convex pieces as triangles, each cut into four.
std::vector<std::vector<dvec3>> minced(const std::vector<std::vector<dvec3>>& pieces) {
  constexpr int kCuts = 2;
  std::vector<std::vector<dvec3>> triangles;
  for (const std::vector<dvec3>& piece : pieces) {
    for (std::size_t corner = 2; corner < piece.size(); ++corner) {
      const auto at = [&](int u, int v) {
        return piece[0] + ((piece[corner - 1] - piece[0]) * double(u) +
                           (piece[corner] - piece[0]) * double(v)) /
                              double(kCuts);
      };
      for (int u = 0; u < kCuts; ++u) {
        for (int v = 0; u + v < kCuts; ++v) {
          triangles.push_back({at(u, v), at(u + 1, v), at(u, v + 1)});
          if (u + v + 1 < kCuts)
            triangles.push_back({at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)});
        }
      }
    }
  }
  return triangles;
}

}  // namespace

void grow_stone(PlantBuilder& plant) {
  // How far weather has turned its faces' normals outwards.
  const double rounding = 0.24 + 0.16 * (plant.shape % 3);
  plant.has_close_up = true;
  plant.use(weathered_stone());
  const dvec3 stretch{plant.random.uniform(1.15, 1.8), 1, plant.random.uniform(1, 1.35)};
  const Weathering weathering(plant);
  for (const auto& [plane, corners] :
       stone_faces(plant, std::array{56, 36, 16}[plant.coarseness])) {
    const dvec3 facing = glm::abs(plane.normal);
    const auto pieces = plant.coarseness == 0 ? divided(corners) : std::vector(1, corners);
    for (const auto& piece : plant.close_up ? minced(pieces) : pieces) {
      std::vector<PlantBuilder::Vertex> vertices;
      for (dvec3 point : piece) {
        const dvec2 uv = facing.y > std::max(facing.x, facing.z)
                             ? dvec2(point.x, point.z)
                             : dvec2(facing.x > facing.z ? point.z : point.x, point.y);
        dvec3 normal = plane.normal + rounding * glm::normalize(point);
        weathering.wear(point, normal);
        vertices.push_back({stretch * point + dvec3(0, 0.02, 0), normal / stretch, 0.7 * uv});
      }
      plant.polygon(vertices);
    }
  }
}

void grow_fallen_leaves(PlantBuilder& plant) {
  constexpr std::array<std::pair<const char*, std::uint32_t>, 3> kAges{
      {{"fresh", 0x6c5a36}, {"dry", 0x57452e}, {"old", 0x3a3024}}};
  constexpr int kLeaves = 21;
  Random& random = plant.random;
  for (int i = 0; i < kLeaves; ++i) {
    const double out = 7 * std::sqrt((i + random.uniform()) / kLeaves);
    const double round = 2.4 * i + random.uniform(-0.5, 0.5);
    const PlantBuilder::Arc leaf{
        {out * std::cos(round), random.uniform(0.05, 0.3), out * std::sin(round)},
        random.uniform(1.5, 2.4),
        random.uniform(0, 2 * kPi),
        random.uniform(1, 1.5),
        random.uniform(-0.5, 1)};
    plant.use({kAges[i % 3].first, to_linear(rgb(kAges[i % 3].second)), 0.9F});
    const double width = 0.55 * leaf.length;
    if (plant.coarseness < 2) plant.leaf(leaf, width, 6, 1);
    if (plant.coarseness < 2 || i % 4 != 0) continue;
    const dvec3 up = glm::cross(leaf.side(), leaf.way_at(0.5));
    plant.polygon(
        std::array<PlantBuilder::Vertex, 4>{{{leaf.at(0), up},
                                             {leaf.at(0.45) + width / 2 * leaf.side(), up},
                                             {leaf.at(1), up},
                                             {leaf.at(0.45) - width / 2 * leaf.side(), up}}});
  }
}

void grow_log(PlantBuilder& plant) {
  constexpr double kRadius = 0.02;
  Random& random = plant.random;
  Material wood = plant.shape == 2 ? bare_wood() : furrowed_bark();
  wood.albedo *= plant.shape == 2 ? 0.45F : 0.7F;  // It is rotting.
  plant.use(wood);
  const double length = kRadius * random.uniform(18, 30);
  const double bow = kRadius * random.uniform(0.6, 1.3) * (1 + plant.shape % 2);
  const auto sweep = [&](double x) { return bow * std::sin(4.5 * x / length + plant.shape); };
  std::vector<PlantBuilder::Ring> rings;
  for (int i = 0; i <= 6; ++i) {
    const double x = length * (i / 6.0 - 0.5);
    const dvec3 middle{x, kRadius * random.uniform(0.3, 0.8),
                       sweep(x) + kRadius * random.uniform(-0.5, 0.5)};
    if (i == 0) rings.push_back({middle - dvec3(0.2 * kRadius, 0, 0), 0.02 * kRadius});
    if (i % (1 + plant.coarseness) == 0)
      rings.push_back({middle, kRadius * (1.1 - 0.055 * i), i % 6 == 0 ? 0.25 : 0.06});
    if (i == 6) rings.push_back({middle + dvec3(0.5 * kRadius, 0.6 * kRadius, 0), 0.02 * kRadius});
  }
  plant.limb(rings, std::array{11, 6, 4}[plant.coarseness]);
  for (int i = 0; i < 4 - 2 * plant.coarseness; ++i) {
    const double x = length * random.uniform(-0.2, 0.4);
    const dvec3 from(x, 0.6 * kRadius, sweep(x));
    const dvec3 way =
        kRadius * dvec3{random.uniform(1.5, 6), random.uniform(0.3, 1.3), i % 2 == 0 ? 4 : -4};
    plant.limb(
        std::array<PlantBuilder::Ring, 2>{{{from, 0.35 * kRadius}, {from + way, 0.08 * kRadius}}},
        4);
  }
}

}  // namespace seep

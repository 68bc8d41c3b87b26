#include "objects/shapes.h"

#include <cmath>

#include "core/color.h"
#include "core/random.h"
#include "noise/simplex.h"

namespace seep {
namespace {

/// Joins the last vertices, which are rows of `width`. Rows run right, and follow each other up.
void join_rows(Mesh& mesh, std::uint32_t width, std::uint32_t rows) {
  const auto first = std::uint32_t(mesh.positions.size()) - width * rows;
  mesh.parts.resize(1);
  for (std::uint32_t cell = 0; cell < (width - 1) * (rows - 1); ++cell) {
    const std::uint32_t a = first + cell / (width - 1) * width + cell % (width - 1);
    for (const Triangle half :
         {Triangle{a, a + 1, a + width + 1}, Triangle{a, a + width + 1, a + width}}) {
      if (glm::length(mesh.area_normal(half)) > 0) mesh.parts[0].triangles.push_back(half);
    }
  }
}

/// A square of 1 m in cells, which faces along `right` × `up`.
void add_square(Mesh& mesh, vec3 center, vec3 right, vec3 up, int cells) {
  for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
    const vec2 uv = vec2(i % (cells + 1), i / (cells + 1)) / float(cells);
    mesh.positions.push_back(center + (uv.x - 0.5F) * right + (uv.y - 0.5F) * up);
    mesh.normals.push_back(glm::cross(right, up));
    mesh.uvs.push_back(uv);
  }
  join_rows(mesh, cells + 1, cells + 1);
}

Mesh cube_of(int cells) {
  Mesh mesh;
  for (int face = 0; face < 6; ++face) {
    vec3 out(0);
    out[face / 2] = face % 2 == 0 ? 1 : -1;
    const vec3 up = face / 2 == 1 ? vec3(0, 0, -1) : vec3(0, 1, 0);
    add_square(mesh, vec3(0, 0.5F, 0) + 0.5F * out, glm::cross(up, out), up, cells);
  }
  return mesh;
}

/// An outline as radius and height. Going along it, the outside is on the right.
using Outline = std::vector<dvec2>;

/// Turns outlines about the y axis. Each is smooth, and there is a crease where two meet.
Mesh lathe(const std::vector<Outline>& outlines) {
  constexpr int kFacets = 48;
  Mesh mesh;
  for (const Outline& outline : outlines) {
    const std::size_t last = outline.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
      const dvec2 along =
          glm::normalize(outline[std::min(i + 1, last)] - outline[std::max<std::size_t>(i, 1) - 1]);
      for (int side = 0; side <= kFacets; ++side) {
        const double angle = 2 * kPi * (side % kFacets) / kFacets;
        const dvec3 out(-std::sin(angle), 0, -std::cos(angle));
        mesh.positions.emplace_back(out * outline[i].x + dvec3(0, outline[i].y, 0));
        mesh.normals.emplace_back(out * along.y - dvec3(0, along.x, 0));
        mesh.uvs.emplace_back(double(side) / kFacets, double(i) / double(last));
      }
    }
    join_rows(mesh, kFacets + 1, outline.size());
  }
  return mesh;
}

/// Anticlockwise from the bottom, through a share of a circle.
Outline arc(dvec2 center, double radius, double turns) {
  constexpr int kPieces = 32;
  Outline outline;
  for (int i = 0; i <= kPieces; ++i) {
    const double angle = 2 * kPi * turns * i / kPieces;
    // Rounding closes the poles and the seams exactly.
    outline.push_back(center +
                      radius * glm::round(1e9 * dvec2(std::sin(angle), -std::cos(angle))) / 1e9);
  }
  return outline;
}

Mesh make_plane(std::uint32_t /*seed*/) {
  Mesh mesh;
  add_square(mesh, vec3(0), {1, 0, 0}, {0, 0, -1}, 1);
  return mesh;
}

Mesh lathe_creased(const Outline& corners) {
  std::vector<Outline> outlines;
  for (std::size_t i = 1; i < corners.size(); ++i) outlines.push_back({corners[i - 1], corners[i]});
  return lathe(outlines);
}

Mesh make_pot(std::uint32_t /*seed*/) {
  return lathe_creased(
      {{0, 0}, {0.32, 0}, {0.45, 0.8}, {0.49, 0.8}, {0.5, 1}, {0.43, 1}, {0.28, 0.08}, {0, 0.08}});
}

/// It takes a pot of the same scale.
Mesh make_saucer(std::uint32_t /*seed*/) {
  return lathe_creased({{0, 0}, {0.44, 0}, {0.5, 0.13}, {0.46, 0.13}, {0.415, 0.03}, {0, 0.03}});
}

/// Gives each vertex the mean normal of all triangles at its position.
void smooth_normals(Mesh& mesh, const std::vector<std::uint32_t>& welded) {
  std::vector<dvec3> sums(welded.size());
  for (const Triangle& triangle : mesh.triangles()) {
    for (const std::uint32_t corner : triangle) sums[welded[corner]] += mesh.area_normal(triangle);
  }
  for (std::size_t i = 0; i < welded.size(); ++i) mesh.normals[i] = glm::normalize(sums[welded[i]]);
}

constexpr double kRockRadius = 0.62;
constexpr dvec3 kRockCenter{0, 0.3, 0};
constexpr dvec2 kRockBumps{0.016, 0.006};  ///< The heights of the broad ones and the fine ones.
constexpr double kRockReach = kRockRadius + 1.5 * (kRockBumps.x + kRockBumps.y);

double to_the_24th(double value) {
  const double cube = value * value * value;
  const double twelfth = (cube * cube) * (cube * cube);
  return twelfth * twelfth;
}

std::pair<Mesh, std::vector<std::uint32_t>> welded_cube(int cells) {
  const Mesh cube = cube_of(cells);
  return {cube, cube.welded_vertices()};
}

/// A ball with slices cut off it, roughened by noise, and sunk a little.
Mesh make_rock(std::uint32_t seed, int coarseness) {
  Random random(seed);
  std::vector<dvec3> cuts(22);
  for (dvec3& cut : cuts) {
    for (int axis = 0; axis < 3; ++axis) cut[axis] = random.uniform(-1, 1);
    cut = glm::normalize(cut) / random.uniform(0.38, 0.52);
  }
  const auto shift = float(random.uniform(0, 99));
  static const std::array cubes{welded_cube(32), welded_cube(16), welded_cube(8), welded_cube(4),
                                welded_cube(2)};
  const Mesh& cube = cubes.at(coarseness).first;
  Mesh mesh = cube;
  const auto way_of = [&](std::size_t i) {
    return glm::normalize(dvec3(cube.positions[i]) - dvec3(0, 0.5, 0));
  };
  std::array<std::vector<float>, 4> noise;  // x, y, z and the value, twice for each vertex.
  for (std::size_t i = 0; i < cube.positions.size(); ++i) {
    const vec3 way = way_of(i);
    for (const float scale : {2.2F, 6.5F}) {
      noise[0].push_back(way.x * scale + shift);
      noise[1].push_back(way.y * scale);
      noise[2].push_back(way.z * scale);
    }
  }
  noise[3].resize(noise[0].size());
  simplex(noise[0], noise[1], noise[2], noise[3]);
  for (std::size_t i = 0; i < cube.positions.size(); ++i) {
    const dvec3 way = way_of(i);
    double crowding = to_the_24th(1 / kRockRadius);
    for (const dvec3 cut : cuts) crowding += to_the_24th(std::max(glm::dot(way, cut), 0.0));
    mesh.positions[i] =
        kRockCenter + way * (std::pow(crowding, -1.0 / 24) + kRockBumps.x * noise[3][2 * i] +
                             kRockBumps.y * noise[3][2 * i + 1]);
  }
  smooth_normals(mesh, cubes.at(coarseness).second);
  return mesh;
}

const std::array<Shape, 9> kShapes{{
    {"box", 0xb5aea2, [](std::uint32_t /*seed*/) { return cube_of(1); }},
    {"plane", 0xb5aea2, make_plane},
    {"sphere", 0xc2bbae,
     [](std::uint32_t /*seed*/) {
       return lathe({arc({0, 0.5}, 0.5, 0.5)});
     }},
    {"cylinder", 0xc2bbae,
     [](std::uint32_t /*seed*/) {
       return lathe({{{0, 0}, {0.5, 0}}, {{0.5, 0}, {0.5, 1}}, {{0.5, 1}, {0, 1}}});
     }},
    {"cone", 0xc2bbae,
     [](std::uint32_t /*seed*/) {
       return lathe({{{0, 0}, {0.5, 0}}, {{0.5, 0}, {0, 1}}});
     }},
    {"ring", 0xc2bbae,
     [](std::uint32_t /*seed*/) {
       return lathe({arc({0.45, 0.05}, 0.05, 1)});
     }},
    {"pot", 0xc9794f, make_pot},
    {"rock", 0x918a82, [](std::uint32_t seed) { return make_rock(seed, 0); },
     Box{kRockCenter - kRockReach, kRockCenter + kRockReach}, make_rock, true},
    {"saucer", 0xc9794f, make_saucer},
}};

}  // namespace

Mesh Shape::mesh(std::uint32_t seed) const {
  Mesh made = make(seed);
  made.parts[0].material = {"surface", to_linear(rgb(color))};
  return made;
}

std::span<const Shape> shapes() {
  return kShapes;
}

void scale_mesh(Mesh& mesh, dvec3 factors) {
  for (vec3& position : mesh.positions) position = dvec3(position) * factors;
  for (vec3& normal : mesh.normals) normal = glm::normalize(dvec3(normal) / factors);
}

}  // namespace seep

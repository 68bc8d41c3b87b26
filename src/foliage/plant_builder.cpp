#include "foliage/plant_builder.h"
#include <algorithm>

namespace seep {

dvec3 PlantBuilder::Arc::way_at(double share) const {
  const double angle = lean + curl * share * share;
  return {std::sin(angle) * std::cos(heading), std::cos(angle),
          std::sin(angle) * std::sin(heading)};
}

dvec3 PlantBuilder::Arc::at(double share) const {
  return root + length * share / 6 * (way_at(0) + 4.0 * way_at(share / 2) + way_at(share));
}

dvec3 PlantBuilder::Arc::side() const {
  return {-std::sin(heading), 0, std::cos(heading)};
}

void PlantBuilder::use(const Material& material) {
  part_ = std::ranges::find(mesh_.parts, material.name,
                            [](const MeshPart& part) { return part.material.name; }) -
          mesh_.parts.begin();
  if (part_ == mesh_.parts.size()) mesh_.parts.push_back({material, {}});
}

std::uint32_t PlantBuilder::add_vertex(dvec3 position, dvec3 normal, vec2 uv) {
  mesh_.positions.emplace_back(position);
  mesh_.normals.emplace_back(glm::normalize(normal));
  mesh_.uvs.push_back(uv);
  return std::uint32_t(mesh_.positions.size() - 1);
}

void PlantBuilder::leaf(const Arc& arc, double width, int segments, double belly) {
  if (coarseness > 0) segments = coarseness == 1 ? (segments + 1) / 2 : 1;
  std::vector<Triangle>& triangles = mesh_.parts[part_].triangles;
  const auto normal_at = [&](double share) { return glm::cross(arc.side(), arc.way_at(share)); };
  for (int i = 0; i < segments; ++i) {
    const double share = double(i) / segments;
    const double half =
        width / 2 *
        (segments == 1 ? 1.3
                       : glm::mix(1 - share * share, 0.15 + 3.4 * share * (1 - share), belly));
    const std::uint32_t left = add_vertex(arc.at(share) - half * arc.side(),
                                          normal_at(share) - 0.3 * arc.side(), {0, share});
    add_vertex(arc.at(share) + half * arc.side(), normal_at(share) + 0.3 * arc.side(), {1, share});
    triangles.push_back({left, left + 1, left + 2});
    if (i + 1 < segments) triangles.push_back({left + 2, left + 1, left + 3});
  }
  add_vertex(arc.at(1), normal_at(1), {0.5, 1});
}

void PlantBuilder::tube(const Arc& arc, std::initializer_list<double> radii, int sides) {
  if (coarseness > 0) sides = std::min(sides, coarseness == 1 ? 4 : 3);
  int ring = 0;
  for (const double radius : radii) {
    const double share = double(ring) / double(radii.size() - 1);
    for (int side = 0; side < sides; ++side) {
      const double angle = 2 * kPi * side / sides;
      const dvec3 out = std::cos(angle) * arc.side() +
                        std::sin(angle) * glm::cross(arc.way_at(share), arc.side());
      const std::uint32_t here =
          add_vertex(arc.at(share) + radius * out, out, {double(side) / sides, share});
      const std::uint32_t next = here - side + (side + 1) % sides;
      if (ring == 0) continue;
      mesh_.parts[part_].triangles.push_back({here - sides, next - sides, next});
      mesh_.parts[part_].triangles.push_back({here - sides, next, here});
    }
    ++ring;
  }
}

void PlantBuilder::sheet(std::span<const Vertex> vertices, int columns) {
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const std::uint32_t here = add_vertex(vertices[i].position, vertices[i].normal, vertices[i].uv);
    if (i < std::size_t(columns) || i % columns == 0) continue;
    mesh_.parts[part_].triangles.push_back({here - columns - 1, here - columns, here});
    mesh_.parts[part_].triangles.push_back({here - columns - 1, here, here - 1});
  }
}

void PlantBuilder::frond(const Frond& frond, int segments) {
  const Arc& rib = frond.rib;
  std::vector<Vertex> vertices;
  for (int row = 0; row <= segments; ++row) {
    const double along = double(row) / segments;
    const dvec3 above = glm::cross(rib.side(), rib.way_at(along));
    for (const double side : {-1.0, 0.0, 1.0}) {
      const double lift = (frond.twist * along - frond.droop * side) * side;
      const dvec3 point =
          rib.at(along) + frond.breadth * rib.length * (side * rib.side() + lift * above);
      const dvec3 own = above + (0.45 * side - frond.twist * along) * rib.side();
      vertices.push_back(
          {point, frond.heart ? point - *frond.heart : own, {(side + 1) / 2, along}});
    }
  }
  sheet(vertices, 3);
}

void PlantBuilder::polygon(std::span<const Vertex> corners) {
  for (std::uint32_t i = 0; corners.size() > 2 && i < corners.size(); ++i) {
    const std::uint32_t here = add_vertex(corners[i].position, corners[i].normal, corners[i].uv);
    if (i >= 2) mesh_.parts[part_].triangles.push_back({here - i, here - 1, here});
  }
}

void PlantBuilder::extend(std::vector<Ring>& rings, const Ring& to) const {
  constexpr int kSteps = 7;
  const Ring from = rings.back();
  Random own(rings.size());  // Every version must draw the same from `random`.
  for (int step = 1; close_up && step < kSteps; ++step) {
    const double share = double(step) / kSteps;
    const double radius = glm::mix(from.radius, to.radius, share);
    const dvec3 aside{own.uniform(-1, 1), own.uniform(-1, 1), own.uniform(-1, 1)};
    // Rings that lie close together would crease it.
    const double play = std::min(glm::distance(from.middle, to.middle) / (kSteps * radius), 1.0);
    rings.push_back({glm::mix(from.middle, to.middle, share) + 0.04 * play * radius * aside,
                     radius * (1 + play * own.uniform(-0.04, 0.06)),
                     play * own.uniform(-0.05, 0.05)});
  }
  rings.push_back(to);
}

void PlantBuilder::limb(std::span<const Ring> rings, int sides) {
  constexpr double kTileWidth = 0.035;  // Of bark, for a plant that is one unit tall.
  const double tiles_round =
      std::max(std::round(2 * kPi * rings[rings.size() / 3].radius / kTileWidth), 1.0);
  std::vector<Vertex> vertices;
  dvec3 side(0.6, 0.01, 0.8);
  double length = 0;
  for (std::size_t i = 0; i < rings.size(); ++i) {
    const dvec3 before = rings[i > 0 ? i - 1 : 0].middle;
    const dvec3 way = glm::normalize(rings[std::min(i + 1, rings.size() - 1)].middle - before);
    side = glm::normalize(side - way * glm::dot(side, way));
    length += glm::distance(before, rings[i].middle);
    for (int corner = 0; corner <= sides; ++corner) {
      const double angle = 2 * kPi * corner / sides;
      const dvec3 out = std::cos(angle) * side + std::sin(angle) * glm::cross(way, side);
      const double swell = 1 + rings[i].lobes * std::cos(5 * angle + std::sin(2 * angle));
      vertices.push_back({rings[i].middle + rings[i].radius * swell * out,
                          out + 1.5 * rings[i].lobes * way,
                          {tiles_round * corner / sides, length / (3 * kTileWidth)}});
    }
  }
  sheet(vertices, sides + 1);
}

void PlantBuilder::card(dvec3 middle, dvec3 right, dvec3 up, int quarter, dvec3 heart) {
  std::uint32_t last = 0;
  for (const dvec2 corner : {dvec2(-1, -1), dvec2(1, -1), dvec2(1, 1), dvec2(-1, 1)}) {
    const dvec3 point = middle + corner.x * right + corner.y * up;
    last = add_vertex(point, point - heart + dvec3(0, 1e-6, 0),
                      0.5 * dvec2(ivec2(quarter % 2, quarter / 2)) + 0.25 + 0.25 * corner);
  }
  mesh_.parts[part_].triangles.push_back({last - 3, last - 2, last - 1});
  mesh_.parts[part_].triangles.push_back({last - 3, last - 1, last});
}

dvec3 PlantBuilder::any_way() {
  const double y = random.uniform(-1, 1);
  const double heading = random.uniform(0, 2 * kPi);
  return {std::sqrt(1 - y * y) * std::cos(heading), y, std::sqrt(1 - y * y) * std::sin(heading)};
}

double PlantBuilder::height() const {
  return std::ranges::max(mesh_.positions, {}, [](vec3 point) { return point.y; }).y;
}

Mesh PlantBuilder::finish(double height) const {
  Mesh mesh = mesh_;
  for (vec3& position : mesh.positions) position /= float(height);
  return mesh;
}

}  // namespace seep

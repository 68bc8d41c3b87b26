#include "render/baked/directional_depths.h"

#include <glm/ext/matrix_transform.hpp>

#include "core/interrupt.h"
#include "render/soft/soft_rasterizer.h"

namespace seep {
namespace {

/// How far a point is lifted off its own surface, as a share of the cube. Less gives blotches, and
/// more loses creases.
constexpr float kLift = 3.0F / DirectionalDepths::kSide;

/// Fibonacci's spiral.
dvec3 spread_way(int index, int count, double lowest_y) {
  const double y = glm::mix(1.0, lowest_y, (index + 0.5) / count);
  const double turn = 2 * kPi * index / std::numbers::phi;
  return {std::sqrt(1 - y * y) * std::cos(turn), y, std::sqrt(1 - y * y) * std::sin(turn)};
}

/// Each vertex, moved a little way into its triangles, and so out of any crease that it lies in.
std::vector<vec3> inset_vertices(const Mesh& mesh) {
  constexpr float kInset = 0.25F;
  std::vector<vec4> middles(mesh.positions.size());
  for (const auto& [a, b, c] : mesh.triangles()) {
    for (const std::uint32_t corner : {a, b, c})
      middles[corner] += vec4(mesh.positions[a] + mesh.positions[b] + mesh.positions[c], 3);
  }
  std::vector<vec3> inset = mesh.positions;
  for (std::size_t i = 0; i < inset.size(); ++i) {
    if (middles[i].w > 0) inset[i] = glm::mix(inset[i], vec3(middles[i]) / middles[i].w, kInset);
  }
  return inset;
}

}  // namespace

Box solid_bounds(Box box) {
  const dvec3 pad = glm::max(2e-3 * glm::length(box.size()) + 1e-9 - box.size(), 0.0) / 2.0;
  return {box.low - pad, box.high + pad};
}

DirectionalDepths::DirectionalDepths(const Mesh& mesh, std::span<const Cutout* const> cutouts,
                                     int directions, float lowest_y) {
  const Box bounds = solid_bounds(bounds_of(mesh));
  size_ = bounds.size();
  const glm::dmat4 cube_from_mesh =
      glm::translate(glm::scale(glm::dmat4(1), 1.0 / bounds.size()), -bounds.center());
  Visibility target;
  SoftRasterizer rasterizer;
  for (int i = 0; i < directions; ++i) {
    stop_if_interrupted();
    const dvec3 way = spread_way(i, directions, lowest_y);
    const glm::dmat3 axes = axes_toward(way / bounds.size());
    const dvec3 half = 0.51 * (glm::abs(axes[0]) + glm::abs(axes[1]) + glm::abs(axes[2]));
    View view = parallel_view(axes, {-half, half}, ivec2(kSide));
    view.raster_from_world = glm::dmat4(view.raster_from_world) * cube_from_mesh;
    target.reset({{0, 0}, view.size}, sample_pattern(1), false);
    rasterizer.start(view, target);
    rasterizer.fill({mesh, mesh.positions, cutouts});
    maps_.push_back({way, glm::translate(glm::mat4(1), {0.5, 0.5, 0}) * view.raster_from_world,
                     make_grid(view.size, [&](int x, int y) { return target.depths(y)[x]; })});
  }
}

std::vector<vec4> DirectionalDepths::bent_normals(const Mesh& mesh) const {
  std::vector<vec3> points = inset_vertices(mesh);
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] += kLift * size_ * glm::normalize(mesh.normals[i] * size_ + 1e-20F);
  std::vector<vec4> open(points.size());
  std::vector<float> whole(points.size(), 1e-9F);
  for (const Map& map : maps_) {
    stop_if_interrupted();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float cosine = glm::dot(mesh.normals[i], map.way);
      if (cosine <= 0) continue;
      whole[i] += cosine;
      if (!map.hides(map.texel_from_mesh * vec4(points[i], 1)))
        open[i] += cosine * vec4(map.way, 1);
    }
  }
  for (std::size_t i = 0; i < points.size(); ++i)
    open[i] = {open[i].w > 0 ? glm::normalize(vec3(open[i])) : mesh.normals[i],
               open[i].w / whole[i]};
  return open;
}

std::vector<float> DirectionalDepths::open_shares(const Mesh& mesh) const {
  const std::vector<vec3> points = inset_vertices(mesh);
  std::vector<float> shares(points.size());
  for (const Map& map : maps_) {
    stop_if_interrupted();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const vec3 texel = map.texel_from_mesh * vec4(points[i], 1);
      if (!map.hides(texel + vec3(0, 0, kLift))) shares[i] += 1 / float(maps_.size());
    }
  }
  return shares;
}

float DirectionalDepths::hidden_ground(Interval sines) const {
  float sum = 0;
  float count = 0;
  for (const Map& map : maps_) {
    if (!sines.holds(map.way.y)) continue;
    const glm::mat3 steps = glm::inverse(glm::mat3(map.texel_from_mesh));
    const float texel = std::abs(glm::dot(glm::cross(steps[0], steps[1]), map.way)) / map.way.y;
    sum += texel * float(std::ranges::count_if(map.depths.values(), [](float z) { return z > 0; }));
    ++count;
  }
  return sum / count;
}

}  // namespace seep

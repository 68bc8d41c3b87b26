#include "render/scene/churn.h"

#include "core/random.h"
#include "render/scene/river_surface.h"

namespace seep {
namespace {

constexpr int kSplits = 6;  ///< Of a cell of the surface, each way.
constexpr float kWidthsInSight = 4.5F;

/// Round heads with creases between. They are carried along with the foam, and swell and sink.
class Billows {
 public:
  /// There are so many in a width across, and in a tile of the drift along.
  Billows(int across, int along, double drift)
      : counts_(across, along), drift_(float(drift)), heads_(counts_) {
    constexpr int kSwellsInATile = 7;
    Random random(across);
    for (vec3& head : heads_.values()) {
      const double swell = std::sin(2 * kPi * (random.uniform() + kSwellsInATile * drift));
      head = vec3{random.uniform(-0.3, 0.3), random.uniform(-0.3, 0.3),
                  (0.12 + std::pow(random.uniform(), 2)) * (0.75 + 0.25 * swell)};
    }
  }

  /// The height in widths at a UV, and how that changes with u and v.
  [[nodiscard]] vec3 at(vec2 uv) const {
    constexpr float kHeight = 0.5F;  // Over their spacing.
    constexpr float kRadius = 0.7F;  // Likewise. No head reaches past the four that are looked at.
    const vec2 scale = vec2(counts_) * vec2(1, kRiverTilesInAWidth.x);
    const vec2 place = uv * scale - vec2(0, drift_ * float(counts_.y));
    vec3 highest(0);
    for (int i = 0; i < 4; ++i) {
      const ivec2 cell = ivec2(glm::floor(place)) + ivec2(i % 2, i / 2);
      const vec3 head = heads_[(cell % counts_ + counts_) % counts_];
      const vec2 off = (place - vec2(cell) - vec2(head)) / kRadius;
      const float height = head.z * (1 - glm::dot(off, off));
      if (height > highest.x) highest = {height, -2 * head.z / kRadius * off * scale};
    }
    return highest * (kHeight / scale.x);
  }

 private:
  ivec2 counts_;
  float drift_;
  Grid<vec3> heads_;  ///< The way from its cell's corner, and its height.
};

class Churner {
 public:
  Churner(const Mesh& surface, double width, vec3 eye, double drift, Churn& made)
      : from_(surface),
        width_(float(width)),
        eye_(eye),
        billows_{Billows(13, 15, drift), Billows(31, 37, drift)},
        made_(made) {}

  /// Two triangles that share their first corner and a diagonal.
  void add_cell(Triangle first, Triangle second) {
    const std::array corners{first[0], first[1], second[2], first[2]};
    std::array<float, 4> vigours{};
    std::ranges::transform(corners, vigours.begin(), [&](auto at) { return vigour_at(at); });
    std::vector<Triangle>& triangles = made_.surface.parts.back().triangles;
    if (std::ranges::max(vigours) == 0) {
      triangles.insert(triangles.end(), {first, second});
      return;
    }
    for (int row = 0; row <= kSplits; ++row) {
      for (int column = 0; column <= kSplits; ++column) {
        const auto last = std::uint32_t(made_.slopes.size());
        add_vertex(corners, vigours, vec2(column, row) / float(kSplits));
        if (row == 0 || column == 0) continue;
        triangles.push_back({last - kSplits - 2, last - kSplits - 1, last});
        triangles.push_back({last - kSplits - 2, last, last - 1});
      }
    }
  }

 private:
  /// It fades by the banks, which must go on hiding the surface's edge.
  [[nodiscard]] float vigour_at(std::uint32_t vertex) const {
    const vec3 normal = from_.normals[vertex];
    return ease_in(kWidthsInSight - glm::distance(from_.positions[vertex], eye_) / width_, 1.5) *
           ease_in(std::hypot(normal.x, normal.z) - 0.03, 0.16) *
           ease_in(0.58 - std::abs(from_.uvs[vertex].x), 0.2);
  }

  void add_vertex(const std::array<std::uint32_t, 4>& corners, const std::array<float, 4>& vigours,
                  vec2 share) {
    // With these it lies on the cell's own two triangles, so nothing leaps as a cell is split.
    const float least = std::min(share.x, share.y);
    const std::array weights{1 - std::max(share.x, share.y), share.x - least, share.y - least,
                             least};
    vec3 position(0);
    vec3 normal(0);
    vec2 uv(0);
    float vigour = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      position += weights[i] * from_.positions[corners[i]];
      normal += weights[i] * from_.normals[corners[i]];
      uv += weights[i] * from_.uvs[corners[i]];
      vigour += weights[i] * vigours[i];
    }
    const vec3 heap = vigour * (billows_[0].at(uv) + billows_[1].at(uv));
    const vec2 way = glm::normalize(vec2(normal.x, normal.z) + 1e-9F);
    made_.surface.positions.push_back(position + vec3(0, width_ * heap.x, 0));
    made_.surface.normals.push_back(glm::normalize(normal));
    made_.surface.uvs.push_back(uv);
    constexpr float kDrawnOut = 2.5F;  // Its UVs are, along white water.
    made_.slopes.push_back(heap.y * vec2(-way.y, way.x) + heap.z / kDrawnOut * way);
  }

  const Mesh& from_;
  float width_;
  vec3 eye_;
  std::array<Billows, 2> billows_;
  Churn& made_;
};

}  // namespace

Churn churned(const Mesh& surface, double width, vec3 eye, double drift) {
  Churn made{surface, std::vector<vec2>(surface.positions.size())};
  made.surface.parts.back().triangles.clear();
  Churner churner(surface, width, eye, drift, made);
  const std::vector<Triangle>& triangles = surface.parts.back().triangles;
  for (std::size_t i = 0; i < triangles.size(); i += 2)
    churner.add_cell(triangles[i], triangles[i + 1]);
  return made;
}

}  // namespace seep

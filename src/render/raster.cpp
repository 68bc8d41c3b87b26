#include "render/raster.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/raster.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seep::HWY_NAMESPACE {
namespace {

struct ClipVertex {
  vec4 clip;
  vec4 color;

  static constexpr int kPlanes = 6;
  /// How far it is inside each side of the view, the near plane and its own cut.
  [[nodiscard]] std::array<float, kPlanes> margins() const {
    return {clip.w + clip.x, clip.w - clip.x, clip.w + clip.y,
            clip.w - clip.y, clip.w + clip.z, color.w};
  }
};

/// A vertex among the samples, whose centres are at whole numbers.
struct Point {
  float x, y, depth;
  std::uint32_t outside;  ///< A bit for each plane that it is beyond.
  vec4 shade;  ///< Its color in levels and then 1, all divided by w, which makes them linear here.
};

HWY_INLINE Point point_of(const ClipVertex& vertex, vec2 size) {
  const std::array margins = vertex.margins();
  std::uint32_t outside = 0;
  for (int plane = 0; plane < ClipVertex::kPlanes; ++plane)
    outside |= std::uint32_t(!(margins[plane] >= 0)) << plane;
  const float scale = 1 / vertex.clip.w;
  // Not even a NaN leaves the target.
  const auto share = [scale](float clip) {
    return std::min(std::max(0.0F, 0.5F * scale * clip + 0.5F), 1.0F);
  };
  return {share(vertex.clip.x) * size.x - 0.5F, share(vertex.clip.y) * size.y - 0.5F,
          0.5F * scale * vertex.clip.z + 0.5F, outside,
          vec4(255.0F * vec3(vertex.color), 1) * scale};
}

/// The first row at or below a height, which is at least -0.5.
HWY_INLINE int row_from(float y) {
  return int(y) + int(float(int(y)) < y);
}

/// Steps down an edge in fixed point, so that two triangles that share it leave no gap.
class EdgeWalk {
 public:
  HWY_INLINE EdgeWalk(const Point& top, const Point& bottom) {
    const float slope = (bottom.x - top.x) / std::max(bottom.y - top.y, 1e-6F);
    x_ = std::int64_t((top.x + slope * std::min(float(row_from(top.y)) - top.y, bottom.y - top.y)) *
                      0x1p24F) +
         (1 << 24) - 1;
    step_ = std::int64_t(slope * 0x1p24F);
  }

  /// The first column at or right of the edge in this row. It then moves to the next row.
  HWY_INLINE std::ptrdiff_t take() { return ((x_ += step_) - step_) >> 24; }

 private:
  std::int64_t x_, step_;
};

/// A value that is linear over a triangle, taken from its first corner.
struct Ramp {
  float first, per_column, per_row;

  [[nodiscard]] HWY_INLINE Floats at(Floats columns, Floats rows) const {
    return splat(first) + splat(per_column) * columns + splat(per_row) * rows;
  }
};

HWY_INLINE Bits color_at(const std::array<Ramp, 4>& shade, Floats columns, Floats rows) {
  const Floats w = splat(1) / shade[3].at(columns, rows);
  const auto level = [&](const Ramp& ramp) HWY_ATTR {
    const Floats value = hn::Min(hn::Max(ramp.at(columns, rows) * w, splat(0)), splat(255));
    return hn::BitCast(BitsTag(),
                       value + splat(0x1p23F));  // Its low byte is the nearest whole number.
  };
  return hn::Or(
      hn::Or(hn::And(level(shade[0]), splat_bits(255)), hn::ShiftLeft<8>(level(shade[1]))),
      hn::Or(hn::ShiftLeft<16>(level(shade[2])), splat_bits(0xff000000)));
}

template <bool with_colors>
void fill_triangle(Raster::Samples& target, const Point* top, const Point* middle,
                   const Point* bottom) {
  if (middle->y < top->y) std::swap(top, middle);
  if (bottom->y < middle->y) std::swap(middle, bottom);
  if (middle->y < top->y) std::swap(top, middle);
  const int first_row = row_from(top->y);
  const int middle_row = row_from(middle->y);
  const int end_row = row_from(bottom->y);
  const vec2 near(middle->x - top->x, middle->y - top->y);
  const vec2 far(bottom->x - top->x, bottom->y - top->y);
  const float area = near.x * far.y - near.y * far.x;
  if (first_row == end_row || std::abs(area) < 1e-6F) return;
  target.first_row = std::min(target.first_row, first_row);
  target.end_row = std::max(target.end_row, end_row);

  const vec4 weights = vec4(far.y, -near.y, -far.x, near.x) / area;
  const auto ramp = [&](float a, float b, float c) {
    return Ramp{a, (b - a) * weights.x + (c - a) * weights.y,
                (b - a) * weights.z + (c - a) * weights.w};
  };
  const Ramp depth = ramp(top->depth, middle->depth, bottom->depth);
  std::array<Ramp, 4> shade{};
  for (int i = 0; with_colors && i < 4; ++i)
    shade[i] = ramp(top->shade[i], middle->shade[i], bottom->shade[i]);

  const Floats top_x = splat(top->x);
  const float top_y = top->y;
  const std::ptrdiff_t stride = target.depths.width();
  float* depths = target.depths.row(first_row);
  std::uint32_t* colors = with_colors ? target.colors.row(first_row) : nullptr;
  EdgeWalk whole(*top, *bottom);
  EdgeWalk part(*top, *middle);
  for (int row = first_row; row < end_row;
       ++row, depths += stride, colors += with_colors ? stride : 0) {
    if (row == middle_row) part = EdgeWalk(*middle, *bottom);
    const auto [first, end] = std::minmax({whole.take(), part.take()});
    const Floats rows = splat(float(row) - top_y);
    // Whether a thin triangle covers any sample of a row is a coin toss, so that is not tested.
    std::ptrdiff_t x = first;
    do {
      const Floats places = splat(float(x)) + hn::Iota(FloatTag(), 0);
      const Floats columns = places - top_x;
      const Floats before = load(depths + x);
      const Floats now = depth.at(columns, rows);
      const auto shows = hn::And(places < splat(float(end)), now <= before);
      if (with_colors && hn::AllFalse(FloatTag(), shows)) continue;
      store(hn::IfThenElse(shows, now, before), depths + x);
      if constexpr (with_colors) {
        hn::StoreU(hn::IfThenElse(hn::RebindMask(BitsTag(), shows), color_at(shade, columns, rows),
                                  load(colors + x)),
                   BitsTag(), colors + x);
      }
    } while ((x += std::ptrdiff_t(lanes())) < end);
  }
}

/// Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
std::vector<ClipVertex> clipped(std::vector<ClipVertex> polygon) {
  for (int plane = 0; plane < ClipVertex::kPlanes; ++plane) {
    std::vector<ClipVertex> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      ClipVertex in = polygon[i];
      ClipVertex out = polygon[(i + 1) % polygon.size()];
      const bool starts_inside = in.margins()[plane] >= 0;
      if (starts_inside) kept.push_back(in);
      if (starts_inside == (out.margins()[plane] >= 0)) continue;
      if (!starts_inside) std::swap(in, out);  // Both triangles of an edge then cut it alike.
      const float t = in.margins()[plane] / (in.margins()[plane] - out.margins()[plane]);
      kept.push_back({in.clip + t * (out.clip - in.clip), in.color + t * (out.color - in.color)});
    }
    polygon = std::move(kept);
  }
  return polygon;
}

}  // namespace

void fill_copies(Raster::Samples& target, const glm::mat4& clip_from_world,
                 std::span<const Triangle> model, std::size_t model_vertices,
                 std::span<const vec3> positions, std::span<const vec4> colors) {
  const auto fill = colors.empty() ? fill_triangle<false> : fill_triangle<true>;
  const vec2 size(target.size);
  std::vector<Point> points(model_vertices);
  for (std::size_t first = 0; first < positions.size(); first += model_vertices) {
    const auto vertex = [&](std::size_t i) {
      return ClipVertex{clip_from_world * vec4(positions[first + i], 1),
                        colors.empty() ? vec4(1) : colors[first + i]};
    };
    for (std::size_t i = 0; i < model_vertices; ++i) points[i] = point_of(vertex(i), size);
    for (const auto& [a, b, c] : model) {
      if ((points[a].outside | points[b].outside | points[c].outside) == 0) {
        fill(target, &points[a], &points[b], &points[c]);
      } else if ((points[a].outside & points[b].outside & points[c].outside) == 0) {
        const std::vector<ClipVertex> polygon = clipped({vertex(a), vertex(b), vertex(c)});
        for (std::size_t i = 2; i < polygon.size(); ++i) {
          const std::array fan{point_of(polygon[0], size), point_of(polygon[i - 1], size),
                               point_of(polygon[i], size)};
          fill(target, fan.data(), &fan[1], &fan[2]);
        }
      }
    }
  }
}

}  // namespace seep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seep {

HWY_EXPORT(fill_copies);

void Raster::start(ivec2 size, bool with_colors) {
  if (size != samples_.size || with_colors == samples_.colors.empty()) {
    // An odd number of cache lines in a row keeps a column from crowding into a few sets of the
    // cache.
    const ivec2 padded(round_up(size.x, 2 * kMaxLanes) + kMaxLanes, size.y);
    samples_ = {size, Grid<float>(padded, 1), Grid<std::uint32_t>(with_colors ? padded : ivec2(0))};
  }
  if (samples_.first_row < samples_.end_row) {
    std::fill(samples_.depths.row(samples_.first_row), samples_.depths.row(samples_.end_row), 1.0F);
    if (with_colors)
      std::fill(samples_.colors.row(samples_.first_row), samples_.colors.row(samples_.end_row), 0);
  }
  samples_.first_row = size.y;
  samples_.end_row = 0;
}

void Raster::fill(const glm::mat4& clip_from_world, const Mesh& model,
                  std::span<const vec3> positions, std::span<const vec4> colors) {
  HWY_DYNAMIC_DISPATCH(fill_copies)
  (samples_, clip_from_world, model.triangles(), model.positions.size(), positions, colors);
}

}  // namespace seep
#endif

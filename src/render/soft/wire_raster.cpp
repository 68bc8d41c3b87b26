#include "render/soft/wire_raster.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/soft/wire_raster.cpp"
#include <hwy/foreach_target.h>

#include "render/soft/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seep::HWY_NAMESPACE {
namespace {

/// The nearest level from 0 to 255, as one byte of a colour.
template <int byte>
HWY_INLINE Bits to_byte(Floats level) {
  const Floats whole = hn::Min(hn::Max(level, splat(0)), splat(255)) + splat(0x1p23F);
  return hn::ShiftLeft<8 * byte>(hn::And(hn::BitCast(BitsTag(), whole), splat_bits(255)));
}

template <int byte>
HWY_INLINE Floats from_byte(Bits color) {
  return hn::ConvertTo(
      FloatTag(), hn::BitCast(IntTag(), hn::And(hn::ShiftRight<8 * byte>(color), splat_bits(255))));
}

HWY_INLINE void store_where(hn::Mask<FloatTag> chosen, Bits colors, std::uint32_t* to) {
  hn::StoreU(hn::IfThenElse(hn::RebindMask(BitsTag(), chosen), colors, load(to)), BitsTag(), to);
}

/// Keeps what is nearest. Its values are levels of red, green and blue, or there are none.
template <std::size_t count>
class SolidPaint {
 public:
  HWY_INLINE SolidPaint(Raster::Samples& target, const Ramps<count>& ramps)
      : depths_(target.depths.row(0)), colors_(target.colors.row(0)), ramps_(ramps) {}

  HWY_INLINE void operator()(const Run& run) const {
    const Floats before = load(depths_ + run.first);
    const Floats depth = run.at(ramps_.depth);
    const auto shows = hn::And(run.inside, depth <= before);
    store(hn::IfThenElse(shows, depth, before), depths_ + run.first);
    if constexpr (count > 0) {
      if (hn::AllFalse(FloatTag(), shows)) return;
      const Floats w = splat(1) / run.at(ramps_.nearness);
      const auto& [red, green, blue] = ramps_.values;
      store_where(shows,
                  hn::Or(hn::Or(to_byte<0>(run.at(red) * w), to_byte<1>(run.at(green) * w)),
                         hn::Or(to_byte<2>(run.at(blue) * w), splat_bits(0xff000000))),
                  colors_ + run.first);
    }
  }

 private:
  float* depths_;
  std::uint32_t* colors_;
  Ramps<count> ramps_;
};

class WirePaint {
 public:
  enum Value { kFace = 0, kLine = 4, kAcross = 7, kDown, kWidth, kValues };

  HWY_INLINE WirePaint(Raster::Samples& target, const Ramps<kValues>& ramps)
      : colors_(target.colors.row(0)), ramps_(ramps) {
    // A ramp that is zero along a line, and rises by 1 for each sample, is the distance from it.
    const vec3 across = ramps.values[kAcross];
    const vec3 down = ramps.values[kDown];
    lines_ = {across, down, ramps.nearness - across, ramps.nearness - down,
              ramps.nearness - across - down};
    for (vec3& line : lines_)
      line /= std::sqrt(line.y * line.y + line.z * line.z) + 1e-9F * ramps.nearness.x;
  }

  HWY_INLINE void operator()(const Run& run) const {
    const Floats w = splat(1) / run.at(ramps_.nearness);
    const auto value = [&](int index) HWY_ATTR { return run.at(ramps_.values[index]) * w; };
    const Floats one = splat(1);
    const Floats diagonal = run.at(lines_[4]);
    const Floats side = hn::IfThenElse(
        diagonal > splat(0), hn::Min(hn::Abs(run.at(lines_[0])), hn::Abs(run.at(lines_[1]))),
        hn::Min(run.at(lines_[2]), run.at(lines_[3])));
    const Floats width = value(kWidth);
    const Floats reach =
        splat(0.5F) * hn::Max(width, one) + splat(0.5F) - hn::Min(side, hn::Abs(diagonal));
    const Floats cover = hn::Clamp(reach, splat(0), one) * hn::Min(width, one);

    const Floats alpha = lerp(value(kFace + 3), splat(255), cover);
    const Floats kept = one - alpha * splat(1.0F / 255);
    const auto tint = [&](int channel) HWY_ATTR {
      return lerp(value(kFace + channel), value(kLine + channel), cover);
    };
    const Bits under = load(colors_ + run.first);
    store_where(run.inside,
                hn::Or(hn::Or(to_byte<0>(tint(0) + kept * from_byte<0>(under)),
                              to_byte<1>(tint(1) + kept * from_byte<1>(under))),
                       hn::Or(to_byte<2>(tint(2) + kept * from_byte<2>(under)),
                              to_byte<3>(alpha + kept * from_byte<3>(under)))),
                colors_ + run.first);
  }

 private:
  std::uint32_t* colors_;
  Ramps<kValues> ramps_;
  std::array<vec3, 5> lines_;
};

template <std::size_t count>
void fill_solids(Raster::Samples& target, const glm::mat4& clip_from_world, const Mesh& model,
                 std::span<const vec3> positions, std::span<const vec4> colors) {
  const std::vector<Triangle> triangles = model.triangles();
  std::vector<Point<count>> points(model.positions.size());
  for (std::size_t first = 0; first < positions.size(); first += points.size()) {
    const auto vertex = [&](std::size_t i) {
      ClipVertex<count> made{clip_from_world * vec4(positions[first + i], 1), 1, {}};
      if constexpr (count > 0) {
        const vec4 levels = 255.0F * colors[first + i];
        made = {made.clip, levels.w, {levels.r, levels.g, levels.b}};
      }
      return made;
    };
    fill_triangles<SolidPaint<count>>(target, triangles, vertex, points);
  }
}

}  // namespace

void fill_models(Raster::Samples& target, const glm::mat4& clip_from_world, const Mesh& model,
                 std::span<const vec3> positions, std::span<const vec4> colors) {
  (colors.empty() ? fill_solids<0> : fill_solids<3>)(target, clip_from_world, model, positions,
                                                     colors);
}

void fill_wires(Raster::Samples& target, std::span<const WireVertex> vertices,
                std::span<const Triangle> triangles) {
  std::vector<Point<WirePaint::kValues>> points(vertices.size());
  const auto vertex = [&](std::size_t i) {
    const vec4 clip = vertices[i].clip;
    const vec4 face = vertices[i].face_color;
    const vec4 line = vertices[i].line_color;
    const vec3 lines = vertices[i].lines;
    return ClipVertex<WirePaint::kValues>{
        clip,
        clip.w - clip.z,
        {face.r, face.g, face.b, face.a, line.r, line.g, line.b, lines.x, lines.y, lines.z}};
  };
  fill_triangles<WirePaint>(target, triangles, vertex, points);
}

}  // namespace seep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seep {

HWY_EXPORT(fill_models);
HWY_EXPORT(fill_wires);

void Raster::start(const gl::Framebuffer& target, Layers layers) {
  auto& [size, stride, depths, colors, first_row, end_row] = samples_;
  if (size != target.size() || layers.depths == depths.empty() || layers.colors == colors.empty()) {
    size = target.size();
    // An odd number of cache lines in a row keeps a column from crowding into a few sets of the
    // cache.
    stride = round_up(size.x, 2 * kMaxLanes) + kMaxLanes;
    depths = Grid<float>({stride, layers.depths ? size.y : 0}, 1);
    colors = Grid<std::uint32_t>({stride, layers.colors ? size.y : 0});
  } else if (first_row < end_row) {
    if (layers.depths) std::fill(depths.row(first_row), depths.row(end_row), 1.0F);
    if (layers.colors) std::fill(colors.row(first_row), colors.row(end_row), 0);
  }
  first_row = size.y;
  end_row = 0;
}

void Raster::fill_copies(const glm::mat4& clip_from_world, const Mesh& model,
                         std::span<const vec3> positions, std::span<const vec4> colors) {
  HWY_DYNAMIC_DISPATCH(fill_models)(samples_, clip_from_world, model, positions, colors);
}

void Raster::blend_wires(std::span<const WireVertex> vertices,
                         std::span<const Triangle> triangles) {
  HWY_DYNAMIC_DISPATCH(fill_wires)(samples_, vertices, triangles);
}

void Raster::finish(const gl::Framebuffer& target) const {
  const auto& [size, stride, depths, colors, first_row, end_row] = samples_;
  if (first_row >= end_row) return;
  if (!depths.empty()) target.depth().load_rows(first_row, end_row, gl::kDepth, depths);
  if (!colors.empty()) target.color().load_rows(first_row, end_row, gl::kRgba8, colors);
}

}  // namespace seep
#endif

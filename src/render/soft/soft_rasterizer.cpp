#include "render/soft/soft_rasterizer.h"

#include "render/soft/clipping.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/soft/soft_rasterizer.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seep::HWY_NAMESPACE {
namespace {

/// Triangles are clipped only if they reach this many pixels from the picture's corner.
constexpr float kGuardBand = 40000;

struct RasterVertex {
  vec4 raster;
  vec2 clearances;  ///< Over the mirror, and behind the cut.
  vec2 uv;

  [[nodiscard]] std::array<float, 7> margins() const {
    const float guard = kGuardBand * raster.w;
    return {raster.w - raster.z, clearances.x,     clearances.y,    guard + raster.x,
            guard - raster.x,    guard + raster.y, guard - raster.y};
  }
  [[nodiscard]] RasterVertex toward(const RasterVertex& other, float share) const {
    const auto along = [share](auto from, auto to) { return from + share * (to - from); };
    return {along(raster, other.raster), along(clearances, other.clearances), along(uv, other.uv)};
  }
};

/// A vertex in the picture.
struct Corner {
  float x, y, depth, inverse_w;
  vec2 uv;
  bool needs_clipping;
};

HWY_INLINE Corner corner_of(const RasterVertex& vertex) {
  const float inverse_w = 1 / vertex.raster.w;
  const vec3 at = vec3(vertex.raster) * inverse_w;
  const bool within = vertex.raster.w >= vertex.raster.z &&
                      std::min(vertex.clearances.x, vertex.clearances.y) >= 0 &&
                      std::abs(at.x) + std::abs(at.y) < kGuardBand;
  return {at.x, at.y, at.z, inverse_w, vertex.uv, !within};
}

/// A value that is linear over a triangle: at its top corner, for each column, and for each row.
struct Ramp {
  float top, across, down;

  [[nodiscard]] HWY_INLINE Floats at(Floats columns, Floats rows) const {
    return (splat(top) + splat(down) * rows) + splat(across) * columns;
  }
};

/// A triangle whose corners go from top to bottom.
struct Outline {
  const Corner &a, &b, &c;
  float inverse_area;  ///< Of twice the area, with its sign.

  [[nodiscard]] HWY_INLINE Ramp ramp(float at_a, float at_b, float at_c) const {
    const float to_b = (at_b - at_a) * inverse_area;
    const float to_c = (at_c - at_a) * inverse_area;
    return {at_a, to_b * (c.y - a.y) - to_c * (b.y - a.y), to_c * (b.x - a.x) - to_b * (c.x - a.x)};
  }
};

/// Two triangles that share an edge find the same x on it, so they leave no gap.
struct Edge {
  float x, y, slope;

  HWY_INLINE Edge(const Corner& top, const Corner& bottom)
      : x(top.x), y(top.y), slope((bottom.x - top.x) / std::max(bottom.y - top.y, 1e-9F)) {}
  [[nodiscard]] HWY_INLINE Floats at(Floats ys) const {
    return splat(x) + splat(slope) * (ys - splat(y));
  }
};

struct NoHoles {
  HWY_INLINE NoHoles(const Outline& /*outline*/, const Cutout* /*cutout*/, int /*samples*/) {}
  static HWY_INLINE auto solid(hn::Mask<FloatTag> shown, Floats /*columns*/, Floats /*rows*/) {
    return shown;
  }
};

class Holes {
 public:
  /// The whole triangle takes the level that has about a texel for each sample.
  HWY_INLINE Holes(const Outline& outline, const Cutout* cutout, int samples) {
    const auto& [a, b, c, inverse_area] = outline;
    const vec2 along = b.uv - a.uv;
    const vec2 across = c.uv - a.uv;
    const float texels = float(cutout->levels[0].values().size()) / float(samples) *
                         std::abs((along.x * across.y - along.y * across.x) * inverse_area);
    const int level = std::ilogb(std::min(std::max(1.0F, texels), 0x1p30F)) / 2;
    alphas_ = &cutout->levels[std::min<std::size_t>(level, cutout->levels.size() - 1)];
    inverse_w_ = outline.ramp(a.inverse_w, b.inverse_w, c.inverse_w);
    u_ = outline.ramp(a.uv.x * a.inverse_w, b.uv.x * b.inverse_w, c.uv.x * c.inverse_w);
    v_ = outline.ramp(a.uv.y * a.inverse_w, b.uv.y * b.inverse_w, c.uv.y * c.inverse_w);
  }

  [[nodiscard]] HWY_INLINE auto solid(hn::Mask<FloatTag> shown, Floats columns, Floats rows) const {
    const Floats w = splat(1) / inverse_w_.at(columns, rows);
    const auto texels = [&](Floats place, int count) HWY_ATTR {
      place = place - splat(0.5F / float(count));
      place = (place - hn::Floor(place)) * splat(float(count));
      return hn::IfThenElseZero(place < splat(float(count)), place);  // Not even a NaN gets out.
    };
    const Floats x = texels(u_.at(columns, rows) * w, alphas_->width());
    const Floats y = texels(splat(1) - v_.at(columns, rows) * w, alphas_->height());
    const Ints index = hn::ConvertTo(IntTag(), y) * hn::Set(IntTag(), alphas_->width()) +
                       hn::ConvertTo(IntTag(), x);
    const Bits four = hn::GatherIndex(BitsTag(), alphas_->row(0), index);
    const Floats right = x - hn::Floor(x);
    const Floats alpha = lerp(lerp(byte_of<0>(four), byte_of<1>(four), right),
                              lerp(byte_of<2>(four), byte_of<3>(four), right), y - hn::Floor(y));
    return hn::And(shown, alpha > splat(kSolidAlpha));
  }

 private:
  const Grid<std::uint32_t>* alphas_;
  Ramp inverse_w_, u_, v_;
};

HWY_INLINE int floor_of(float value) {
  return int(std::floor(value));
}
HWY_INLINE int ceiling_of(float value) {
  return int(std::ceil(value));
}

template <class Alpha, bool with_ids>
class TriangleFiller {
 public:
  HWY_INLINE TriangleFiller(const SoftRasterizer::Target& target, const Cutout* cutout, vec2 fade,
                            std::optional<std::uint32_t> first_spray)
      : cutout_(cutout),
        first_spray_(first_spray),
        fade_(fade),
        fades_samples_(!first_spray && fade != vec2(0, 1)),
        depths_(target.samples->depths(0)),
        ids_(with_ids ? target.samples->ids(0) : nullptr),
        xs_(target.xs.data()),
        y_offsets_(target.y_offsets.data()),
        stride_(target.samples->stride()),
        samples_(target.samples->samples()),
        corner_(target.samples->tile().corner),
        last_(corner_ + target.samples->tile().size - 1),
        least_(target.least_offset),
        most_(target.most_offset) {}

  HWY_INLINE void fill(const Corner* a, const Corner* b, const Corner* c, std::uint32_t id) const {
    if (first_spray_ && !shows_card(id - *first_spray_)) return;
    const ivec2 first(std::max(ceiling_of(std::min({a->x, b->x, c->x}) - most_.x), corner_.x),
                      std::max(ceiling_of(std::min({a->y, b->y, c->y}) - most_.y), corner_.y));
    const ivec2 last(std::min(floor_of(std::max({a->x, b->x, c->x}) - least_.x), last_.x),
                     std::min(floor_of(std::max({a->y, b->y, c->y}) - least_.y), last_.y));
    if (first.x > last.x || first.y > last.y) return;
    if (b->y < a->y) std::swap(a, b);
    if (c->y < b->y) std::swap(b, c);
    if (b->y < a->y) std::swap(a, b);
    const float area = (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
    if (std::abs(area) > 1e-9F) fill_rows({*a, *b, *c, 1 / area}, first, last, id);
  }

  void clip_and_fill(const std::array<RasterVertex, 3>& triangle, std::uint32_t id) const {
    for (std::size_t plane = 0; plane < triangle[0].margins().size(); ++plane) {
      const auto inside = [&](const RasterVertex& vertex) { return vertex.margins()[plane] >= 0; };
      if (std::ranges::none_of(triangle, inside)) return;
    }
    std::vector<Corner> fan;
    for (const RasterVertex& vertex : clipped<RasterVertex>({triangle.begin(), triangle.end()})) {
      const Corner& corner = fan.emplace_back(corner_of(vertex));
      if (!(std::abs(corner.x) + std::abs(corner.y) < 4 * kGuardBand)) return;
    }
    for (std::size_t i = 2; i < fan.size(); ++i) fill(fan.data(), &fan[i - 1], &fan[i], id);
  }

 private:
  /// Of the vector that holds a pixel's first sample.
  [[nodiscard]] HWY_INLINE int start_of(int column) const {
    return ((column - corner_.x) * samples_) & -int(lanes());
  }
  [[nodiscard]] HWY_INLINE int end_of(int column) const {
    return (column + 1 - corner_.x) * samples_;
  }

  [[nodiscard]] HWY_INLINE bool shows_card(std::uint32_t triangle) const {
    const float dither = (float(39 * (triangle / 2) % 64) + 0.5F) / 64;
    return dither >= fade_.x && dither < fade_.y;
  }

  HWY_INLINE void fill_rows(const Outline& outline, ivec2 first, ivec2 last,
                            std::uint32_t id) const {
    const Corner a = outline.a;
    const Corner b = outline.b;
    const Corner c = outline.c;
    const Edge whole(a, c);
    const Edge upper(a, b);
    const Edge lower(b, c);
    const Ramp depths = outline.ramp(a.depth, b.depth, c.depth);
    const Floats nearest = splat(std::max({a.depth, b.depth, c.depth}));  // A sliver's ramp errs.
    const Alpha alpha(outline, cutout_, samples_);
    const auto bent_side = [&](Floats ys) HWY_ATTR {
      return hn::IfThenElse(ys < splat(b.y), upper.at(ys), lower.at(ys));
    };
    const auto fill_vector = [&](int row, int at) HWY_ATTR {
      const Floats xs = load(xs_ + at);
      const Floats ys = splat(float(row)) + load(y_offsets_ + at);
      const auto inside = hn::And(hn::Xor(xs < whole.at(ys), xs < bent_side(ys)),
                                  hn::And(ys >= splat(a.y), ys < splat(c.y)));
      const Floats columns = xs - splat(a.x);
      const Floats rows = ys - splat(a.y);
      const std::ptrdiff_t index = (row - corner_.y) * stride_ + at;
      const Floats before = load(depths_ + index);
      const Floats depth = hn::Min(depths.at(columns, rows), nearest);
      auto shown = hn::And(inside, depth > before);
      if (fades_samples_) {
        const Floats dither = xs - hn::Floor(xs) + splat(0.5F / float(samples_));
        shown = hn::And(shown, hn::And(dither >= splat(fade_.x), dither < splat(fade_.y)));
      }
      if constexpr (std::is_same_v<Alpha, Holes>) {
        if (hn::AllFalse(FloatTag(), shown)) return;  // Most leaves lie behind others.
      }
      shown = alpha.solid(shown, columns, rows);
      store(hn::IfThenElse(shown, depth, before), depths_ + index);
      if constexpr (with_ids) {
        hn::StoreU(
            hn::IfThenElse(hn::RebindMask(BitsTag(), shown), splat_bits(id), load(ids_ + index)),
            BitsTag(), ids_ + index);
      }
    };

    if (const int start = start_of(first.x); end_of(last.x) - start <= int(lanes())) {
      for (int row = first.y; row <= last.y; ++row) fill_vector(row, start);
      return;
    }
    constexpr float kSlack = 0.01F;
    std::array<std::int32_t, kMaxLanes> lefts;
    std::array<std::int32_t, kMaxLanes> rights;
    for (int top = first.y; top <= last.y; top += int(lanes())) {
      const Floats rows = splat(float(top)) + hn::Iota(FloatTag(), 0);
      const Floats from = hn::Max(rows + splat(least_.y), splat(a.y));
      const Floats to = hn::Min(rows + splat(most_.y), splat(c.y));
      const Floats bend =
          hn::IfThenElse(hn::And(from <= splat(b.y), to >= splat(b.y)), splat(b.x), whole.at(from));
      Floats left = bend;
      Floats right = bend;
      for (const Floats x : {whole.at(from), whole.at(to), bent_side(from), bent_side(to)}) {
        left = hn::Min(left, x);
        right = hn::Max(right, x);
      }
      left = hn::Clamp(hn::Ceil(left - splat(most_.x + kSlack)), splat(float(first.x)),
                       splat(float(last.x)));
      right = hn::Clamp(hn::Floor(right - splat(least_.x - kSlack)), left, splat(float(last.x)));
      hn::StoreU(hn::ConvertTo(IntTag(), left), IntTag(), lefts.data());
      hn::StoreU(hn::ConvertTo(IntTag(), right), IntTag(), rights.data());
      for (int i = 0; i < std::min(int(lanes()), last.y + 1 - top); ++i) {
        const int end = end_of(rights[i]);
        for (int at = start_of(lefts[i]); at < end; at += int(lanes())) fill_vector(top + i, at);
      }
    }
  }

  const Cutout* cutout_;
  std::optional<std::uint32_t> first_spray_;  ///< Its id, if the part is sprays.
  vec2 fade_;
  bool fades_samples_;  ///< A card of sprays shows whole or not at all.
  float* depths_;
  std::uint32_t* ids_;
  const float* xs_;
  const float* y_offsets_;
  std::ptrdiff_t stride_;
  int samples_;
  ivec2 corner_, last_;
  vec2 least_, most_;
};

/// One copy of a batch's mesh.
struct Copy {
  const View& view;
  std::span<const vec3> positions;
  std::span<const vec2> uvs;  ///< Empty if there are no holes.
  vec2 fade;
  const std::optional<vec4>& kept_side;

  [[nodiscard]] HWY_INLINE RasterVertex vertex(std::size_t i) const {
    return {view.raster_from_world * vec4(positions[i], 1),
            {view.mirror_level ? positions[i].y - *view.mirror_level : 1,
             kept_side ? glm::dot(*kept_side, vec4(positions[i], 1)) : 1},
            uvs.empty() ? vec2(0) : uvs[i]};
  }
};

template <class Alpha, bool with_ids>
void fill_part(const SoftRasterizer::Target& target, const Copy& copy, const Corner* corners,
               const MeshPart& part, const Cutout* cutout, std::uint32_t id) {
  const TriangleFiller<Alpha, with_ids> filler(
      target, cutout, copy.fade, part.material.sprays ? std::optional(id) : std::nullopt);
  const auto count = std::uint32_t(part.triangles.size());
  for (std::uint32_t i = 0; i < count; ++i) {
    // A plant is built from the ground up. From the sun, its top hides much of the rest.
    const std::uint32_t triangle = with_ids ? i : count - 1 - i;
    const auto& [a, b, c] = part.triangles[triangle];
    if (corners[a].needs_clipping || corners[b].needs_clipping || corners[c].needs_clipping) {
      filler.clip_and_fill({copy.vertex(a), copy.vertex(b), copy.vertex(c)}, id + triangle);
    } else {
      filler.fill(corners + a, corners + b, corners + c, id + triangle);
    }
  }
}

template <bool with_ids>
void fill_copies(const SoftRasterizer::Target& target, const TriangleBatch& batch) {
  const Mesh& mesh = batch.mesh;
  std::vector<Corner> corners(mesh.positions.size());
  std::uint32_t id = batch.first_id;
  for (std::size_t first = 0; first < batch.positions.size(); first += corners.size()) {
    const Copy copy{target.view, batch.positions.subspan(first),
                    batch.cutouts.empty() ? std::span<const vec2>() : mesh.uvs,
                    batch.fades.empty() ? vec2(0, 1) : batch.fades[first / corners.size()],
                    batch.kept_side};
    for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = corner_of(copy.vertex(i));
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
      const Cutout* cutout = batch.cutouts.empty() ? nullptr : batch.cutouts[part];
      (cutout != nullptr ? fill_part<Holes, with_ids>
                         : fill_part<NoHoles, with_ids>)(target, copy, corners.data(),
                                                         mesh.parts[part], cutout, id);
      id += mesh.parts[part].triangles.size();
    }
  }
}

}  // namespace

void fill_batch(const SoftRasterizer::Target& target, const TriangleBatch& batch) {
  (target.samples->has_ids() ? fill_copies<true> : fill_copies<false>)(target, batch);
}

}  // namespace seep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seep {

HWY_EXPORT(fill_batch);

void SoftRasterizer::start(const View& view, Visibility& target) {
  target_ = {view, &target, vec2(0), vec2(0)};
  for (const vec2 offset : target.pattern()) {
    target_.least_offset = glm::min(target_.least_offset, offset);
    target_.most_offset = glm::max(target_.most_offset, offset);
  }
  for (int i = 0; i < target.stride(); ++i) {
    const vec2 offset = target.pattern()[i % target.samples()];
    const int column = target.tile().corner.x + i / target.samples();
    target_.xs.push_back(float(column) + offset.x);
    target_.y_offsets.push_back(offset.y);
  }
}

void SoftRasterizer::fill(const TriangleBatch& batch) {
  HWY_DYNAMIC_DISPATCH(fill_batch)(target_, batch);
}

}  // namespace seep
#endif

#include "render/passes/fragments.h"

namespace seep {
namespace {

constexpr int kMostSamples = 64;

/// Saturation, and the depth of free water in films, at a place of an object's maps.
vec2 water_on(const ObjectInstance& instance, vec2 uv) {
  const WetMaps& maps = *instance.water;
  const ivec2 size = maps.depth.size();
  vec2 place(uv.x, 1 - uv.y);
  const bool wraps = instance.object->mesh->mapped().wraps;
  place = (wraps ? glm::fract(place) : glm::clamp(place, 0.0F, 1.0F)) * vec2(size) + 0.5F;
  const ivec2 after(place);
  const vec2 share = place - vec2(after);
  const ivec2 low = wraps ? (after - 1 + size) % size : glm::max(after - 1, 0);
  const ivec2 high = wraps ? after % size : glm::min(after, size - 1);
  const auto sample = [&](const Grid<float>& map) {
    return glm::mix(glm::mix(map[low], map(high.x, low.y), share.x),
                    glm::mix(map(low.x, high.y), map[high], share.x), share.y);
  };
  return {sample(maps.saturation), sample(maps.depth) / std::max(instance.film, 1e-9F)};
}

/// Over the lip of a drop, what is behind a river may be far off. This is that distance along the
/// view's axis, but not much more than to the bed that lies under the point.
float within_river(float behind, vec3 point, const BakedScene& baked, const View& view) {
  const float depth = point.y - height_on(baked.land->land(), {point.x, point.z});
  const float fall =
      view.orthographic ? view.forward.y : (point.y - view.eye.y) / view.depth_of(point);
  return std::min(behind, (1.3F * std::max(depth, 0.0F) + 0.03F) / (std::abs(fall) + 1e-6F));
}

/// How wet soil looks at a point of the world. It darkens most with its first water, and is 1 only
/// where it is full.
float dampness_within(const ObjectInstance& instance, vec3 point) {
  constexpr float kDark = 0.33F;  // The saturation by which it has darkened.
  const Pose frame = instance.object->inside().frame(instance.pose);
  const float saturation = instance.within->moisture.at(frame.place_back(point));
  const float first = glm::smoothstep(float(kAirDry), kDark, saturation);
  return first * (0.8F + 0.2F * saturation);
}

}  // namespace

class Fragments::Gatherer {
 public:
  Gatherer(Fragments& into, const GeometryPass& geometry, const BakedScene& baked,
           const Visibility& buffer, std::span<PointGroup> groups)
      : out_(into),
        facets_(geometry.facets()),
        view_(geometry.view()),
        baked_(baked),
        groups_(groups),
        pattern_(buffer.pattern()),
        samples_(buffer.samples()) {
    const std::size_t most = into.count_ + into.of_samples_.size();
    if (into.fragments_.size() < most) into.fragments_.resize(most);
  }

  /// Sorts a pixel's samples into fragments, and gives each sample's. One with no id gets `empty`.
  void add_pixel(vec2 pixel, const std::uint32_t* ids, const float* depths, std::uint32_t empty,
                 std::uint32_t* fragments) {
    std::uint32_t differences = 0;
    for (int i = 1; i < samples_; ++i) differences |= ids[i] ^ ids[0];
    if (differences == 0) {
      std::fill_n(fragments, samples_, ids[0] == Visibility::kNothing ? empty : add(ids[0], pixel));
      return;
    }
    std::size_t count = 0;
    std::uint32_t last_lit = Visibility::kNothing;
    std::uint32_t last_fragment = 0;
    for (int i = 0; i < samples_; ++i) {
      if (ids[i] == Visibility::kNothing) {
        fragments[i] = empty;
        continue;
      }
      const std::uint32_t facet = facets_.index_of(ids[i]);
      if (facets_.is_vertex_lit(ids[i])) {
        // Its samples cost less to shade than to sort, so only a repeat of the last one is saved.
        const auto repeat = std::uint32_t(std::exchange(last_lit, ids[i]) == ids[i]);
        const std::uint32_t added = add_vertex_lit(facet, pixel + pattern_[i]);
        out_.count_ -= repeat;
        fragments[i] = last_fragment = repeat != 0 ? last_fragment : added;
        continue;
      }
      std::size_t piece = 0;
      while (piece < count && !joins(pieces_[piece], facet, depths[i])) ++piece;
      if (piece == count) pieces_[count++] = {facet, out_.count_++, depths[i], vec3(0)};
      pieces_[piece].offsets += vec3(pattern_[i], 1);
      fragments[i] = pieces_[piece].fragment;
    }
    for (const auto& [facet, fragment, depth, offsets] : std::span(pieces_).first(count))
      add_point(fragment, facet,
                offsets.z == float(samples_) ? pixel : pixel + vec2(offsets) / offsets.z);
  }

  std::uint32_t add_sky(vec2 pixel) {
    const std::uint32_t point = groups_[0].add();
    *groups_[0][point] = vec4(view_.ray_at(pixel), 1);
    out_.fragments_[out_.count_] = {Fragment::kNone, 0, {point}};
    return out_.count_++;
  }

 private:
  struct Piece {
    std::uint32_t facet;
    std::uint32_t fragment;
    float depth;
    vec3 offsets;  ///< The sum of its samples', and their number.
  };

  [[nodiscard]] bool joins(const Piece& piece, std::uint32_t index, float depth) const {
    constexpr int kLeastAgreement = 127 * 127 * 85 / 100;  // Of normals: about 30 degrees.
    constexpr float kWidestGap = 0.03F;                    // As a share of the depth.
    if (piece.facet == index) return true;
    const Facet& first = facets_.facets[piece.facet];
    const Facet& other = facets_.facets[index];
    if (first.surface != other.surface) return false;
    const glm::ivec3 products = glm::ivec3(first.normal) * glm::ivec3(other.normal);
    const float metres = view_.depth_from(depth);
    return products.x + products.y + products.z > kLeastAgreement &&
           std::abs(view_.depth_from(piece.depth) - metres) < kWidestGap * metres;
  }

  std::uint32_t add(std::uint32_t id, vec2 pixel) {
    const std::uint32_t facet = facets_.index_of(id);
    if (facets_.is_vertex_lit(id)) return add_vertex_lit(facet, pixel);
    add_point(out_.count_, facet, pixel);
    return out_.count_++;
  }

  std::uint32_t add_vertex_lit(std::uint32_t facet, vec2 pixel) {
    out_.fragments_[out_.count_] = {facet, Fragment::kNone, {.x = pixel.x}, pixel.y};
    return out_.count_++;
  }

  void add_point(std::uint32_t fragment_index, std::uint32_t index, vec2 pixel) {
    const Facet& facet = facets_.facets[index];
    const vec3 weights = facet.weights_at(pixel);
    Fragment& fragment = out_.fragments_[fragment_index];
    fragment.facet = index;
    const Surface& surface = facets_.surfaces[facet.surface];
    PointGroup& group = groups_[surface.shading];
    fragment.group = surface.shading;
    fragment.point = group.add();
    vec4* point = group[fragment.point];
    const Shader shader = group.shading.shader;
    if (shader < Shader::water) {
      interpolate(facets_, facet, weights, group.shading.attribute_count(), point);
      return;
    }
    interpolate(facets_, facet, weights, 4, point);
    point[2].z = facet.uv_per_metre;
    if (shader == Shader::object) finish_object(facet, surface, point);
    if (group.shading.crown) {
      const vec3 normal = vec3(facet.normal) / 127.0F;
      point[3].y = normal.y;
      point[3].w = glm::dot(normal, baked_.scene.environment.daylight.toward_sun);
    }
  }

  void finish_object(const Facet& facet, const Surface& surface, vec4* point) const {
    if (facet.from_behind) {  // The back of an open mesh is lit as a front that nothing hides.
      point[1] = -vec4(vec3(point[1]), point[1].y);
      point[2].w = 1;
    }
    const ObjectInstance* instance =
        surface.subject == Subject::objects ? &baked_.scene.objects[surface.index] : nullptr;
    const Shading& shading = groups_[surface.shading].shading;
    vec2 water(0);
    if (instance != nullptr && instance->water != nullptr && !shading.soil && !shading.cut)
      water = water_on(*instance, point[3]);
    if (instance != nullptr && instance->within != nullptr && (shading.soil || shading.porous))
      water.x = dampness_within(*instance, point[0]);
    point[3] = {water, point[3].z, 0};
  }

  Fragments& out_;
  const Facets& facets_;
  const View& view_;
  const BakedScene& baked_;
  std::span<PointGroup> groups_;
  std::span<const vec2> pattern_;
  int samples_;
  std::array<Piece, kMostSamples> pieces_;
};

void Fragments::gather_solids(const GeometryPass& geometry, const BakedScene& baked, int first_row,
                              int end_row, bool with_sky, std::span<PointGroup> groups) {
  const Visibility& solids = geometry.solids();
  const Tile& tile = solids.tile();
  const int samples = solids.samples();
  first_row_ = first_row;
  end_row_ = end_row;
  row_samples_ = tile.size.x * samples;
  of_samples_.resize(std::size_t(end_row - first_row) * row_samples_);
  count_ = 1;
  covers_.clear();
  Gatherer gatherer(*this, geometry, baked, solids, groups);
  std::uint32_t* fragments = of_samples_.data();
  for (int row = first_row; row < end_row; ++row) {
    const std::uint32_t* ids = solids.ids(row);
    const float* depths = solids.depths(row);
    for (int column = 0; column < tile.size.x; ++column) {
      const vec2 pixel = tile.corner + ivec2(column, row);
      bool open = false;
      for (int i = 0; i < samples; ++i) open |= depths[i] == 0;
      gatherer.add_pixel(pixel, ids, depths, open && with_sky ? gatherer.add_sky(pixel) : 0,
                         fragments);
      ids += samples;
      depths += samples;
      fragments += samples;
    }
  }
  solid_count_ = count_;
}

void Fragments::gather_water(const GeometryPass& geometry, const BakedScene& baked,
                             std::span<PointGroup> groups) {
  constexpr float kBottomless = 1e9F;
  const Visibility& water = *geometry.water();
  const View& view = geometry.view();
  const int samples = water.samples();
  Gatherer gatherer(*this, geometry, baked, water, groups);
  std::array<std::uint32_t, kMostSamples> over{};
  for (int row = first_row_; row < end_row_; ++row) {
    for (int at = 0, column = 0; at < row_samples_; at += samples, ++column) {
      const float* depths = water.depths(row) + at;
      const std::uint32_t first = count_;
      gatherer.add_pixel(water.tile().corner + ivec2(column, row), water.ids(row) + at, depths, 0,
                         over.data());
      for (int i = 0, begun = 0; count_ > first && i < samples; ++i) {
        if (over[i] == 0) continue;
        std::uint32_t& nearest = of_samples_[std::size_t(row - first_row_) * row_samples_ + at + i];
        covers_.push_back({over[i], std::exchange(nearest, over[i])});
        if (over[i] < first + begun) continue;
        ++begun;  // This is its fragment's first sample.
        vec4* point = groups[fragments_[over[i]].group][fragments_[over[i]].point];
        const float behind = geometry.solids().depths(row)[at + i];
        point[0].w = baked.scene.ground.light.at(point[0]).sun_clearance();
        point[1].w =
            behind > 0 ? view.depth_from(behind) - view.depth_from(depths[i]) : kBottomless;
        if (groups[fragments_[over[i]].group].shading.part == 1 &&
            geometry.solids().ids(row)[at + i] != Visibility::kNothing)
          point[1].w = within_river(point[1].w, point[0], baked, view);
        point[2] = {vec2(point[2]), vec2(point[3])};
        point[3] = vec4(0);
      }
    }
  }
}

void Fragments::light_water_from_behind(std::span<const vec4> radiance,
                                        std::span<PointGroup> groups) const {
  for (const auto& [water, solid] : covers_)
    groups[fragments_[water].group][fragments_[water].point][3] += vec4(vec3(radiance[solid]), 1);
}

}  // namespace seep

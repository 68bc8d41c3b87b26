// What a geometry pass writes, whether the CPU or the device fills its triangles.
#pragma once

#include <hwy/aligned_allocator.h>

#include "render/scene/view.h"
#include "render/soft/cutout.h"

namespace seep {

/// Where a pixel's samples are, from its centre. The first is the centre itself, and no two share
/// a column or, from four up, many a row: that is what smooths blades.
std::vector<vec2> sample_pattern(int count);

/// Which triangle each sample of a tile shows, and how far off: Burns and Hunt, "The visibility
/// buffer", 2013. A pixel's samples lie side by side.
class Visibility {
 public:
  static constexpr std::uint32_t kNothing = 0;

  /// Empties it. With no ids it is a depth map.
  void reset(const Tile& tile, std::span<const vec2> pattern, bool with_ids);

  [[nodiscard]] const Tile& tile() const { return tile_; }
  [[nodiscard]] std::span<const vec2> pattern() const { return pattern_; }
  [[nodiscard]] int samples() const { return int(pattern_.size()); }
  [[nodiscard]] bool has_ids() const { return with_ids_; }
  /// From one row to the next. Rows start at whole vectors.
  [[nodiscard]] int stride() const { return stride_; }

  /// Of a row of the tile. They are reversed, as a View gives them, and 0 where there is nothing.
  [[nodiscard]] float* depths(int row) const { return &depths_[std::size_t(row) * stride_]; }
  [[nodiscard]] std::uint32_t* ids(int row) const { return &ids_[std::size_t(row) * stride_]; }

 private:
  Tile tile_{};
  std::vector<vec2> pattern_;
  bool with_ids_ = false;
  int stride_ = 0;
  std::size_t depth_capacity_ = 0;
  std::size_t id_capacity_ = 0;
  decltype(hwy::AllocateAligned<float>(0)) depths_;
  decltype(hwy::AllocateAligned<std::uint32_t>(0)) ids_;
};

/// Copies of a mesh. Ids count up through its parts' triangles, and then through the copies.
struct TriangleBatch {
  const Mesh& mesh;
  std::span<const vec3> positions;           ///< All vertices of one copy, then those of the next.
  std::span<const Cutout* const> cutouts{};  ///< Empty, or one for each part, which may be null.
  std::uint32_t first_id = 1;
  /// Empty, or for each copy the span of 0 to 1 that a sample's dither must lie in for it to show.
  /// Two copies whose spans meet fade into each other. A dither is a sample's place across its
  /// pixel, so every pixel shows as many of each and there is no pattern. Each card of `sprays` has
  /// one dither for all its samples, as a crown that was half clear would look blurred.
  std::span<const vec2> fades{};
  /// If given, only points whose dot product with this, as x, y, z and 1, is at least zero show.
  std::optional<vec4> kept_side{};
};

/// Fills triangles from both sides.
class Rasterizer {
 public:
  virtual ~Rasterizer() = default;

  /// The target has just been reset, and must last until `finish`.
  virtual void start(const View& view, Visibility& target) = 0;
  virtual void fill(const TriangleBatch& batch) = 0;
  virtual void finish() {}
};

}  // namespace seep

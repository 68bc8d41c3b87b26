// The G-buffer. It is no picture, but a list of points for each shader, so that a shader runs on
// its own class of pixel and on nothing else: on llvmpipe, a branch saves no time.
#pragma once

#include <array>
#include <vector>

#include "core/image.h"

namespace seep {

/// Each is a file of shaders/, which says what the attributes of its points are. The first
/// attribute always starts with a position, and the second with a normal or what gives one.
enum class Shader : std::uint8_t { clouds, shafts, sky, ground, sides, water, plant, object };

using Attributes = std::array<vec4, 4>;

/// Attributes, and then what nearby objects hide and give.
inline constexpr int kWidestPoint = 5;

inline vec3 normal_of(Shader shader, vec4 second_attribute) {
  vec3 normal = second_attribute;
  if (shader == Shader::ground || shader == Shader::sides)
    normal.y = float(shader == Shader::ground);
  return normal / std::max(glm::length(normal), 1e-20F);
}

/// All that the points of one draw call have in common.
struct Shading {
  Shader shader = Shader::sky;
  std::size_t index = 0;  ///< Of the patch of land, or of the stand.
  std::size_t part = 0;   ///< Of a plant's model, or of the water's surface.
  const Image* texture = nullptr;
  bool wet = false;
  bool among_casters = true;  ///< Whether plants, objects and birds can shade it.
  bool at_vertices = false;
  bool crown = false;  ///< As its material says.
  bool impostor = false;
  bool craggy = false;  ///< The land has crags, though this part may not.
  bool dunes = false;
  bool pool = false;  ///< This and the next are in a vessel.
  bool soil = false;
  bool porous = false;
  bool stony = false;
  bool cut = false;  ///< A face that a cut lays bare.

  [[nodiscard]] int attribute_count() const {
    constexpr std::array kCounts{1, 1, 1, 2, 2, 4, 4, 4};
    return kCounts[std::size_t(shader)] + 2 * int(craggy || dunes);
  }

  auto operator<=>(const Shading&) const = default;  // NOLINT: it misreads the generated body.
};

class PointGroup {
 public:
  /// The device takes points in rows of this many.
  static constexpr int kRow = 128;

  PointGroup(const Shading& common, bool with_occluders)
      : shading(common),
        occluded(with_occluders),
        width(common.attribute_count() + int(occluded)) {}

  void clear() { count_ = 0; }
  /// Its attributes are yet to be set.
  std::uint32_t add() {
    if (std::size_t(count_) * width == values_.size())
      values_.resize(std::max<std::size_t>(2 * values_.size(), std::size_t(kRow) * width));
    return count_++;
  }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] int rows() const { return divide_up(int(count_), kRow); }
  vec4* operator[](std::uint32_t point) { return &values_[std::size_t(point) * width]; }
  const vec4* operator[](std::uint32_t point) const { return &values_[std::size_t(point) * width]; }

  Shading shading;
  bool occluded;
  int width;
  std::size_t first_result = 0;  ///< Set when it is shaded.

 private:
  std::uint32_t count_ = 0;
  std::vector<vec4> values_;
};

}  // namespace seep

#pragma once

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <numbers>

// Whatever reaches a map, a mesh or a ledger calls sin, exp and pow on doubles and then rounds to
// float. The C library picks their code by CPU, and the rounding hides its last-bit differences.

namespace seep {

using glm::dvec2;
using glm::dvec3;
using glm::ivec2;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr double kPi = std::numbers::pi;

constexpr double to_radians(double degrees) {
  return degrees * (kPi / 180);
}

constexpr int divide_up(int total, int part) {
  return (total + part - 1) / part;
}

constexpr int round_up(int total, int multiple) {
  return divide_up(total, multiple) * multiple;
}

/// Perlin's quintic ease from 0 to 1, whose first and second derivatives vanish at both ends.
constexpr double quintic(double t) {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

/// A closed range of numbers.
struct Interval {
  double low = 0;
  double high = 0;

  [[nodiscard]] double length() const { return high - low; }
  [[nodiscard]] double at(double fraction) const { return low + fraction * length(); }
  /// The high end is left out, so that spans of time that meet do not overlap.
  [[nodiscard]] bool holds(double value) const { return value >= low && value < high; }
  /// The inverse of `at`; 0 if the interval is a single point.
  [[nodiscard]] double fraction(double value) const {
    return low == high ? 0 : (value - low) / length();
  }
};

/// The smallest upright box around some points.
struct Box {
  dvec3 low{HUGE_VAL};
  dvec3 high{-HUGE_VAL};

  void add(dvec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Box& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  [[nodiscard]] std::array<dvec3, 8> corners() const {
    std::array<dvec3, 8> all{};
    for (int i = 0; i < 8; ++i) all[i] = glm::mix(low, high, glm::bvec3(i & 1, i & 2, i & 4));
    return all;
  }
  [[nodiscard]] bool meets(const Box& other) const {
    return glm::all(glm::lessThanEqual(glm::max(low, other.low), glm::min(high, other.high)));
  }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] dvec3 size() const { return high - low; }
  [[nodiscard]] dvec3 center() const { return (low + high) / 2.0; }
};

/// An upright rectangle on the ground. The second coordinate is the world's z.
struct Area {
  dvec2 origin{0, 0};
  dvec2 size{1, 1};

  [[nodiscard]] dvec2 at(dvec2 fraction) const { return origin + fraction * size; }
  [[nodiscard]] dvec2 fraction(dvec2 point) const { return (point - origin) / size; }
  [[nodiscard]] bool holds(dvec2 point) const {
    return point == glm::clamp(point, origin, origin + size);
  }
  [[nodiscard]] dvec2 center() const { return at({0.5, 0.5}); }
  [[nodiscard]] double longer_side() const { return glm::max(size.x, size.y); }
  /// The counts of nearly square cells that tile the area with `most` along its longer side.
  [[nodiscard]] ivec2 square_cells(int most) const {
    return glm::max(ivec2(glm::round(size / longer_side() * double(most))), ivec2(1));
  }
};

}  // namespace seep

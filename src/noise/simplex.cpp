#include "noise/simplex.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/random.h"
#include "noise/octave.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/simplex.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seep::HWY_NAMESPACE {
namespace {

constexpr int magnitude(int n) {
  return n < 0 ? -n : n;
}

/// A 7 × 7 lattice of points is folded onto an octahedron. Seven of them lie on the fold, and
/// the side that they take is whichever float rounding gives in GLSL, so that sum is in floats.
constexpr std::uint32_t pack_gradient(int index) {
  const auto distance_from_axis = [](int step) {
    constexpr float kSeventh = 1.0F / 7;
    const float position = float(step) * (2 * kSeventh) + (kSeventh / 2 - 1);
    return position < 0 ? -position : position;
  };
  int x = 4 * (index / 7) - 13;
  int y = 4 * (index % 7) - 13;
  const int z = 14 - magnitude(x) - magnitude(y);
  if (1 - distance_from_axis(index / 7) - distance_from_axis(index % 7) <= 0) {
    x += x < 0 ? 14 : -14;
    y += y < 0 ? 14 : -14;
  }
  const auto byte = [](int value, int shift) { return (std::uint32_t(value) & 255) << shift; };
  return byte(x, 0) | byte(y, 8) | byte(z, 16) | byte(x * x + y * y + z * z - 128, 24);
}

/// For each hash of a corner, its gradient in fourteenths as three signed bytes, and in the top
/// byte its squared length less 128.
constexpr std::array<std::uint32_t, 289> kGradients = [] {
  std::array<std::uint32_t, 289> table{};
  for (int hash = 0; hash < 289; ++hash) table[hash] = pack_gradient(hash % 49);
  return table;
}();

/// Points go through each stage a block at a time. One long chain of dependent steps for each point
/// would leave the CPU mostly waiting.
constexpr std::size_t kBlock = 64;

struct alignas(64) Triples {
  std::array<float, kBlock> x, y, z;

  HWY_INLINE void set(std::size_t i, Floats new_x, Floats new_y, Floats new_z) {
    store(new_x, &x[i]);
    store(new_y, &y[i]);
    store(new_z, &z[i]);
  }
};

/// One of the four corners of each point's simplex.
struct Corner {
  Triples offsets;                          ///< Of the point from it.
  std::array<std::uint32_t, kBlock> codes;  ///< Its hash, and later its gradient.
};

/// A small number that equals the whole number `n` modulo 289.
HWY_INLINE Floats reduce289(Floats n) {
  return hn::NegMulAdd(hn::Round(n * splat(1.0F / 289)), splat(289), n);
}

/// The paper hashes the corner (i, j, k) with p(p(p(k) + j) + i), where p(n) = n + 34n² mod 289. As
/// 289 is 17² and 34 is 2·17, p keeps n modulo 17, and the three steps collapse into c + 34(a² + b²
/// + c²) with a = k, b = k + j and c = k + j + i. This takes those three sums.
HWY_INLINE void hash_corner(Floats a, Floats b, Floats c, std::uint32_t* codes) {
  const Floats n = hn::MulAdd(hn::MulAdd(a, a, hn::MulAdd(b, b, c * c)), splat(34), c);
  const Floats hash =
      hn::NegMulAdd(hn::Floor((n + splat(0.5F)) * splat(1.0F / 289)), splat(289), n);
  hn::StoreU(hn::BitCast(BitsTag(), hn::ConvertTo(IntTag(), hash)), BitsTag(), codes);
}

HWY_INLINE Floats bounded(Floats coordinate) {
  return hn::Min(hn::Max(coordinate, splat(-1e6F)), splat(1e6F));
}

/// Finds the cell of the skewed lattice, as its three sums, and the offset from its first corner.
HWY_INLINE void find_cell(Floats x, Floats y, Floats z, std::size_t at, Triples& sums,
                          Triples& offsets) {
  const Floats third = splat(1.0F / 3);
  const Floats sixth = splat(1.0F / 6);
  const Floats skew = x * third + y * third + z * third;
  const Floats i = hn::Floor(x + skew);
  const Floats j = hn::Floor(y + skew);
  const Floats k = hn::Floor(z + skew);
  const Floats unskew = i * sixth + j * sixth + k * sixth;
  offsets.set(at, x - i + unskew, y - j + unskew, z - k + unskew);
  sums.set(at, reduce289(k), reduce289(k + j), reduce289(k + j + i));
}

/// The second corner is one step along the largest offset, the third along all but the least. Ties
/// fall as in the paper, but for three equal offsets, which it leaves with no order.
HWY_INLINE void find_corners(const Triples& sums, std::size_t at, std::array<Corner, 4>& corners) {
  const Floats x = load(&corners[0].offsets.x[at]);
  const Floats y = load(&corners[0].offsets.y[at]);
  const Floats z = load(&corners[0].offsets.z[at]);
  const Floats a = load(&sums.x[at]);
  const Floats b = load(&sums.y[at]);
  const Floats c = load(&sums.z[at]);
  const Floats one = splat(1);
  const auto xy = x >= y;
  const auto yz = y >= z;
  const auto zx = hn::AndNot(hn::And(xy, yz), z >= x);
  const auto step_to = [&](int corner, Floats i, Floats j, Floats k) HWY_ATTR {
    const Floats back = splat(float(corner) / 6);
    corners[corner].offsets.set(at, x - i + back, y - j + back, z - k + back);
    hash_corner(a + k, b + k + j, c + splat(float(corner)), &corners[corner].codes[at]);
  };
  hash_corner(a, b, c, &corners[0].codes[at]);
  step_to(1, hn::IfThenElseZero(hn::AndNot(zx, xy), one),
          hn::IfThenElseZero(hn::AndNot(xy, yz), one), hn::IfThenElseZero(hn::AndNot(yz, zx), one));
  step_to(2, hn::IfThenZeroElse(hn::AndNot(xy, zx), one),
          hn::IfThenZeroElse(hn::AndNot(yz, xy), one), hn::IfThenZeroElse(hn::AndNot(zx, yz), one));
  corners[3].offsets.set(at, x - splat(0.5F), y - splat(0.5F), z - splat(0.5F));
  hash_corner(a + one, b + splat(2), c + splat(3), &corners[3].codes[at]);
}

HWY_INLINE Floats contribution(const Corner& corner, std::size_t at) {
  const Floats x = load(&corner.offsets.x[at]);
  const Floats y = load(&corner.offsets.y[at]);
  const Floats z = load(&corner.offsets.z[at]);
  const Bits gradient = load(&corner.codes[at]);
  const Floats ramp = signed_field<0, 8>(gradient) * x + signed_field<8, 8>(gradient) * y +
                      signed_field<16, 8>(gradient) * z;
  // The paper's first-order inverse square root, times its overall scale of 42, in fourteenths.
  constexpr double kFall = 3 * 0.85373472095314 / 196;
  const Floats scale = splat(float(3 * 1.79284291400159 - 128 * kFall)) -
                       splat(float(kFall)) * signed_field<24, 8>(gradient);
  const Floats reach = hn::Max(splat(0.6F) - (x * x + y * y + z * z), splat(0));
  const Floats squared = reach * reach;
  return (squared * squared) * (ramp * scale);
}

}  // namespace

void simplex_points(const float* x, const float* y, const float* z, std::size_t count,
                    float* values) {
  Triples sums;
  std::array<Corner, 4> corners;
  for (std::size_t first = 0; first < count; first += kBlock) {
    const std::size_t length = std::min(kBlock, count - first);
    for (std::size_t i = 0; i < length; i += lanes())
      find_cell(bounded(load(x + first + i)), bounded(load(y + first + i)),
                bounded(load(z + first + i)), i, sums, corners[0].offsets);
    for (std::size_t i = 0; i < length; i += lanes()) find_corners(sums, i, corners);
    for (std::size_t i = 0; i < length; ++i) {  // This is quicker than a gather.
      for (Corner& corner : corners) corner.codes[i] = kGradients[corner.codes[i]];
    }
    for (std::size_t i = 0; i < length; i += lanes()) {
      store((contribution(corners[0], i) + contribution(corners[1], i)) +
                (contribution(corners[2], i) + contribution(corners[3], i)),
            values + first + i);
    }
  }
}

}  // namespace seep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seep {

HWY_EXPORT(simplex_points);

double wrap_simplex(double coordinate) {
  return std::abs(coordinate) < 433 ? coordinate : std::remainder(coordinate, 867.0);
}

void simplex(std::span<const float> x, std::span<const float> y, std::span<const float> z,
             std::span<float> values) {
  const std::size_t whole = values.size() / kMaxLanes * kMaxLanes;
  HWY_DYNAMIC_DISPATCH(simplex_points)(x.data(), y.data(), z.data(), whole, values.data());

  if (whole == values.size()) return;

  using Tail = std::array<float, kMaxLanes>;
  const auto tail_of = [&](std::span<const float> all) {
    Tail tail{};
    std::copy(all.begin() + std::ptrdiff_t(whole), all.end(), tail.begin());
    return tail;
  };
  Tail tail{};
  HWY_DYNAMIC_DISPATCH(simplex_points)
  (tail_of(x).data(), tail_of(y).data(), tail_of(z).data(), kMaxLanes, tail.data());
  std::copy_n(tail.begin(), values.size() - whole, values.subspan(whole).begin());
}

void add_simplex_octave(const Octave& octave, float* sum) {
  // This noise has no seed of its own, so a seed picks a place in it. Seed 0 is the origin.
  Random random(octave.seed);
  const auto shift = [&] { return octave.seed == 0 ? 0 : random.uniform(-128, 128); };
  const double shift_x = shift();
  const double shift_y = shift();
  const auto z = float(wrap_simplex(octave.z + shift()));
  std::vector<float> xs(octave.xs.size());
  std::transform(octave.xs.begin(), octave.xs.end(), xs.begin(),
                 [&](double x) { return float(wrap_simplex(x + shift_x)); });
  std::vector<float> ys;
  const std::vector<float> zs(xs.size(), z);
  std::vector<float> values(xs.size());
  for (const double y : octave.ys) {
    ys.assign(xs.size(), float(wrap_simplex(y + shift_y)));
    simplex(xs, ys, zs, values);
    // Its rare peaks overshoot 1 by a few per cent, and a terrain must stay within its heights.
    for (const float value : values)
      *sum++ += octave.weight * std::min(std::max(value, -1.0F), 1.0F);
  }
}

}  // namespace seep
#endif

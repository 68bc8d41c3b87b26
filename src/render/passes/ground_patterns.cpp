#include "render/passes/ground_patterns.h"

#include "core/random.h"
#include "render/passes/patterns.h"

namespace seep {
namespace {

constexpr int kCloseSide = 512;

/// Calls `paint(texel, offset)` within an ellipse at a random place and angle. The offset is in
/// its radii, along its own axes.
template <class Paint>
void scatter_one(Grid<vec4>& tile, Random& random, vec2 radii, const Paint& paint) {
  const vec2 middle = float(kCloseSide) * vec2{random.uniform(), random.uniform()};
  const double angle = random.uniform(0, 2 * kPi);
  const vec2 way(std::cos(angle), std::sin(angle));
  const ivec2 reach = glm::abs(way) * radii.x + glm::abs(vec2(way.y, way.x)) * radii.y + 1.5F;
  for (int y = -reach.y; y <= reach.y; ++y) {
    for (int x = -reach.x; x <= reach.x; ++x) {
      const ivec2 at = ivec2(middle) + ivec2(x, y);
      const vec2 offset = vec2(at) - middle;
      const vec2 own = vec2(glm::dot(offset, way), offset.x * way.y - offset.y * way.x) / radii;
      if (glm::dot(own, own) < 1) paint(tile[(at + kCloseSide) % kCloseSide], own);
    }
  }
}

/// A broken stone: steep sides all round, under two faces that meet in a ridge.
class Chip {
 public:
  explicit Chip(Random& random) {
    for (std::size_t i = 0; i < planes_.size(); ++i) {
      const double angle = 2 * kPi * (double(i) + random.uniform(-0.35, 0.35)) / kSides;
      const double steepness = i < kSides ? random.uniform(1.4, 3) : 0.7;
      const double turned = i > kSides ? angle + 2 : angle;
      planes_[i] = {-steepness * std::cos(turned), -steepness * std::sin(turned),
                    i < kSides ? steepness * random.uniform(0.42, 0.66) : random.uniform(0.4, 0.6)};
    }
  }

  /// It is below 0 outside the stone, which is a little over 1 wide.
  [[nodiscard]] float height_at(vec2 place) const {
    float height = 1;
    for (const vec3 plane : planes_) height = std::min(height, glm::dot(plane, vec3(place, 1)));
    return height;
  }

 private:
  static constexpr std::size_t kSides = 6;
  std::array<vec3, kSides + 2> planes_{};
};

/// Each of the channels that `centered` marks gets a mean of a half, so that it fades to nothing
/// with distance.
Grid<Texel> to_texels(const Grid<vec4>& tile, vec4 centered) {
  glm::dvec4 sum(0);
  for (const vec4 value : tile.values()) sum += value;
  const vec4 shift = centered * (0.5F - vec4(sum) / float(kCloseSide * kCloseSide));
  return make_grid(tile.size(), [&](int x, int y) {
    return Texel(255.0F * glm::clamp(tile(x, y) + shift, 0.0F, 1.0F) + 0.5F);
  });
}

/// So many flat faces each way, with cracks between some: a tone, two slopes and a height.
Grid<vec4> fractured(const Grid<Texel>& grain, int count) {
  const auto block = [&](ivec2 cell) {
    return Random(3).fork((cell.x + count) % count).fork((cell.y + count) % count);
  };
  const Grid<vec2> middles = make_grid(ivec2(count + 4), [&](int x, int y) {
    Random random = block(ivec2(x, y) - 2);
    return vec2(x - 2, y - 2) + vec2{random.uniform(), random.uniform()};
  });
  const Grid<vec4> faces = make_grid(middles.size(), [&](int x, int y) {
    Random random = block(ivec2(x, y) - 2).fork("face");
    return vec4{random.uniform(-0.13, 0.13), random.uniform(-0.25, 0.25), random.uniform(-0.3, 0.3),
                random.uniform(-0.3, 0.3)};
  });
  return make_grid(ivec2(kCloseSide), [&](int x, int y) {
    const vec2 rough = vec2(grain(x, y).x, grain(y, x).x) / 127.5F - 1.0F;
    const vec2 place = (vec2(x, y) + 0.5F) * (float(count) / kCloseSide) + 0.3F * rough;
    vec2 nearest(9);  // Two distances.
    ivec2 own(0);
    for (int i = 0; i < 9; ++i) {
      const ivec2 cell = ivec2(glm::floor(place)) + ivec2(i % 3, i / 3) + 1;
      const vec2 offset = glm::abs(middles[cell] - place);
      const float distance = glm::mix(glm::length(offset), std::max(offset.x, offset.y), 0.7F);
      if (distance < nearest.x) own = cell;
      nearest = {std::min(nearest.x, distance), std::clamp(distance, nearest.x, nearest.y)};
    }
    const float crack = (1 - glm::smoothstep(0.0F, 0.07F, nearest.y - nearest.x)) *
                        glm::smoothstep(0.1F, 0.55F, rough.x);
    return faces[own] - vec4(0.5F * crack, 0, 0, 0);
  });
}

}  // namespace

Grid<Texel> make_fractures() {
  const Grid<Texel> grain = make_grain();
  const Grid<vec4> blocks = fractured(grain, 16);
  const Grid<vec4> chips = fractured(grain, 67);
  return to_texels(make_grid(blocks.size(),
                             [&](int x, int y) {
                               const vec4 rough = vec4(grain(x, y)) / 127.5F - 1.0F;
                               return blocks(x, y) * vec4(0.8F, 0.8F, 0.8F, 1) +
                                      chips(y, x) * vec4(0.3F, 0.5F, 0.5F, 0.3F) +
                                      vec4(0.12F * rough.w, 0.2F * rough.y, 0.2F * rough.z,
                                           0.3F * rough.x);
                             }),
                   vec4(1));
}

Grid<Texel> make_pebbles() {
  constexpr int kPebbles = 9000;
  Random random(1);
  Grid<vec4> tile(ivec2{kCloseSide});  // At first a tone, a height in texels, and the grit's tone.
  for (vec4& grit : tile.values()) {
    const double tone = random.uniform(-0.11, 0.11);
    grit = vec4{tone, random.uniform(0, 0.4), tone, 0};
  }
  for (int i = 0; i < kPebbles; ++i) {
    const auto size = float(std::min(1.3 / std::pow(1 - double(i) / kPebbles, 0.42), 15.0));
    const auto tone = float(random.uniform(-0.14, 0.24));
    const Chip chip(random);
    scatter_one(
        tile, random, 1.5F * size * vec2{random.uniform(1, 1.5), random.uniform(0.7, 1)},
        [&](vec4& texel, vec2 own) {
          const float height = size * chip.height_at(own);
          if (height > texel.y) {
            texel = {tone + 0.5F * texel.z + 0.2F * height / size - 0.05F, height, texel.z, 1};
          } else if (height <= 0) {  // It shades the ground at its foot.
            texel.x -= 0.2F * std::exp(1.5F * height / size) * (1 - glm::dot(own, own));
          }
        });
  }
  const auto height = [&](int x, int y) { return tile[(ivec2(x, y) + kCloseSide) % kCloseSide].y; };
  return to_texels(make_grid(tile.size(),
                             [&](int x, int y) {
                               return vec4(
                                   tile(x, y).x, 0.15F * (height(x + 1, y) - height(x - 1, y)),
                                   0.15F * (height(x, y + 1) - height(x, y - 1)), tile(x, y).w);
                             }),
                   {1, 1, 1, 0});
}

Grid<Texel> make_litter() {
  Random random(2);
  Grid<vec4> tile(ivec2{kCloseSide}, {-0.3F, 0, -0.25F, 0});
  for (int i = 0; i < 6000; ++i) {
    const bool twig = i % 40 == 0;
    const vec2 look{random.uniform(-0.28, 0.2) + 0.15 * i / 6000,
                    twig ? -0.4 : random.uniform(-0.5, 0.5)};
    const vec2 radii =
        twig ? vec2(random.uniform(15, 45), 1.3) : float(random.uniform(0.6, 1.1)) * vec2(11, 6.5);
    scatter_one(tile, random, radii, [&](vec4& texel, vec2 own) {
      const bool on_leaf = twig || std::abs(own.y) < 0.85F * (1 - own.x * own.x);
      texel = on_leaf ? vec4(look.x + 0.07F * glm::sign(own.y) + 0.08F * own.x, look.y, texel.z,
                             texel.w)
                      : texel - vec4(0.3F, 0, 0, 0);
    });
  }
  for (int i = 0; i < 22000; ++i) {
    const auto tone = float(random.uniform(-0.2, 0.3));
    scatter_one(tile, random, {random.uniform(4, 11), 0.9},
                [&](vec4& texel, vec2 own) { texel.z = tone + 0.12F * own.x; });
    const auto tuft = float(random.uniform(-0.2, 0.2));
    scatter_one(tile, random, vec2(float(random.uniform(1.5, 4))),
                [&](vec4& texel, vec2 own) { texel.w = tuft - 0.25F * glm::dot(own, own); });
  }
  return to_texels(tile, vec4(1));
}

}  // namespace seep

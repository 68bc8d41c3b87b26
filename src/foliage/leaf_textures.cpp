#include "foliage/leaf_textures.h"

#include <functional>

#include "core/color.h"
#include "core/random.h"

namespace seep {
namespace {

constexpr int kSpraySide = 384;
constexpr vec3 kTwigColor{0.62F, 0.36F, 0.4F};  // A leaf's green turns it brown.

dvec2 way_of(double angle) {
  return {std::sin(angle), std::cos(angle)};
}

/// Draws in the unit square, later things over earlier, through a placing of its own.
class Painter {
 public:
  explicit Painter(std::uint64_t seed) : random(seed) {}

  void place(dvec2 origin, double angle, double scale, float tone) {
    origin_ = origin;
    angle_ = angle;
    scale_ = scale;
    tone_ = tone;
  }

  void leaf(dvec2 from, double angle, double length, double width, double shade = 1) {
    const auto tone = float(shade * random.uniform(0.7, 1.06));
    const auto warmth = float(random.uniform(0.84, 1.05));
    stroke(from, angle, length, width, [&](double along, double across) {
      const bool inside = std::abs(across) < 2.3 * along * (1 - along) * (1.1 - 0.5 * along);
      const auto vein = float(std::abs(across) < 0.04 ? 1.08 : across > 0 ? 1 : 0.92);
      return inside ? tone * vein * float(0.84 + 0.12 * along) * vec3(warmth, 1, 0.92F) : vec3(0);
    });
  }

  void twig(dvec2 from, double angle, double length, double width) {
    stroke(from, angle, length, width, [](double along, double across) {
      return std::abs(across) < 0.5 - 0.3 * along ? kTwigColor : vec3(0);
    });
  }

  Random random;
  Grid<vec3> colors{ivec2(kSpraySide)};  ///< Black where there is a hole.

 private:
  template <class ColorAt>
  void stroke(dvec2 from, double angle, double length, double width, const ColorAt& color_at) {
    const dvec2 up = way_of(angle_);
    from = origin_ + scale_ * (from.x * dvec2(up.y, -up.x) + from.y * up);
    length *= scale_;
    width = std::max(width * scale_, 1.6 / kSpraySide);
    const dvec2 way = way_of(angle + angle_);
    const auto texel = [](dvec2 point) {
      return ivec2(glm::clamp(point * double(kSpraySide), 3.0, kSpraySide - 4.0));
    };
    const ivec2 first = texel(glm::min(from, from + length * way) - 0.6 * width);
    const ivec2 last = texel(glm::max(from, from + length * way) + 0.6 * width);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const dvec2 offset = cell_center(x, y, colors.size()) - from;
        const double along = glm::dot(offset, way) / length;
        const double across = (offset.x * way.y - offset.y * way.x) / width;
        if (along < 0 || along > 1 || std::abs(across) > 0.6) continue;
        if (const vec3 color = color_at(along, across); color.g > 0) colors(x, y) = tone_ * color;
      }
    }
  }

  dvec2 origin_{0.5, 0};
  double angle_ = 0;
  double scale_ = 1;
  float tone_ = 1;
};

/// Returns the share that is not holes.
double copy_to(Image& image, ivec2 corner, const Grid<vec3>& colors) {
  constexpr vec3 kMeanColor{0.75F, 0.8F,
                            0.74F};  // Holes have it too, for filters that ignore alpha.
  double cover = 0;
  for (int i = 0; i < kSpraySide * kSpraySide; ++i) {
    const ivec2 at = corner + ivec2(i % kSpraySide, i / kSpraySide);
    const vec3 own = colors.values()[i];
    const vec4 color = own.g > 0 ? vec4(glm::min(own, 1.0F), 1) : vec4(kMeanColor, 0);
    cover += color.a / (kSpraySide * kSpraySide);
    for (int channel = 0; channel < 4; ++channel)
      image.bytes[image.row_bytes() * (image.size.y - 1 - at.y) + std::size_t(4) * at.x + channel] =
          std::uint8_t(255 * color[channel]);
  }
  return cover;
}

std::shared_ptr<const Image> image_of(const Painter& painter) {
  Image image(ivec2(kSpraySide), 4);
  copy_to(image, {0, 0}, painter.colors);
  return std::make_shared<const Image>(std::move(image));
}

/// Makes a spray that grows from the origin to y = 1.
using DrawSpray = std::function<void(Painter&)>;

void draw_sprigs(Painter& painter, const DrawSpray& draw) {
  painter.twig({0, 0}, 0, 0.45, 0.01);
  for (const auto& [start, turn, length] : kSprigs) {
    painter.place({0.5, start}, std::atan(turn), length, 0.7F + 0.55F * float(start));
    draw(painter);
  }
}

/// The mean green of each quarter's leaves, in linear light. With these, a crown is as bright at
/// every coarseness.
using Tones = std::array<float, 4>;

void bring_to_tone(Grid<vec3>& colors, float tone) {
  constexpr int kRounds = 4;  // The palest leaves clip at white.
  for (int round = 0; round < kRounds; ++round) {
    vec2 sum(0);
    for (const vec3 color : colors.values()) {
      if (color.g > 0) sum += vec2(to_linear(Color{glm::min(color, 1.0F)}).g, 1);
    }
    const float factor = std::pow(tone * sum.y / sum.x, 1 / 2.2F);
    for (vec3& color : colors.values()) color *= factor;
  }
}

/// `compose(painter, coarseness)` draws the last two quarters.
template <class Compose>
LeafTexture four_quarters(const DrawSpray& draw, bool compound, const Tones& tones,
                          const Compose& compose) {
  Image image(ivec2(2 * kSpraySide), 4);
  LeafTexture texture{.compound = compound};
  for (int quarter = 0; quarter < 4; ++quarter) {
    Painter painter(quarter);
    if (compound && quarter == 0) {
      draw_sprigs(painter, draw);
    } else {
      quarter < 2 ? draw(painter) : compose(painter, quarter - 1);
    }
    bring_to_tone(painter.colors, tones[quarter]);
    texture.cover[quarter] =
        copy_to(image, ivec2(quarter % 2, quarter / 2) * kSpraySide, painter.colors);
  }
  texture.image = std::make_shared<const Image>(std::move(image));
  return texture;
}

/// A cluster is dense, with four lobes. A sparse one would need a card so large that a crown's
/// billows ran together. `fan` is how far its sprays turn outwards.
LeafTexture in_clusters(const DrawSpray& draw, double fan, const Tones& tones,
                        bool compound = false, double density = 1) {
  return four_quarters(draw, compound, tones, [&](Painter& painter, int coarseness) {
    // Each sprig of a compound spray counts as one.
    const auto sprays = int(density * (coarseness == 1 ? 11 : 30) * (compound ? 2 : 1));
    const double scale = (coarseness == 1 ? 0.48 : 0.31) * (compound ? 0.78 : 1);
    for (int i = sprays; i-- > 0;) {
      const double heading = 2.4 * i + painter.random.uniform(-0.45, 0.45);
      const dvec2 offset = (0.54 - scale / 2) * std::sqrt((i + 0.5) / sprays) *
                           (1 + 0.16 * std::sin(4 * heading - kPi / 2)) * way_of(heading);
      const double angle =
          fan * std::atan2(offset.x, offset.y + 0.25) + painter.random.uniform(-0.3, 0.3);
      painter.place(0.5 + offset - 0.5 * scale * way_of(angle), angle, scale,
                    float(0.7 + 0.56 * glm::fract(0.4 * i + painter.random.uniform(0, 0.3))));
      draw(painter);
    }
  });
}

/// The third quarter is the right half of a bough, and the last a whole one.
LeafTexture in_boughs(const Tones& tones, const DrawSpray& draw) {
  return four_quarters(draw, false, tones, [&](Painter& painter, int coarseness) {
    const bool whole = coarseness == 2;
    const int sprays = whole ? 13 : 6;
    const double rib = whole ? 0.5 : 0.125;
    for (int i = 0; i <= sprays; ++i) {
      const double along = double(i) / sprays;
      const double angle =
          i == sprays ? 0 : painter.random.uniform(1.15, 1.5) - 0.75 * along * along;
      const double scale = (0.97 - rib) * std::min({0.7 + 1.5 * along, 1.0, 1.45 * (1.2 - along)}) *
                           (i % 4 < 2 && whole ? 1 : painter.random.uniform(0.55, 1));
      painter.place({rib, 0.08 + 0.68 * along}, whole && i % 2 == 0 ? -angle : angle,
                    i == sprays ? 0.24 : scale, float(painter.random.uniform(0.75, 1.1)));
      draw(painter);
    }
  });
}

/// Calls `dress(from, angle, length)` for side shoots on alternate sides, and last for the leader.
template <class Dress>
void each_shoot(Painter& painter, int shoots, double spread, const Dress& dress) {
  for (int i = 0; i < shoots; ++i) {
    const double up = 0.06 + 0.68 * (i + painter.random.uniform()) / shoots;
    const double angle = (i % 2 == 0 ? spread : -spread) * painter.random.uniform(0.8, 1.15);
    const double length =
        std::min({0.3 + up, 0.72 * (0.98 - up), 0.37 / std::sin(std::abs(angle))}) *
        painter.random.uniform(0.7, 1);
    painter.twig({0, up}, angle, length, 0.007);
    dress(dvec2(0, up), angle, length);
  }
  painter.twig({0, 0}, 0, 0.86, 0.014);
  dress(dvec2(0, 0.5), 0.0, 0.36);
}

struct LeafySpray {
  int shoots;
  double spread;  ///< Of those, in radians. Less gives it fingers, where more makes it a disc.
  double leaf_length, leaf_width;
  double dapple = 0.15;  ///< How much its shoots differ in tone.

  /// Its inner leaves are in the shade of its outer ones.
  void operator()(Painter& painter) const {
    each_shoot(painter, shoots, spread, [&](dvec2 from, double angle, double length) {
      const int leaves = 2 + int(length / (0.52 * leaf_length));
      const double light = painter.random.uniform(1 - dapple, 1 + dapple);
      for (int i = 1; i <= leaves; ++i) {
        const double along = double(i) / leaves;
        const double turn =
            i == leaves ? 0 : (i % 2 == 0 ? 1 : -1) * painter.random.uniform(0.5, 1.2);
        const double size = painter.random.uniform(0.75, 1.1);
        const dvec2 stalk = from + length * along * way_of(angle);
        painter.leaf(stalk, angle + turn, size * leaf_length,
                     size * leaf_width * painter.random.uniform(0.7, 1.1),
                     light * (0.68 + 0.3 * along + 0.32 * stalk.y));
      }
    });
  }
};

}  // namespace

const LeafTexture& broad_leaves() {
  static const LeafTexture texture = in_clusters(LeafySpray{9, 0.72, 0.11, 0.067, 0.45}, 0.8,
                                                 {0.38F, 0.405F, 0.41F, 0.395F}, true, 0.7);
  return texture;
}

const LeafTexture& shrub_leaves() {
  static const LeafTexture texture =
      in_clusters(LeafySpray{9, 0.8, 0.125, 0.075}, 0.8, {0.333F, 0.454F, 0.42F, 0.46F});
  return texture;
}

const LeafTexture& small_leaves() {
  static const LeafTexture texture =
      in_clusters(LeafySpray{12, 0.8, 0.07, 0.05}, 0.4, {0.335F, 0.456F, 0.46F, 0.452F});
  return texture;
}

const LeafTexture& scant_leaves() {
  static const LeafTexture texture = in_clusters(LeafySpray{12, 0.8, 0.07, 0.05}, 0.4,
                                                 {0.335F, 0.456F, 0.42F, 0.41F}, false, 0.46);
  return texture;
}

const LeafTexture& fir_needles() {
  static const LeafTexture texture =
      in_boughs({0.364F, 0.459F, 0.401F, 0.435F}, [](Painter& painter) {
        constexpr int kShoots = 15;
        // A twig tapers to its young, pale tip.
        const auto twig = [&](dvec2 from, double angle, double length, double age) {
          for (int i = 0; i < int(length / 0.005); ++i) {
            const double along = 0.005 * i / length;
            const double narrowing = 1 - 0.65 * along * along * along;
            painter.leaf(
                from + along * length * way_of(angle),
                angle + (i % 2 == 0 ? 1 : -1) * narrowing * painter.random.uniform(0.35, 1), 0.034,
                0.009, 0.98 + 0.3 * along * along - 0.33 * age * (1 - along * along));
          }
        };
        twig({0, 0.02}, 0, 0.93, 1);
        for (int shoot = 0; shoot < kShoots; ++shoot) {
          const double up = 0.03 + 0.82 * (shoot + painter.random.uniform()) / kShoots;
          const double angle = (shoot % 2 == 0 ? 1 : -1) * painter.random.uniform(0.5, 0.8);
          const double length =
              std::min(0.3 + up, 0.62 * (1.02 - up)) * painter.random.uniform(0.7, 1.1);
          for (int i = 1; i < int(length / 0.075); ++i) {
            const double out = 0.075 * i - painter.random.uniform(0, 0.03);
            twig(dvec2(0, up) + out * way_of(angle),
                 angle + (i % 2 == 0 ? 1 : -1) * painter.random.uniform(0.45, 0.7),
                 (length - out) * painter.random.uniform(0.35, 0.55), 1 - out / length);
          }
          twig({0, up}, angle, length, 1 - 0.6 * up);
        }
      });
  return texture;
}

const LeafTexture& pine_needles() {
  static const LeafTexture texture = in_clusters(
      [](Painter& painter) {
        // The sky shows between long needles. A solid tuft would read as one broad leaf.
        each_shoot(painter, 8, 0.7, [&](dvec2 from, double angle, double length) {
          for (int i = 0; i < 22; ++i) {
            const double along = painter.random.uniform(0.15, 0.9);
            painter.leaf(from + along * length * way_of(angle),
                         angle + painter.random.uniform(-1.2, 1.2),
                         painter.random.uniform(0.14, 0.24), 0.009, 0.8 + 0.3 * along);
          }
        });
      },
      0.9, {0.348F, 0.445F, 0.446F, 0.49F}, false, 0.8);
  return texture;
}

std::shared_ptr<const Image> palm_frond() {
  static const auto frond = [] {
    constexpr int kLeaflets = 110;
    Painter painter(0);
    for (int i = 0; i < kLeaflets; ++i) {
      const double up = 0.14 + 0.76 * i / kLeaflets;
      const double reach = 0.5 * std::min({0.55 + 2 * up, 1.0, 3.4 * (0.97 - up)});
      painter.leaf({0, up}, (i % 2 == 0 ? 1 : -1) * painter.random.uniform(1.33, 1.39), reach,
                   0.013);
    }
    painter.twig({0, 0}, 0, 0.92, 0.05);
    return image_of(painter);
  }();
  return frond;
}

std::shared_ptr<const Image> grass_sheaf() {
  static const auto sheaf = [] {
    constexpr int kBlades = 34;
    Painter painter(0);
    for (int i = 0; i < kBlades; ++i) {
      const double aside = 2 * glm::fract(0.618 * i) - 1;
      painter.leaf({0.2 * aside + painter.random.uniform(-0.1, 0.1), -0.2},
                   0.2 * aside + painter.random.uniform(-0.12, 0.12),
                   painter.random.uniform(0.75, 1.19), 0.03, 0.9 + 0.35 * i / kBlades);
    }
    // Its tips are bleached.
    painter.colors = make_grid(painter.colors.size(), [&](int x, int y) {
      return painter.colors(x, y) *
             glm::mix(vec3(0.8F, 0.9F, 0.8F), vec3(1.2F, 1.05F, 1.3F), float(y) / kSpraySide);
    });
    return image_of(painter);
  }();
  return sheaf;
}

std::shared_ptr<const Image> veined_leaf() {
  static const auto leaf = [] {
    Painter painter(0);
    painter.colors = make_grid(painter.colors.size(), [&](int x, int y) {
      const vec2 place = cell_center(x, y, painter.colors.size());
      const float along = (place.y - 0.3F) / 0.69F;
      const float out = std::abs(place.x - 0.5F);
      const float wave = 1 + 0.05F * std::sin(40 * along + 9 * place.x);
      if (out < 0.028F * (1.15F - place.y)) return vec3(1, 1, 0.9F);
      if (along < 0 || out > 0.85F * wave * std::sqrt(along) * (1 - along)) return vec3(0);
      const float between = glm::fract(9 * along - 4 * out + (place.x < 0.5F ? 0.4F : 0));
      return vec3(0.9F, 1, 0.9F) * (between < 0.1F ? 0.97F : 0.72F + 0.14F * between);
    });
    return image_of(painter);
  }();
  return leaf;
}

std::shared_ptr<const Image> dead_leaf() {
  static const auto leaf = [] {
    Painter painter(0);
    const auto noise = [&](int side) {
      return make_grid(ivec2(side), [&](int, int) { return float(painter.random.uniform(-1, 1)); });
    };
    const Grid<float> blotches = noise(7);
    const Grid<float> spots = noise(26);
    painter.colors = make_grid(painter.colors.size(), [&](int x, int y) {
      const vec2 place = cell_center(x, y, painter.colors.size());
      const float out = std::abs(place.x - 0.5F);
      const float along = std::max(place.y - 0.1F, 0.0F) / 0.89F;
      const float between = glm::fract(5.5F * along - 3 * out + (place.x < 0.5F ? 0.4F : 0));
      const float lobe = std::abs(2 * between - 1);  // It is 1 along a vein.
      const float edge = 1.22F * std::sqrt(along) * (1 - along * along) * (0.5F + 0.13F * lobe);
      const float decay =
          0.65F * sample_cells(blotches, place) + 0.45F * sample_cells(spots, place);
      if (out < 0.028F * (1.1F - place.y)) return vec3(0.95F, 0.92F, 0.85F);
      if (out > edge || decay > 0.55F) return vec3(0);
      const float rim = glm::smoothstep(0.0F, 0.09F, edge - out);
      const float tone = (lobe > 0.86F ? 0.92F : 0.62F + 0.16F * lobe) - 0.26F * decay;
      return tone * (0.7F + 0.3F * rim) * vec3(1, 0.97F - 0.1F * decay, 0.95F);
    });
    return image_of(painter);
  }();
  return leaf;
}

// It is drawn more than twice as wide as it is shown.
std::shared_ptr<const Image> fern_frond() {
  static const auto frond = [] {
    constexpr int kPinnae = 38;
    constexpr double kLobeGap = 0.03;
    Painter painter(0);
    for (int i = 0; i < kPinnae; ++i) {
      const double share = double(i) / kPinnae;
      const dvec2 root(0, 0.16 + 0.82 * share * (1.3 - 0.3 * share));
      const double reach = 0.47 * std::min({0.6 + 2 * share, 1.0, 1.35 * (1.04 - share)}) *
                           painter.random.uniform(0.88, 1);
      const double side = i % 2 == 0 ? 1 : -1;
      const double angle = side * painter.random.uniform(1.38, 1.46);
      for (int lobe = 0; lobe < int(reach / kLobeGap); ++lobe) {
        const double out = (lobe + painter.random.uniform(0, 0.5)) * kLobeGap;
        const double length = (0.045 - 0.018 * share) * (1.1 - 0.85 * out / reach);
        for (const double turn : {-0.55, 0.55})
          painter.leaf(root + out * way_of(angle), angle + turn, length, 0.42 * length, 1.12);
      }
      painter.leaf(root, angle, reach, 0.016, 1.15);
    }
    painter.leaf({0, 0}, 0, 0.99, 0.03, 0.9);
    painter.twig({0, 0}, 0, 0.3, 0.026);
    return image_of(painter);
  }();
  return frond;
}

}  // namespace seep

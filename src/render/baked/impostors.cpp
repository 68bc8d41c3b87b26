#include "render/baked/impostors.h"

#include "core/color.h"
#include "core/random.h"
#include "render/scene/round_cards.h"
#include "render/soft/soft_rasterizer.h"

namespace seep {
namespace {

constexpr int kCardSide = 96;
constexpr int kSlices = 3;
constexpr int kCards = 1 + kSlices;
constexpr int kMaps = 3;
constexpr double kRim =
    0.06;  // Around each picture, so that a coarse level does not reach the next.

/// A colour; a normal; and the open sky, the share that is leaf, and how far a card faces up.
using Maps = std::array<vec3, kMaps>;

/// What a triangle writes.
struct Face {
  Maps maps;
  float dapple;
};

/// Some sprays and branches catch the sun, and some lie in their neighbours' shade.
float dapple_at(std::uint32_t vertex) {
  constexpr std::uint32_t kVerticesInABranch = 20;
  return float(Random(vertex).uniform(0.45, 1.55) *
               Random(vertex / kVerticesInABranch).fork(1).uniform(0.35, 1.65));
}

/// It is fitted to the crowns that it follows. Shrubs shade each other more than coarse maps say,
/// and a broad tree's card gets too much of its own shadow.
float tone_of(const Sitter& sitter) {
  if (sitter.habit == Habit::shrub) return 0.82F;
  const vec3 size = bounds_of(sitter.mesh).size();
  return 0.97F + 0.5F * std::clamp(size.x + size.z - 1.05F, 0.0F, 0.4F);
}

/// In the order of the triangles' ids.
std::vector<Face> faces_of(const Sitter& sitter, const Mesh& mesh, vec3 toward) {
  const float tone = tone_of(sitter);
  std::vector<Face> all;
  for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
    const Material& material = mesh.parts[part].material;
    for (const Triangle& triangle : mesh.parts[part].triangles) {
      const auto& [a, b, c] = triangle;
      vec3 normal = glm::normalize(mesh.normals[a] + mesh.normals[b] + mesh.normals[c] + 1e-9F);
      if (!material.crown && glm::dot(normal, toward) < 0) normal = -normal;
      const vec3 plane = glm::normalize(mesh.area_normal(triangle) + 1e-20);
      const float up = plane.y * glm::sign(glm::dot(plane, toward));
      all.push_back(
          {{(material.crown ? tone : 1) * vec3(sitter.albedos[part]), 0.5F + 0.5F * normal,
            vec3((sitter.open_sky[a] + sitter.open_sky[b] + sitter.open_sky[c]) / 3, material.leaf,
                 0.5F + 0.5F * up)},
           material.crown ? dapple_at(a) : 1});
    }
  }
  return all;
}

/// How bright each texel is, as what lies behind its neighbours is in their shade. That gives a
/// crown dark gaps with sharp edges.
Grid<float> shade_within(const Visibility& seen) {
  constexpr float kDarkening = 14;  // For the whole depth of the picture.
  const Grid<vec2> depths = make_grid(ivec2(kCardSide), [&](int x, int y) {
    const float depth = std::ranges::max(std::span(seen.depths(y) + std::ptrdiff_t(4) * x, 4));
    return vec2(depth, depth > 0);
  });
  Grid<vec2> around = depths;
  for (int pass = 0; pass < 8; ++pass) around = blurred(std::move(around));
  return make_grid(depths.size(), [&](int x, int y) {
    const float ahead = depths(x, y).x - around(x, y).x / (around(x, y).y + 1e-9F);
    return std::clamp(1 + kDarkening * ahead, 0.12F, 1.7F);
  });
}

/// Some of a sitter's triangles, drawn from one side.
class Portrait {
 public:
  Portrait(const Sitter& sitter, const Mesh& piece, dvec3 toward)
      : axes(axes_toward(toward)), faces_(faces_of(sitter, piece, toward)) {
    for (const Triangle& triangle : piece.triangles()) {
      for (const std::uint32_t corner : triangle) box.add(axes * dvec3(piece.positions[corner]));
    }
    box = {box.low - kRim * box.size() - 1e-3, box.high + kRim * box.size() + 1e-3};
    seen_.reset({{0, 0}, ivec2(kCardSide)}, sample_pattern(4), true);
    SoftRasterizer rasterizer;
    const View view = parallel_view(axes, box, ivec2(kCardSide));
    std::vector<vec3> positions = piece.positions;
    round_cards(piece, positions, view);
    rasterizer.start(view, seen_);
    rasterizer.fill({piece, positions, sitter.cutouts});
  }

  /// Of the sky, over all that is in sight.
  [[nodiscard]] float mean_opening() const {
    vec2 sum(1e-9F);
    each_sample([&](ivec2 /*at*/, const Face& face) { sum += vec2(face.maps[2].r, 1); });
    return sum.x / sum.y;
  }

  /// `opening` is the mean that it is given. Its dapples and gaps leave the whole as bright.
  void paint(Image& texture, ivec2 cell, float opening) const {
    const Grid<float> shades = shade_within(seen_);
    Grid<Maps> sums(shades.size(), Maps{});
    Grid<float> counts(shades.size());
    vec2 light(1e-9F);  // Without them, and with them.
    each_sample([&](ivec2 at, Face face) {
      light += luminance(face.maps[0]) * face.maps[2].r * vec2(1, face.dapple * shades[at]);
      face.maps[0] *= face.dapple * shades[at];
      for (int map = 0; map < kMaps; ++map) sums[at][map] += face.maps[map];
      ++counts[at];
    });
    const Maps factors{vec3(light.x / light.y), vec3(1), vec3(opening / mean_opening(), 1, 1)};
    for (int i = 0; i < kCardSide * kCardSide; ++i) {
      const ivec2 at(i % kCardSide, i / kCardSide);
      for (int map = 0; counts[at] > 0 && map < kMaps; ++map) {
        const vec3 mean = factors[map] * sums[at][map] / counts[at];
        const Texel texel(
            255.0F * glm::clamp(vec4(map == 0 ? from_linear(mean).srgb : mean, counts[at] / 4),
                                0.0F, 1.0F) +
            0.5F);
        const ivec2 to =
            cell * kCardSide + at + ivec2(0, (kMaps - 1 - map) * texture.size.y / kMaps);
        std::copy_n(&texel.x, 4,
                    &texture.bytes[texture.row_bytes() * to.y + std::size_t(4) * to.x]);
      }
    }
  }

  glm::dmat3 axes;
  Box box;  ///< Along those.

 private:
  template <class Visit>
  void each_sample(const Visit& visit) const {
    for (int y = 0; y < kCardSide; ++y) {
      for (int sample = 0; sample < 4 * kCardSide; ++sample) {
        const std::uint32_t id = seen_.ids(y)[sample];
        if (id != Visibility::kNothing) visit(ivec2(sample / 4, y), faces_[id - 1]);
      }
    }
  }

  std::vector<Face> faces_;
  Visibility seen_;
};

/// One side of a tree may be much more open than the rest, and its card stands for them all.
float opening_all_round(const Sitter& sitter) {
  constexpr int kSides = 5;
  float sum = 0;
  for (int side = 0; side < kSides; ++side) {
    const double turn = 2 * kPi * side / kSides;
    sum += Portrait(sitter, sitter.mesh, {std::sin(turn), 0, std::cos(turn)}).mean_opening();
  }
  return sum / kSides;
}

/// Paints a cell of the texture, and adds a card at `depth` that shows it.
void add_card(const Portrait& portrait, float opening, double depth, ivec2 cell, Image& texture,
              Mesh& cards) {
  portrait.paint(texture, cell, opening);
  const Box& box = portrait.box;
  const int third = texture.size.y / kMaps;
  const auto first = std::uint32_t(cards.positions.size());
  for (const dvec2 corner : {dvec2(0, 0), dvec2(1, 0), dvec2(1, 1), dvec2(0, 1)}) {
    const dvec2 inside = glm::mix(dvec2(0.8 * kRim), dvec2(1 - 0.8 * kRim), corner);
    cards.positions.emplace_back(dvec3(dvec2(box.low) + inside * dvec2(box.size()), depth) *
                                 portrait.axes);
    cards.normals.emplace_back(0, 0.6F,
                               0.8F);  // A shader learns from it which way the plant faces.
    const dvec2 texel = (dvec2(cell) + inside) * double(kCardSide);
    cards.uvs.emplace_back(texel.x / texture.size.x, (third - texel.y) / texture.size.y);
  }
  cards.parts[0].triangles.push_back({first, first + 1, first + 2});
  cards.parts[0].triangles.push_back({first, first + 2, first + 3});
}

}  // namespace

std::vector<PlantLod::Impostor> bake_impostors(std::span<const Sitter> sitters) {
  const auto texture =
      std::make_shared<Image>(kCardSide * ivec2(kCards, kMaps * sitters.size()), 4);
  const Mesh no_cards{.parts = {{{.name = "impostor", .albedo = vec3(1), .texture = texture}, {}}}};
  std::vector<PlantLod::Impostor> impostors;
  for (const Sitter& sitter : sitters) {
    const Mesh& mesh = sitter.mesh;
    const int row = int(impostors.size());
    PlantLod::Impostor& impostor = impostors.emplace_back(PlantLod::Impostor{no_cards, no_cards});
    add_card(Portrait(sitter, mesh, {0, 0, 1}), opening_all_round(sitter), 0, {0, row}, *texture,
             impostor.upright);

    const auto height_of = [&](const Triangle& triangle) { return mesh.positions[triangle[0]].y; };
    std::vector<float> heights;
    for (const Triangle& triangle : mesh.parts[0].triangles) heights.push_back(height_of(triangle));
    std::ranges::sort(heights);
    const auto height_at_share = [&](double share) {
      return heights[std::size_t(share * double(heights.size() - 1))];
    };
    for (int slice = 0; slice < kSlices && !heights.empty(); ++slice) {
      const Interval band{
          slice == 0 ? -HUGE_VAL : height_at_share(double(slice) / kSlices),
          slice + 1 == kSlices ? HUGE_VAL : height_at_share((slice + 1.0) / kSlices)};
      Mesh piece = mesh;
      // A card's two triangles start at one corner, and so stay together.
      for (MeshPart& part : piece.parts)
        std::erase_if(part.triangles,
                      [&](const Triangle& triangle) { return !band.holds(height_of(triangle)); });
      if (piece.triangle_count() == 0) continue;
      const Portrait portrait(sitter, piece, {0, 1, 0});
      add_card(portrait, portrait.mean_opening(), height_at_share((slice + 0.6) / kSlices),
               {1 + slice, row}, *texture, impostor.slices);
    }
  }
  return impostors;
}

}  // namespace seep

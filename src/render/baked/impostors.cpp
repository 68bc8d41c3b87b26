#include "render/baked/impostors.h"

#include <numbers>

#include "core/color.h"

namespace seep {
namespace {

constexpr int kCardSide = Portrait::kSide;
constexpr int kSlices = 3;
constexpr int kCards = 1 + kSlices;
constexpr int kMaps = 3;

using Maps = std::array<vec3, kMaps>;

/// Some cards catch the sun, and some lie in their neighbours' shade. Cards that follow each other
/// lie close together, and even each other out, or a whole wood's tops could be dark by chance.
float dapple_at(std::uint32_t vertex) {
  constexpr double kGoldenShare = std::numbers::phi - 1;
  return float(0.3 + 1.4 * glm::fract(kGoldenShare * std::floor(vertex / 4.0)));
}

/// How bright each texel is, as what lies behind its neighbours is in their shade. That gives a
/// crown dark gaps with sharp edges.
Grid<float> shade_within(const Portrait& portrait) {
  constexpr float kDarkening = 14;  // For the whole depth of the picture.
  const Grid<vec2> depths = make_grid(ivec2(kCardSide), [&](int x, int y) {
    const float depth = portrait.nearness({x, y});
    return vec2(depth, depth > 0);
  });
  Grid<vec2> around = depths;
  for (int pass = 0; pass < 8; ++pass) around = blurred(std::move(around));
  return make_grid(depths.size(), [&](int x, int y) {
    const float ahead = depths(x, y).x - around(x, y).x / (around(x, y).y + 1e-9F);
    return std::clamp(1 + kDarkening * ahead, 0.12F, 1.7F);
  });
}

/// Its dapples and gaps leave the whole as bright as `appearance` says.
void paint(const Portrait& portrait, const Appearance& appearance, ivec2 cell, Image& texture) {
  const Grid<float> shades = shade_within(portrait);
  Grid<Maps> sums(shades.size(), Maps{});
  Grid<float> counts(shades.size());
  vec2 light(1e-9F);  // A sum of luminances, and of their weights.
  portrait.each_sample([&](ivec2 at, const Portrait::Face& face) {
    const Maps maps{face.albedo * shades[at] * (face.spray ? dapple_at(*face.spray) : 1),
                    0.5F + 0.5F * face.normal,
                    vec3(face.opening, face.leaf, 0.5F + 0.5F * face.up)};
    light += face.prominence() * vec2(luminance(maps[0]), 1);
    for (int map = 0; map < kMaps; ++map) sums[at][map] += maps[map];
    ++counts[at];
  });
  const Maps factors{vec3(luminance(appearance.albedo) * light.y / light.x), vec3(1),
                     vec3(appearance.opening / portrait.appearance().opening, 1, 1)};
  for (int i = 0; i < kCardSide * kCardSide; ++i) {
    const ivec2 at(i % kCardSide, i / kCardSide);
    for (int map = 0; counts[at] > 0 && map < kMaps; ++map) {
      const vec3 mean = factors[map] * sums[at][map] / counts[at];
      const vec4 value(map == 0 ? from_linear(mean).srgb : mean, counts[at] / Portrait::kSamples);
      const Texel texel(255.0F * glm::clamp(value, 0.0F, 1.0F) + 0.5F);
      const ivec2 to = cell * kCardSide + at + ivec2(0, (kMaps - 1 - map) * texture.size.y / kMaps);
      std::copy_n(&texel.x, 4, &texture.bytes[texture.row_bytes() * to.y + std::size_t(4) * to.x]);
    }
  }
}

/// Paints a cell of the texture, and adds a card at `depth` that shows it.
void add_card(const Portrait& portrait, const Appearance& appearance, double depth, ivec2 cell,
              Image& texture, Mesh& cards) {
  // It is left out, so that a coarse level does not reach the next cell.
  constexpr double kRim = 0.8 * Portrait::kRim;
  paint(portrait, appearance, cell, texture);
  const Box& box = portrait.box;
  const int third = texture.size.y / kMaps;
  const auto first = std::uint32_t(cards.positions.size());
  for (const dvec2 corner : {dvec2(0, 0), dvec2(1, 0), dvec2(1, 1), dvec2(0, 1)}) {
    const dvec2 inside = glm::mix(dvec2(kRim), dvec2(1 - kRim), corner);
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

std::vector<PlantLod::Impostor> bake_impostors(std::span<const Sitter> sitters,
                                               std::span<const Appearance> appearances) {
  const auto texture =
      std::make_shared<Image>(kCardSide * ivec2(kCards, kMaps * sitters.size()), 4);
  const Mesh no_cards{.parts = {{{.name = "impostor", .albedo = vec3(1), .texture = texture}, {}}}};
  std::vector<PlantLod::Impostor> impostors;
  for (const Sitter& sitter : sitters) {
    const Mesh& mesh = sitter.mesh;
    const int row = int(impostors.size());
    PlantLod::Impostor& impostor = impostors.emplace_back(PlantLod::Impostor{no_cards, no_cards});
    add_card(Portrait(sitter, mesh, {0, 0, 1}), appearances[row], 0, {0, row}, *texture,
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
      add_card(portrait, portrait.appearance(), height_at_share((slice + 0.6) / kSlices),
               {1 + slice, row}, *texture, impostor.slices);
    }
  }
  return impostors;
}

}  // namespace seep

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

using Maps = std::array<vec3, kMaps>;

/// Some sprays and branches catch the sun, and some lie in their neighbours' shade. Its mean is 1.
float dapple_at(std::uint32_t vertex) {
  constexpr std::uint32_t kVerticesInABranch = 20;
  return float(Random(vertex).uniform(0.45, 1.55) *
               Random(vertex / kVerticesInABranch).fork(1).uniform(0.35, 1.65));
}

/// It is fitted to the crowns that it follows. Shrubs shade each other more than coarse maps say.
float tone_of(const Sitter& sitter, const Material& leaves) {
  if (sitter.habit == Habit::shrub) return 0.82F;
  return leaves.rounded ? 1.03F : 0.97F;
}

/// What each triangle writes, in the order of their ids.
std::vector<Maps> maps_of(const Sitter& sitter, const Mesh& mesh, vec3 toward) {
  std::vector<Maps> all;
  for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
    const Material& material = mesh.parts[part].material;
    for (const Triangle& triangle : mesh.parts[part].triangles) {
      const auto& [a, b, c] = triangle;
      vec3 normal = glm::normalize(mesh.normals[a] + mesh.normals[b] + mesh.normals[c] + 1e-9F);
      if (!material.crown && glm::dot(normal, toward) < 0) normal = -normal;
      const vec3 plane = glm::normalize(mesh.area_normal(triangle) + 1e-20);
      const float up = plane.y * glm::sign(glm::dot(plane, toward));
      const float dapple = material.crown ? tone_of(sitter, material) * dapple_at(a) : 1;
      all.push_back({dapple * vec3(sitter.albedos[part]), 0.5F + 0.5F * normal,
                     vec3((sitter.open_sky[a] + sitter.open_sky[b] + sitter.open_sky[c]) / 3,
                          material.leaf, 0.5F + 0.5F * up)});
    }
  }
  return all;
}

/// How bright each texel is, as what lies behind its neighbours is in their shade. That gives a
/// crown dark gaps with sharp edges. Its mean is 1.
Grid<float> shade_within(const Visibility& seen) {
  constexpr float kDarkening = 14;  // For the whole depth of the picture.
  const Grid<vec2> depths = make_grid(ivec2(kCardSide), [&](int x, int y) {
    const float depth = std::ranges::max(std::span(seen.depths(y) + std::ptrdiff_t(4) * x, 4));
    return vec2(depth, depth > 0);
  });
  Grid<vec2> around = depths;
  for (int pass = 0; pass < 8; ++pass) around = blurred(std::move(around));
  vec2 sum(1e-9F);
  Grid<float> shades(ivec2{kCardSide});
  for (std::size_t i = 0; i < shades.values().size(); ++i) {
    const vec2 own = depths.values()[i];
    const float ahead = own.x - around.values()[i].x / (around.values()[i].y + 1e-9F);
    shades.values()[i] = std::clamp(1 + kDarkening * ahead, 0.12F, 1.7F);
    sum += own.y * vec2(shades.values()[i], 1);
  }
  for (float& shade : shades.values()) shade *= sum.y / sum.x;
  return shades;
}

/// Draws some of a sitter's triangles into a cell of the texture, and adds a card at `depth` that
/// shows them.
void add_card(const Sitter& sitter, const Mesh& piece, dvec3 toward, double depth, ivec2 cell,
              Image& texture, Mesh& cards) {
  const glm::dmat3 axes = axes_toward(toward);
  Box box;
  for (const Triangle& triangle : piece.triangles()) {
    for (const std::uint32_t corner : triangle) box.add(axes * dvec3(piece.positions[corner]));
  }
  if (box.empty()) return;
  box = {box.low - kRim * box.size() - 1e-3, box.high + kRim * box.size() + 1e-3};
  Visibility seen;
  seen.reset({{0, 0}, ivec2(kCardSide)}, sample_pattern(4), true);
  SoftRasterizer rasterizer;
  const View view = parallel_view(axes, box, ivec2(kCardSide));
  std::vector<vec3> positions = piece.positions;
  round_cards(piece, positions, view);
  rasterizer.start(view, seen);
  rasterizer.fill({piece, positions, sitter.cutouts});

  const std::vector<Maps> maps = maps_of(sitter, piece, toward);
  const Grid<float> shades = shade_within(seen);
  const int third = texture.size.y / kMaps;
  for (int i = 0; i < kCardSide * kCardSide; ++i) {
    const ivec2 at(i % kCardSide, i / kCardSide);
    Maps sum{};
    float count = 0;
    for (const std::uint32_t id :
         std::span(seen.ids(at.y), std::size_t(4) * kCardSide).subspan(std::size_t(4) * at.x, 4)) {
      for (int map = 0; id != Visibility::kNothing && map < kMaps; ++map)
        sum[map] += maps[id - 1][map];
      count += float(id != Visibility::kNothing);
    }
    sum[0] *= shades[at];
    for (int map = 0; count > 0 && map < kMaps; ++map) {
      const vec3 mean = sum[map] / count;
      const Texel texel(
          255.0F *
              glm::clamp(vec4(map == 0 ? from_linear(mean).srgb : mean, count / 4), 0.0F, 1.0F) +
          0.5F);
      const ivec2 to = cell * kCardSide + at + ivec2(0, (kMaps - 1 - map) * third);
      std::copy_n(&texel.x, 4, &texture.bytes[texture.row_bytes() * to.y + std::size_t(4) * to.x]);
    }
  }

  const auto first = std::uint32_t(cards.positions.size());
  for (const dvec2 corner : {dvec2(0, 0), dvec2(1, 0), dvec2(1, 1), dvec2(0, 1)}) {
    const dvec2 inside = glm::mix(dvec2(0.8 * kRim), dvec2(1 - 0.8 * kRim), corner);
    cards.positions.emplace_back(dvec3(dvec2(box.low) + inside * dvec2(box.size()), depth) * axes);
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
    add_card(sitter, mesh, {0, 0, 1}, 0, {0, row}, *texture, impostor.upright);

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
      add_card(sitter, piece, {0, 1, 0}, height_at_share((slice + 0.6) / kSlices), {1 + slice, row},
               *texture, impostor.slices);
    }
  }
  return impostors;
}

}  // namespace seep

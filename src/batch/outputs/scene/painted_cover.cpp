// The sown plants that a file leaves out are painted on its ground, as a render paints far ones.
#include "batch/outputs/scene/parts.h"
#include "core/random.h"
#include "render/baked/cover.h"

namespace seep {
namespace {

/// The box round the chosen trees of the commonest species.
Box wood_of(const SceneExport& to, const Cover& cover, std::span<const std::vector<Plant>> chosen) {
  Box box;
  float most = 0;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (!is_tall((*to.first.stands)[i].species) || cover.shares[i] <= most) continue;
    most = cover.shares[i];
    box = {};
    for (const Plant& plant : chosen[i]) box.add(plant.root);
  }
  return box;
}

Image painted(const LandPatch& patch, int index, const Cover& cover, const Box& wood) {
  // A mass of leaves shades itself, and so is darker than one leaf. These are by eye.
  constexpr float kHerbs = 0.42F;
  constexpr float kTrees = 0.33F;
  constexpr vec3 kLitter{0.1F, 0.075F, 0.04F};
  constexpr vec3 kDrier{1.6F, 1, 0.6F};
  const ivec2 size = patch.maps->colors.size;
  const Grid<vec3> bare = to_rgb(patch.maps->colors, size);
  const SamplePoints points = cells_of(patch.field.area, size);
  const Grid<float> dryness =
      sample_noise({.frequency = 0.015, .octaves = 5, .gain = 0.75}, points, 0, points.spacing.x);
  return to_image(
      make_grid(
          size,
          [&](int x, int z) {
            const dvec2 fraction = cell_center(x, z, size);
            const dvec2 cell =
                glm::clamp(fraction * double(Cover::kCells) - 0.5, 0.0, Cover::kCells - 1.0) +
                dvec2(0, index * Cover::kCells);
            const vec4 low = interpolate(cover.low, cell);
            const vec4 tall = interpolate(cover.tall, cell);
            const dvec2 place = patch.field.area.at(fraction);
            const bool standing = place.x > wood.low.x && place.x < wood.high.x &&
                                  place.y > wood.low.z && place.y < wood.high.z;
            const auto speckle = float(Random(index).fork(x).fork(z).uniform(-1, 1));
            vec3 color = glm::mix(to_linear({bare(x, z)}), kLitter,
                                  glm::smoothstep(0.5F, 0.75F, 1 - tall.a));
            color = glm::mix(kHerbs * (1.0F + 0.2F * speckle + kDrier * dryness(x, z)) * vec3(low),
                             color, low.a * low.a);
            if (!standing)
              color = glm::mix(kTrees * (1 + 0.5F * speckle) * vec3(tall), color, tall.a * tall.a);
            return from_linear(color).srgb;
          }),
      8);
}

}  // namespace

std::vector<Image> ground_colors(const SceneExport& to,
                                 std::span<const std::vector<Plant>> chosen) {
  const std::span patches = std::span(to.first.ground.land->patches).first(to.fields.size());
  std::vector<Image> colors;
  if (!to.first.biotope) {
    for (const LandPatch& patch : patches) colors.push_back(patch.maps->colors);
    return colors;
  }
  AlbedoCache albedos;
  std::vector<PlantModel> models;
  for (const Stand& stand : *to.first.stands)
    models.emplace_back(stand, to.fields[0].area, albedos);
  const Cover cover = bake_cover(*to.first.stands, models, *to.first.biotope);
  const Box wood = wood_of(to, cover, chosen);
  for (const LandPatch& patch : patches)
    colors.push_back(painted(patch, int(colors.size()), cover, wood));
  return colors;
}

}  // namespace seep

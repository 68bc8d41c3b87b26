#include "render/baked/cover.h"

#include "core/parallel.h"
#include "foliage/grove.h"

namespace seep {
namespace {

constexpr ivec2 kCoverSize(Cover::kCells);

/// The leaves of a mean plant of a grove: their colour times their area, and then that area.
vec4 usual_leaves(const Species& species, const PlantModel& model, const Grove& grove) {
  const Interval height{species.height.at(grove.ages.low), species.height.at(grove.ages.high)};
  return model.mean_leaves *
         (1.0F + vec4(kLeafTint, 0) * float(species.variation * grove.tints.at(0.5))) *
         float(height.low * height.high + height.length() * height.length() / 3);
}

/// Taller herbs hide shorter ones, and so give a meadow more than their share of its colour.
float prominence_of(const Species& species) {
  constexpr double kUsualHerb = 0.4;
  const double height = std::min(species.height.at(0.5) / kUsualHerb, 2.5);
  return species.is_thin() ? float(height * height) : 1;
}

struct LeafLayer {
  Grid<float> area{kCoverSize}, needles{kCoverSize};
  Grid<float> lowness{kCoverSize};  ///< A sum of areas over heights.
  Grid<vec4> seen{kCoverSize};      ///< A sum of colours times their weights, and of the weights.

  void add(ivec2 cell, vec4 leaves, const Species& species) {
    area[cell] += leaves.a;
    if (species.shed == Shed::needles) needles[cell] += leaves.a;
    lowness[cell] += leaves.a / float(species.height.at(0.5));
    seen[cell] += prominence_of(species) * leaves;
  }
};

struct Leaves {
  LeafLayer tall, low;
  std::vector<float> areas;  ///< Of each stand.
};

Leaves leaves_on(const Biotope::Patch& patch, std::span<const Stand> stands,
                 std::span<const PlantModel> models, const Biotope& biotope) {
  const Area& area = patch.habitat.surface.area;
  const auto place_of = [&](int x, int z) { return area.at(cell_center(x, z, kCoverSize)); };
  const Grid<float> heights = at_cell_centers(patch.habitat.surface.heights, kCoverSize);
  const Grid<Site> sites = make_grid(
      kCoverSize, [&](int x, int z) { return patch.site_at(place_of(x, z), heights(x, z)); });
  SamplePoints points = cells_of(area, kCoverSize);
  points.first -= biotope.home().travel;
  Leaves leaves{.areas = std::vector<float>(stands.size())};
  for (std::size_t i = 0; i < stands.size(); ++i) {
    const Species& species = stands[i].species;
    if (!species.is_sown() || species.habit == Habit::litter) continue;
    stop_if_interrupted();
    const Grid<float> noise = species.density.noise
                                  ? sample_noise(*species.density.noise, points, 0)
                                  : Grid<float>(kCoverSize);
    LeafLayer& layer = is_tall(species) ? leaves.tall : leaves.low;
    for (int z = 0; z < Cover::kCells; ++z) {
      for (int x = 0; x < Cover::kCells; ++x) {
        const float likelihood = biotope.likelihood(species.density, place_of(x, z), heights(x, z),
                                                    noise(x, z), sites(x, z));
        if (likelihood == 0) continue;
        // Those of lower plants are smaller than a cell.
        const Grove grove = species.habit == Habit::tree
                                ? grove_at(species, place_of(x, z) - biotope.home().travel)
                                : Grove();
        const vec4 each = usual_leaves(species, models[i], grove) * float(species.per_m2);
        layer.add({x, z}, likelihood * each, species);
        leaves.areas[i] += likelihood * each.a;
      }
    }
  }
  return leaves;
}

void add_counted(LeafLayer& layer, const Stand& stand, const PlantModel& model, const Area& area) {
  const auto per_m2 = float(Cover::kCells * Cover::kCells / (area.size.x * area.size.y));
  for (const Plant& plant : stand.plants) {
    const ivec2 cell =
        glm::clamp(ivec2(area.fraction({plant.root.x, plant.root.z}) * dvec2(kCoverSize)), ivec2(0),
                   kCoverSize - 1);
    layer.add(cell, model.mean_leaves * (plant.scale.y * plant.scale.y * per_m2), stand.species);
  }
}

/// Where there are no leaves, the colour is `usual`.
void store(const LeafLayer& leaves, vec3 usual, int patch, Grid<vec4>& map) {
  constexpr float kFewLeaves = 0.01F;
  for (int z = 0; z < Cover::kCells; ++z) {
    for (int x = 0; x < Cover::kCells; ++x) {
      const vec4 sum = leaves.seen(x, z);
      map(x, patch * Cover::kCells + z) = {(vec3(sum) + kFewLeaves * usual) / (sum.a + kFewLeaves),
                                           std::exp(-leaves.area(x, z))};
    }
  }
}

}  // namespace

bool is_tall(const Species& species) {
  constexpr double kLowestTree = 2.5;
  return !species.is_thin() && species.habit != Habit::litter &&
         species.height.at(0.5) >= kLowestTree;
}

Cover bake_cover(std::span<const Stand> stands, std::span<const PlantModel> models,
                 const Biotope& biotope) {
  const std::span<const Biotope::Patch> patches = biotope.patches();
  std::vector<Leaves> leaves(patches.size());
  for_each_in_parallel(patches.size(), [&](std::size_t i) {
    leaves[i] = leaves_on(patches[i], stands, models, biotope);
  });

  const ivec2 size = kCoverSize * ivec2(1, patches.size());
  Cover cover{Grid<vec4>(size), Grid<vec4>(size)};
  std::array<vec4, 2> colors{};
  vec2 heights(0);
  CrownForm crowns;
  for (std::size_t i = 0; i < stands.size(); ++i) {
    const Species& species = stands[i].species;
    const bool alive = species.is_sown() && species.habit != Habit::litter;
    const float share = cover.shares.emplace_back(alive ? leaves[0].areas[i] + 1e-3F : 0);
    const int layer = is_tall(species) ? 0 : 1;
    colors[layer] += share * models[i].mean_leaves / (models[i].mean_leaves.a + 1e-12F);
    heights[layer] += share * float(species.height.at(0.5));
    if (layer == 0) crowns.add(models[i].crown, share);
    if (alive && !species.is_thin())
      cover.tallest_woody = std::max(cover.tallest_woody, species.height.high);
  }
  if (colors[0].a > 0) {
    cover.tall_height = heights[0] / colors[0].a;
    cover.tall_leaves = colors[0].a / (Cover::kCells * Cover::kCells);
    cover.crown.add(crowns, 1 / colors[0].a);
  }
  if (colors[1].a > 0) cover.low_height = heights[1] / colors[1].a;
  for (std::size_t i = 0; cover.tallest_woody > 0 && i < stands.size(); ++i) {
    if (stands[i].plants.empty()) continue;
    cover.tallest_woody = std::max(cover.tallest_woody, stands[i].species.height.high);
    if (is_tall(stands[i].species))
      add_counted(leaves[0].tall, stands[i], models[i], biotope.home().surface.area);
  }
  const vec3 usual = vec3(colors[0] + colors[1]) / (colors[0].a + colors[1].a + 1e-12F);
  for (int i = 0; i < int(patches.size()); ++i) {
    store(leaves[i].tall, usual, i, cover.tall);
    store(leaves[i].low, usual, i, cover.low);
  }
  cover.stands = make_grid(size, [&](int x, int row) {
    const LeafLayer& tall = leaves[row / Cover::kCells].tall;
    const ivec2 cell(x, row % Cover::kCells);
    constexpr float kFew = 1e-3F;
    const float area = tall.area[cell] + kFew;
    return vec2(tall.needles[cell] / area, area / (tall.lowness[cell] + kFew / cover.tall_height));
  });
  return cover;
}

}  // namespace seep

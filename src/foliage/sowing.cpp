#include "foliage/sowing.h"

#include "core/interrupt.h"
#include "foliage/grove.h"

namespace seep {
namespace {

/// A species' noise is taken at the corners of this many squares along a plot.
constexpr int kNoiseCells = 16;

/// Each pair of a rank's bits picks a quarter, from the whole plot down to one cell. Which quarter
/// comes first is left to chance, or thinned plants would stand in rows.
ivec2 cell_of_rank(int rank, std::uint32_t chance) {
  ivec2 cell(0);
  for (int size = Sowing::kPlotCells / 2; size > 0; size /= 2, rank /= 4) {
    const std::uint32_t quarter = (std::uint32_t(rank) ^ chance >> 30) & 3;
    cell += size * ivec2(quarter & 1, (quarter ^ quarter >> 1) & 1);
    chance = (chance ^ chance >> 15 ^ (quarter + 1) * 0x9e3779b9) * 0x2c1b3c6d;
  }
  return cell;
}

/// As a share of the way from the least to the most. Fragments follow a power law: each doubling of
/// size is rarer than the last by one factor.
double broken_size(Interval sizes, double luck) {
  constexpr double kExponent = 0.9;
  const double ratio = std::clamp(sizes.high / (sizes.low + 1e-9), 1.01, 100.0);
  return (std::pow(1 - luck * (1 - std::pow(ratio, -kExponent)), -1 / kExponent) - 1) / (ratio - 1);
}

}  // namespace

Biotope::Biotope(std::vector<Habitat> habitats) {
  for (Habitat& habitat : habitats) {
    const Grid<vec2> slopes = slopes_of(habitat.surface);
    Grid<float> degrees = make_grid(slopes.size(), [&](int x, int z) {
      return float(std::atan(double(glm::length(slopes(x, z)))) / to_radians(1));
    });
    Grid<float> moisture = moisture_map(habitat);
    patches_.push_back({std::move(habitat), std::move(degrees), std::move(moisture)});
  }
}

Site Biotope::Patch::site_at(dvec2 point, float height) const {
  const dvec2 place = habitat.surface.area.fraction(point);
  double water = habitat.water_distance.empty() ? 1e9 : sample_cells(habitat.water_distance, place);
  const float degrees = sample_vertices(slope_degrees, place);
  if (const double cell = habitat.surface.area.size.x / habitat.cells.x;
      std::abs(water) < cell && !habitat.water_level.empty()) {
    // The map is too coarse to say where the shore is.
    const float level =
        habitat.water_level[glm::min(ivec2(place * dvec2(habitat.cells)), habitat.cells - 1)];
    const double from_shore = (height - level) / std::max(to_radians(degrees), 0.01);
    if (std::abs(from_shore) < 4 * cell) water = std::clamp(from_shore, -cell, cell);
  }
  if (habitat.surface.banks)
    water = std::min<double>(water, sample_vertices(*habitat.surface.banks, place).from_edge);
  return {degrees, sample_cells(moisture, place), water,
          habitat.turf.empty() ? 1 : sample_cells(habitat.turf, place),
          habitat.snow.empty() ? 0 : sample_cells(habitat.snow, place)};
}

const Biotope::Patch* Biotope::patch_at(dvec2 point) const {
  const auto patch = std::ranges::find_if(
      patches_, [&](const Patch& each) { return each.habitat.surface.area.holds(point); });
  return patch == patches_.end() ? nullptr : &*patch;
}

float Biotope::likelihood(const DensityParams& density, dvec2 point, float height, float noise,
                          const Site& site) const {
  const dvec2 in_image = density.image ? reflected_fraction(home().surface.area, point) : dvec2(0);
  const float mask =
      mask_at(density, {point - home().travel, in_image, noise, height}, home().relief);
  return mask > 0 ? likelihood_at(density, mask, site, home().side) : 0;
}

Sowing::Sowing(const Species& species, const Biotope& biotope)
    : species_(species), biotope_(biotope), cell_(1 / std::sqrt(species.per_m2)) {}

Sowing::Plot Sowing::plot_at(dvec2 point) const {
  return glm::floor((point - biotope_.home().travel) / plot_side());
}

dvec2 Sowing::corner_of(Plot plot) const {
  return dvec2(plot) * plot_side() + biotope_.home().travel;
}

std::vector<Plant> Sowing::plants_in(Plot plot, int seeds) const {
  constexpr float kSunkInSnow = 0.55F;  // Of a stone's height.
  constexpr float kDeepestSnow = 1.5F;  // In metres. It hides any stone that is lower.
  const DensityParams& density = species_.density;
  const Random stream = Random(species_.seed).fork(plot.x).fork(plot.y);
  const std::uint32_t order = stream.fork("order").bits();
  const Grid<float> noise =
      density.noise ? sample_noise(*density.noise,
                                   {dvec2(plot) * plot_side(), dvec2(plot_side() / kNoiseCells),
                                    ivec2(kNoiseCells + 1)},
                                   0)
                    : Grid<float>({1, 1});
  const double play = 1 - density.spacing / cell_;
  std::vector<Plant> plants;
  for (int rank = 0; rank < seeds; ++rank) {
    Random random = stream.fork(rank);
    const ivec2 cell = cell_of_rank(rank, order);
    // Every other row is shifted by half a cell, which hides the rows of plants that keep apart.
    const dvec2 within = dvec2(cell) + dvec2(0.5 * (cell.y % 2) * (1 - play), 0) +
                         play * dvec2{random.uniform(), random.uniform()};
    const vec2 point = corner_of(plot) + within * cell_;
    const Biotope::Patch* patch = biotope_.patch_at(point);
    if (patch == nullptr) continue;
    const HeightField& surface = patch->habitat.surface;
    const float height = height_at(surface, point);
    const Site site = patch->site_at(point, height);
    const float likelihood = biotope_.likelihood(
        density, point, height, sample_vertices(noise, within / double(kPlotCells)), site);
    if (random.uniform() >= likelihood) continue;
    // Plants are smaller towards the edge of where they can grow, and most litter is small.
    const Grove grove = grove_at(species_, dvec2(point) - biotope_.home().travel);
    const double luck = grove.ages.at(random.uniform());
    const double age =
        (species_.habit == Habit::litter ? broken_size(species_.height, luck) : luck) *
        (0.6 + 0.4 * likelihood);
    Plant plant =
        draw_plant(species_, point, age, species_.per_m2 * std::pow(likelihood, 3), random);
    plant.tint = float(grove.tints.at((plant.tint + 1) / 2));
    plant.root.y = height;
    plant.rank = rank;
    const Plot place = plot * std::int64_t(kPlotCells) + Plot(cell) + std::int64_t(0x8000);
    plant.number = std::uint32_t(place.y & 0xffff) << 16 | std::uint32_t(place.x & 0xffff);
    if (!clears_river(species_, plant, surface) || !biotope_.home().fits(plant.root, plant.scale.y))
      continue;
    if (species_.habit == Habit::tree &&
        biotope_.home().crags.stands_over(plant.root, site.slope_degrees))
      continue;
    if (species_.habit == Habit::litter) {
      if (plant.scale.y < kDeepestSnow * glm::smoothstep(0.3F, 0.8F, site.snow)) continue;
      tilt_to(surface, plant);
      plant.root.y -= kSunkInSnow * site.snow * plant.scale.y;
    }
    plants.push_back(plant);
  }
  return plants;
}

void Sowing::each_within(const Area& area,
                         const std::function<void(std::span<const Plant>)>& take) const {
  const Plot first = plot_at(area.origin - cell_);
  const Plot last = plot_at(area.origin + area.size + cell_);
  for (Plot plot = first; plot.y <= last.y; ++plot.y) {
    for (plot.x = first.x; plot.x <= last.x; ++plot.x) {
      stop_if_interrupted();
      std::vector<Plant> plants = plants_in(plot);
      std::erase_if(plants, [&](const Plant& plant) {
        return !area.holds({plant.root.x, plant.root.z});
      });
      take(plants);
    }
  }
}

void each_plant_within(const Stand& stand, const Biotope* biotope, const GroundChange* ground,
                       const Area& area, const std::function<void(std::span<const Plant>)>& take) {
  if (!stand.species.is_sown()) {
    take(stand.plants);
    return;
  }
  Sowing(stand.species, *biotope).each_within(area, [&](std::span<const Plant> sown) {
    std::vector<Plant> plants(sown.begin(), sown.end());
    if (ground != nullptr) carry_plants(plants, *ground);
    take(plants);
  });
}

}  // namespace seep

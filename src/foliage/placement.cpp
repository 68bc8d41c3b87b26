#include "foliage/placement.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include <fmt/core.h>
#include <bit>
#include <unordered_map>
#include "core/error.h"
#include "core/random.h"
#include "foliage/model.h"

namespace seep {
namespace {

constexpr double kSteepestTilt = 1.2;  ///< As a rise per metre. A Plant holds little more.

/// Draws points of the unit square, each cell of a map as often as its value says.
class WeightedPoints {
 public:
  explicit WeightedPoints(const Grid<float>& weights)
      : size_(weights.size()), totals_(weights.values().begin(), weights.values().end()) {
    std::partial_sum(totals_.begin(), totals_.end(), totals_.begin());
  }

  dvec2 draw(Random& random) const {
    const double pick = random.uniform() * totals_.back();
    const auto cell =
        int(std::upper_bound(totals_.begin(), totals_.end() - 1, pick) - totals_.begin());
    const dvec2 within{random.uniform(), random.uniform()};
    return (dvec2(ivec2(cell % size_.x, cell / size_.x)) + within) / dvec2(size_);
  }

 private:
  ivec2 size_;
  std::vector<double> totals_;
};

/// It takes no random number, so that a plant's place never depends on how many shapes there are.
int shape_for(const Species& species, const Plant& plant, double age, double per_m2) {
  constexpr double kCrownArea = 0.2;  // In squares of the height.
  constexpr double kCrowdedCover = 0.52;
  const double chance = Random(std::bit_cast<std::uint32_t>(plant.tint)).uniform();
  if (species.shapes.size() != kTreeShapes) return int(chance * double(species.shape_count()));
  const double look = glm::mix(age, chance, 0.25);
  if (kCrownArea * std::pow(species.height.at(0.5), 2) * per_m2 > kCrowdedCover * (0.5 + chance))
    return int(look > 0.45 ? TreeShape::crowded : TreeShape::suppressed);
  return int(look < 0.27 ? TreeShape::young : look > 0.66 ? TreeShape::old : TreeShape::mature);
}

Plant draw_counted(const Species& species, const Area& area, dvec2 point, Random& random) {
  const double age = random.uniform();
  return draw_plant(species, point, age, species.count / (area.size.x * area.size.y), random);
}

/// Poisson-disk sampling by dart throwing: points that keep a least distance from each other.
class PoissonDisk {
 public:
  explicit PoissonDisk(double spacing) : spacing_(spacing) {}

  /// Takes a point if there is room for it.
  bool admit(dvec2 point) {
    if (spacing_ == 0) return true;
    const auto key_of = [&](dvec2 step) {
      const glm::vec<2, std::int64_t> cell(glm::floor(point / spacing_) + step);
      return std::uint64_t(cell.x) * 0x9e3779b97f4a7c15 + std::uint64_t(cell.y);
    };
    for (int i = 0; i < 9; ++i) {
      const auto [first, end] = points_.equal_range(key_of(ivec2(i % 3 - 1, i / 3 - 1)));
      if (std::any_of(first, end, [&](const auto& other) {
            return glm::distance(other.second, point) < spacing_;
          }))
        return false;
    }
    points_.emplace(key_of({0, 0}), point);
    return true;
  }

 private:
  double spacing_;
  std::unordered_multimap<std::uint64_t, dvec2> points_;
};

/// Places a species as if there were no objects, and then replaces the plants that they are in the
/// way of. So the others never move.
class Planting {
 public:
  Planting(const Species& species, const Habitat& habitat)
      : species_(species),
        habitat_(habitat),
        stream_(species.seed),
        plants_(species.count),
        vacant_(species.count, 1) {}

  std::vector<Plant> run() {
    const WeightedPoints points(open_density_map(species_.density, habitat_));
    species_.density.spacing == 0 ? scatter(points) : space_out(points);
    if (std::ranges::count(vacant_, 1) > 0) squeeze_in();
    reroot(plants_, habitat_.surface);
    for (Plant& plant : species_.habit == Habit::litter ? plants_ : std::span<Plant>())
      tilt_to(habitat_.surface, plant);
    return std::move(plants_);
  }

 private:
  /// For each plant that is wanted. Past this, objects leave too little room to find by chance.
  static constexpr std::int64_t kMostDraws = 64;

  [[nodiscard]] bool fits(const Plant& plant) const {
    if (!clears_river(species_, plant, habitat_.surface)) return false;
    if (!habitat_.headroom) return true;
    const vec2 place(plant.root.x, plant.root.z);
    return habitat_.fits({place.x, height_at(habitat_.surface, place), place.y}, plant.scale.y);
  }

  void scatter(const WeightedPoints& points) {
#pragma omp parallel for schedule(static)
    for (int i = 0; i < species_.count; ++i) {
      Random random = stream_.fork(i);
      for (int draws = 0; vacant_[i] != 0 && draws < kMostDraws; ++draws) {
        const dvec2 point = habitat_.surface.area.at(points.draw(random));
        plants_[i] = draw_counted(species_, habitat_.surface.area, point, random);
        vacant_[i] = std::uint8_t(!fits(plants_[i]));
      }
    }
  }

  /// Nothing if the land is full.
  std::optional<Plant> throw_dart(const WeightedPoints& points, PoissonDisk& disk,
                                  Random random) const {
    constexpr int kMostTries = 300;
    for (int tries = 0; tries <= kMostTries; ++tries) {
      const vec2 point = habitat_.surface.area.at(points.draw(random));
      if (disk.admit(point)) return draw_counted(species_, habitat_.surface.area, point, random);
    }
    return std::nullopt;
  }

  /// A plant that does not fit still keeps the others away, and one from past `count` stands in.
  void space_out(const WeightedPoints& points) {
    PoissonDisk disk(species_.density.spacing);
    auto gap = vacant_.begin();
    for (std::int64_t i = 0; i < kMostDraws * species_.count; ++i) {
      if (i >= species_.count && (gap = std::find(gap, vacant_.end(), 1)) == vacant_.end()) return;
      const std::optional<Plant> plant = throw_dart(points, disk, stream_.fork(i));
      if (!plant) return;
      if (!fits(*plant)) continue;
      const std::size_t slot = i < species_.count ? i : gap - vacant_.begin();
      plants_[slot] = *plant;
      vacant_[slot] = 0;
    }
  }

  /// Puts what is left in any cell that no object stands on, however low a roof is.
  void squeeze_in() {
    const WeightedPoints points(density_map(species_.density, habitat_));
    PoissonDisk disk(species_.density.spacing);
    for (int i = 0; i < species_.count; ++i) {
      if (vacant_[i] == 0) disk.admit({plants_[i].root.x, plants_[i].root.z});
    }
    for (int i = 0; i < species_.count; ++i) {
      if (vacant_[i] == 0) continue;
      const std::optional<Plant> plant = throw_dart(points, disk, stream_.fork(i));
      if (!plant) {
        throw InputError(fmt::format(R"(only {} fit at that spacing; lower "count" or "spacing")",
                                     std::ranges::count(vacant_, 0)));
      }
      plants_[i] = *plant;
      vacant_[i] = 0;
    }
  }

  const Species& species_;
  const Habitat& habitat_;
  Random stream_;
  std::vector<Plant> plants_;
  std::vector<std::uint8_t> vacant_;
};

}  // namespace

Plant draw_plant(const Species& species, dvec2 point, double age, double per_m2, Random& random) {
  constexpr double kBladeWidthPerHeight = 0.07;
  const double height = species.height.at(age);
  const double turn = random.uniform(0, 2 * kPi);
  const double tint = random.uniform(-1, 1);
  const double arch = species.curve * height * random.uniform(0.2, 1.8);
  const dvec3 blade(species.width.value_or(kBladeWidthPerHeight * height), height, arch);
  const double girth = species.shapes.empty() ? height : height * random.uniform(0.85, 1.2);
  Plant plant{vec3(point.x, 0, point.y), species.mesh ? vec3(girth, height, girth) : vec3(blade),
              vec2(std::cos(turn), std::sin(turn)), float(tint)};
  if (species.shapes.size() > 1) plant.shape = shape_for(species, plant, age, per_m2);
  return plant;
}

void tilt_to(const HeightField& surface, Plant& plant) {
  const dvec2 place(plant.root.x, plant.root.z);
  const auto rise = [&](dvec2 step) {
    return (height_at(surface, place + step) - height_at(surface, place - step)) /
           (2 * glm::length(step));
  };
  const double reach = 2.0 * plant.scale.y;
  plant.tilt =
      glm::round(double(Plant::kTiltSteps) * glm::clamp(dvec2(rise({reach, 0}), rise({0, reach})),
                                                        -kSteepestTilt, kSteepestTilt));
}

bool clears_river(const Species& species, const Plant& plant, const HeightField& surface) {
  constexpr float kModelsReach = 0.72F;    // Of its girth.
  constexpr float kLeastReach = 0.34F;     // Likewise. Slender trees would wall it in.
  constexpr float kRoomForACamera = 0.6F;  // In metres.
  constexpr float kOpenWater = 0.68F;      // About this share of its width is too quick for herbs.
  if (!surface.banks || species.habit == Habit::litter) return true;
  const Bank bank =
      sample_vertices(*surface.banks, surface.area.fraction({plant.root.x, plant.root.z}));
  if (species.is_thin()) {
    const float open = kOpenWater + 0.35F * plant.facing.x * plant.facing.y + 0.15F * plant.tint;
    return bank.from_middle > open * (bank.from_middle - bank.from_edge);
  }
  const float reach = species.shapes.empty() ? kModelsReach : species.shapes[plant.shape].reach;
  return bank.from_middle > std::max(reach, kLeastReach) * plant.scale.x + kRoomForACamera;
}

std::vector<Plant> potted_plants(const Species& species, const SpotFinder& spot_in) {
  std::vector<Plant> plants;
  for (int i = 0; i < species.count; ++i) {
    Random random = Random(species.seed).fork(i);
    const double age = random.uniform();
    plants.push_back(draw_plant(species, {0, 0}, age, 0, random));
    const auto [place, up] = spot_in(*species.vessel, species.count > 1 ? &random : nullptr);
    plants.back().root = place;
    const dvec2 aside(up.x, up.z);
    plants.back().tilt = glm::round(-double(Plant::kTiltSteps) * aside /
                                    std::max({up.y, glm::length(aside) / kSteepestTilt, 1e-9}));
    plants.back().number = i;
  }
  return plants;
}

Stand plant_stand(const Species& species, const Habitat& habitat) {
  if (species.vessel) return {species, model_of(species), potted_plants(species, habitat.spot_in)};
  Stand stand{species, model_of(species),
              species.is_sown() ? std::vector<Plant>() : Planting(species, habitat).run()};
  for (std::uint32_t number = 0; Plant & plant : stand.plants) plant.number = number++;
  return stand;
}

std::vector<Stand> plant_stands(std::span<const Species> foliage, const Habitat& habitat) {
  std::vector<Stand> stands;
  stands.reserve(foliage.size());
  for (const Species& species : foliage) stands.push_back(plant_stand(species, habitat));
  return stands;
}

TravellingStand::TravellingStand(const Species& species, const Habitat& first, dvec2 repeat)
    : seeds_{species, model_of(species), {}, true}, period_(first.surface.area.size) {
  const dvec2 whole = period_;
  for (int axis = 0; axis < 2; ++axis) {
    const double length = std::abs(repeat[axis]);
    if (length > 0)
      period_[axis] = std::max(length / std::ceil(length / whole[axis]), whole[axis] / 64);
  }
  const Grid<float> map = density_map(species.density, first);
  const double mean =
      std::accumulate(map.values().begin(), map.values().end(), 0.0) / double(map.values().size());
  const auto count = int(
      std::ceil(species.count / std::max(mean, 0.1) * period_.x / whole.x * period_.y / whole.y));
  const double spacing = species.density.spacing;
  PoissonDisk disk(spacing);
  for (int i = 0; i < count; ++i) {
    Random random = Random(species.seed).fork(i);
    // Seeds keep their spacing from those of the next repeat by staying clear of its edge.
    const dvec2 point =
        dvec2{random.uniform(), random.uniform()} * glm::max(period_ - spacing, 0.0);
    if (!disk.admit(point)) continue;
    seeds_.plants.push_back(draw_counted(species, first.surface.area, point, random));
    seeds_.plants.back().number = i;
    seeds_.plants.back().root.y = float(random.uniform(0, 0.9));
  }
}

Stand TravellingStand::in(const Habitat& habitat) const {
  const Area& area = habitat.surface.area;
  const Grid<float> map = density_map(seeds_.species.density, habitat);
  const dvec2 shift = glm::mod(habitat.travel, period_) - period_;
  const ivec2 repeats = glm::ceil(area.size / period_) + 1.0;
  Stand stand{seeds_.species, seeds_.model, {}, true};
  for (const Plant& seed : seeds_.plants) {
    for (int i = 0; i < repeats.x * repeats.y; ++i) {
      const dvec2 place = (dvec2(seed.root.x, seed.root.z) + shift +
                           dvec2(ivec2(i % repeats.x, i / repeats.x)) * period_) /
                          area.size;
      const double inset = std::min({place.x, place.y, 1 - place.x, 1 - place.y});
      if (inset <= 0) continue;
      const float size =
          ease_in(inset, 0.06) * ease_in(sample_cells(map, place) - seed.root.y, 0.1);
      if (size <= 0.01F) continue;
      Plant& plant = stand.plants.emplace_back(seed);
      plant.root = {area.at(place).x, 0, area.at(place).y};
      plant.scale = size * seed.scale;
      // Each lap of the pattern is another plant.
      const dvec2 lap = dvec2(ivec2(i % repeats.x, i / repeats.x)) +
                        glm::round((shift - habitat.travel) / period_);
      plant.number += std::uint32_t(seeds_.plants.back().number + 1) *
                      std::uint32_t(glm::dot(glm::mod(lap, 4.0), dvec2(1, 4)));
    }
  }
  reroot(stand.plants, habitat.surface);
  return stand;
}

void reroot(std::span<Plant> plants, const HeightField& surface) {
#pragma omp parallel for schedule(static) if (plants.size() > 30000)
  for (Plant& plant : plants) plant.root.y = height_at(surface, {plant.root.x, plant.root.z});
}

void carry_plants(std::span<Plant> plants, const GroundChange& ground) {
#pragma omp parallel for schedule(static) if (plants.size() > 5000)
  for (Plant& plant : plants) {
    const Ride ride = ground.ride_from({plant.root.x, plant.root.z}, 0.1 * plant.scale.y);
    plant.root += ride.shift;
    plant.tilt =
        glm::clamp(glm::round(vec2(plant.tilt) + Plant::kTiltSteps * ride.tilt), -120.0F, 120.0F);
  }
}

}  // namespace seep

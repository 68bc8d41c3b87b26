#include "render/passes/sown_plants.h"

#include <bit>

#include "core/interrupt.h"

namespace seep {
namespace {

// How many pixels tall a plant is, at standard quality, where it ends or starts to thin.
constexpr float kTallEnd = 3.8F;
constexpr float kWoodyEnd = 1.3F;
constexpr float kHerbThinning = 16;
/// Of one species, in a view. Denser ones end sooner.
constexpr double kMostInView = 1.2e6;

/// The width of a pixel within which a view holds this many plants.
float pixel_holding(double plants, double per_m2, const View& view) {
  const vec2 half = vec2(view.size) / 2.0F;
  if (view.orthographic)
    return float(std::sqrt(plants * std::max(std::abs(view.forward.y), 0.05F) /
                           (4 * per_m2 * half.x * half.y)));
  // The steeper it looks, the more of its surroundings it takes in.
  const double wedge = std::atan(glm::length(half) / view.pixels_per_metre);
  return float(std::sqrt(plants / (per_m2 * wedge)) / view.pixels_per_metre);
}

SownRange range_of(const Species& species, const PlantModel& model, const Cover& cover,
                   const View& view, float tolerance) {
  const float size = float(species.height.at(0.5)) * model.lod.bulk() / std::sqrt(tolerance / 0.6F);
  if (species.is_thin()) {
    return SownRange::of_herbs(
        std::min(size / kHerbThinning,
                 pixel_holding(kMostInView / SownRange::kThinnedOverWhole, species.per_m2, view)));
  }
  // A stand's trees end together, or the last would be seen against their own far canopy.
  // Those that stand far apart never merge into one, so they go on as dots.
  const float apart = glm::mix(2.6F, 1.0F, glm::smoothstep(0.1F, 0.45F, cover.tall_leaves));
  const float end =
      is_tall(species)
          ? apart * size * std::min(cover.tall_height / float(species.height.at(0.5)), 1.4F) /
                kTallEnd
          : (species.habit == Habit::litter ? 1 : std::sqrt(apart)) * size / kWoodyEnd;
  return {std::min(end, pixel_holding(kMostInView, species.per_m2, view))};
}

}  // namespace

/// Walks down a quadtree of plots.
class SownPlants::Search {
 public:
  Search(OneSpecies& into, const BakedScene& baked, std::size_t stand, const View& view,
         const PixelWidths& widths)
      : out_(into),
        land_(baked.land->land()),
        ground_(baked.scene.ground.change.get()),
        species_((*baked.scene.stands)[stand].species),
        sowing_(species_, *baked.scene.biotope),
        widths_(widths),
        frustums_{Frustum(view, {{0, 0}, view.size})} {
    constexpr float kLowestSun = 0.1F;  // Its sine.
    Random random(0);
    reach_ = 1.3F *
             baked.plants[stand].lod.reach(draw_plant(species_, {0, 0}, 1, 0, random),
                                           baked.scene.wind) *
             (out_.range.thins() ? 3.0F : 1.0F);
    if (ground_ != nullptr) {
      const Area& area = ground_->now->area;
      const dvec2 end = area.origin + area.size;
      moving_ = {{area.origin.x, -HUGE_VAL, area.origin.y}, {end.x, HUGE_VAL, end.y}};
      for (const vec2 way : ground_->carried.values())
        farthest_ = std::max(farthest_, glm::length(way));
    }
    const vec3 sun = baked.scene.environment.daylight.toward_sun;
    shadow_ = -sun * (float(species_.height.high) / std::max(sun.y, kLowestSun));
    if (!baked.scene.water.surface.positions.empty() && is_mirrored(species_, baked.scene))
      frustums_.emplace_back(mirrored(view, baked.scene.water.mirror_level),
                             Tile{{0, 0}, view.size});
  }

  void run() {
    const Area& land = land_.patches.back().field.area;
    const Sowing::Plot first = sowing_.plot_at(land.origin) - std::int64_t(1);
    const Sowing::Plot span = sowing_.plot_at(land.origin + land.size) - first + std::int64_t(1);
    visit(first, std::int64_t(std::bit_ceil(std::uint64_t(std::max(span.x, span.y)))));
    std::ranges::stable_sort(out_.groups, {}, [&](const PlantGroup& group) {
      return glm::distance(group.center, widths_.eye);
    });
  }

 private:
  [[nodiscard]] bool is_needed(vec3 center, float radius) const {
    return widths_.at(center, radius) < out_.range.end &&
           std::ranges::any_of(frustums_, [&](const Frustum& frustum) {
             return frustum.touches(center + shadow_ / 2.0F,
                                    radius + reach_ + glm::length(shadow_) / 2);
           });
  }

  void visit(Sowing::Plot first, std::int64_t plots) {
    const double side = double(plots) * sowing_.plot_side();
    const dvec2 corner = sowing_.corner_of(first);
    Box box;
    for (int i = 0; i < 9; ++i) {
      const dvec2 place = corner + side / 2 * dvec2(ivec2(i % 3, i / 3));
      box.add({place.x, height_on(land_, place), place.y});
    }
    const Area& land = land_.patches.back().field.area;
    const dvec2 end = land.origin + land.size;
    if (!box.meets({{land.origin.x, -HUGE_VAL, land.origin.y}, {end.x, HUGE_VAL, end.y}})) return;
    // Between those points, the ground may rise or fall further.
    const auto radius = float(glm::length(box.size()) / 2 + 0.25 * side);
    if (!is_needed(box.center(), radius + (box.meets(moving_) ? farthest_ : 0))) return;
    if (plots == 1) {
      add(first, widths_.at(box.center(), radius));
      return;
    }
    for (int quarter = 0; quarter < 4; ++quarter)
      visit(first + plots / 2 * Sowing::Plot(quarter % 2, quarter / 2), plots / 2);
  }

  void add(Sowing::Plot index, float pixel) {
    stop_if_interrupted();
    const Plot& plot = plot_of(out_, sowing_, index, out_.range.seeds_at(pixel));
    if (plot.plants.empty()) return;
    std::span<const Plant> plants = plot.plants;
    const bool carried = ground_ != nullptr && plot.roots.meets(moving_);
    const bool copied = out_.range.thins() || carried;
    if (copied) {
      std::vector<Plant>& own = out_.thinned.emplace_back(
          out_.range.thins() ? thinned(plants, out_.range, widths_, !species_.mesh) : plot.plants);
      if (carried) carry_plants(own, *ground_);
      plants = own;
    }
    // Its ball must not depend on how many seeds an earlier frame wanted.
    Box roots = copied ? Box() : plot.roots;
    for (const Plant& plant : copied ? plants : std::span<const Plant>()) roots.add(plant.root);
    if (!plants.empty())
      out_.groups.push_back(
          {roots.center(), float(glm::length(roots.size()) / 2) + 2 * reach_, plants});
  }

  OneSpecies& out_;
  const Land& land_;
  const GroundChange* ground_;
  Box moving_;          ///< Holds all of the ground that can move.
  float farthest_ = 0;  ///< That it has carried anything.
  const Species& species_;
  Sowing sowing_;
  const PixelWidths& widths_;
  std::vector<Frustum> frustums_;
  float reach_;
  vec3 shadow_;
};

const SownPlants::Plot& SownPlants::plot_of(OneSpecies& species, const Sowing& sowing,
                                            Sowing::Plot index, int seeds) {
  Plot& plot = species.plots[{index.x, index.y}];
  if (plot.seeds < seeds) {
    plot = {seeds, sowing.plants_in(index, seeds)};
    plot.plants.shrink_to_fit();
    for (const Plant& plant : plot.plants) plot.roots.add(plant.root);
  }
  plot.used = true;
  return plot;
}

void SownPlants::update(const BakedScene& baked, const View& view, float tolerance) {
  const std::vector<Stand>& stands = *baked.scene.stands;
  if (std::exchange(biotope_, baked.scene.biotope) != biotope_) {
    species_.clear();
    canopy_.reset();
  }
  if (!biotope_) return;
  species_.resize(stands.size());
  widths_ = PixelWidths::of(view);
  vec2 ends(0);
  vec2 shares(0);
  for (std::size_t i = 0; i < stands.size(); ++i) {
    if (!stands[i].species.is_sown()) continue;
    OneSpecies& one = species_[i];
    std::erase_if(one.plots, [](const auto& entry) { return !entry.second.used; });
    for (auto& [index, plot] : one.plots) plot.used = false;
    one.groups.clear();
    one.thinned.clear();
    one.range = range_of(stands[i].species, baked.plants[i], *baked.cover, view, tolerance);
    Search(one, baked, i, view, widths_).run();
    const int layer = is_tall(stands[i].species) ? 0 : 1;
    ends[layer] += baked.cover->shares[i] * one.range.end;
    shares[layer] += baked.cover->shares[i];
  }
  constexpr float kNever = 1e30F;
  for (int layer = 0; layer < 2; ++layer)
    handovers_[layer] = shares[layer] > 0
                            ? std::max(SownRange::kFadeFrom * ends[layer] / shares[layer], 1e-9F)
                            : kNever;
}

dvec2 canopy_center(const RenderScene& scene, double side) {
  const dvec3 ahead = scene.camera.pose.place({0, 0, -0.2 * side});
  return {ahead.x, ahead.z};
}

std::shared_ptr<const Canopy> SownPlants::canopy(const BakedScene& baked) {
  constexpr int kCells = 128;
  constexpr double kCellsForAPlant = 11;  // Along the tallest one's height.
  constexpr double kMostPlants = 3e5;
  const double tallest = biotope_ ? baked.cover->tallest_woody : 0;
  if (tallest == 0) return nullptr;
  const double cell = tallest / kCellsForAPlant;
  const dvec2 travel = baked.scene.ground.travel;
  const Area area{
      (glm::round((canopy_center(baked.scene, kCells * cell) - travel) / cell) - kCells / 2.0) *
              cell +
          travel,
      dvec2(kCells * cell)};
  if (canopy_ && canopy_->area.origin == area.origin) return canopy_;

  std::vector<CanopyPlants> plants;
  for (std::size_t i = 0; i < species_.size(); ++i) {
    const Stand& stand = (*baked.scene.stands)[i];
    const Species& species = stand.species;
    plants.push_back({stand, baked.plants[i], stand.plants});
    if (!species.is_sown() || species.is_thin() || species.habit == Habit::litter ||
        species.most_on(area) > kMostPlants)
      continue;
    const Sowing sowing(species, *biotope_);
    const Sowing::Plot first = sowing.plot_at(area.origin - 1 / std::sqrt(species.per_m2));
    const Sowing::Plot last = sowing.plot_at(area.origin + area.size);
    for (Sowing::Plot at = first; at.y <= last.y; ++at.y) {
      for (at.x = first.x; at.x <= last.x; ++at.x)
        plants.push_back(
            {stand, baked.plants[i], plot_of(species_[i], sowing, at, Sowing::kSeeds).plants});
    }
  }
  canopy_ =
      std::make_shared<const Canopy>(bake_canopy(plants, area, ivec2(kCells), float(tallest)));
  return canopy_;
}

}  // namespace seep

// Sown plants have no end, so a file holds those that matter most to its camera.
#include "batch/outputs/scene/parts.h"
#include "render/scene/sown_range.h"

namespace seep {
namespace {

/// In a picture a thousand pixels tall, a plant this many of its heights away spans about four.
constexpr double kHeightsInSight = 300;

using TakePlants = std::function<void(std::span<const Plant>)>;

/// So far from the ground at the foot of the first picture, towards that in its middle.
dvec2 past_foreground(const SceneExport& to, double metres) {
  const Camera& camera = to.first.camera;
  const dvec2 eye(camera.pose.position.x, camera.pose.position.z);
  const double height =
      std::max(camera.pose.position.y - height_on(*to.first.ground.land, eye), 1e-3);
  const auto ground_at = [&](double below, double least_descent) {
    const dvec3 way = camera.pose.turn({0, -below, -1});
    return eye + dvec2(way.x, way.z) * (height / std::max(-way.y, least_descent));
  };
  const dvec2 foot = ground_at(std::tan(to_radians(camera.fov_degrees) / 2), 0.25);
  const dvec2 middle = ground_at(0, 1e-4);
  return glm::mix(foot, middle, std::min(metres / (glm::distance(foot, middle) + 1e-9), 1.0));
}

/// As many as would fill an area. Herbs that it could not take out of sight thin out as in a
/// render.
void each_near(const SceneExport& to, const Species& species, const Sowing& sowing, double area,
               const TakePlants& take) {
  const double in_sight = 2 * kHeightsInSight * species.height.at(0.5);
  if (!species.is_thin() || area >= in_sight * in_sight) {
    const double side = std::min(std::sqrt(area), in_sight);
    sowing.each_within({past_foreground(to, 0.25 * side) - side / 2, dvec2(side)}, take);
    return;
  }
  const SownRange range = SownRange::of_herbs(
      float(std::sqrt(area / (kPi * (1 + SownRange::kGrowing) * SownRange::kThinnedOverWhole))));
  const dvec2 middle = past_foreground(to, 0.3 * range.thinned_from);
  const PixelWidths metres{{middle.x, height_on(*to.first.ground.land, middle), middle.y}, 1, 0};
  const Sowing::Plot first = sowing.plot_at(middle - double(range.end));
  const Sowing::Plot last = sowing.plot_at(middle + double(range.end));
  for (Sowing::Plot plot = first; plot.y <= last.y; ++plot.y) {
    for (plot.x = first.x; plot.x <= last.x; ++plot.x) {
      const dvec2 corner = sowing.corner_of(plot);
      const auto nearest =
          float(glm::distance(middle, glm::clamp(middle, corner, corner + sowing.plot_side())));
      take(thinned(sowing.plants_in(plot, range.seeds_at(nearest)), range, metres, !species.mesh));
    }
  }
}

/// Those of the whole terrain if they are few enough, and those round the camera.
std::vector<Plant> chosen_of(const SceneExport& to, const Species& species) {
  const std::vector<HeightField>& fields = to.fields;
  const Area& terrain = fields[0].area;
  const double most_area = to.most_sown / species.per_m2;
  const double spare = most_area - terrain.size.x * terrain.size.y;
  const bool whole = spare > (fields.size() > 1 ? most_area / 2 : 0);
  std::vector<Plant> plants;
  const Sowing sowing(species, *to.first.biotope);
  if (whole)
    sowing.each_within(terrain, [&](std::span<const Plant> some) {
      plants.insert(plants.end(), some.begin(), some.end());
    });
  if (whole && fields.size() == 1) return plants;
  each_near(to, species, sowing, spare > most_area / 2 ? spare : most_area,
            [&](std::span<const Plant> some) {
              for (Plant plant : some) {
                const dvec2 place(plant.root.x, plant.root.z);
                const auto field = std::ranges::find_if(
                    fields, [&](const HeightField& each) { return each.area.holds(place); });
                if (field == fields.end() || (whole && field == fields.begin())) continue;
                plant.root.y = height_at(*field, place);
                plants.push_back(plant);
              }
            });
  return plants;
}

}  // namespace

std::vector<std::vector<Plant>> choose_plants(const SceneExport& to) {
  std::vector<std::vector<Plant>> plants;
  for (const Stand& stand : *to.first.stands)
    plants.push_back(stand.species.is_sown() ? chosen_of(to, stand.species) : stand.plants);
  return plants;
}

}  // namespace seep

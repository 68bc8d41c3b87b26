#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "foliage/built_in.h"
#include "foliage/model.h"
#include "foliage/placement.h"
#include "scene/habitat.h"
#include "scene/sections/keys.h"
#include "scene/sections/model_keys.h"
#include "scene/sections/names.h"

namespace seep {
namespace {

using namespace field;

struct SpeciesDraft {
  std::string vessel;
  const BuiltInPlant* plant = built_in_plants().data();
  ModelDraft model;
  std::optional<Interval> elevation;
};

Field density_field(DensityParams& density, SpeciesDraft& draft) {
  return object([&] {
    return mask_keys(density) +
           Keys{
               {"elevation", interval(draft.elevation, kShare),
                "In place of `height`, from 0 at the lowest ground to 1 at the highest. Those two "
                "set no limit."},
               {"slope", interval(density.slopes, {0, 90, "degrees"}),
                "The slopes of ground that it keeps between."},
               {"moisture", interval(density.moisture, kShare),
                "The moisture that it keeps between: 1 beside water, and 0 on dry heights."},
               {"turf", flag(density.turf),
                "Keeps it to ground that `terrain.materials` makes grassy, and off bare soil. "
                "Under a `grass_cover` below 1, it keeps out of hollows that rain can fill too."},
               {"water_distance",
                interval(density.water_distance, kCoordinate).by_default("out of water bodies"),
                "How far it keeps from a body, a river or a source's stream. Below 0 is in the "
                "water."},
               {"spacing", number(density.spacing, {0, 1e7, "m"}),
                "The least distance between two of its plants."},
           };
  });
}

Field plant_field(Species& species, const BuiltInPlant*& chosen) {
  return one_of(names_in(built_in_plants()), 0, [&](std::size_t i) {
    chosen = &built_in_plants()[i];
    species.count = chosen->count;
    species.height = chosen->height;
    species.stiffness = chosen->stiffness;
    species.flutter = chosen->flutter;
  });
}

Keys species_keys(Species& species, SpeciesDraft& draft) {
  return Keys{
             {"name", text(species.name, "a name").by_default("the plant's, or the mesh file's"),
              "Names the species in meshes and picks its random stream."},
             {"plant", plant_field(species, draft.plant),
              "A built-in plant, shaped by the seed. It sets the defaults of count, height, "
              "stiffness and "
              "flutter."},
         } +
         model_keys(draft.model, "plant") +
         Keys{
             {"count",
              whole(species.count, {0, 20'000'000}).by_default("the plant's own, or 50 meshes"),
              "Exactly how many there are, or about so many on land that scrolls."},
             {"per_m2", number(species.per_m2, {1e-8, 1e5}).by_default("none"),
              "In place of `count`: how many stand on a square metre at full density, wherever "
              "there is land."},
             {"in", text(draft.vessel, "a name").by_default("the land"),
              "An object with soil in it, where it grows instead. The defaults of `count` and "
              "`height` then suit that."},
             {"height", interval(species.height, {1e-4, 1e4, "m"}),
              "The height above the root. Each plant draws its own from a range."},
             {"width", number(species.width, {1e-5, 1e4, "m"}).by_default("7% of the height"),
              "The width of a blade at its root."},
             {"segments", whole(species.segments, {1, 64}), "How many pieces a blade bends in."},
             {"curve", number(species.curve, {0, 2}),
              "How far a blade's tip arches at rest, on average, as a share of its height."},
             {"color", color(species.color).by_default("the model's own"),
              "Replaces that of a built-in plant's leaves or petals, or of all a mesh's "
              "materials."},
             {"roughness", number(species.roughness, kShare).by_default("the model's own"),
              "0 is glossy and 1 is matt."},
             {"variation", number(species.variation, kShare),
              "How much colour differs from plant to plant in renders."},
             {"stiffness", number(species.stiffness, {0.01, 1e6}), "Divides the wind's push."},
             {"bend_exponent", number(species.bend_exponent, {0.1, 16}),
              "The push grows with this power of the height along the plant."},
             {"flutter", number(species.flutter, {0, 10}),
              "Above 0, the plant sways slowly as a whole, and its leaves shake by this much."},
             {"keep_length", flag(species.keep_length),
              "Bends stems over without stretching them."},
             {"density", density_field(species.density, draft),
              "Where it grows. By default, evenly."},
         };
}

/// What plants depend on is known only if those sections were sound.
void check_room(const Scene& scene, const Species& species, std::optional<Habitat>& known,
                const Node& node, Reading& reading) {
  for (const char* section : {"seed", "terrain", "objects", "water"}) {
    if (reading.failed(section)) return;
  }
  // Sown plants may grow past the terrain, and a biome has some for any land.
  if (species.count == 0 || species.vessel ||
      (!node.has("density") && !scene.water.has_surface() && scene.objects.empty()))
    return;
  const Habitat& habitat =
      known ? *known : known.emplace(habitat_of(scene, make_terrain(scene.terrain, 0), 0));
  if (!has_room(species.density, habitat)) {
    const Node& density = node.member_or_self("density");
    reading.error(
        density,
        density.path +
            " leaves nowhere to grow; lower its threshold, widen its ranges or brighten its image");
  } else if (species.density.spacing > 0 && !scene.terrain.scrolls()) {
    try {
      plant_stand(species, habitat);
    } catch (const InputError& error) {
      reading.error(node, fmt::format("{}: {}", node.path, error.what()));
    }
  }
}

void finish_sowing(const Scene& scene, Species& species, const Node& node) {
  if (node.has("count")) throw InputError(R"(give "count" or "per_m2", not both)");
  species.count = 0;
  if (const double most = 1 / std::pow(species.density.spacing, 2); species.per_m2 > most)
    throw InputError(fmt::format(
        R"(only {:.3g} a square metre fit at that spacing; lower "per_m2" or "spacing")", most));
  if (scene.terrain.repeat() != dvec2(0))
    throw InputError(R"("per_m2" does not repeat with land that scrolls in a loop; use "count")");
  const GroundParams& ground = scene.ground;
  // It presses herbs and low shrubs down, and hides whatever else is lower.
  const double snow_depth = species.habit == Habit::shrub ? 1 : 0.2;
  const double usual_height = species.height.at(species.habit == Habit::litter ? 0.3 : 1);
  species.density.buried =
      (species.is_low_herb() || usual_height < snow_depth) && ground.has_snow();
}

int count_in_a_pot(const Species& species) {
  if (!species.mesh) return 400;
  if (species.habit == Habit::litter) return 20;
  return species.habit == Habit::herb ? 9 : 1;
}

void finish_potting(const Scene& scene, Species& species, const std::string& name,
                    const Node& node) {
  for (const char* key : {"per_m2", "density"}) {
    if (node.has(key)) throw InputError(fmt::format(R"(give "in" or "{}", not both)", key));
  }
  std::vector<std::string> potted;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const std::optional<InteriorParams>& interior = scene.water.objects[i].interior;
    if (!interior || !(interior->fill > 0.0)) continue;
    potted.push_back(fmt::format("\"{}\"", scene.objects[i].name));
    if (same_name(name, scene.objects[i].name)) species.vessel = i;
  }
  if (!species.vessel) {
    throw InputError(fmt::format(R"("{}" is no object with soil in it; {})", printable(name),
                                 potted.empty()
                                     ? R"(give one an "interior" with a "fill" above 0)"
                                     : fmt::format("use {}", fmt::join(potted, " or "))));
  }
  if (!node.has("count")) species.count = count_in_a_pot(species);
  const double tallest = (species.habit == Habit::litter ? 0.04
                          : species.is_thin()            ? 0.45
                                                         : 1) *
                         glm::length(scene.objects[*species.vessel].mesh->summary.size);
  if (!node.has("height") && species.height.high > tallest)
    species.height = {0.7 * tallest, tallest};
}

Interval heights_at(Interval elevation, const TerrainParams& terrain) {
  const Interval usual = usual_heights(terrain);
  return {elevation.low > 0 ? usual.at(elevation.low) : -HUGE_VAL,
          elevation.high < 1 ? usual.at(elevation.high) : HUGE_VAL};
}

void finish_species(const Scene& scene, Species& species, SpeciesDraft& draft, Names& names,
                    const Node& node, Reading& reading) {
  const BuiltInPlant& plant = *draft.plant;
  if (draft.model.mesh) {
    species.mesh = std::make_shared<const Mesh>(to_plant_model(*draft.model.mesh));
    if (node.has("plant")) throw InputError(R"(give "plant" or "mesh", not both)");
    if (!node.has("count")) species.count = 50;
  }
  if (species.mesh || plant.grow != nullptr) {
    for (const char* key : {"width", "segments", "curve"}) {
      if (const Node* unused = node.find(key)) {
        reading.warn(*unused, unused->path + " is not used: it shapes blades, not meshes");
      }
    }
  }
  species.name = names.take(node, std::string(plant.name), reading);
  species.seed = scene.random("foliage").fork(species.name).bits();
  if (plant.grow != nullptr) grow_model(plant, species);
  finish_mask(species.density, node.member_or_self("density"), scene,
              Random(species.seed).fork("density"));
  if (species.density.spacing > 0)
    species.density.spacing = std::max(species.density.spacing, 1e-6);
  if (draft.elevation && species.density.heights)
    throw InputError(R"(give its density "height" or "elevation", not both)");
  if (draft.elevation && !reading.failed("terrain"))
    species.density.heights = heights_at(*draft.elevation, scene.terrain);
  if (node.has("in") && !reading.failed("objects"))
    finish_potting(scene, species, draft.vessel, node);
  if (species.is_sown()) finish_sowing(scene, species, node);
}

}  // namespace

Field foliage_field(Scene& scene) {
  const auto habitat = std::make_shared<std::optional<Habitat>>();  // It is made when first needed.
  const auto names = std::make_shared<Names>();
  return list(scene.foliage, [&, habitat, names](Species& species) {
    const auto draft = std::make_shared<SpeciesDraft>();
    return object([&, draft] { return species_keys(species, *draft); })
        .then([&, draft, habitat, names](const Node& node, Reading& reading) {
          finish_species(scene, species, *draft, *names, node, reading);
          reading.defer([&scene, &node, habitat, index = scene.foliage.size() - 1](Reading& later) {
            check_room(scene, scene.foliage[index], *habitat, node, later);
          });
        });
  });
}

}  // namespace seep

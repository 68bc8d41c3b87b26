#include <algorithm>
#include "core/error.h"
#include "scene/sections/keys.h"

namespace seep {
namespace {

using namespace field;

Field stop_field(ColorStop& stop) {
  return object([&] {
           return Keys{
               {"at", number(stop.at, kShare).by_default("required"),
                "0 is the terrain's lowest height and 1 its highest."},
               {"color", color(stop.color).by_default("required"), "The colour at that height."},
           };
         })
      .then([](const Node& node, Reading& /*reading*/) {
        if (node.has("at") && node.has("color")) return;
        throw InputError(R"(a stop needs both keys, as in {"at": 0.5, "color": "#44aa44"})");
      });
}

Field materials_field(GroundParams& ground, GroundDraft& draft) {
  return object([&] {
    return Keys{
        {"grass_cover", number(ground.grass_cover, kShare),
         "How much of the gentle ground is grass rather than bare soil."},
        {"rock_slope",
         number(ground.rock_slope_degrees, {1, 89.9, "degrees"})
             .then(
                 [&](const Node& /*node*/, Reading& /*reading*/) { ground.rock_is_placed = true; }),
         "Steeper ground is rock. With a `soil_flow` that has no cohesion, none is by default."},
        {"sand_below", number(ground.sand_below, kCoordinate).by_default("no sand"),
         "Ground lower than this height is sand."},
        {"snow_above", number(ground.snow_above, kCoordinate).by_default("no snow"),
         "Snow lies on ground higher than this, unless it is very steep."},
        {"sand_line", number(draft.sand_line, {-10, 10}).by_default("none"),
         "The default of `sand_below`, from 0 at the lowest ground to 1 at the highest."},
        {"snow_line", number(draft.snow_line, {-10, 10}).by_default("none"),
         "The same for `snow_above`."},
        {"shore", number(ground.shore, {0, 1000, "m"}),
         "The bed of a body with no `position` is bare, and so is its shore to about this far "
         "above it."},
        {"moss", number(ground.moss, kShare),
         "How much grows on the ground, stones and wood in the shade of `per_m2` trees, and on "
         "crags below the snow."},
        {"strata", number(ground.strata, kShare),
         "How plainly cliffs show the beds of their rock, in renders."},
        {"crags", number(ground.crags, {0, 200, "metres"}),
         "The width of the largest blocks that bare rock breaks into. They stand out of the ground "
         "in renders and their passes, but not in maps or meshes, nor on land that moves."},
        {"grain", number(ground.grain, {0, 2}), "How mottled and rough the ground looks."},
        {"soil", color(ground.soil), "The colour of dry soil."},
        {"sand", color(ground.sand), "The colour of dry sand."},
        {"rock", color(ground.rock), "The colour of dry rock."},
        {"grass", color(ground.grass), "The colour of grassy ground."},
        {"snow", color(ground.snow), "The colour of snow."},
    };
  });
}

}  // namespace

Field palette_field(std::optional<Palette>& palette) {
  const auto stops = std::make_shared<std::vector<ColorStop>>();
  const auto take_stops = [&palette, stops](const Node& /*node*/, Reading& /*reading*/) {
    if (stops->empty()) throw InputError("a palette needs at least one stop");
    std::stable_sort(stops->begin(), stops->end(),
                     [](const ColorStop& a, const ColorStop& b) { return a.at < b.at; });
    palette = Palette{*stops, {}};
  };
  return either(one_of(names_in(built_in_palettes()), 0,
                       [&](std::size_t i) { palette = built_in_palettes()[i].palette; }),
                list(*stops, stop_field).then(take_stops));
}

Keys ground_keys(GroundParams& ground, GroundDraft& draft) {
  return {
      {"materials", materials_field(ground, draft), "The five materials that cover the ground."},
      {"palette", palette_field(ground.palette).by_default("none"),
       "Colours the ground by height, in place of the materials."},
      {"texture", image(ground.texture),
       "An image laid over the terrain like a map, in place of materials or palette."},
  };
}

}  // namespace seep

#include <fmt/core.h>

#include "core/error.h"
#include "scene/sections/interior_keys.h"
#include "scene/sections/soil_flow_keys.h"
#include "water/common/bodies.h"
#include "water/common/pace.h"
#include "water/reach.h"
#include "water/shallow/aquifer.h"
#include "water/shallow/sediment.h"
#include "water/texel/stencil.h"

namespace seep {
namespace {

using namespace field;

Field edges_field(Edges& edges) {
  static const std::vector<std::string> names{"open", "closed"};
  const auto set_all = [&](std::size_t i) { edges = {Edge(i), Edge(i), Edge(i), Edge(i)}; };
  return either(one_of(names, 0, set_all), object([&] {
                  return Keys{
                      {"x_min", choice(edges.x_min, names), "The edge at the lowest x."},
                      {"x_max", choice(edges.x_max, names), "The edge at the highest x."},
                      {"z_min", choice(edges.z_min, names), "The edge at the lowest z."},
                      {"z_max", choice(edges.z_max, names), "The edge at the highest z."},
                  };
                }));
}

Keys pace_keys(WaterParams& water) {
  return {
      {"model", choice(water.model, {"texel", "physical"}),
       "`texel` is made for looks, and `physical` works in real units."},
      {"resolution",
       either(counts(water.resolution, {1, 16384}),
              one_of({"terrain"}, 0, [](std::size_t /*only*/) {}))
           .by_default("512 along the longer side; with `soil_flow`, no more than the terrain has "
                       "cells; with `terrain.drain`, `\"terrain\"`"),
       "Texels along x and z, which is also the size of the water's maps. `terrain` centres one on "
       "each vertex."},
      {"steps_per_second", number(water.steps_per_second, {0.001, 1e6}),
       "Water moves a part of a texel each step, so more steps spread it faster. With an "
       "`interior` on a terrain under 3 m, the default is up to five times this."},
      {"spread", number(water.spread, above_zero(1e9, "m²/s")).by_default("none"),
       "How fast free water spreads at any resolution, in place of `steps_per_second`."},
      {"runoff", number(water.runoff, {0, 1e6, "m/s"}).by_default("that of `spread` at 256 texels"),
       "With `spread`, how fast water runs down an upright face."},
      {"preroll", number(water.preroll, {0, 1e6, "s"}),
       "Time simulated before frame 0, so that a shot starts wet."},
  };
}

Keys physical_keys(WaterParams& water) {
  return {
      {"time_scale", number(water.time_scale, {1e-6, 1e8}),
       "Physical: simulated seconds in a scene second."},
      {"manning", number(water.manning, {0.005, 10}), "Physical: Manning's n of bare ground."},
      {"plant_manning", number(water.plant_manning, {0, 10}),
       "Physical: what a full cover of plants adds to that."},
      {"evaporation_mm_per_hour", number(water.evaporation_mm_per_hour, {0, 1e6}),
       "Physical: from open water and from wet ground."},
      {"initial_level", number(water.initial_level, kCoordinate).by_default("none"),
       "Physical: lower ground starts under water that is free to run."},
  };
}

Keys budget_keys(Scene& scene) {
  WaterParams& water = scene.water;
  return {
      {"sun_drying", number(water.sun_drying, {0, 1000, "a second"}),
       "Added to every `drying` where the sun shines square on. Physical: the share that "
       "evaporation rises by."},
      {"wind_drying", number(water.wind_drying, {0, 1000, "a second"}),
       "The same everywhere, times the wind's strength."},
      {"edges", edges_field(water.edges), "Whether water can run off the terrain."},
      {"sources", sources_field(scene).at_most(10000), "Where water is poured."},
      {"rain", rain_field(scene).at_most(16),
       "Rain over the terrain. Objects shelter what is under them."},
      {"bodies", bodies_field(scene).at_most(kMostBodies),
       "Seas, lakes and ponds, which soak their shores."},
      {"rivers", rivers_field(scene).at_most(16),
       "They are carved into the terrain, and flow down it."},
      {"soil_flow", soil_flow_field(scene),
       "Lets the ground slide, and running water wear and build it."},
  };
}

Keys look_keys(WaterLook& look) {
  return {
      {"color", color(look.color),
       "The colour of deep water in renders. Unless it is given, rivers alone are greener, and "
       "puddles and streams are silty."},
      {"clarity",
       number(look.clarity, kLength)
           .by_default("0.05; physical, at least 8 films; with a body, 2% of the terrain's side; "
                       "with a river, 1.6 of its depths"),
       "The depth at which that colour hides most of the bed."},
      {"film",
       number(look.film, {1e-7, 1e4, "m"})
           .by_default("half the `capacity`; physical, at least 0.2% of a texel"),
       "The depth of water that just covers the ground in renders."},
      {"ripples", number(look.ripples, {0, 10}), "How strongly the wind ripples standing water."},
      {"streaks", number(look.streaks, {0, 20}),
       "How many drops show rain and splashes. 0 also hides the fall of a source with a `height`."},
      {"foam", number(look.foam, kShare).by_default("0.3, but a still lake has none"),
       "How much foam rides on fast streams, and lines the shore of a tide, or of the sea round an "
       "`island`. Give it for a lake to have some."},
      {"weed", number(look.weed, kShare),
       "How much of a body's shallows lily pads and duckweed cover, in renders."},
  };
}

void check_model(const Scene& scene, const Node& node, Reading& reading) {
  if (scene.water.model == WaterModel::physical) {
    for (const char* key : {"steps_per_second", "retention", "drying"}) {
      if (const Node* unused = node.find(key))
        reading.warn(*unused, unused->path + " is not used by the physical model");
    }
    return;
  }
  for (const char* key : {"time_scale", "manning", "plant_manning", "evaporation_mm_per_hour",
                          "initial_level", "soil"}) {
    const Node* given = node.find(key);
    if (given != nullptr && given->type != Node::Type::text)
      reading.error(*given,
                    given->path + R"( belongs to the physical model; add "model": "physical")");
  }
}

/// Sources are sampled a whole number of times in each frame.
void finish_physical(Scene& scene, const Node& node, Reading& reading) {
  WaterParams& water = scene.water;
  water.steps_per_second = scene.fps * std::ceil(29 / scene.fps);
  if (reading.failed("terrain")) return;
  const dvec2 cell = water.area_over(scene.terrain.area).size / dvec2(water.resolution);
  if (water.washes()) {
    water.steps_per_second =
        std::max(water.steps_per_second,
                 scene.fps * std::ceil(water.time_scale / longest_wash_step(cell) / scene.fps));
  }
  // Water a millimetre deep needs a step of six seconds for each metre of a cell.
  const double steps = water.time_scale / std::min(longest_soil_step(water.soil.hydraulics, cell),
                                                   6 * glm::min(cell.x, cell.y));
  if (steps > 1e6) {
    reading.error(node.member_or_self("time_scale"),
                  fmt::format("water.time_scale needs {:.2g} steps a second, over a million; lower "
                              "it, or the resolution",
                              steps));
  }
}

void finish_look(Scene& scene, const Node& node) {
  const Area& area = scene.terrain.area;
  WaterLook& look = scene.water_look;
  const bool physical = scene.water.model == WaterModel::physical;
  if (!node.has("film"))
    look.film =
        std::max(scene.water.soil.capacity / 2, physical ? texel_side(scene.water, area) / 500 : 0);
  const bool tidal = std::ranges::any_of(scene.water.bodies,
                                         [](const WaterBody& body) { return body.level.moves(); });
  look.river_foam = look.foam;
  if (!node.has("foam") && !tidal && !scene.terrain.island && !scene.water.bodies.empty())
    look.foam = 0;
  const bool only_rivers = scene.water.bodies.empty() && !scene.water.rivers.empty();
  if (only_rivers && !node.has("color")) look.color = rgb(0x2f4a3c);
  look.silty = !node.has("color");
  if (node.has("clarity")) return;
  if (!scene.water.rivers.empty()) {
    look.clarity = 1.6 * scene.water.rivers[0].params.depth;
    return;
  }
  look.clarity = scene.water.bodies.empty() ? std::max(look.clarity, physical ? 8 * look.film : 0)
                                            : area.longer_side() / 50;
}

void check_pace(const Scene& scene, const Node& node, Reading& reading) {
  const WaterParams& water = scene.water;
  if (node.has("spread") && node.has("steps_per_second"))
    throw InputError(R"(give "spread" or "steps_per_second", not both)");
  if (node.has("runoff") && !node.has("spread"))
    throw InputError(R"("runoff" needs a "spread"; add one)");
  if (!water.spread || water.model == WaterModel::physical || reading.failed("terrain")) return;
  const Pace pace = pace_of(water, scene.terrain.area);
  if (pace.steps_per_second > 1e6) {
    reading.error(
        node.member_or_self("spread"),
        fmt::format(
            "water.spread needs {:.2g} steps a second, over a million; lower it, or the resolution",
            pace.steps_per_second));
  } else if (const double pull = cell_pace(pace, texel_side(water, scene.terrain.area)).pull;
             pull > 1.01 && water.runoff) {
    reading.warn(
        node.member_or_self("runoff"),
        fmt::format(
            "water.runoff is held to {:.3g} m/s on the terrain; raise the resolution or the spread",
            pace.runoff / pull));
  }
}

void finish_resolution(Scene& scene, const Node& node, Reading& reading) {
  const TerrainParams& terrain = scene.terrain;
  WaterParams& water = scene.water;
  const Node* const given = node.find("resolution");
  if (given != nullptr ? given->type == Node::Type::text : terrain.drain.has_value()) {
    const dvec2 cell = terrain.area.size / dvec2(terrain.resolution - 1);
    water.resolution = terrain.resolution;
    water.around_vertices = Area{terrain.area.origin - cell / 2.0, terrain.area.size + cell};
  } else if (given == nullptr) {
    const int cells = glm::max(terrain.resolution.x, terrain.resolution.y) - 1;
    water.resolution = terrain.area.square_cells(
        water.soil_flow ? std::min(cells, water.resolution.x) : water.resolution.x);
  } else if (terrain.drain) {
    reading.warn(
        *given,
        R"(water.resolution blurs the outlets of terrain.drain, so pits will hold water; make it "terrain")");
  }
}

void finish_water(Scene& scene, const Node& node, Reading& reading) {
  const Area& area = scene.terrain.area;
  const ivec2& resolution = scene.water.resolution;
  finish_resolution(scene, node, reading);
  finish_soil_flow(scene, node, reading);
  finish_look(scene, node);
  check_model(scene, node, reading);
  scene.ground.sea_level = scene.water.low_tide();
  for (const char* key : {"capacity_map", "permeability_map", "wetness_map"}) {
    if (node.has(key) && scene.terrain.scrolls())
      reading.error(
          node.member_or_self(key),
          fmt::format("water.{} cannot scroll with the land; remove it or the scroll", key));
  }
  if (scene.water.model == WaterModel::physical) finish_physical(scene, node, reading);
  check_pace(scene, node, reading);
  if (reading.error_count() == 0) {
    pace_interiors(scene, node);
    const std::vector<bool> wettable = wettable_objects(scene.water, area, scene.objects);
    for (std::size_t i = 0; i < wettable.size(); ++i) scene.water.objects[i].wettable = wettable[i];
  }
  if (scene.loop_seconds && !scene.water.is_dry()) {
    reading.warn(node, "water does not loop; give it a preroll long enough to settle in");
  }
  const dvec2 texel = area.size / dvec2(resolution);
  if (scene.water.is_dry() || reading.failed("terrain") ||
      glm::max(texel.x / texel.y, texel.y / texel.x) <= kMostOblongTexel) {
    return;
  }
  const ivec2 better = area.square_cells(glm::max(resolution.x, resolution.y));
  reading.error(node.member_or_self("resolution"),
                fmt::format("water.resolution makes texels of {:.3g} x {:.3g} m, over {} times as "
                            "long as wide; try [{}, {}]",
                            texel.x, texel.y, kMostOblongTexel, better.x, better.y));
}

}  // namespace

Field water_field(Scene& scene) {
  return object([&] {
           return pace_keys(scene.water) + physical_keys(scene.water) +
                  soil_keys(scene.water.soil, "loam", true) + budget_keys(scene) +
                  look_keys(scene.water_look);
         })
      .then([&](const Node& node, Reading& reading) { finish_water(scene, node, reading); });
}

}  // namespace seep

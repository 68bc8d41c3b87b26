#include <fmt/core.h>
#include "core/error.h"
#include "core/memory.h"
#include "scene/sections/heightmap_keys.h"
#include "scene/sections/keys.h"

namespace seep {
namespace {

using namespace field;

constexpr int kMostVertices = 8193;

struct TerrainDraft {
  HeightmapDraft heightmap;
  GroundDraft ground;
  bool wrap = false;
  ivec2 tile{0, 0};
};

Field terrain_noise_field(NoiseParams& noise, bool is_base) {
  return object([&noise, is_base] {
    Keys keys =
        noise_keys(noise, is_base ? "2 waves along the terrain" : "8 waves along the terrain");
    if (is_base) {
      keys.push_back({"scroll", numbers(noise.scroll, {-1e6, 1e6, "a second"}),
                      "Moves the noise along x and z, so that the land slides the other way."});
    }
    keys.push_back({"evolve", number(noise.evolve, {-1e6, 1e6, "a second"}),
                    "Moves the noise along its third axis, so that the land changes in place."});
    return keys;
  });
}

Field terrain_layer_field(TerrainLayer& layer) {
  const auto draft = std::make_shared<HeightmapDraft>();
  return object([&layer, draft] {
           return Keys{{"noise", terrain_noise_field(layer.noise, false), "Its shape."}} +
                  heightmap_keys(layer.heightmap, *draft) +
                  Keys{{"height",
                        interval(layer.height, kCoordinate)
                            .by_default("an elevation file's own, else 0 to 1"),
                        "What its range is mapped onto. One number is a level plane."},
                       {"blend", choice(layer.blend, {"add", "multiply", "min", "max", "replace"}),
                        "How it is combined with the heights so far."},
                       {"mask", object([&] { return mask_keys(layer.mask); }),
                        "Where it counts. By default, everywhere."}};
         })
      .then([&layer, draft](const Node& node, Reading& /*reading*/) {
        if (!node.has("height") && draft->height) layer.height = *draft->height;
      });
}

Field curve_field(std::vector<KeyValue>& curve) {
  return list(curve, [&](KeyValue& point) {
    point = {};
    return object([&] {
             return Keys{{"from", number(point.time, kShare), "A share of the range of heights."},
                         {"to", number(point.value, kShare), "What it becomes."}};
           })
        .then([&](const Node& /*node*/, Reading& /*reading*/) {
          if (&point != curve.data() && point.time <= (&point - 1)->time)
            throw InputError(R"(points go in order; give this one a higher "from")");
        });
  });
}

Field drain_field(std::optional<Drain>& drain) {
  const auto wanted = std::make_shared<bool>(false);
  Field plain = flag(*wanted).then([&drain, wanted](const Node& /*node*/, Reading& /*reading*/) {
    if (*wanted) drain.emplace();
  });
  return either(
      std::move(plain), optional_object(drain, [](Drain& limits) {
        return Keys{
            {"lake_area", number(limits.lake_area, {0, 1e14, "m²"}).by_default("none"),
             "A hollow, or a level sheet, that covers this much is a lake, and is left alone."},
            {"lake_depth", number(limits.lake_depth, {0, 1e7, "m"}).by_default("none"),
             "The same for one that is this deep. With both, a lake has both."}};
      }));
}

Keys shaping_keys(TerrainParams& terrain) {
  const auto terrace_keys = [](Terraces& terraces) {
    return Keys{
        {"step", number(terraces.step, kLength).by_default("a twelfth of the range of heights"),
         "The height of each."},
        {"sharpness", number(terraces.sharpness, kShare), "How steep the risers are."}};
  };
  const auto island_keys = [](Island& island) {
    return Keys{
        {"radius", number(island.radius, {0, 100}),
         "Where the land is at its lowest. The terrain's edge is at 1."},
        {"falloff", number(island.falloff, {0, 100}), "How far inside that it starts to sink."}};
  };
  const auto dune_keys = [](Dunes& dunes) {
    return Keys{
        {"height", number(dunes.height, kLength), "Of the tallest."},
        {"spacing", number(dunes.spacing, kLength), "From one crest to the next."},
        {"direction", direction(dunes.direction), "The x and z that their steep sides face."},
        {"below", number(dunes.below, kCoordinate).by_default("any"),
         "They lie only on ground that is lower than this, which they turn to sand."}};
  };
  const auto wash_keys = [](Washes& washes) {
    return Keys{
        {"spacing", number(washes.spacing, kLength),
         "One starts where a square of land this wide has drained."},
        {"width", number(washes.width, {0.01, 100, "m"}),
         "Of a small one, up to half of `spacing`. Large ones spread to several times that."},
        {"depth", number(washes.depth, {0, 100, "m"}), "Of their beds."}};
  };
  const auto erosion_keys = [](Erosion& erosion) {
    return Keys{{"hydraulic", number(erosion.hydraulic, {0, 25}), "How deeply rain carves."},
                {"thermal", number(erosion.thermal, {0, 25}), "How far steep ground slides."},
                {"talus", number(erosion.talus_degrees, {0, 89, "degrees"}),
                 "The steepest slope that stays put."},
                {"creep", whole(erosion.creep, {0, 25}),
                 "Rounds in which soil creeps off peaks and crests, which blunts them."}};
  };
  return {
      {"layers", list(terrain.layers, terrain_layer_field).at_most(64),
       "More noise or heightmaps, combined in order."},
      {"curve", curve_field(terrain.curve),
       "Points of a smooth curve that heights are put through. It runs from 0 to 0, and to 1 at "
       "1."},
      {"terraces", optional_object(terrain.terraces, terrace_keys), "Cuts slopes into steps."},
      {"island", optional_object(terrain.island, island_keys), "Sinks the land towards its edges."},
      {"dunes", optional_object(terrain.dunes, dune_keys), "Lays dunes on the land."},
      {"ranges", number(terrain.ranges, {0, 1e4, "m"}),
       "The height of mountains on the horizon. They start well past the terrain."},
      {"erosion", optional_object(terrain.erosion, erosion_keys),
       "Wears the land down, once, before frame 0."},
      {"washes", optional_object(terrain.washes, wash_keys),
       "Cuts dry, sandy streams along the land's drainage."},
      {"drain", drain_field(terrain.drain),
       "Cuts an outlet from every pit, so that storms can run off."},
  };
}

Keys terrain_keys(Scene& scene, TerrainDraft& draft) {
  TerrainParams& terrain = scene.terrain;
  return Keys{
             {"size", numbers(terrain.area.size, {1e-3, 1e7, "m"}),
              "The extent along x and z. If it is left out, a heightmap keeps its true size or its "
              "proportions."},
             {"origin", numbers(terrain.area.origin, kCoordinate).by_default("centred on 0"),
              "The corner with the lowest x and z."},
             {"tile", counts(draft.tile, {-1e4, 1e4}),
              "Moves it by whole terrains along x and z. Neighbouring tiles match at the edge."},
             {"wrap", flag(draft.wrap), "Makes each edge match the opposite one."},
             {"resolution",
              counts(terrain.resolution, {2, kMostVertices})
                  .by_default(
                      "193 along the longer side, or the heightmap's size; up to 1,025 for rivers")
                  .then([&](const Node& /*node*/, Reading& /*reading*/) {
                    draft.heightmap.request.resolution = terrain.resolution;
                  }),
              "Vertices along x and z."},
             {"height",
              interval(terrain.height, kCoordinate)
                  .by_default("an elevation file's own, else 0 to a quarter of the longer side"),
              "The heights onto which the noise's range, or a heightmap's, is mapped."},
             {"slope", numbers(terrain.slope, {-100, 100}),
              "A rise per metre along x and z, added to the heights. It is 0 at x = z = 0."},
             {"noise", terrain_noise_field(terrain.noise, true), "The shape of the land."},
         } +
         heightmap_keys(terrain.heightmap, draft.heightmap) + shaping_keys(terrain) +
         Keys{
             {"border",
              choice(terrain.border, {"horizon", "block"})
                  .by_default("a block with any image and no `biome`, else the horizon"),
              "In lit renders, the land runs on to the horizon or stands as a block with sides."}} +
         ground_keys(scene.ground, draft.ground);
}

void fit_to_heightmap(TerrainParams& terrain, const HeightmapDraft& draft, const Node& node,
                      Reading& reading) {
  const ivec2 pixels = terrain.heightmap->size();
  terrain.place = draft.place;
  terrain.outside = draft.outside;
  if (node.has("noise"))
    reading.warn(
        node.member_or_self("noise"),
        "terrain.noise is not used: a heightmap replaces it. Put detail in terrain.layers");
  if (!node.has("resolution")) terrain.resolution = glm::min(pixels, kMostVertices);
  if (!node.has("size"))
    terrain.area.size = draft.size.value_or(terrain.area.size * dvec2(draft.pixels - 1) /
                                            double(std::max(draft.pixels.x, draft.pixels.y) - 1));
}

void finish_shaping(Scene& scene, const Node& node) {
  TerrainParams& terrain = scene.terrain;
  for (std::size_t i = 0; i < terrain.layers.size(); ++i) {
    const Node& written = node.find("layers")->items[i];
    const Random random = scene.random("terrain layer").fork(i);
    finish_noise(terrain.layers[i].noise, written.find("noise"), scene, random, 8);
    finish_mask(terrain.layers[i].mask, written.member_or_self("mask"), scene, random.fork("mask"));
  }
  const Interval range = terrain.layered_height();
  if (!(std::max(-range.low, range.high) <= 10 * kCoordinate.most))
    throw InputError(R"(its layers reach past 100,000 km; lower their "height")");
  if (!terrain.curve.empty() && terrain.curve.front().time > 0)
    terrain.curve.insert(terrain.curve.begin(), {0, 0});
  if (!terrain.curve.empty() && terrain.curve.back().time < 1) terrain.curve.push_back({1, 1});
  if (terrain.terraces && !node.find("terraces")->has("step"))
    terrain.terraces->step = std::max(range.length() / 12, kLength.least);
  terrain.ranges_seed = scene.random("ranges").bits();
  if (terrain.dunes) terrain.dunes->seed = scene.random("dunes").bits();
  if (terrain.washes) terrain.washes->seed = scene.random("washes").bits();
  if (terrain.erosion) terrain.erosion->seed = scene.random("erosion").bits();
}

template <class Refuse>
void check_repeats(const TerrainParams& terrain, const TerrainDraft& draft, const Refuse& refuse) {
  if (terrain.dunes && (draft.wrap || terrain.repeat() != dvec2(0)))
    refuse("dunes", "cannot repeat with land that wraps or loops; remove them");
  if (draft.wrap && terrain.slope != dvec2(0))
    refuse("wrap", "cannot join the two ends of a slope; remove one");
  if (draft.wrap && terrain.noise.repeat != dvec2(0))
    refuse("wrap", "cannot be kept by land that scrolls in a loop; remove one");
}

/// What follows the land's drainage needs all of that land.
template <class Refuse>
void check_drainage(const TerrainParams& terrain, const Refuse& refuse) {
  if (terrain.washes && terrain.washes->width > terrain.washes->spacing / 2)
    refuse("washes", R"(would run into each other; keep "width" to half of "spacing" or less)");
  if (!terrain.moves() && !terrain.is_tile) return;
  constexpr std::string_view kMessage =
      "{} one piece of land that stands still; remove {}, or `scroll`, `evolve`, `tile` and `wrap`";
  if (terrain.drain) refuse("drain", fmt::format(kMessage, "needs", "it"));
  if (terrain.washes) refuse("washes", fmt::format(kMessage, "need", "them"));
}

/// Some parts end at the terrain's edge, and some need land that stands still.
void check_combinations(Scene& scene, const TerrainDraft& draft, const Node& node,
                        Reading& reading) {
  TerrainParams& terrain = scene.terrain;
  const auto refuse = [&](const char* key, std::string_view problem) {
    reading.error(node.member_or_self(key), fmt::format("terrain.{} {}", key, problem));
  };
  const bool has_images =
      terrain.heightmap || std::ranges::any_of(terrain.layers, [](const TerrainLayer& layer) {
        return layer.heightmap || layer.mask.image;
      });
  if ((has_images || scene.ground.texture) && !node.has("border") && !reading.scene().has("biome"))
    terrain.border = Border::block;
  if (has_images && terrain.scrolls())
    refuse("layers", "has a heightmap, which cannot scroll; remove it or the scroll");
  if (terrain.ranges > 0 && terrain.moves())
    refuse("ranges", "need land that stands still; remove them, or the noise's scroll or evolve");
  if (scene.ground.texture && terrain.scrolls())
    refuse("texture", "cannot scroll with the land; remove it or the scroll");
  if (has_images && terrain.is_tile)
    refuse(draft.wrap ? "wrap" : "tile", "needs noise alone: an image's edges do not match");
  if (terrain.erosion && terrain.moves())
    refuse("erosion", "needs land that stands still; remove it, or `scroll` and `evolve`");
  check_drainage(terrain, refuse);
  if (terrain.island && (terrain.scrolls() || node.has("tile")))
    refuse("island", "is in one place; remove it, or `scroll` and `tile`");
  check_repeats(terrain, draft, refuse);
  const dvec2 far = glm::abs(terrain.area.origin);
  if (glm::max(far.x, far.y) > 2 * kCoordinate.most)
    refuse("tile", "is over 20,000 km away; use a nearer one");
}

/// That of a `sand_line`, or of the dunes' tops if those are higher.
std::optional<double> sand_height(const TerrainParams& terrain, std::optional<double> line) {
  std::optional<double> height;
  if (line) height = usual_heights(terrain).at(*line);
  if (terrain.dunes && terrain.dunes->below)
    height =
        std::max(height.value_or(-HUGE_VAL), *terrain.dunes->below - 0.4 * terrain.dunes->height);
  return height;
}

void finish_terrain(Scene& scene, const TerrainDraft& draft, const Node& node, Reading& reading) {
  TerrainParams& terrain = scene.terrain;
  if (terrain.heightmap) {
    fit_to_heightmap(terrain, draft.heightmap, node, reading);
  } else if (!node.has("resolution")) {
    terrain.resolution = terrain.area.square_cells(terrain.resolution.x - 1) + 1;
  }
  if (const int cells = cells_for_rivers(reading.scene(), terrain.area);
      !node.has("resolution") && cells >= glm::max(terrain.resolution.x, terrain.resolution.y))
    terrain.resolution = terrain.area.square_cells(cells) + 1;
  if (!node.has("origin")) terrain.area.origin = -terrain.area.size / 2.0;
  terrain.area.origin += dvec2(draft.tile) * terrain.area.size;
  terrain.is_tile = draft.wrap || node.has("tile");
  if (!node.has("height"))
    terrain.height =
        draft.heightmap.height.value_or(Interval{0, 0.25 * terrain.area.longer_side()});
  if (draft.wrap) terrain.noise.wrap = terrain.area.size;
  finish_noise(terrain.noise, node.find("noise"), scene, scene.random("terrain"), 2);
  terrain.noise.repeat = terrain.noise.scroll * scene.loop_seconds.value_or(0);
  scene.ground.seed = scene.random("ground").bits();
  finish_shaping(scene, node);
  require_memory(
      terrain_memory(terrain),
      fmt::format(R"(a "resolution" of {} x {})", terrain.resolution.x, terrain.resolution.y),
      "lower it");
  check_combinations(scene, draft, node, reading);
  if (draft.ground.snow_line && !scene.ground.snow_above)
    scene.ground.snow_above = usual_heights(terrain).at(*draft.ground.snow_line);
  if (!scene.ground.sand_below)
    scene.ground.sand_below = sand_height(terrain, draft.ground.sand_line);
}

}  // namespace

Field terrain_field(Scene& scene) {
  const auto draft = std::make_shared<TerrainDraft>();
  return object([&, draft] { return terrain_keys(scene, *draft); })
      .then([&, draft](const Node& node, Reading& reading) {
        finish_terrain(scene, *draft, node, reading);
      });
}

}  // namespace seep

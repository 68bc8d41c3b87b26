#include <fmt/core.h>

#include "core/error.h"
#include "scene/sections/keys.h"
#include "scene/sections/names.h"
#include "terrain/river.h"
#include "terrain/watershed.h"

namespace seep {
namespace {

using namespace field;

double usual_width(const Area& area) {
  return 0.22 * std::sqrt(area.longer_side());
}

Keys river_keys(RiverParams& river) {
  return {
      {"name", text(river.name, "a name").by_default("river"),
       "Names it for `camera.follow`, and picks its random stream."},
      {"path",
       points(river.path, kCoordinate).by_default("the largest stream of the land's own drainage"),
       "The x and z of points that it passes, from upstream down."},
      {"width",
       number(river.width, kLength)
           .by_default("0.22 times the root of the terrain's side: 7 m on 1 km"),
       "It varies by a fifth either way."},
      {"depth", number(river.depth, kLength).by_default("a twelfth of the width"),
       "Pools are deeper, and drops shallower."},
      {"rate", number(river.rate, {0, 1e9, "m³/s"}).by_default("what flows at 0.8 m/s"),
       "How much water it carries."},
  };
}

bool cross(dvec2 a, dvec2 b, dvec2 c, dvec2 d) {
  const auto side = [](dvec2 from, dvec2 to, dvec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
  };
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

/// Throws InputError.
void check_path(const RiverParams& river, const TerrainParams& terrain) {
  constexpr double kSharpestTurn = -0.9;  // Its cosine.
  const std::vector<dvec2>& path = river.path;
  const dvec2 far = terrain.area.origin + terrain.area.size;
  double length = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (!terrain.area.holds(path[i]))
      throw InputError(fmt::format(
          "point {} of its path is off the terrain; keep x from {} to {} and z from {} to {}", i,
          terrain.area.origin.x, far.x, terrain.area.origin.y, far.y));
    if (i == 0) continue;
    if (path[i] == path[i - 1])
      throw InputError(fmt::format("point {} of its path repeats the one before; remove it", i));
    length += glm::distance(path[i - 1], path[i]);
    if (i > 1 && glm::dot(glm::normalize(path[i] - path[i - 1]),
                          glm::normalize(path[i - 1] - path[i - 2])) < kSharpestTurn)
      throw InputError(fmt::format("its path doubles back at point {}; widen that bend", i - 1));
    for (std::size_t j = 1; j + 1 < i; ++j) {
      if (cross(path[j - 1], path[j], path[i - 1], path[i]))
        throw InputError(
            fmt::format("its path crosses itself between points {} and {}; move one", i - 1, i));
    }
  }
  if (length < 2 * river.width)
    throw InputError(R"(its path is under two widths long; lengthen it, or lower "width")");
  const double start = terrain_height(terrain, path.front(), 0);
  const double end = terrain_height(terrain, path.back(), 0);
  if (end > start + river.depth)
    throw InputError(
        fmt::format("its path runs uphill, from y = {:.4g} to {:.4g}; reverse it, or end it lower",
                    start, end));
}

void finish_river(const Scene& scene, RiverParams& river, Names& names, const Node& node,
                  Reading& reading) {
  river.name = names.take(node, "river", reading);
  river.seed = scene.random("river").fork(river.name).bits();
  if (reading.failed("terrain")) return;
  const TerrainParams& terrain = scene.terrain;
  if (terrain.moves() || terrain.is_tile)
    throw InputError(
        "a river needs one piece of land that stands still; remove it, or `scroll`, `evolve`, "
        "`wrap` and `tile`");
  const dvec2 cell = terrain.area.size / dvec2(terrain.resolution - 1);
  const double least = kLeastCellsAcross * glm::max(cell.x, cell.y);
  if (!node.has("width")) river.width = usual_width(terrain.area);
  if (node.has("width") && river.width < least) {
    reading.warn(
        node.member_or_self("width"),
        fmt::format("{}.width is raised to {:.3g} m, which is two of the terrain's cells; "
                    "yours needs a terrain.resolution of {:.0f}",
                    node.path, least,
                    std::ceil(kLeastCellsAcross * terrain.area.longer_side() / river.width) + 1));
  }
  river.width = std::max(river.width, least);
  if (!node.has("depth")) river.depth = river.width / 12;
  if (!node.has("rate")) river.rate = 0.8 * river.width * river.depth;
  if (node.has("path")) check_path(river, terrain);
}

/// Carves the terrain, and lets objects that stand on it sink with it.
void lay_rivers(Scene& scene, std::span<const RiverParams> rivers, const Node& node,
                Reading& reading) {
  const TerrainParams plain = scene.terrain;
  if (const std::size_t laid = add_rivers(scene.terrain, rivers, scene.water.low_tide());
      laid < rivers.size()) {
    reading.error(node.items[laid],
                  node.items[laid].path +
                      R"(: the land has no stream for it; give it a "path", or lower the sea)");
  }
  scene.water.rivers = scene.terrain.rivers;
  for (Object& object : scene.objects) {
    std::vector<Track<3>::Key> keys = object.position.keys();
    for (Track<3>::Key& key : object.grounded ? keys : std::span<Track<3>::Key>()) {
      const dvec2 place(key.value.x, key.value.z);
      key.value.y += terrain_height(scene.terrain, place, 0) - terrain_height(plain, place, 0);
    }
    object.position = {keys, object.position.easing()};
  }
}

}  // namespace

int cells_for_rivers(const Node& root, const Area& area) {
  constexpr double kCellsAcross = 3.5;
  constexpr double kMostCells = 1024;
  double cells = 0;
  const Node* rivers = root.member_or_self("water").find("rivers");
  for (const Node& river : rivers != nullptr ? rivers->items : std::span<const Node>()) {
    const double width = river.has("width") ? river.find("width")->number : usual_width(area);
    cells = std::max(cells, kCellsAcross * area.longer_side() / std::max(width, 1e-9));
  }
  return int(std::min(cells, kMostCells));
}

Field rivers_field(Scene& scene) {
  const auto rivers = std::make_shared<std::vector<RiverParams>>();
  const auto names = std::make_shared<Names>();
  return list(*rivers,
              [&scene, names](RiverParams& river) {
                return object([&river] { return river_keys(river); })
                    .then([&scene, &river, names](const Node& node, Reading& reading) {
                      finish_river(scene, river, *names, node, reading);
                    });
              })
      .then([&scene, rivers](const Node& node, Reading& reading) {
        if (!rivers->empty() && !reading.failed("terrain"))
          lay_rivers(scene, *rivers, node, reading);
      });
}

}  // namespace seep

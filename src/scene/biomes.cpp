#include "scene/biomes.h"

#include <algorithm>

#include "core/text.h"
#include "scene/json/json.h"
#include "scene/presets.h"

namespace seep {
namespace {

void add_if_absent(Node& object, const Node& member) {
  if (object.type == Node::Type::object && !object.has(member.key)) object.items.push_back(member);
}

void add_members(Node& object, const Node& from) {
  for (const Node& member : from.items) add_if_absent(object, member);
}

/// A terrain that gives only its materials does not.
bool shapes_land(const Node& root) {
  const Node* terrain = root.find("terrain");
  return terrain != nullptr && !(terrain->items.size() == 1 && terrain->has("materials"));
}

}  // namespace

const std::vector<std::string>& biome_names() {
  static const std::vector<std::string> names{"meadow", "forest", "alpine", "desert", "wetland"};
  return names;
}

void add_biome(Node& root) {
  const std::string name = root.has("biome") ? lower_case(root.find("biome")->text) : "";
  if (std::ranges::count(biome_names(), name) == 0) return;
  const Node biome = parse_json(find_preset(name).text, {"the " + name + " biome"});
  const bool own_land = shapes_land(root);
  // Its pools lie at a height that suits its own land alone.
  if (const Node* water = biome.find("water");
      water != nullptr && water->has("bodies") && !own_land) {
    add_if_absent(root, *water);
    add_members(*root.find("water"), *water);
  }
  const Node& terrain = *biome.find("terrain");
  add_if_absent(root, terrain);
  add_if_absent(root, *biome.find("foliage"));
  if (!own_land) add_members(*root.find("terrain"), terrain);
  add_if_absent(*root.find("terrain"), *terrain.find("materials"));
  if (Node* materials = root.find("terrain")->find("materials"))
    add_members(*materials, *terrain.find("materials"));
}

}  // namespace seep

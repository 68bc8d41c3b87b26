#include <fmt/core.h>

#include "core/error.h"
#include "scene/biomes.h"
#include "scene/sections/keys.h"

namespace seep {
namespace {

constexpr int kSceneVersion = 1;

Field version_field() {
  return {.type = Field::Type::whole,
          .limits = {1, 1000},
          .default_json = std::to_string(kSceneVersion),
          .store = [](const Node& node, Reading& /*reading*/) {
            if (node.number <= kSceneVersion) return;
            throw InputError(fmt::format("this program reads version {}; install a newer Seepscape",
                                         kSceneVersion));
          }};
}

Field loop_field(Scene& scene) {
  Field whole_shot{.type = Field::Type::boolean,
                   .store = [&](const Node& node, Reading& /*reading*/) {
                     if (node.number != 0) scene.loop_seconds = scene.time_of(scene.frames);
                   }};
  return field::either(std::move(whole_shot), field::number(scene.loop_seconds, {0.001, 1e9, "s"}))
      .by_default("`false`");
}

}  // namespace

Keys scene_keys(Scene& scene) {
  using namespace field;
  return {
      {"$schema",
       {.type = Field::Type::text, .noun = "a path or a URL"},
       "Points an editor at the output of `seepscape schema`. Seepscape ignores it."},
      {"version", version_field(), "The version of the scene format."},
      {"extends",
       {.type = Field::Type::text,
        .noun = "a file's path",
        .store =
            [](const Node& /*node*/, Reading& /*reading*/) {
              throw InputError("write it once, in the scene's file");
            }},
       "Another scene, which this one changes. Objects merge, lists are replaced, and null removes "
       "a key."},
      {"seed", seed(scene.seed), "Decides everything that is random."},
      {"fps", number(scene.fps, {0.001, 10'000}), "Frames a second. Frame n shows time n / fps."},
      {"frames", whole(scene.frames, {1, 100'000'000}), "How many frames there are, from frame 0."},
      {"loop", loop_field(scene),
       "Makes terrain, wind and shake repeat: with `true`, the frame after the last is the first."},
      {"biome", one_of(biome_names(), 0, [](std::size_t /*index*/) {}).by_default("none"),
       "Sets the defaults of `terrain.materials` and `foliage` to those of the preset of that "
       "name, and gives a scene that has no `terrain` all of the preset's."},
      {"terrain", terrain_field(scene), "The land: its shape, and what covers it."},
      {"wind", wind_field(scene), "What bends the plants."},
      {"objects", objects_field(scene).at_most(10000),
       "Solid things, which cast shadows, give shelter and get wet."},
      {"water", water_field(scene), "Water that runs over the terrain and soaks into it."},
      {"foliage", foliage_field(scene).at_most(256), "The species of plants."},
      {"flocks", flocks_field(scene).at_most(256), "Birds, which ride the wind."},
      {"sun", sun_field(scene), "The light of a lit render."},
      {"sky", sky_field(scene), "The clouds and the air of a lit render."},
      {"camera", camera_field(scene), "The view of renders."},
      {"overlays", overlays_field(scene).at_most(256),
       "Images laid over renders, such as a title or a logo."},
  };
}

}  // namespace seep

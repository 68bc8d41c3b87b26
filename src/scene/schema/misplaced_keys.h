#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace seep {

/// For a word that people try as a key beside the `known` ones, the key that does its job.
inline std::optional<std::string_view> key_meant_by(std::string_view word,
                                                    std::span<const std::string> known) {
  if ((word == "width" || word == "height") && std::ranges::count(known, "size") > 0)
    return "\"size\"";
  static const std::map<std::string_view, std::string_view> keys{
      {"clouds", "sky.clouds"},
      {"crags", "terrain.materials.crags"},
      {"exposure", "outputs.render.exposure, or camera.keys"},
      {"fog", "sky.visibility"},
      {"mist", "sky.visibility and sky.fog_height"},
      {"rain", "water.rain"},
      {"shore", "terrain.materials.shore"},
      {"snow_line", "terrain.materials.snow_line"},
      {"soil", "water.soil"},
      {"strata", "terrain.materials.strata"},
      {"time_of_day", "sun.time_of_day"},
      {"weather", "sun, sky and water.rain"},
      {"weed", "water.weed"}};
  const auto key = keys.find(word);
  return key == keys.end() ? std::nullopt : std::optional(key->second);
}

}  // namespace seep

#include <fmt/format.h>

#include "compare/verdict.h"
#include "core/cpu.h"
#include "support/support.h"

namespace seep::test {
namespace {

/// Small scenes that show something, each with its own mix of what a renderer keeps between frames.
class ShotWriter {
 public:
  explicit ShotWriter(std::uint64_t seed) : random_(seed) {}

  std::string scene() {
    std::string text =
        fmt::format(R"({{"seed": {}, "frames": 4, "fps": 5, "sun": {{"toward": [0.3, 1, 0.2]}},)",
                    random_.bits());
    text += R"("terrain": {"size": [12, 12], "height": [0, 2], "resolution": 17,)";
    text += pick({R"("border": "block")", R"("border": "block", "noise": {"evolve": 1})",
                  R"("noise": {"scroll": [0.3, 0]})", ""});
    text += R"(}, "wind": {"keys": [{"time": 0, "strength": 0.1}, {"time": 1, "strength": 0.9}]},)";
    text += list("foliage", {R"({"count": 800})", R"({"plant": "bush", "count": 3})",
                             R"({"plant": "reed", "count": 20})"});
    text += list(
        "objects",
        {R"({"shape": "plane", "position": [0, 4, 0], "scale": 5, "resolution": 16})",
         R"({"shape": "sphere", "resolution": 16, "keys": [{"time": 0, "position": [0, 2, 0]}, {"time": 1, "position": [3, 2, 0]}]})",
         R"({"shape": "pot", "position": [-3, 0, 2], "grounded": true, "resolution": 16})"});
    text += list("flocks", {R"({"count": 9, "size": 1, "preroll": 0})"});
    text += R"("water": {"resolution": 24,)" +
            pick({"", R"("model": "physical",)",
                  R"("retention": {"since": "wetting"}, "sun_drying": 1,)"});
    text +=
        list("sources", {R"({"position": [0.5, 0], "height": 3.5, "rate": 0.1, "start": 0.3})"});
    text += list("rain", {R"({"mm_per_hour": 9000, "end": 0.5})"});
    text += list("bodies", {R"({"keys": [{"time": 0, "level": 0.7}, {"time": 1, "level": 1.3}]})"});
    text += R"(}, "camera": {"position": [0, 5, 9], "look_at": [0, 1.5, 0],)" +
            pick({"", R"("orbit": {"degrees_per_second": 90})", R"("projection": "orthographic")"});
    text += R"(}, "outputs": {"render": {"size": [64, 40], "shadow_size": 128,)";
    text += pick({R"("quality": "draft",)", R"("quality": "high",)", "", ""});
    text += pick({R"("style": "wireframe",)", R"("style": "stages",)", "", "", ""});
    text += pick({R"("transparent": true)", ""}) + "},";
    return text +
           pick({R"("depth_pass": {})", R"("normal_pass": {})", R"("motion_pass": {})",
                 R"("wetness_pass": {})", R"("mask_pass": {"of": "water"})"}) +
           "}}";
  }

 private:
  std::string pick(const std::vector<std::string>& options) {
    return options[random_.bits() % options.size()];
  }

  std::string list(const char* key, std::vector<std::string> items) {
    std::erase_if(items, [&](const std::string& /*item*/) { return random_.uniform() < 0.5; });
    return fmt::format(R"("{}": [{}],)", key, fmt::join(items, ","));
  }

  Random random_;
};

/// How a file differs between two runs, and whether each run gives its own bytes again. If both do,
/// a frame depends on those before it. If not, the fault comes and goes.
std::string mismatch(const std::string& scene, const char* range, const FilePair& files) {
  const auto repeats = [&](const char* frames, const Path& file) {
    const Scratch again;
    run_in(again, scene, frames);
    return read_file(again / files.name) == read_file(file);
  };
  return fmt::format("{} of {}: {}; whole run repeats: {}; part repeats: {}\n{}", files.name, range,
                     judge(files, {}, false).reason, repeats("0-3", files.baseline),
                     repeats(range, files.candidate), scene);
}

// SEEPSCAPE_FUZZ_SCENES asks for more.
TEST_CASE("random scenes render the same bytes with and without a frame range", "[ranges][slow]") {
  const CpuLimit one_renderer("", 1);
  const char* asked = std::getenv("SEEPSCAPE_FUZZ_SCENES");
  for (int seed = 0; seed < (asked == nullptr ? 10 : std::atoi(asked)); ++seed) {
    const std::string scene = ShotWriter(seed).scene();
    CAPTURE(seed);
    const Scratch whole;
    run_in(whole, scene, "0-3");
    const auto expected = files_under(whole.path());
    REQUIRE(expected.size() == 9);
    for (const char* range : {"3", "1-3x2"}) {
      const Scratch part;
      run_in(part, scene, range);
      for (const auto& [name, bytes] : files_under(part.path())) {
        if (name != "manifest.json" && bytes != expected.at(name))
          FAIL_CHECK(mismatch(scene, range, {name, whole / name, part / name}));
      }
    }
  }
}

}  // namespace
}  // namespace seep::test

#include <fmt/core.h>

#include "support/support.h"

namespace seep::test {
namespace {

TEST_CASE("a camera that would show nonsense gets one warning, and a sound one none") {
  const Scratch folder;
  folder.add(
      "a.json",
      R"({"frames": 60, "terrain": {"size": [20, 20], "height": 2}, "outputs": {"render": {}}})");
  const auto said = [&](const std::string& camera, const std::string& flags = "") {
    const Outcome check = shell(
        folder, fmt::format("seepscape check -q a.json --set 'camera={{{}}}' {}", camera, flags));
    CHECK(check.code == 0);
    CHECK(std::ranges::count(check.err, '\n') <= 1);
    return check.err;
  };
  const std::string low = R"("position": [0, 1, 5])";
  const std::string above = R"("position": [0, 3, 5])";
  const std::string dive =
      R"("easing": "linear", "keys": [{"time": 0, "position": [0, 3, 5]}, {"time": 2, "position": [0, 1.01, 5]}])";
  const std::string far = R"("position": [0, 900, 900])";
  const std::string sea = R"(--set 'water.bodies=[{"level": 4}]')";
  const std::string level =
      above + R"(, "projection": "orthographic", "look_at": [0, 3, 0], "view_height": )";

  CHECK_THAT(said(low), Contains("in frame 0, the camera is under the ground, which is at y = 2"));
  CHECK_THAT(said(dive), Contains("in frame 31, the camera is under the ground"));
  CHECK_THAT(said(above, sea), Contains("under water, whose level is y = 4"));
  CHECK_THAT(said(far), Contains("haze hides"));
  CHECK_THAT(said(R"("position": [0, 2000, 2000])", "--set terrain.border=block --set sky.haze=0"),
             Contains("a speck"));
  CHECK_THAT(said(level + "2.1"), Contains("cuts into the ground"));
  const std::string mist = "--set sky.visibility=50 --set sky.fog_height=";
  CHECK_THAT(said(above, mist + "1"), Contains("little fog, since the ground lies from y = 2"));

  // A quarter of a slope from y = 0 to 4 is under 1, and the fog thins out a little over that.
  CHECK_THAT(said(above, mist + "0 --set terrain.slope=[0.2,0]"), Contains("such as to 1.1"));
  CHECK(said(above, mist + "2.5").empty());
  CHECK_THAT(said(R"("viewpoint": 1)", mist + "1"), Contains("little fog"));
  CHECK(said(above).empty());
  CHECK(said(dive, "--frames 0-30").empty());
  CHECK(said(R"("position": [0, 4.1, 5])", sea).empty());
  CHECK(said(level + "1.9").empty());
  CHECK(said(R"("position": [0, 3, 900])").empty());  // There is land to see around it.
  CHECK(said(R"("position": [0, 1, 15])", "--set terrain.border=block").empty());
  CHECK(said(low, R"(--set 'outputs={"height": {}}')").empty());
}

TEST_CASE("a map that clips names the key to widen, and what it would need") {
  const Scratch folder;
  folder.add("a.json", R"({"frames": 2, "terrain": {"height": 1, "resolution": 3},
    "water": {"model": "physical", "resolution": 4, "initial_level": 1.5, "edges": "closed"}, "outputs": {"water_depth": {}}})");
  const auto said = [&](const std::string& flags) {
    return shell(folder, "seepscape run -q a.json " + flags).err;
  };
  CHECK_THAT(
      said(""),
      Contains(
          "shows 0 to 0.1, and its frames hold 0 to 0.5; widen outputs.water_depth.max_depth"));
  CHECK(said("--set outputs.water_depth.max_depth=0.5").empty());
  CHECK_THAT(said(R"(--set 'outputs={"height": {"range": [2, 3]}}')"),
             Contains("outputs.height.range"));
  CHECK_THAT(said(R"(--set 'outputs={"wind_flow": {"max_push": 0.001}}')"),
             Contains("outputs.wind_flow.max_push"));
  CHECK(said(R"(--set 'outputs={"wind_flow": {}, "height": {}, "water_flow": {}}')").empty());
}

}  // namespace
}  // namespace seep::test

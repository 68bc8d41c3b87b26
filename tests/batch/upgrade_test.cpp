#include "support/support.h"

namespace seep::test {
namespace {

/// The outputs of which a resumed run keeps any file.
std::string kept_by(const Scratch& folder, const std::string& flags) {
  const Outcome run = shell(folder, "seepscape run a.json -o shot --resume --json " + flags);
  INFO(run.err);
  REQUIRE(run.code == 0);
  const Node result = events_in(run.out).back();
  std::string names;
  for (const Node& output : result.find("outputs")->items)
    names += output.find("kept")->number > 0 ? output.find("name")->text + ' ' : "";
  return names;
}

TEST_CASE("resuming heeds a loop's length, and not the letter case of keys") {
  const Scratch folder;
  folder.add("a.json", R"({"Frames": 2, "Terrain": {"resolution": 3}, "outputs": {"height": {}}})");
  kept_by(folder, "");
  folder.add("a.json", R"({"FRAMES": 3, "terrain": {"Resolution": 3}, "outputs": {"height": {}}})");
  CHECK(kept_by(folder, "") == "height ");

  folder.add(
      "a.json",
      R"({"frames": 2, "Loop": true, "terrain": {"resolution": 3}, "outputs": {"height": {}}})");
  CHECK_THAT(
      shell(folder, "seepscape run a.json && seepscape run a.json --resume --set frames=3").err,
      Contains("frames was 2 and is 3"));
}

TEST_CASE("lengthening a shot plots its hydrograph again, since the axis spans it") {
  const Scratch folder;
  folder.add(
      "a.json",
      R"({"frames": 3, "water": {"resolution": 4, "rain": [{}]}, "outputs": {"hydrograph": {}, "hydrograph_plot": {}}})");
  kept_by(folder, "");
  CHECK(kept_by(folder, "--set frames=9") == "hydrograph ");
  REQUIRE(shell(folder, "seepscape run a.json -o whole --set frames=9").code == 0);
  CHECK(bool(files_under(folder / "shot") == files_under(folder / "whole")));
}

TEST_CASE("resuming another version's folder keeps what stays, and mixes no two looks") {
  const Scratch folder;
  folder.add(
      "a.json",
      R"({"frames": 1, "terrain": {"resolution": 9}, "foliage": [{"count": 9}], "water": {"resolution": 16, "rain": [{}]},
    "outputs": {"render": {"size": 16, "style": "wireframe"}, "height": {}, "foliage_table": {}, "wetness": {}}})");
  const auto run_as_first_version = [&](const std::string& flags) {
    REQUIRE(shell(folder,
                  "seepscape run a.json -o shot " + flags +
                      R"( && sed -i 's/"program": ".*"/"program": "0.1.0"/' shot/manifest.json)")
                .code == 0);
  };
  const auto [flags, kept] = GENERATE(table<std::string, std::string>(
      {{"", "height foliage_table wetness "},
       {"--set objects=[{}]", "height wetness "},
       {"--set water.sun_drying=1 --set sun.toward=[0,1,0]", "height foliage_table wetness "},
       {"--set water.sun_drying=1 --set sun.toward=[1,0.01,0]", "height foliage_table "}}));
  run_as_first_version(flags);
  CHECK_THAT(
      shell(folder, "seepscape run a.json -o new " + flags + " && seepscape diff shot new").err,
      Contains("the baseline is from Seepscape 0.1.0"));
  CHECK(kept_by(folder, flags + " --only height") == "height ");
  CHECK(kept_by(folder, flags) == kept);
  CHECK(kept_by(folder, flags) == "render height foliage_table wetness ");
}

TEST_CASE("each frame's hydrograph is the same whatever was written before it, past its thinning") {
  const Scratch folder;
  folder.add(
      "a.json",
      R"({"frames": 2100, "water": {"resolution": 2, "steps_per_second": 30, "rain": [{}]}, "outputs": {"hydrograph": {}, "hydrograph_plot": {}}})");
  REQUIRE(shell(folder,
                "seepscape run a.json -o many --frames 0-9,2040-2060 && for f in 9 2047 2051 2060; "
                "do seepscape run a.json -o one --frames $f; done")
              .code == 0);
  const auto many = files_under(folder / "many");
  const auto one = files_under(folder / "one");
  REQUIRE(one.size() == 9);
  for (const auto& [name, bytes] : one) CHECK((name == "manifest.json" || bytes == many.at(name)));
}

}  // namespace
}  // namespace seep::test

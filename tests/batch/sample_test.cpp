#include "batch/sweep/variants.h"
#include "core/text.h"
#include "io/image/exr_reader.h"
#include "io/image/image_reader.h"
#include "support/support.h"

namespace seep::test {
namespace {

TEST_CASE("a sample has one value in each equal part of a range, and each of a list as often") {
  const std::vector<SweepAxis> axes{parse_axis("a=-2..3"), parse_axis("b=x,y,y,z"),
                                    parse_axis("c=0..1")};
  const std::vector<Variant> variants = variants_of(axes, Sample{100});
  std::set<int> parts;
  std::map<std::string, int> counts;
  double together = 0;
  for (const Variant& variant : variants) {
    const double share = (std::stod(variant.assignments[0].substr(2)) + 2) / 5;
    parts.insert(int(100 * share));
    ++counts[variant.assignments[1]];
    together += 12 * (share - 0.5) * (std::stod(variant.assignments[2].substr(2)) - 0.5) / 100;
  }
  CHECK(parts.size() == 100);
  CHECK(counts == std::map<std::string, int>{{"b=x", 25}, {"b=y", 50}, {"b=z", 25}});
  CHECK(std::abs(together) < 0.3);
  CHECK(variants_of(axes, Sample{100, 2})[0].assignments != variants[0].assignments);
  CHECK_THROWS_WITH(variants_of(axes), Contains("--sample"));
}

TEST_CASE("a sample's shards leave one table, in which names stay text") {
  const Scratch folder;
  folder.add(
      "scene.json",
      R"({"frames": 2, "terrain": {"resolution": 5}, "objects": [{}], "outputs": {"height": {}, "camera": {}}})");
  const std::string sweep =
      R"(seepscape sweep scene.json --sample 6 --vary seed=1..6 --vary wind.lean=-1..-0.5 --vary 'objects.0.name="=a,\"b\""' )";
  REQUIRE(shell(folder, sweep + "-o whole && " + sweep + "-o parts --shard 2/2 && " + sweep +
                            "-o parts --shard 1/2")
              .code == 0);
  CHECK(files_under(folder / "parts") == files_under(folder / "whole"));
  const std::string table = read_file(folder / "whole/index.csv");
  const std::vector<std::string_view> rows = split(trim(table), '\n');
  REQUIRE(rows.size() == 13);
  CHECK(rows[0] ==
        "folder,status,frame,picture,seed,wind.lean,objects.0.name,outputs.camera,outputs.height,"
        "error");
  std::set<std::string_view> seeds;
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const std::vector<std::string_view> cells = split(row, ',');
    CHECK(exists(folder / "whole" / cells[3]));
    seeds.insert(cells[4]);
    CHECK(cells[5].starts_with("-0."));
    CHECK_THAT(std::string(row), Contains(R"(,"'=a,""b""",)"));
  }
  CHECK(seeds == std::set<std::string_view>{"1", "2", "3", "4", "5", "6"});

  folder.add("own/index.csv", "mine");
  CHECK_THAT(shell(folder, sweep + "-o own").err, Contains("left as it is"));
  CHECK(read_file(folder / "own/index.csv") == "mine");
}

TEST_CASE("drawn viewpoints stand clear among trees, and see the land", "[slow]") {
  const Scratch folder;
  folder.add("scene.json",
             R"({"frames": 1, "terrain": {"size": [120, 120], "resolution": 65, "height": [0, 40]},
    "foliage": [{"plant": "conifer", "count": 500}], "outputs": {"depth_pass": {"size": [32, 18]}}})");
  REQUIRE(shell(folder, "seepscape sweep scene.json -o views --vary camera.viewpoint=1-10").code ==
          0);
  for (int view = 1; view <= 10; ++view) {
    const Grid<float> depths =
        read_exr(folder / ("views/camera.viewpoint=" + std::to_string(view)) /
                     "depth_pass/depth_pass_0000.exr",
                 1)[0]
            .channels.at("Z");
    const auto share_within = [&](float metres) {
      return double(std::ranges::count_if(depths.values(),
                                          [&](float depth) { return depth < metres; })) /
             double(depths.values().size());
    };
    INFO(view);
    CHECK(share_within(3) < 0.15);
    CHECK(share_within(1e9) > 0.3);
  }
}

TEST_CASE("the id pass gives each thing a number that stays with it", "[slow]") {
  const Scratch folder;
  run_in(
      folder,
      R"({"frames": 2, "fps": 1, "terrain": {"size": [12, 12], "height": [0, 0], "resolution": 3}, "wind": {"strength": 0},
    "objects": [{"position": [4, 0, 4]}], "flocks": [{"count": 3, "size": 1.5, "radius": 2, "altitude": [3, 4]}],
    "foliage": [{"plant": "bush", "count": 5, "height": 1}, {"name": "sown", "plant": "bush", "per_m2": 0.1, "height": 1}],
    "camera": {"projection": "orthographic", "view_height": 20, "easing": "hold", "keys": [
      {"time": 0, "position": [0, 30, 0], "look_at": [0, 0, 0]}, {"time": 1, "position": [2, 30, 0], "look_at": [2, 0, 0]}]},
    "outputs": {"id_pass": {"size": 200}, "exr": {"kind": "id_pass", "size": 200, "format": "exr"}}})",
      "0-1");
  const auto numbers_in = [&](const char* file) {
    const Image image = read_image(folder / file);
    return make_grid(image.size, [&](int x, int y) {
      return float(image.sample(x, y, 0) + 256 * image.sample(x, y, 1) +
                   65536 * image.sample(x, y, 2));
    });
  };
  const Grid<float> first = numbers_in("id_pass/id_pass_0000.png");
  const Grid<float> second = numbers_in("id_pass/id_pass_0001.png");
  CHECK(std::ranges::equal(first.values(),
                           read_exr(folder / "exr/exr_0000.exr", 1)[0].channels.at("Y").values()));
  const std::set<float> seen(first.values().begin(), first.values().end());
  CHECK(std::vector(seen.begin(), seen.upper_bound(9)) ==
        std::vector<float>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
  CHECK(std::distance(seen.upper_bound(9), seen.end()) > 25);
  CHECK(
      read_json(folder / "id_pass/id_pass.json").find("foliage")->items[1].find("first")->number ==
      10);
  int plants = 0;
  int same = 0;
  for (ivec2 at(20, 0); at.y < 200; ++at.y) {
    for (at.x = 20; at.x < 200; ++at.x) {
      const float later = second(at.x - 20, at.y);
      plants += int(first[at] > 4 && later > 4);
      same += int(first[at] > 4 && later == first[at]);
    }
  }
  CHECK(same > 0.98 * plants);
}

}  // namespace
}  // namespace seep::test

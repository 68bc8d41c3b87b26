#include <fmt/core.h>

#include <set>

#include "core/text.h"
#include "support/support.h"

namespace seep::test {
namespace {

/// Each plant's x and z, and its height.
std::vector<dvec3> plants_of(const std::string& keys) {
  const Scratch folder;
  folder.add("a.json", R"({"frames": 1, "outputs": {"foliage_table": {}}, )" + keys + "}");
  REQUIRE(shell(folder, "seepscape run a.json -q -o .").err.empty());
  const std::string table = read_file(folder / "foliage_table/foliage_table_0000.csv");
  std::vector<dvec3> plants;
  for (const std::string_view row : split(trim(table).substr(table.find('\n') + 1), '\n')) {
    const auto cell = [cells = split(row, ',')](int i) {
      return *parse_number<double>(cells.at(i));
    };
    plants.emplace_back(cell(1), cell(3), cell(5));
  }
  return plants;
}

TEST_CASE("an object moves only the plants that it covers") {
  const std::string density = GENERATE("{}", R"({"noise": {}})", R"({"spacing": 0.7})");
  const auto with = [&](const std::string& objects) {
    return plants_of(fmt::format(
        R"("terrain": {{"size": [20, 20], "height": 0}}, "foliage": [{{"count": 300, "density": {}}}], "objects": [{}])",
        density, objects));
  };
  const std::vector<dvec3> open = with("");
  for (const double x : {-2.0, -1.9, 5.0}) {
    const std::vector<dvec3> beside =
        with(fmt::format(R"({{"position": [{}, 0, 1], "scale": 6}})", x));
    const auto is_covered = [&](dvec3 plant) {
      return std::abs(plant.x - x) < 3 && std::abs(plant.y - 1) < 3;
    };
    REQUIRE(beside.size() == 300);
    CHECK(std::ranges::count_if(open, is_covered) > 3);
    CHECK(std::ranges::none_of(beside, is_covered));
    CHECK(std::ranges::equal(open, beside,
                             [&](dvec3 a, dvec3 b) { return a == b || is_covered(a); }));
  }
}

TEST_CASE("no blade grows through a pot, whatever stands in it, nor through its leaning wall") {
  const std::vector<dvec3> plants =
      plants_of(R"("terrain": {"size": [2, 2], "height": 0}, "foliage": [{"count": 4000}],
    "objects": [{"shape": "pot", "position": [0, 0, 0]}, {"shape": "cylinder", "position": [0, 0.01, 0], "scale": 0.6}])");
  const auto clearance = [](dvec3 plant) {
    return glm::length(dvec2(plant)) - (0.32 + 0.13 * plant.z / 0.8);
  };
  CHECK(clearance(std::ranges::min(plants, {}, clearance)) == near(0.004, 0.006));
}

TEST_CASE("plants keep off a slab on the ground, and only short ones stand under a low roof") {
  const std::string land =
      R"("terrain": {"size": [4, 4], "height": 0}, "foliage": [{"count": 2000}], )";
  const auto heights_under = [&](double y) {
    std::set<double> heights;
    for (const dvec3 plant : plants_of(
             land +
             fmt::format(R"("objects": [{{"shape": "plane", "position": [0, {}, 0], "scale": 2}}])",
                         y))) {
      if (std::abs(plant.x) < 1 && std::abs(plant.y) < 1) heights.insert(plant.z);
    }
    return heights;
  };
  CHECK(heights_under(0).empty());
  CHECK(*heights_under(0.45).rbegin() == near(0.445, 0.005));
  // With nowhere else to go, they stay.
  CHECK(plants_of(land + R"("objects": [{"shape": "plane", "position": [0, 0.2, 0], "scale": 9}])")
            .size() == 2000);
}

TEST_CASE("a species has one name in tables, OBJ files and glTF files") {
  const Scratch folder;
  folder.add(
      "a.json",
      R"({"frames": 1, "terrain": {}, "foliage": [{"name": "Scots pine #2", "count": 1}, {"name": "=oak", "count": 1}],
    "outputs": {"foliage_table": {"path": "a.csv"}, "foliage_mesh": {"path": "a.obj"}, "b": {"kind": "foliage_mesh", "path": "a.glb"}}})");
  REQUIRE(shell(folder, "seepscape run a.json -o .").code == 0);
  for (const std::string name : {"Scots_pine__2", "'=oak"}) {
    CHECK_THAT(read_file(folder / "a.csv"), Contains("\n" + name + ","));
    CHECK_THAT(read_file(folder / "a.obj"), Contains("\no " + name + "\n"));
    CHECK(read_file(folder / "a.glb").find(R"("name":")" + name + '"') != std::string::npos);
  }
}

}  // namespace
}  // namespace seep::test

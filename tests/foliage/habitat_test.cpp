#include <fmt/core.h>
#include "foliage/bend.h"
#include "foliage/built_in.h"
#include "foliage/wood.h"
#include "io/text/csv_reader.h"
#include "support/water.h"

namespace seep::test {
namespace {

std::vector<Plant> plants_of(const Job& job, std::size_t species = 0, int frame = 0) {
  return World(job.scene, {.foliage = true}).frame(frame).foliage->at(species).plants;
}

TEST_CASE("every built-in plant is a unit tall, differs by seed, and has lighter versions") {
  for (const BuiltInPlant& plant : built_in_plants().subspan(1)) {
    INFO(plant.name);
    Species first{.seed = 1};
    Species second{.seed = 2};
    grow_model(plant, first);
    grow_model(plant, second);
    CHECK(bounds_of(*first.mesh).high.y == 1);
    CHECK(first.mesh->positions != second.mesh->positions);
    CHECK(std::ranges::all_of(
        first.mesh->normals, [](vec3 normal) { return std::abs(glm::length(normal) - 1) < 1e-5; }));
    const Mesh& coarsest = *first.shapes[0].coarse.back().mesh;
    CHECK(2 * coarsest.triangle_count() < first.mesh->triangle_count());
    CHECK(std::ranges::equal(
        coarsest.parts, first.mesh->parts,
        [](const MeshPart& a, const MeshPart& b) { return a.material.name == b.material.name; }));
  }
}

TEST_CASE(
    "reeds line a lake, and other plants keep out of it, off cliffs, out of objects and apart",
    "[slow]") {
  // The shore is at x = 0, and a cliff rings a plateau at x = 12.
  const Job job = job_of(
      R"({"terrain": {"height": 0, "slope": [0.1, 0], "layers": [{"height": 9, "mask": {"position": [12, 8], "radius": 6, "softness": 0.5}}]},
    "objects": [{"position": [10, -9, -10], "scale": [6, 20, 6], "resolution": 16}], "water": {"bodies": [{"level": 0}]},
    "foliage": [{"count": 300, "density": {"water_distance": [-1, 2]}}, {"count": 200, "density": {"slope": [0, 30], "spacing": 1}},
                {"count": 100, "density": {"moisture": [0.7, 1]}}]})");
  const std::vector<Plant> reeds = plants_of(job, 0);
  CHECK(std::ranges::all_of(
      reeds, [](const Plant& reed) { return reed.root.x > -1.1 && reed.root.x < 2.1; }));
  CHECK(std::ranges::any_of(reeds, [](const Plant& reed) { return reed.root.x < -0.3; }));
  const std::vector<Plant> trees = plants_of(job, 1);
  for (const Plant& tree : trees) {
    const vec2 place(tree.root.x, tree.root.z);
    CHECK(place.x > -0.1);
    CHECK(std::abs(glm::distance(place, vec2(12, 8)) - 4.5) > 1.2);
    CHECK(std::max(std::abs(place.x - 10), std::abs(place.y + 10)) > 2.9);
    CHECK(std::ranges::count_if(trees, [&](const Plant& other) {
            return glm::distance(vec2(other.root.x, other.root.z), place) < 1;
          }) == 1);
  }
  CHECK(
      std::ranges::all_of(plants_of(job, 2), [](const Plant& fern) { return fern.root.x < 1.8; }));
  CHECK_THAT(errors_of(R"({"foliage": [{"count": 99, "density": {"spacing": 20}}]})"),
             Contains("fit at that spacing"));
}

TEST_CASE("a limb's root lies along its parent, however that leans") {
  const Axis parent{{{{0, 0, 0}, 0.5}, {{6, 8, 0}, 0.5}}, 10};
  CHECK(glm::distance(crotch_at(parent, 0.5).below, dvec3(2.1, 2.8, 0)) < 1e-9);
  CHECK(crotch_at(parent, 0.1).below == dvec3(0));
}

TEST_CASE("plants travel with scrolling land, and grow in from nothing") {
  const Job job = job_of(
      R"({"frames": 2000000, "terrain": {"resolution": 41, "noise": {"frequency": 0.05, "scroll": [0, 0.03]}},
    "foliage": [{"count": 300, "height": 1, "density": {"noise": {}}}]})");
  const int first = GENERATE(10, 1'000'000);
  World world(job.scene, {.foliage = true});
  const std::vector<Plant> before = world.frame(first).foliage->at(0).plants;
  const Frame frame = world.frame(first + 1);
  REQUIRE(frame.foliage->at(0).plants.size() > 200);
  for (const Plant& plant : frame.foliage->at(0).plants) {
    const auto was = std::ranges::find_if(before, [&](const Plant& other) {
      return glm::distance(other.root - vec3(0, 0, 0.02F), plant.root) < 0.5 &&
             other.tint == plant.tint;
    });
    CHECK(plant.scale.y == near(was == before.end() ? 0 : was->scale.y, 0.3));
    if (was != before.end()) CHECK(plant.root.z == near(was->root.z - 0.02, 1e-5));
    CHECK(plant.root.y == height_at(*frame.terrain, {plant.root.x, plant.root.z}));
  }
}

TEST_CASE("wet ground travels with scrolling land, and the ledger still closes", "[slow]") {
  const Job job = job_of(
      R"({"terrain": {"height": [0, 0.001], "resolution": 9, "noise": {"frequency": 0.05, "scroll": [0.21, 0]}},
    "water": {"resolution": 101, "soil": "sand", "texture_influence": 0, "spread": 0.01, "sources": [{"radius": 1, "rate": 0.2, "end": 0.03}]}})",
      {GENERATE("water.model=texel", "water.model=physical")});
  const auto place_in = [&](int frame) {
    return moments_of(water_in(job, frame).saturation).mean.x * 40 / 101;
  };
  CHECK(place_in(61) - place_in(60) == near(-4.2 / 30, 0.005));
  CHECK(place_in(90) - place_in(60) == near(-4.2, 0.02));
  const Ledger gone = water_in(job, 220).ledger;
  CHECK(gone.stored() < 1e-6);
  CHECK(imbalance(gone) < 1e-5);
}

TEST_CASE("plants slow runoff") {
  const auto standing_with = [](int plants) {
    return water_in(
               job_of(
                   R"({"fps": 1, "terrain": {"size": [10, 10], "height": 0, "slope": [0.05, 0]}, "foliage": [{}],
      "water": {"model": "physical", "resolution": 10, "time_scale": 2000, "soil": "rock", "rain": [{}]}})",
                   {fmt::format("foliage.0.count={}", plants)}),
               1)
        .ledger.surface;
  };
  // Under full cover n is 0.23 and not 0.03, and depth goes with its power of 0.6.
  CHECK(standing_with(100'000) / standing_with(0) ==
        Approx(std::pow(0.23 / 0.03, 0.6)).epsilon(0.03));
}

TEST_CASE("a stem that keeps its length does so in a storm, and a trunk does not feel turbulence") {
  const Job job = job_of(R"({"wind": {"strength": 1.5, "lean": 1},
    "foliage": [{"count": 20, "height": 2, "curve": 0, "width": 0.001, "segments": 32, "keep_length": true}, {"plant": "broadleaf", "count": 1}]})");
  const Frame frame = World(job.scene, {.foliage = true}).frame(9);
  const auto bent = [&](std::size_t species, std::size_t plant, const WindField& wind) {
    const Stand& stand = frame.foliage->at(species);
    std::vector<vec3> positions(stand.model.positions.size());
    Bender(stand.model, stand.species, wind).bend({&stand.plants[plant], 1}, positions, {});
    return positions;
  };
  for (std::size_t plant = 0; plant < 20; ++plant) {
    const std::vector<vec3> blade = bent(0, plant, frame.wind);
    double length = 0;
    for (std::size_t i = 2; i < blade.size(); i += 2)
      length += glm::distance(blade[i], blade[i - 2]);
    CHECK(length == Approx(2).epsilon(0.02));
    CHECK(blade.back().y - blade[0].y < 1.9);
  }
  WindField calm = frame.wind;
  calm.layers.pop_back();
  calm.flutter.clear();
  const Mesh& tree = frame.foliage->at(1).model;
  const std::uint32_t wood = tree.parts.at(1).triangles.back()[0];
  const std::uint32_t leaf = tree.parts.at(0).triangles.back()[0];
  CHECK(bent(1, 0, calm)[wood] == bent(1, 0, frame.wind)[wood]);
  CHECK(bent(1, 0, calm)[leaf] != bent(1, 0, frame.wind)[leaf]);
}

TEST_CASE("the table of plants puts each model where the mesh has it") {
  const Scratch folder;
  run_in(
      folder,
      R"({"frames": 1, "wind": {"strength": 0}, "foliage": [{"plant": "reed", "count": 1, "name": "=a,\"b"}], "outputs": {"foliage_table": {"path": "a.csv"},
    "foliage_mesh": {"path": "all.obj"}, "one": {"kind": "foliage_mesh", "models": true, "path": "one.obj"}}})");
  CHECK_THAT(read_file(folder / "a.csv"), Contains("\n\"'=a,\"\"b\","));
  const std::vector<double> row =
      read_csv(folder / "a.csv", std::array<std::string, 7>{"x", "y", "z", "scale_x", "scale_y",
                                                            "scale_z", "rotation"})
          .at(0)
          .values;
  const Pose pose{{row[0], row[1], row[2]}, yaw_pitch_roll({0, row[6], 0})};
  const dvec3 vertex =
      dvec3(obj_vectors(folder / "one.obj", "v").at(9)) * dvec3(row[3], row[4], row[5]);
  CHECK(glm::distance(pose.place(vertex), dvec3(obj_vectors(folder / "all.obj", "v").at(9))) <
        1e-4);
}

}  // namespace
}  // namespace seep::test

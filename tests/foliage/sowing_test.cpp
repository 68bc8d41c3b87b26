#include <fmt/core.h>

#include <set>

#include "io/text/csv_reader.h"
#include "support/water.h"

namespace seep::test {
namespace {

std::vector<Plant> sown_within(const Job& job, const Area& area, std::size_t species = 0) {
  const Frame frame = World(job.scene, {.foliage = true, .land = true}).frame(0);
  std::vector<Plant> all;
  each_plant_within(
      frame.foliage->at(species), frame.biotope.get(), nullptr, area,
      [&](std::span<const Plant> some) { all.insert(all.end(), some.begin(), some.end()); });
  return all;
}

std::set<std::array<float, 3>> places_and_heights(std::span<const Plant> plants) {
  std::set<std::array<float, 3>> places;
  for (const Plant& plant : plants) places.insert({plant.root.x, plant.root.z, plant.scale.y});
  return places;
}

TEST_CASE("turf keeps plants off sand, and under rain out of a hollow", "[slow]") {
  const std::string scene =
      R"({"terrain": {"height": 0, "slope": [0.05, 0], "materials": {"grass_cover": 0.95, "sand_below": -0.5},
                  "layers": [{"height": -1, "mask": {"position": [10, 0], "radius": 4}}]},
    "foliage": [{"per_m2": 20, "density": {"turf": true}}]})";
  const Area sand{{-20, -5}, {6, 10}};
  const Area hollow{{9, -1}, {2, 2}};
  const std::string no_sand = "terrain.materials.sand_below=null";
  CHECK(sown_within(job_of(scene), sand).empty());
  CHECK(sown_within(job_of(scene, {"foliage.0.density.turf=false"}), sand).size() > 1100);
  CHECK(sown_within(job_of(scene, {no_sand}), hollow).size() > 50);
  CHECK(sown_within(job_of(scene, {no_sand, "water.rain=[{}]"}), hollow).empty());
}

TEST_CASE("per_m2 plants stand on a square metre, on the terrain and far past its edge", "[slow]") {
  const Job job = job_of(R"({"terrain": {"resolution": 33}, "foliage": [{"per_m2": 2.5}]})");
  const Area area{GENERATE(dvec2(-20), dvec2(700, -900)), dvec2(40)};
  CHECK(double(sown_within(job, area).size()) == Approx(2.5 * 40 * 40).epsilon(0.02));
  const Job block = job_of(R"({"terrain": {"border": "block"}, "foliage": [{"per_m2": 2.5}]})");
  CHECK(sown_within(block, {{20.1, -20}, dvec2(40)}).empty());
}

TEST_CASE("a sown plant stands in one place, whatever the camera, the tile or the part asked for",
          "[slow]") {
  constexpr std::string_view kScene = R"({"terrain": {"resolution": 65, "tile": [0, 0]},
    "foliage": [{"per_m2": 1, "density": {"noise": {"frequency": 0.1}}}]})";
  const Job job = job_of(kScene);
  const auto here = places_and_heights(sown_within(job, job.scene.terrain.area));
  REQUIRE(here.size() > 300);
  const Job moved = job_of(kScene, {"camera.position=[300,50,9]"});
  CHECK(places_and_heights(sown_within(moved, job.scene.terrain.area)) == here);
  CHECK(std::ranges::includes(places_and_heights(sown_within(job, {dvec2(-33), dvec2(71)})), here));

  // What one tile shows past its edge is what the next one has.
  const Job next = job_of(kScene, {"terrain.tile=[1,0]"});
  const auto there = places_and_heights(sown_within(next, next.scene.terrain.area));
  REQUIRE(there.size() > 300);
  CHECK(places_and_heights(sown_within(job, next.scene.terrain.area)) == there);
}

TEST_CASE("sown plants heed water, slope, objects, spacing and elevation") {
  // The shore is at x = 0, and a cliff rings a plateau at x = 12.
  const Job job = job_of(
      R"({"terrain": {"height": 0, "slope": [0.1, 0], "layers": [{"height": 9, "mask": {"position": [12, 8], "radius": 6, "softness": 0.5}}]},
    "objects": [{"position": [10, -9, -10], "scale": [6, 20, 6], "resolution": 16}], "water": {"bodies": [{"level": 0}]},
    "foliage": [{"per_m2": 3, "density": {"water_distance": [-1, 2]}}, {"per_m2": 0.5, "density": {"slope": [0, 30], "spacing": 1}},
                {"per_m2": 3, "density": {"elevation": [0.8, 1]}}]})");
  const Area& area = job.scene.terrain.area;
  const std::vector<Plant> reeds = sown_within(job, area, 0);
  CHECK(std::ranges::all_of(
      reeds, [](const Plant& reed) { return reed.root.x > -1.1 && reed.root.x < 2.1; }));
  CHECK(std::ranges::any_of(reeds, [](const Plant& reed) { return reed.root.x < -0.3; }));
  const std::vector<Plant> apart = sown_within(job, area, 1);
  REQUIRE(apart.size() > 200);
  for (const Plant& plant : apart) {
    const vec2 place(plant.root.x, plant.root.z);
    REQUIRE(place.x > -0.1);
    REQUIRE(std::abs(glm::distance(place, vec2(12, 8)) - 4.5) > 1.1);
    REQUIRE(std::max(std::abs(place.x - 10), std::abs(place.y + 10)) > 2.9);
    REQUIRE(std::ranges::count_if(apart, [&](const Plant& other) {
              return glm::distance(vec2(other.root.x, other.root.z), place) < 0.999;
            }) == 1);
  }
  const std::vector<Plant> high = sown_within(job, area, 2);
  REQUIRE(high.size() > 30);
  CHECK(std::ranges::all_of(high, [](const Plant& plant) { return plant.root.y > 5; }));
}

TEST_CASE("snow hides nearly all low herbs that are sown, and no tall ones", "[slow]") {
  // Snow lies where x is over 0.
  const Job job =
      job_of(R"({"terrain": {"height": 0, "slope": [0.1, 0], "materials": {"snow_above": 0}},
    "foliage": [{"per_m2": 20}, {"per_m2": 20, "height": 2}]})");
  const auto per_m2 = [&](std::size_t species, double x) {
    return double(sown_within(job, {{x, -20}, {10, 40}}, species).size()) / 400;
  };
  CHECK(per_m2(0, -15) == near(20, 0.5));
  CHECK(per_m2(0, 5) == near(0.5, 0.15));
  CHECK(per_m2(1, 5) == near(20, 0.5));
}

TEST_CASE("snow buries what it lies on, and not what grows on a cliff as high", "[slow]") {
  const std::string scene = R"({"terrain": {"height": 0, "materials": {"snow_above": -500}},
    "foliage": [{"per_m2": 5}]})";
  const Area middle{{-10, -10}, {20, 20}};
  CHECK(sown_within(job_of(scene), middle).size() < 80);
  CHECK(sown_within(job_of(scene, {"terrain.slope=[3,0]"}), middle).size() > 1900);
}

TEST_CASE("deep snow hides the stones that are lower than it, and no others", "[slow]") {
  const std::string scene = R"({"terrain": {"height": 0},
    "foliage": [{"plant": "stone", "per_m2": 1, "height": [0.7, 3.4]}]})";
  const Area middle{{-15, -15}, {30, 30}};
  std::vector<Plant> bare = sown_within(job_of(scene), middle);
  REQUIRE(std::erase_if(bare, [](const Plant& stone) { return stone.scale.y < 1.5; }) > 400);
  REQUIRE(bare.size() > 200);
  CHECK(places_and_heights(sown_within(job_of(scene, {"terrain.materials.snow_above=-500"}),
                                       middle)) == places_and_heights(bare));
}

TEST_CASE("sown trees keep off thick crags, and the rest stand where they did", "[slow]") {
  const std::string scene = R"({"terrain": {"size": [200, 200], "height": 0, "slope": [1, 0],
    "materials": {"rock_slope": 45}}, "foliage": [{"plant": "conifer", "per_m2": 0.05}]})";
  const Area middle{{-60, -60}, {120, 120}};
  const Job craggy = job_of(scene, {"terrain.materials.crags=30"});
  const std::vector<Plant> kept = sown_within(craggy, middle);
  const std::vector<Plant> all = sown_within(job_of(scene), middle);
  CHECK(kept.size() > 0.1 * all.size());
  CHECK(kept.size() < 0.8 * all.size());
  // The rock is measured here as it is drawn from close by, on the land's own map of exposure.
  const Crags crags(craggy.scene.ground, craggy.scene.terrain);
  const float exposure = std::ranges::max(crags.still_exposure(craggy.scene.terrain, 0).values());
  for (const Plant& tree : kept) {
    CHECK(std::ranges::count(all, tree.root, &Plant::root) == 1);
    CHECK(crags.at(tree.root, exposure, crags.finest_spacing()).rise < 2);
  }
}

TEST_CASE("a shore keeps turf back from a sea by about its height", "[slow]") {
  // The sea's edge is at x = 0, and the ground is 1 m over it at x = 20.
  const std::string scene =
      R"({"terrain": {"size": [200, 200], "height": 0, "slope": [0.05, 0], "materials": {"grass_cover": 1}},
    "water": {"bodies": [{"level": 0}]}, "foliage": [{"per_m2": 2, "density": {"turf": true}}]})";
  const auto per_m2 = [&](double x, const std::string& shore) {
    const Job job = job_of(scene, {"terrain.materials.shore=" + shore});
    return double(sown_within(job, {{x, -100}, {5, 200}}).size()) / 1000;
  };
  CHECK(per_m2(1, "0") == near(2, 0.1));
  CHECK(per_m2(1, "1") < 0.8);
  CHECK(per_m2(80, "1") == near(2, 0.1));
}

TEST_CASE("an inverted mask sows the ground that the plain one leaves") {
  const Job job = job_of(R"({"terrain": {"height": 0}, "foliage": [
    {"per_m2": 4, "density": {"position": [0, 0], "radius": 10, "softness": 0.01}},
    {"per_m2": 4, "density": {"position": [0, 0], "radius": 10, "softness": 0.01, "inverted": true}}]})");
  const Area& area = job.scene.terrain.area;
  CHECK(double(sown_within(job, area, 0).size()) == Approx(4 * kPi * 100).epsilon(0.03));
  CHECK(double(sown_within(job, area, 1).size()) == Approx(4 * (1600 - kPi * 100)).epsilon(0.03));
}

TEST_CASE("per_m2 is refused where it cannot hold") {
  CHECK_THAT(errors_of(R"({"foliage": [{"per_m2": 1, "count": 5}]})"), Contains("not both"));
  CHECK_THAT(errors_of(R"({"foliage": [{"per_m2": 1, "density": {"spacing": 2}}]})"),
             Contains("only 0.25 a square metre fit"));
  CHECK_THAT(errors_of(R"({"terrain": {"size": [9000, 9000]}, "foliage": [{"per_m2": 1}],
    "outputs": {"foliage_table": {}}})"),
             Contains("an export may hold 20 million"));
}

TEST_CASE("exports hold the sown plants within the terrain, each with the model of its shape") {
  constexpr std::string_view kScene =
      R"({"frames": 1, "terrain": {"resolution": 17}, "wind": {"strength": 0},
    "foliage": [{"plant": "dead_tree", "per_m2": 0.008}],
    "outputs": {"foliage_table": {"path": "a.csv", "shapes": true}, "foliage_mesh": {"path": "all.obj"},
      "each": {"kind": "foliage_mesh", "models": true, "shapes": true, "path": "each.obj"},
      "one": {"kind": "foliage_mesh", "models": true, "path": "one.obj"}}})";
  const Scratch folder;
  run_in(folder, kScene);
  const Job job = job_of(kScene);
  const std::vector<Plant> plants = sown_within(job, job.scene.terrain.area);
  const auto rows = read_csv(folder / "a.csv", std::array<std::string, 4>{"x", "y", "z", "shape"});
  REQUIRE(rows.size() == plants.size());
  const std::vector<vec3> vertices = obj_vectors(folder / "all.obj", "v");
  std::size_t expected_vertices = 0;
  std::set<int> shapes;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<double>& row = rows[i].values;
    CHECK(vec3(row[0], row[1], row[2]) == plants[i].root);
    CHECK(std::ranges::any_of(
        vertices, [&](vec3 vertex) { return glm::distance(vertex, plants[i].root) < 0.6; }));
    shapes.insert(int(row[3]));
    expected_vertices += job.scene.foliage[0].shapes.at(std::size_t(row[3])).mesh->positions.size();
  }
  CHECK(shapes.size() > 1);
  CHECK(vertices.size() == expected_vertices);
  CHECK_THAT(read_file(folder / "each.obj"), Contains("\no dead_tree.2\n"));
  CHECK_THAT(read_file(folder / "one.obj"),
             Contains("\no dead_tree\n") && !Contains("\no dead_tree."));
}

TEST_CASE("a biome is its preset's plants and materials, under what the scene says itself") {
  const std::string name = GENERATE("meadow", "desert");
  const Job preset = job_of(read_file(Path(SEEPSCAPE_SOURCE) / "configs" / (name + ".json")),
                            {"terrain.erosion=null", "terrain.resolution=17"});
  const std::string text =
      R"({"terrain": {"resolution": 17, "materials": {"rock_slope": 12}}, "biome": "forest"})";
  const Job job = job_of(text, {"biome=" + name, "foliage.0.per_m2=0.125"});
  CHECK(std::ranges::equal(job.scene.foliage, preset.scene.foliage, {}, &Species::name,
                           &Species::name));
  CHECK(job.scene.foliage[0].per_m2 == 0.125);
  CHECK(job.scene.ground.grass_cover == preset.scene.ground.grass_cover);
  CHECK(job.scene.ground.rock_slope_degrees == 12);
  CHECK(job_of(text, {"foliage=[{}]"}).scene.foliage.size() == 1);
  CHECK_THAT(errors_of(R"({"biome": "forrest"})"), Contains(R"(did you mean "forest")"));
}

TEST_CASE("a scene that changes only a biome's materials keeps its land") {
  const auto side = [](const std::string& terrain) {
    return job_of(R"({"biome": "wetland", "terrain": )" + terrain + "}").scene.terrain.area.size.x;
  };
  CHECK(side(R"({"materials": {"snow_line": -1}})") == 1000);
  CHECK(side(R"({"materials": {"snow_line": -1}, "resolution": 17})") == 40);
}

TEST_CASE("a wetland has its pools, unless the land or the bodies are the scene's own", "[slow]") {
  const auto bodies = [](const std::string& more) {
    return job_of(R"({"biome": "wetland", )" + more + "}").scene.water.bodies.size();
  };
  CHECK(bodies(R"("water": {"rain": [{}]})") == 1);
  CHECK(bodies(R"("water": {"bodies": []})") == 0);
  CHECK(bodies(R"("terrain": {"resolution": 17})") == 0);
}

TEST_CASE("plants that stand together are more alike in height than those far apart", "[slow]") {
  // The reeds are the conifers at a tenth of the size.
  const auto [plant, scale] = GENERATE(std::pair("conifer", 1.0), std::pair("reed", 0.1));
  const Job job = job_of(fmt::format(
      R"({{"terrain": {{"size": [900, 900], "resolution": 9, "height": 0}},
    "foliage": [{{"plant": "{}", "per_m2": {}, "height": [{}, {}]}}]}})",
      plant, 0.004 / (scale * scale), 10 * scale, 30 * scale));
  const std::vector<Plant> plants = sown_within(job, {dvec2(-450 * scale), dvec2(900 * scale)});
  std::array<dvec2, 2> squares{};  // Sums, and how many are in them.
  double mean = 0;
  for (const Plant& one : plants) {
    mean += one.scale.y / scale / double(plants.size());
    for (const Plant& other : std::span(plants).first(400)) {
      const double apart = glm::distance(one.root, other.root) / scale;
      if (apart > 0 && (apart < 25 || apart > 300))
        squares[int(apart > 300)] += dvec2(std::pow(one.scale.y - other.scale.y, 2), 1);
    }
  }
  CHECK(squares[0].x / squares[0].y < 0.6 * squares[1].x / squares[1].y);
  CHECK(mean == near(20, 1.5));
}

TEST_CASE("the sizes of sown stones follow a power law") {
  const Job job = job_of(R"({"terrain": {"height": 0},
    "foliage": [{"plant": "stone", "per_m2": 4, "height": [0.1, 0.5]}]})");
  const std::vector<Plant> stones = sown_within(job, {dvec2(-30), dvec2(60)});
  for (const double size : {0.1, 0.15, 0.25, 0.4, 0.501}) {
    const auto larger =
        std::ranges::count_if(stones, [&](const Plant& stone) { return stone.scale.y >= size; });
    // Pareto's distribution, cut off at the largest.
    const double share = (std::pow(size / 0.1, -0.9) - std::pow(5, -0.9)) / (1 - std::pow(5, -0.9));
    CHECK(double(larger) / double(stones.size()) == near(share, 0.015));
  }
}

TEST_CASE("a wood's outlying trees keep their lower limbs, which those within it shed", "[slow]") {
  const Job job = job_of(R"({"terrain": {"size": [900, 900], "resolution": 9, "height": 0},
    "foliage": [{"plant": "conifer", "per_m2": 0.02, "height": [12, 24], "density": {"radius": 300, "softness": 1}}]})");
  std::array<dvec2, 2> crowded{};  // How many are, and how many there are.
  for (const Plant& tree : sown_within(job, {dvec2(-450), dvec2(900)})) {
    const float out = glm::length(tree.root);
    if (out < 50 || out > 170)
      crowded[int(out > 170)] += dvec2(TreeShape(tree.shape) >= TreeShape::crowded, 1);
  }
  CHECK(crowded[0].x / crowded[0].y > 0.9);
  CHECK(crowded[1].x / crowded[1].y < 0.05);
}

TEST_CASE("a stone's close-up has no gaps, and about the volume of the stone itself") {
  const Job job = job_of(R"({"foliage": [{"plant": "stone", "height": 1}]})");
  // By the divergence theorem: the sum of the faces' areas, as vectors, and then the volume.
  const auto measured = [](const Mesh& mesh) {
    glm::dvec4 sum(0);
    for (const Triangle& triangle : mesh.triangles()) {
      const dvec3 area = mesh.area_normal(triangle);
      sum += glm::dvec4(area, glm::dot(area, dvec3(mesh.positions[triangle[0]])) / 3);
    }
    return sum;
  };
  for (const PlantShape& shape : job.scene.foliage[0].shapes) {
    CHECK(glm::length(dvec3(measured(*shape.close_up))) < 1e-4);
    CHECK(measured(*shape.close_up).w / measured(*shape.mesh).w == near(1, 0.12));
  }
}

}  // namespace
}  // namespace seep::test

#include <fmt/core.h>

#include "io/image/png_writer.h"
#include "support/river.h"
#include "support/studio.h"
#include "support/water.h"

namespace seep::test {
namespace {

TEST_CASE("a river's water and its carved bed only descend, on a path or along the drainage") {
  const int seed = GENERATE(1, 2, 3);
  const bool on_path = GENERATE(true, false);
  const Job job = job_of(kRiverOnAPath, {fmt::format("seed={}", seed),
                                         on_path ? "fps=30" : "water.rivers.0.path=null"});
  const River& river = job.scene.terrain.rivers.at(0);
  const HeightField land = make_terrain(job.scene.terrain, 0);
  REQUIRE(river.length() > 100);
  Reach before{.level = HUGE_VAL, .bed = HUGE_VAL};
  for (const Reach& reach : river.reaches) {
    if (!land.area.holds(reach.place)) break;

    CAPTURE(seed, on_path, reach.place.x, reach.place.y);
    REQUIRE(reach.level <= before.level);
    REQUIRE(reach.bed <= before.bed);
    // The line between two vertices passes some way up the bed's side.
    REQUIRE(height_at(land, reach.place) == near(reach.bed, 0.5 * (reach.level - reach.bed)));
    before = reach;
  }
  const auto depth = [](const Reach& at) { return at.level - at.bed; };
  const auto [shallowest, deepest] = std::ranges::minmax(river.reaches, {}, depth);
  CHECK(depth(deepest) > 2 * depth(shallowest));
}

TEST_CASE("a river with no path rises as a trickle, and has no blunt head") {
  const Job job = job_of(kRiverOnAPath, {"water.rivers.0.path=null"});
  const River& river = job.scene.terrain.rivers.at(0);
  const double width = river.params.width;
  CHECK(river.at(0).wetted().half_width < 0.15 * river.at(0).half_width);
  CHECK(river.at(11.5 * width).wetted().level == river.at(11.5 * width).level);
  // The water's edge is where its level meets the bed.
  const Reach full = river.at(4 * width);
  const Reach water = full.wetted();
  REQUIRE(water.half_width < 0.6 * full.half_width);
  CHECK(water.level - full.bed ==
        near((full.level - full.bed) * std::pow(water.half_width / full.half_width, 2), 1e-9));
}

TEST_CASE("a river that coarse cells widen deepens too") {
  const auto shallowest = [](double cell) {
    const std::array line{dvec2(0, 0), dvec2(900, 0)};
    const River river = lay_river({.width = 8, .depth = 1}, line, 0,
                                  {.height_at = [](dvec2 place) { return -0.01 * place.x; },
                                   .cell_at = [&](dvec2) { return cell; },
                                   .sea_level = -HUGE_VAL});
    double least = HUGE_VAL;
    for (const Reach& reach : river.reaches) least = std::min(least, reach.level - reach.bed);
    return least;
  };
  CHECK(shallowest(1) < 0.6);
  CHECK(shallowest(4) < 0.6);  // Two of these are just its width.
  CHECK(shallowest(16) > 2.5);
}

TEST_CASE("a river too narrow for the terrain's cells is told the resolution that it needs") {
  // Two cells of 0.75 m, on 200 m.
  const Job coarse = job_of(kRiverOnAPath, {"water.rivers.0.width=1.5"});
  REQUIRE(coarse.warnings.size() == 1);
  CHECK_THAT(coarse.warnings[0], Contains("terrain.resolution of 268"));
  CHECK(job_of(kRiverOnAPath, {"water.rivers.0.width=1.5", "terrain.resolution=268"})
            .warnings.empty());
}

TEST_CASE("reeds stand in a river's shallows, and leave its current open") {
  const Job job = job_of(
      kRiverOnAPath,
      {R"(foliage=[{"plant": "reed", "count": 600, "density": {"water_distance": [-8, 0]}}])"});
  const Frame frame = World(job.scene, {.foliage = true}).frame(0);
  double innermost = 1;
  for (const Plant& reed : frame.foliage->at(0).plants) {
    if (std::abs(reed.root.x) < 60)
      innermost =
          std::min(innermost, std::abs(reed.root.z) /
                                  job.scene.terrain.rivers[0].at(reed.root.x + 90).half_width);
  }
  CHECK(innermost == near(0.5, 0.2));
}

TEST_CASE("a camera that follows a winding river has it ahead all the way") {
  const Job job = job_of(
      R"({"frames": 900, "terrain": {"size": [400, 400], "resolution": 129, "height": [0, 70]},
        "water": {"rivers": [{"width": 7}]}, "camera": {"follow": {}}})",
      {fmt::format("seed={}", GENERATE(1, 2, 3, 4))});
  const River& river = job.scene.terrain.rivers[0];
  World world(job.scene, {});
  for (int frame = 0; frame < 900; frame += 30) {
    const dvec3 ahead = world.frame(frame).camera.pose.place({0, 0, -1.5 * 7});
    const auto range = [&](const Reach& reach) {
      return glm::distance(reach.place, dvec2(ahead.x, ahead.z));
    };
    CAPTURE(frame);
    CHECK(range(std::ranges::min(river.reaches, {}, range)) < 3.5);
  }
}

TEST_CASE("no leaf comes near a camera that follows a river through a wood, at any height") {
  const Job job =
      job_of(kRiverOnAPath, {R"(foliage=[{"plant": "broadleaf", "per_m2": 0.05, "height": [8, 22]},
        {"plant": "bush", "per_m2": 0.3, "height": [2, 6]}])"});
  const Frame frame = World(job.scene, {.foliage = true}).frame(0);
  float nearest = HUGE_VALF;  // To the river's middle, which is z = 0.
  for (const Stand& stand : *frame.foliage) {
    each_plant_within(
        stand, frame.biotope.get(), nullptr, {{-80, -16}, {160, 32}},
        [&](std::span<const Plant> plants) {
          for (const Plant& plant : plants) {
            for (const vec3 vertex : stand.species.shapes[plant.shape].mesh->positions) {
              const float z = plant.root.z + plant.scale.x * (vertex.z * plant.facing.x -
                                                              vertex.x * plant.facing.y);
              nearest = std::min(nearest, z * glm::sign(plant.root.z));
            }
          }
        });
  }
  CHECK(nearest > 0.5);
  CHECK(nearest < 1.5);
}

TEST_CASE("a following camera keeps to its river's longest stretch within the terrain", "[slow]") {
  // This stream leaves the terrain within 200 m of its spring, and comes back.
  constexpr std::string_view kEdgeStream =
      R"({"biome": "alpine", "seed": 318407, "water": {"rivers": [{"name": "beck", "width": 8}]},
        "camera": {"follow": {}}})";
  const Job job = job_of(kEdgeStream);
  const River& river = job.scene.terrain.rivers[0];
  const double start = job.scene.camera.follow->start;
  CHECK(river.at(start + 15 * 8).cell < 1.2 * river.reaches[0].cell);
}

TEST_CASE("a river passes through its path's points, and winds only between far ones") {
  const auto course = [](const std::string& path) {
    const Job job =
        job_of(kRiverOnAPath, {"water.rivers.0.width=6", "water.rivers.0.path=" + path});
    return job.scene.terrain.rivers[0].reaches;
  };
  const auto swing = [&](const std::string& path) {
    return std::ranges::max(course(path), {}, [](const Reach& reach) { return reach.place.y; })
        .place.y;
  };
  CHECK(swing("[[-90,0],[-30,0],[30,0],[90,0]]") == near(0, 1e-6));
  CHECK(swing("[[-90,0],[90,0]]") == near(6, 3));
  CHECK(std::ranges::any_of(course("[[-90,0],[0,40],[90,0]]"), [](const Reach& reach) {
    return glm::distance(reach.place, dvec2(0, 40)) < 1.5;
  }));
}

TEST_CASE("a river with no path finds the floor of a valley") {
  const Scratch folder;
  // The valley's floor is at x = 30, and falls towards +z.
  const auto heights = make_grid({101, 101}, [](int x, int z) {
    return 0.01F * float(std::abs(x - 65)) + 0.002F * float(100 - z);
  });
  folder.add("land.png", encode_png(to_image(heights, 16)));
  const Job job = read_job(
      R"({"terrain": {"heightmap": "land.png", "size": [200, 200], "height": [0, 50]}, "water": {"rivers": [{"width": 4}]}})",
      folder / "scene.json", {});
  const River& river = job.scene.terrain.rivers.at(0);
  for (const double share : {0.6, 0.8, 1.0})
    CHECK(river.at(share * river.length()).place.x == near(30, 7));
  CHECK(river.reaches.back().place.y > 90);
}

TEST_CASE("a river's banks are wet and the land beyond is dry, and the ledger closes") {
  const Job job = job_of(kRiverOnAPath, {GENERATE("water.model=texel", "water.model=physical")});
  const WaterState water = water_in(job, 30);
  for (const double distance : {40, 90, 140}) {
    const Reach reach = job.scene.terrain.rivers[0].at(distance);
    const auto wetness = [&](double z) {
      return value_over(job, water.saturation, reach.place.x, z);
    };
    CHECK(wetness(0) > 0.99);
    CHECK(wetness(reach.half_width + 0.6) > 0.2);
    CHECK(wetness(45) == 0);
  }
  CHECK(water.ledger.outflow >= 3 * job.scene.water.time_scale * 0.999);
  CHECK(imbalance(water.ledger) < 1e-5);
}

TEST_CASE("plants keep out of a river or line it, and grounded objects sink with its valley") {
  const Job job =
      job_of(kRiverOnAPath,
             {R"(foliage=[{"count": 3000}, {"count": 300, "density": {"water_distance": [0, 2]}}])",
              R"(objects=[{"position": [10, 0, 6], "grounded": true}])"});
  const Frame frame = World(job.scene, {.foliage = true}).frame(0);
  const auto from_edge = [&](const Plant& plant) {
    const double x =
        std::clamp<double>(plant.root.x, -90, job.scene.terrain.rivers[0].length() - 90);
    return std::hypot(plant.root.x - x, plant.root.z) -
           job.scene.terrain.rivers[0].at(x + 90).half_width;
  };
  for (const Plant& plant : frame.foliage->at(0).plants) REQUIRE(from_edge(plant) > -0.6);
  for (const Plant& plant : frame.foliage->at(1).plants) REQUIRE(from_edge(plant) == near(1, 2.5));
  CHECK(frame.objects[0].position.y == near(height_at(*frame.terrain, {10, 6}), 0.01));
}

TEST_CASE("a path that cannot be a river is refused with the reason") {
  const auto with_path = [](const std::string& path) {
    return errors_of(kRiverOnAPath, {"water.rivers.0.path=" + path});
  };
  CHECK_THAT(with_path("[[90,0],[-90,0]]"), Contains("runs uphill") && Contains("reverse it"));
  CHECK_THAT(with_path("[[-90,0],[190,0]]"), Contains("point 1 of its path is off the terrain"));
  CHECK_THAT(with_path("[[-90,0],[-90,0],[90,0]]"), Contains("repeats"));
  CHECK_THAT(with_path("[[-90,0],[50,0],[0,1]]"), Contains("doubles back at point 1"));
  CHECK_THAT(with_path("[[-90,0],[50,0],[50,40],[0,40],[0,-40]]"), Contains("crosses itself"));
  CHECK_THAT(with_path("[[0,0],[5,0]]"), Contains("under two widths"));
  CHECK_THAT(with_path("[[0,0]]"), Contains("path"));
  CHECK_THAT(errors_of(kRiverOnAPath, {"terrain.noise.evolve=1"}), Contains("stands still"));
}

TEST_CASE("a camera follows its river at its speed and height, and sees the water move", "[slow]") {
  Studio studio(
      job_of(kRiverOnAPath, {R"(camera.follow={"river": "Beck", "speed": 6, "height": 2})"}));
  const River& river = studio.scene().terrain.rivers[0];
  const Pose pose = studio.world.frame(90).camera.pose;
  CHECK(pose.position.x == near(-90 + 6 * 3, 0.1));
  CHECK(pose.position.z == near(0, 1e-6));
  CHECK(pose.position.y - river.at(18).level == near(2.6, 0.61));
  CHECK(pose.place({0, 0, -1}).x - pose.position.x > 0.95);
  CHECK(studio.pass(Pass::water, 90)(32, 33).x == 1);

  const Job later = job_of(kRiverOnAPath, {"camera.follow.start=0.25"});
  CHECK(World(later.scene, {}).frame(0).camera.pose.position.x == near(-45, 0.5));

  // From high up it looks down, but by less than half its field of view.
  const Job high = job_of(kRiverOnAPath, {"camera.follow.height=60", "camera.fov=50"});
  const double pitch = std::asin(World(high.scene, {}).frame(0).camera.pose.turn({0, 0, -1}).y);
  CHECK(pitch < to_radians(-5));
  CHECK(pitch > to_radians(-20));

  // It heads for the stretch that it can see, and not for the bend right under it.
  const Job bent =
      job_of(kRiverOnAPath,
             {"camera.follow.height=30", "water.rivers.0.path=[[-90,0],[-65,-25],[-40,0],[90,0]]"});
  CHECK(std::abs(World(bent.scene, {}).frame(0).camera.pose.turn({0, 0, -1}).z) < 0.2);

  Studio still(job_of(kRiverOnAPath, {R"(camera.follow={"speed": 0})", "wind.strength=0"}));
  CHECK(still.pass(Pass::radiance, 0)(32, 33) != still.pass(Pass::radiance, 3)(32, 33));

  CHECK_THAT(errors_of(kRiverOnAPath, {"camera.follow.river=bec"}), Contains(R"(mean "beck")"));
  CHECK_THAT(errors_of(R"({"camera": {"follow": {}}})"), Contains("needs a river"));
}

}  // namespace
}  // namespace seep::test

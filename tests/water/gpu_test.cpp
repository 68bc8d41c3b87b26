#include <fmt/core.h>

#include "batch/run/simulator.h"
#include "io/image/png_writer.h"
#include "support/support.h"
#include "world/world.h"

namespace seep::test {
namespace {

std::string random_water(int seed, bool physical, const Path& map) {
  Random random(seed);
  const auto chance = [&](const std::string& text) {
    return random.bits() % 2 == 0 ? text + ", " : "";
  };
  const auto edge = [&] { return random.bits() % 3 == 0 ? "closed" : "open"; };
  const ivec2 texels{1 + int(random.uniform(0, 1) * random.uniform(20, 140)),
                     3 + int(random.uniform(0, 90))};
  std::string water = fmt::format(
      R"("resolution": [{}, {}], "sources": [{{"position": [0, 0], "radius": 0.7}}, {{"position": [0.2, 0.1]}}], )",
      texels.x, texels.y);
  water += fmt::format(R"("edges": {{"x_min": "{}", )", edge());
  for (const char* side : {"x_max", "z_min"}) water += fmt::format(R"("{}": "{}", )", side, edge());
  water += fmt::format(R"("z_max": "{}"}}, )", edge());
  for (const char* key : {"permeability_map", "capacity_map", "wetness_map"})
    water += chance(fmt::format(R"("{}": "{}")", key, map.string()));
  if (seed % 4 != 0)
    water += R"("rain": [{"mm_per_hour": 90}, {"mm_per_hour": 20, "slant": [0.3, 0]}], )";
  water += chance(R"("sun_drying": 0.4)");
  water += chance(random.bits() % 2 == 0 ? R"("bodies": [{"level": 0.2}])"
                  : physical             ? R"("soil_flow": {"erodibility": 0})"
                                         : R"("soil_flow": {})");
  water += physical ? R"("model": "physical", "time_scale": 40,)"
                    : chance(R"("retention": {"since": "wetting"})") +
                          chance(R"("steps_per_second": 390)");
  return fmt::format(
      R"({{"seed": {}, "terrain": {{"size": [{}, {}], "resolution": 17, "height": [0, 1], "slope": [{}, {}]}},
      "water": {{{}}}, "outputs": {{"peak_depth": {{}}}}}})",
      seed, 0.1 * texels.x + 2, 0.04 * texels.y + 2, 0.2 * (seed % 5 - 2), 0.3 * (seed % 3 - 1),
      water);
}

TEST_CASE(
    "compute shaders give the CPU's bytes in random scenes, and checkpoints pass between them") {
  const Scratch folder;
  const Path map = folder.add(
      "map.png",
      encode_png(to_image(
          make_grid({5, 4}, [](int x, int z) { return float((3 * x + z) % 5 + 1) / 5; }), 8)));
  const auto compute = std::make_shared<GlContext>(DeviceChoice(), GlContext::Purpose::compute);
  const bool physical = GENERATE(false, true);
  int with_outflow = 0;
  for (int seed = 0; seed < 16; ++seed) {
    const std::string scene = random_water(seed, physical, map);
    INFO(scene);
    const Job job = job_of(scene);
    const Needs needs{.water = true, .water_depth = true};
    World cpu(job.scene, needs);
    World gpu(job.scene, needs, compute);
    Snapshot from_gpu = gpu.snapshot(7);
    Snapshot from_cpu = cpu.snapshot(7);
    REQUIRE((from_gpu.bytes() == from_cpu.bytes()));
    World resumed(job.scene, needs, compute);
    Snapshot passed(std::string(from_cpu.bytes()), from_cpu.version());
    resumed.restore(7, passed);
    const WaterState expected = *cpu.frame(14).water;
    for (World* world : {&gpu, &resumed}) {
      const WaterState found = *world->frame(14).water;
      CHECK(std::ranges::equal(found.saturation.values(), expected.saturation.values()));
      CHECK(found.ledger.stored() == expected.ledger.stored());
      CHECK((world->snapshot(14).bytes() == cpu.snapshot(14).bytes()));
    }
    with_outflow += int(expected.ledger.outflow > 0);
  }
  CHECK(with_outflow > 8);
}

TEST_CASE("a device's trial finds that its bytes are the CPU's") {
  const Job job =
      job_of(GENERATE(R"({"water": {"resolution": 40}})",
                      R"({"water": {"resolution": 40, "model": "physical", "time_scale": 60}})"));
  const DeviceTrial trial =
      try_device(job, std::make_shared<GlContext>(DeviceChoice(), GlContext::Purpose::compute));
  CHECK(trial.same_bytes);
  CHECK(trial.speed > 0);
}

TEST_CASE("simulating on the GPU writes the same files, and with no OpenGL 4.3 only auto runs",
          "[slow]") {
  const Scratch folder;
  folder.add(
      "scene.json",
      R"({"frames": 3, "terrain": {"resolution": 9}, "water": {"resolution": 33, "sources": [{}]},
    "outputs": {"ledger": {}, "wetness": {"bits": 16}, "wetness_pass": {"size": 16}}})");
  const std::string run = "seepscape run scene.json --device software --threads 1 ";
  CHECK_THAT(shell(folder, run + "-o gpu --simulate-on gpu --json").out,
             Contains(R"("simulator":"llvmpipe)"));
  const std::string old_driver = "MESA_GL_VERSION_OVERRIDE=3.3 ";
  const Outcome refused = shell(folder, old_driver + run + "-o none --simulate-on gpu");
  CHECK(refused.code == 3);
  CHECK_THAT(refused.err, Contains("no OpenGL 4.3") && Contains("--simulate-on cpu"));
  CHECK_FALSE(exists(folder / "none"));
  CHECK_THAT(shell(folder, old_driver + run + "-o auto --simulate-on auto --json").out,
             Contains(R"("exit_code":0)") && !Contains("simulator"));
  CHECK(files_under(folder / "gpu") == files_under(folder / "auto"));
}

}  // namespace
}  // namespace seep::test

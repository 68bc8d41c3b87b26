#include "batch/run/simulator.h"

#include <fmt/core.h>

#include <chrono>

#include "core/error.h"
#include "core/text.h"
#include "gl/driver.h"
#include "io/text/json_writer.h"
#include "water/cost.h"
#include "world/world.h"

namespace seep {
namespace {

/// In steps of a texel. Less takes the CPU only a few seconds, which a trial would eat up.
constexpr double kLeastWorthATrial = 1e10;
constexpr double kLeastGain = 1.3;

std::shared_ptr<GlContext> compute_context(DeviceChoice device) {
  return std::make_shared<GlContext>(device, GlContext::Purpose::compute);
}

}  // namespace

Simulator parse_simulator(const std::string& text) {
  if (text == "auto") return Simulator::automatic;
  if (text == "cpu") return Simulator::cpu;
  if (text == "gpu") return Simulator::gpu;
  throw InputError(fmt::format("--simulate-on {}: use cpu, gpu or auto", printable(text)));
}

DeviceTrial try_device(const Job& real, const std::shared_ptr<GlContext>& compute) {
  const dvec2 size = real.scene.terrain.area.size;
  const ivec2 texels = real.scene.water.resolution;
  Json scene{{"terrain", {{"size", {size.x, size.y}}}},
             {"water", {{"resolution", {texels.x, texels.y}}, {"rain", {{{"mm_per_hour", 100}}}}}},
             {"outputs", {{"ledger", Json::object()}}}};
  for (const char* key : {"model", "time_scale"}) {
    if (const Node* given = real.resolved.member_or_self("water").find(key))
      scene["water"][key] = to_json(*given);
  }
  const Job job = read_job(json_line(scene), "a trial of the GPU", {});
  const auto run = [&](const std::shared_ptr<GlContext>& context) {
    World world(job.scene, {.water = true}, context);
    world.frame(1);
    const auto start = std::chrono::steady_clock::now();
    const Snapshot snapshot = world.snapshot(5);
    return std::pair(std::string(snapshot.bytes()),
                     std::chrono::duration<double>(std::chrono::steady_clock::now() - start));
  };
  const auto [own_bytes, own_time] = run(nullptr);
  const auto [its_bytes, its_time] = run(compute);
  return {own_bytes == its_bytes, own_time / its_time};
}

std::shared_ptr<GlContext> choose_simulator(const Job& job, const FrameSet& frames,
                                            Simulator wanted, DeviceChoice device) {
  const Scene& scene = job.scene;
  if (wanted == Simulator::cpu || !needs_of(job).water || scene.water.is_dry() ||
      scene.water.washes())
    return nullptr;
  if (wanted == Simulator::gpu) return compute_context(device);
  // The CPU passes over dry ground, and a GPU does not.
  const double share = stepped_share(scene.water);
  const double work = share * (scene.water.preroll + scene.time_of(std::max(frames.last(), 0))) *
                      work_per_second(scene.water, scene.terrain.area, scene.objects);
  if (work < kLeastWorthATrial || device.kind == DeviceChoice::Kind::software || !has_gpu())
    return nullptr;
  try {
    std::shared_ptr<GlContext> context = compute_context(device);
    if (gl::is_software()) return nullptr;
    const DeviceTrial trial = try_device(job, context);
    return trial.same_bytes && share * trial.speed > kLeastGain ? context : nullptr;
  } catch (const RunError&) {
    return nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

}  // namespace seep

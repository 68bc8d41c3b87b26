#include "batch/costs.h"
#include <fmt/core.h>
#include "batch/write_queue.h"
#include "core/error.h"
#include "core/memory.h"
#include "render/context_pool.h"
#include "water/cost.h"
#include "water/seepage.h"

namespace seep {
namespace {

/// In steps of a texel: about a day's work for two cores.
constexpr double kMostWork = 1e14;
constexpr double kTexelsPerBird = 500;

struct Cost {
  std::string key;
  double amount;
};

double sum_of(const std::vector<Cost>& costs) {
  double sum = 0;
  for (const Cost& cost : costs) sum += cost.amount;
  return sum;
}

std::vector<Cost> memory_costs(const Job& job) {
  const Scene& scene = job.scene;
  const Needs needs = needs_of(job);
  const int at_once = std::max(writer_count(), 1);
  const double vertices = double(scene.terrain.resolution.x) * scene.terrain.resolution.y;
  std::vector<Cost> costs{{"terrain.resolution", 1e7 + terrain_memory(scene.terrain) +
                                                     (needs.land ? 6e7 + 150 * vertices : 0)}};
  if (needs.water) {
    costs.push_back({"water.resolution", water_memory(scene.water, scene.terrain.area, {})});
    costs.push_back({"objects", water_memory(scene.water, scene.terrain.area, scene.objects) -
                                    costs.back().amount});
  }
  const bool plants = needs.foliage || (needs.water && scene.water.model == WaterModel::physical);
  for (std::size_t i = 0; plants && i < scene.foliage.size(); ++i) {
    const double copies = (needs.land ? 2.2 : 1) + (scene.terrain.moves() ? 12 : 0) +
                          (scene.foliage[i].density.spacing > 0 ? 2 : 0);
    costs.push_back(
        {fmt::format("foliage.{}.count", i), copies * scene.foliage[i].count * sizeof(Plant)});
  }
  for (std::size_t i = 0; needs.flocks && i < scene.flocks.size(); ++i)
    costs.push_back({fmt::format("flocks.{}.count", i), 4000.0 * scene.flocks[i].count});
  for (const auto& output : job.outputs) {
    costs.push_back({"outputs." + output->name,
                     output->footprint(scene).memory *
                         (output->uses_opengl() ? std::min(at_once, kMostContexts) : at_once)});
  }
  return costs;
}

std::vector<Cost> work_costs(const Job& job, double time) {
  const Scene& scene = job.scene;
  const Needs needs = needs_of(job);
  std::vector<Cost> costs;
  if (needs.water)
    costs.push_back({"water", (scene.water.preroll + time) *
                                  work_per_second(scene.water, scene.terrain.area, scene.objects)});
  for (std::size_t i = 0; needs.flocks && i < scene.flocks.size(); ++i)
    costs.push_back(
        {fmt::format("flocks.{}", i),
         (scene.flocks[i].preroll + time) * 30 * kTexelsPerBird * (scene.flocks[i].count + 10)});
  return costs;
}

}  // namespace

double memory_estimate(const Job& job) {
  return sum_of(memory_costs(job));
}

void refuse_if_too_costly(const Job& job, int last_frame) {
  const std::string file = job.scene_files[0].string();
  const auto largest = [](const std::vector<Cost>& costs) {
    return std::ranges::max(costs, {}, &Cost::amount).key;
  };
  const std::vector<Cost> memory = memory_costs(job);
  require_memory(sum_of(memory), file + ": the scene",
                 fmt::format("{} takes most, so lower that", largest(memory)));
  const std::vector<Cost> work = work_costs(job, job.scene.time_of(std::max(last_frame, 0)));
  if (sum_of(work) <= kMostWork) return;
  throw InputError(
      fmt::format("{}: {} needs about {:.1e} steps of a texel to reach frame {}, and the limit is "
                  "{:.0e}; lower its preroll, its pace or its size",
                  file, largest(work), sum_of(work), last_frame, kMostWork));
}

}  // namespace seep

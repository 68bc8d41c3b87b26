#include "batch/run/costs.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "batch/run/write_queue.h"
#include "core/cpu.h"
#include "core/error.h"
#include "core/memory.h"
#include "flock/bird_mesh.h"
#include "render/cost.h"
#include "water/cost.h"

namespace seep {
namespace {

/// In steps of a texel: about a day's work for two cores.
constexpr double kMostWork = 1e14;
constexpr double kSecondsForATexelStep = 1.2e-9;

/// What one key of a scene takes.
struct Cost {
  std::string key;
  double amount;
};
using Costs = std::vector<Cost>;

double sum_of(const Costs& costs) {
  double sum = 0;
  for (const Cost& cost : costs) sum += cost.amount;
  return sum;
}

double vertices_in(const TerrainParams& terrain) {
  return double(terrain.resolution.x) * terrain.resolution.y;
}

bool places_plants(const Scene& scene, Needs needs) {
  return needs.foliage || (needs.water && scene.water.heeds_plants());
}

struct MeshCost {
  double bytes = 0;
  double seconds = 0;
};

/// Of the forms of objects' meshes that a run builds. Those that share one count once.
MeshCost object_mesh_cost(const Scene& scene, Needs needs) {
  const bool rays_reach_all = (places_plants(scene, needs) && !scene.foliage.empty()) ||
                              (needs.water && scene.water.sun_drying > 0);
  struct Forms {
    bool tree = false;
    bool atlas = false;
  };
  std::map<const ObjectMesh*, Forms> built;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const bool wet = needs.water && scene.water.objects[i].wettable;
    Forms& forms = built[scene.objects[i].mesh.get()];
    forms.tree |= rays_reach_all || wet;
    forms.atlas |= needs.object_uvs || wet;
  }
  MeshCost cost;
  for (const auto& [mesh, forms] : built) {
    const MeshSummary& summary = mesh->summary;
    const double plain = 32 * summary.vertices + 12 * summary.triangles;
    if (forms.tree || forms.atlas) cost.bytes += plain;
    if (forms.tree) cost.bytes += (12 + Bvh::kBytesPerBox) * summary.triangles;
    if (forms.atlas) cost.bytes += 2 * plain;
    cost.seconds += summary.triangles * ((forms.tree ? 3.5e-7 : 0) + (forms.atlas ? 1.6e-6 : 0));
  }
  return cost;
}

/// Each way of drawing once, with the first output that has it.
std::vector<const Output*> distinct_drawings(const Job& job) {
  std::vector<const Output*> firsts;
  for (const auto& output : job.outputs) {
    const auto alike = [&](const Output* other) {
      return *other->drawn_with() == *output->drawn_with();
    };
    if (output->uses_opengl() && std::ranges::none_of(firsts, alike))
      firsts.push_back(output.get());
  }
  return firsts;
}

/// Returns how many lit renderers there are, in all contexts.
int add_output_memory(const Job& job, int frames, int writers, Costs& costs) {
  const int contexts = std::min({frames, writers, kMostContexts});
  struct Write {
    double bytes;
    std::size_t cost;
  };
  std::vector<Write> writes;
  int renderers = 0;
  const std::vector<const Output*> drawings = distinct_drawings(job);
  for (const auto& output : job.outputs) {
    const Footprint footprint = output->footprint(job.scene);
    if (!output->uses_opengl())
      writes.insert(writes.end(), std::min(frames, writers), {footprint.memory, costs.size()});
    costs.push_back(
        {"outputs." + output->name,
         footprint.resident + (output->uses_opengl() ? contexts * footprint.memory : 0)});
    if (std::ranges::count(drawings, output.get()) == 0) continue;
    costs.back().amount += contexts * drawing_cost(job.scene, *output->drawn_with()).bytes;
    if (output->needs(job.scene).land) renderers += contexts;
  }
  std::ranges::sort(writes, std::greater(), &Write::bytes);
  writes.resize(std::min<std::size_t>(writes.size(), writers));
  for (const Write& write : writes) costs[write.cost].amount += write.bytes;
  return renderers;
}

Costs memory_costs(const Job& job, int frames) {
  const Scene& scene = job.scene;
  const Needs needs = needs_of(job);
  const int writers = std::max(writer_count(), 1);
  // Each writer holds a frame, as many wait, and one more is being made.
  const int held =
      std::min(frames, 2 * writer_count() / int(job.outputs.size()) + 1) + int(needs.next);
  const int lands = scene.ground_moves() ? held : 1;

  Costs costs;
  const int renderers = add_output_memory(job, frames, writers, costs);
  double objects = object_mesh_cost(scene, needs).bytes + 9000.0 * double(scene.objects.size()) +
                   (needs.land ? baked_bytes_of_objects(scene) : 0);
  if (needs.water) {
    objects += object_water_memory(scene.water, scene.terrain.area, scene.objects,
                                   needs.land || needs.object_water ? held : 0);
    costs.push_back({"water.resolution", terrain_water_memory(scene.water, held)});
  }
  costs.push_back({"objects", objects});
  if (needs.land) costs.push_back({"foliage", baked_bytes_of_plants(scene)});
  for (std::size_t i = 0; places_plants(scene, needs) && i < scene.foliage.size(); ++i) {
    const Species& species = scene.foliage[i];
    const double copies =
        1.2 * lands + (scene.terrain.scrolls() ? 4 : 0) + (species.density.spacing > 0 ? 2 : 0);
    costs.push_back({fmt::format("foliage.{}.count", i),
                     copies * species.count * sizeof(Plant) + renderers * drawn_bytes(species)});
  }
  for (std::size_t i = 0; needs.flocks && i < scene.flocks.size(); ++i) {
    const FlockParams& flock = scene.flocks[i];
    costs.push_back(
        {fmt::format("flocks.{}.count", i),
         50.0 * kBirdVertices * (held + 0.7) * flock.count + renderers * drawn_bytes(flock)});
  }

  const double land = needs.land ? 1e7 + 29 * land_vertices(scene.terrain) : 0;
  const double kept =
      lands * (land + (scene.terrain.erosion ? 16 : 4) * vertices_in(scene.terrain));
  // What it takes to make the terrain is free again before the rest is needed.
  costs.push_back(
      {"terrain.resolution", std::max(kept, terrain_memory(scene.terrain) - sum_of(costs))});
  return costs;
}

/// What no key changes.
double fixed_memory(const Job& job) {
  constexpr double kProgramBytes = 1.7e7;
  constexpr double kDriverBytes = 8e7;
  return kProgramBytes +
         (std::ranges::any_of(job.outputs, &Output::uses_opengl) ? kDriverBytes : 0);
}

/// In steps of a texel, up to the last frame.
Costs work_costs(const Job& job, const FrameSet& frames) {
  const Scene& scene = job.scene;
  Needs needs = needs_of(job);
  int last = std::max(frames.last(), 0);
  for (const auto& output : job.outputs) {
    if (output->spans_run()) needs |= output->needs(scene);
    if (output->spans_run() || (output->once && output->is_running_total()))
      last = scene.frames - 1;
  }
  const double time = scene.time_of(last);
  Costs costs;
  if (needs.water)
    costs.push_back({"water", (scene.water.preroll + time) *
                                  work_per_second(scene.water, scene.terrain.area, scene.objects)});
  // Each step of a flock looks at its neighbours and the wind, and makes land that moves again.
  const double each_bird = 1800 + 10.0 * double(scene.wind.layers.size());
  const double each_step = 5000 + (scene.terrain.moves() ? 8 * vertices_in(scene.terrain) : 0);
  for (std::size_t i = 0; needs.flocks && i < scene.flocks.size(); ++i) {
    const FlockParams& flock = scene.flocks[i];
    costs.push_back({fmt::format("flocks.{}", i), (flock.preroll + time) * kFlockStepsPerSecond *
                                                      (each_step + each_bird * flock.count)});
  }
  return costs;
}

/// Of one core, for all that is made before any output sees it.
double world_seconds(const Job& job, const FrameSet& frames) {
  const Scene& scene = job.scene;
  const Needs needs = needs_of(job);
  const double vertices = vertices_in(scene.terrain);
  const double land = (scene.terrain.erosion ? 2.6e-6 : 1e-8) * vertices +
                      (needs.land ? 1e-6 * land_vertices(scene.terrain) : 0);
  double seconds =
      land * (scene.terrain.moves() ? frames.count() : 1) +
      (scene.water.soil_flow ? (needs.land ? 3e-7 : 3e-8) * vertices * frames.count() : 0) +
      object_mesh_cost(scene, needs).seconds;

  for (const Cost& work : work_costs(job, frames))
    seconds += work.amount * kSecondsForATexelStep *
               (work.key == "water" ? stepped_share(scene.water) : 1);
  for (std::size_t i = 0; (needs.land || needs.object_water) && i < scene.objects.size(); ++i) {
    const ivec2 map = scene.objects[i].map_size;
    if (scene.water.objects[i].wettable) seconds += (1e-6 + 2e-8 * frames.count()) * map.x * map.y;
  }
  return seconds;
}

}  // namespace

double memory_estimate(const Job& job, const FrameSet& frames) {
  return fixed_memory(job) + sum_of(memory_costs(job, frames.count()));
}

double time_estimate(const Job& job, const FrameSet& frames) {
  constexpr double kStartSeconds = 0.02;
  constexpr double kFileSeconds = 1.5e-4;
  const double threads = thread_count();
  const double count = frames.count();
  double seconds = kStartSeconds + (needs_of(job).land ? first_picture_seconds(job.scene) : 0) +
                   world_seconds(job, frames) / threads;
  const double at_once = std::clamp(count, 1.0, threads);  // One thread makes a file.
  for (const Output* output : distinct_drawings(job))
    seconds += count * drawing_cost(job.scene, *output->drawn_with()).seconds / at_once;
  for (const auto& output : job.outputs) {
    const Footprint footprint = output->footprint(job.scene);
    constexpr double kCopiedBytesASecond = 2e9;
    const double files = output->file_count(frames.count());
    const double made = output->is_still(job.scene) ? 1 : files;
    seconds +=
        footprint.first_seconds + made * footprint.seconds / std::clamp(made, 1.0, threads) +
        (files * kFileSeconds + (files - made) * footprint.file / kCopiedBytesASecond) / at_once;
  }
  return seconds;
}

void refuse_if_too_costly(const Job& job, const FrameSet& frames) {
  const std::string file = job.scene_files[0].string();
  const auto largest = [](const Costs& costs) {
    return std::ranges::max(costs, {}, &Cost::amount).key;
  };
  const Costs memory = memory_costs(job, frames.count());
  require_memory(fixed_memory(job) + sum_of(memory), file + ": the scene",
                 fmt::format("{} takes most, so lower that", largest(memory)));

  const Costs work = work_costs(job, frames);
  if (sum_of(work) <= kMostWork) return;
  throw InputError(
      fmt::format("{}: {} needs about {:.1e} steps of a texel to reach frame {}, and the limit is "
                  "{:.0e}; lower its preroll, its pace or its size",
                  file, largest(work), sum_of(work), frames.last(), kMostWork));
}

}  // namespace seep

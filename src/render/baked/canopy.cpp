#include "render/baked/canopy.h"

#include "core/interrupt.h"

namespace seep {
namespace {

constexpr int kMostCanopyCells = 288;
constexpr double kCellsForAPlant = 8;  // Along the tallest one's height.
constexpr int kSlabs = Canopy::kLayers - 1;

/// Some of a model's triangles, as one point.
struct Clump {
  vec3 middle{0};
  float area = 0;  ///< Where the plant is one unit tall, and of its usual proportions.
  vec3 albedo{0};
};

/// Merges triangles that lie within `grain` of each other.
std::vector<Clump> clumps_of(const Stand& stand, const PlantModel& model, float grain) {
  const Mesh& mesh = stand.model;
  const Species& species = stand.species;
  const double height = species.height.at(0.5);
  const vec3 shape =
      species.mesh ? vec3(1)
                   : vec3(stand.plants[0].scale.x / stand.plants[0].scale.y, 1, species.curve);
  const std::vector<float>& open = model.open_sky[0];
  const vec3 bin = vec3(grain, std::min(grain, float(height) / 6), grain) / float(height);
  std::map<std::array<int, 3>, Clump> clumps;
  for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
    const vec4 albedo = model.mean_albedos[part];
    const float sides = mesh.parts[part].material.leaf ? 1 : 0.5F;  // A limb hides its own back.
    for (const auto& [a, b, c] : mesh.parts[part].triangles) {
      const vec3 middle = (mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3.0F;
      // Leaves that crowd together hide less than they would if they were spread over a cell.
      const float area = sides * albedo.a * std::sqrt((open[a] + open[b] + open[c]) / 3) *
                         glm::length(glm::cross(shape * (mesh.positions[b] - mesh.positions[a]),
                                                shape * (mesh.positions[c] - mesh.positions[a]))) /
                         2;
      const glm::ivec3 key = glm::round(middle * shape / bin);
      Clump& clump = clumps[{key.x, key.y, key.z}];
      clump = {clump.middle + area * middle, clump.area + area, clump.albedo + area * vec3(albedo)};
    }
  }
  std::vector<Clump> all;
  for (const auto& [key, sum] : clumps) {
    if (sum.area > 0) all.push_back({sum.middle / sum.area, sum.area, sum.albedo / sum.area});
  }
  return all;
}

/// Square metres of leaf over a square metre of ground.
struct LeafArea {
  std::vector<Grid<float>> slabs;  ///< Between one layer and the next.
  Grid<vec4> colors;               ///< Times the area, and then the area.
};

void add_stand(const Stand& stand, const PlantModel& model, const Canopy& canopy,
               LeafArea& leaves) {
  const ivec2 size = leaves.colors.size();
  const vec2 per_metre = dvec2(size) / canopy.area.size;
  const std::vector<Clump> clumps = clumps_of(stand, model, 1 / per_metre.x);
  for (const Plant& plant : stand.plants) {
    const vec2 root = dvec2(plant.root.x, plant.root.z) - canopy.area.origin;
    const float area = plant.scale.y * plant.scale.y * per_metre.x * per_metre.y;
    for (const Clump& clump : clumps) {
      const vec3 own = clump.middle * plant.scale;
      const vec2 turned = own.x * vec2(plant.facing.x, -plant.facing.y) +
                          own.z * vec2(plant.facing.y, plant.facing.x);
      const vec2 place =
          glm::clamp((root + turned) * per_metre - 0.5F, vec2(0), vec2(size) - 1.001F);
      const int slab =
          std::min(int(kSlabs * std::sqrt(std::max(own.y, 0.0F) / canopy.height)), kSlabs - 1);
      // It is shared among four cells, so that a plant that travels does not jump.
      for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
        const ivec2 cell = ivec2(place) + corner;
        const vec2 share = 1.0F - glm::abs(place - vec2(cell));
        const float amount = share.x * share.y * area * clump.area;
        leaves.slabs[slab][cell] += amount;
        leaves.colors[cell] += amount * vec4(clump.albedo, 1);
      }
    }
  }
}

/// Each cell takes the value that is `offset` cells away. Past the edge there is nothing.
void shift(const Grid<float>& from, vec2 offset, Grid<float>& to) {
  const ivec2 whole = glm::floor(offset);
  const vec2 part = offset - vec2(whole);
  const ivec2 first = glm::max(-whole, 0);
  const ivec2 end = glm::min(from.size() - 1 - whole, from.size());
  std::ranges::fill(to.values(), 0);
  for (int y = first.y; y < end.y; ++y) {
    const float* near = from.row(y + whole.y);
    const float* far = from.row(y + whole.y + 1);
    float* row = to.row(y);
    for (int x = first.x; x < end.x; ++x) {
      const int at = x + whole.x;
      row[x] = glm::mix(glm::mix(near[at], near[at + 1], part.x),
                        glm::mix(far[at], far[at + 1], part.x), part.y);
    }
  }
}

/// Adds `weight` of what is hidden of the light from one direction to each layer.
void sweep(const LeafArea& leaves, vec2 run_cells, float cosine, float weight,
           std::vector<Grid<float>>& layers) {
  constexpr float kProjection = 0.5F;  // Of leaves that face any way, on average.
  Grid<float> hidden(leaves.colors.size());
  Grid<float> midway(hidden.size());
  for (int slab = kSlabs - 1; slab >= 0; --slab) {
    const vec2 half_run = run_cells * (float(2 * slab + 1) / (2 * kSlabs * kSlabs));
    shift(hidden, half_run, midway);
    const std::span<const float> areas = leaves.slabs[slab].values();
    for (std::size_t i = 0; i < areas.size(); ++i) {
      const float depth = areas[i] * (kProjection / cosine);
      const float inverse_exp = 1 + depth * (1 + depth * (0.5F + depth / 6));
      midway.values()[i] = 1 - (1 - midway.values()[i]) / inverse_exp;
    }
    shift(midway, half_run, hidden);
    for (std::size_t i = 0; i < areas.size(); ++i)
      layers[slab].values()[i] += weight * hidden.values()[i];
  }
}

Grid<vec3> leaf_colors(Grid<vec4> sums) {
  // Far from any leaf, the colour is that of ever wider surroundings.
  if (sums.size() == ivec2(1)) return Grid<vec3>({1, 1}, vec3(sums(0, 0)) / (sums(0, 0).a + 1e-9F));
  constexpr float kFewLeaves = 0.3F;
  const Grid<vec3> wider = leaf_colors(halved(sums));
  return make_grid(sums.size(), [&](int x, int y) {
    return (vec3(sums(x, y)) + kFewLeaves * sample_cells(wider, cell_center(x, y, sums.size()))) /
           (sums(x, y).a + kFewLeaves);
  });
}

}  // namespace

Canopy bake_canopy(std::span<const Stand> stands, std::span<const PlantModel> models,
                   const Area& terrain) {
  double tallest = 1e-3;
  for (const Stand& stand : stands) tallest = std::max(tallest, stand.species.height.high);
  const double margin = 2 * tallest + terrain.longer_side() / 50;
  Canopy canopy{{terrain.origin - margin, terrain.size + 2 * margin}, float(tallest)};
  const ivec2 size =
      glm::max(canopy.area.square_cells(int(std::min<double>(
                   kCellsForAPlant * canopy.area.longer_side() / tallest, kMostCanopyCells))),
               4);
  LeafArea leaves{std::vector(kSlabs, Grid<float>(size)), Grid<vec4>(size)};
  for (std::size_t i = 0; i < stands.size(); ++i) {
    stop_if_interrupted();
    if (!stands[i].plants.empty()) add_stand(stands[i], models[i], canopy, leaves);
  }

  constexpr int kRings = 3;
  constexpr int kHeadings = 6;
  std::vector hidden(Canopy::kLayers, Grid<float>(size));
  for (int way = 0; way < kRings * kHeadings; ++way) {
    const double cosine = std::sqrt((way % kRings + 0.5) / kRings);  // Rings of equal weight.
    const double heading = 2 * kPi * way / (kRings * kHeadings);
    const dvec2 run =
        tallest * std::tan(std::acos(cosine)) * dvec2(std::cos(heading), std::sin(heading));
    sweep(leaves, run * dvec2(size) / canopy.area.size, float(cosine), 1.0F / (kRings * kHeadings),
          hidden);
  }

  // The rim stays open, because the land beyond repeats it.
  canopy.transmittance = make_grid({size.x, size.y * Canopy::kLayers}, [&](int x, int row) {
    const ivec2 at(x, row % size.y);
    const ivec2 inset = glm::min(at, size - 1 - at);
    const float fade = std::min(float(std::min(inset.x, inset.y)) / 4, 1.0F);
    return std::max(1 - fade * hidden[row / size.y][at], 0.0F);
  });
  const Grid<vec3> colors = leaf_colors(halved(halved(leaves.colors)));
  canopy.floor = make_grid(size, [&](int x, int z) {
    return vec4(sample_cells(colors, cell_center(x, z, size)), canopy.transmittance(x, z));
  });
  return canopy;
}

}  // namespace seep

#include "render/baked/canopy.h"

#include "core/interrupt.h"

namespace seep {
namespace {

constexpr int kMostCanopyCells = 288;
constexpr double kCellsForAPlant = 8;  // Along the tallest one's height.
constexpr int kSlabs = Canopy::kLayers - 1;

/// Square metres of leaf over a square metre of ground.
struct LeafArea {
  std::vector<Grid<float>> slabs;  ///< Between one layer and the next.
  Grid<vec4> colors;               ///< Times the area, and then the area.
};

void add_plants(const CanopyPlants& some, const Canopy& canopy, LeafArea& leaves) {
  const ivec2 size = leaves.colors.size();
  const vec2 per_metre = dvec2(size) / canopy.area.size;
  const auto& clumps = some.model.clumps(some.stand.species, 1 / per_metre.x);
  for (const Plant& plant : some.plants) {
    if (!canopy.area.holds({plant.root.x, plant.root.z})) continue;
    const vec2 root = dvec2(plant.root.x, plant.root.z) - canopy.area.origin;
    const float area = plant.scale.y * plant.scale.y * per_metre.x * per_metre.y;
    for (const Clump& clump : clumps[plant.shape]) {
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

/// Adds what is hidden of the light from one direction to each layer, with four weights.
void sweep(const LeafArea& leaves, vec2 run_cells, float cosine, vec4 weight,
           std::vector<Grid<vec4>>& layers) {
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

/// For each layer: what is hidden from a level surface; from an upright one, on average; and how
/// much more if that faces along x, or along z.
std::vector<Grid<vec4>> hidden_sky(const LeafArea& leaves, const Canopy& canopy) {
  struct Ring {
    double cosine;          ///< Of its angle from the zenith.
    double level, upright;  ///< Its share of the sky that each kind of surface sees.
  };
  // The sky in four bands of equal area.
  constexpr std::array<Ring, 4> kRings{
      {{0.14, 0.0625, 0.315}, {0.38, 0.1875, 0.294}, {0.63, 0.3125, 0.247}, {0.87, 0.4375, 0.144}}};
  constexpr int kHeadings = 6;
  constexpr int kWays = kHeadings * kRings.size();
  const ivec2 size = leaves.colors.size();
  std::vector hidden(Canopy::kLayers, Grid<vec4>(size));
  for (int way = 0; way < kWays; ++way) {
    stop_if_interrupted();
    const Ring& ring = kRings[way % kRings.size()];
    const dvec2 heading(std::cos(2 * kPi * way / kWays), std::sin(2 * kPi * way / kWays));
    const dvec2 run = canopy.height * std::tan(std::acos(ring.cosine)) * heading;
    sweep(leaves, run * dvec2(size) / canopy.area.size, float(ring.cosine),
          vec4(ring.level, ring.upright, kPi / 2 * ring.upright * heading) / float(kHeadings),
          hidden);
  }
  return hidden;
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

float Canopy::transmittance_at(vec3 point, const Land& land) const {
  const dvec2 place(point.x, point.z);
  if (!area.holds(place)) return 1;
  const float above = std::clamp((point.y - height_on(land, place)) / height, 0.0F, 1.0F);
  const ivec2 cell = glm::min(ivec2(area.fraction(place) * dvec2(floor.size())), floor.size() - 1);
  return transmittance(cell.x,
                       cell.y + int(std::lround(std::sqrt(above) * kSlabs)) * floor.height());
}

float Canopy::openness_ahead(const Pose& camera, const Ground& ground, float sunniness) const {
  constexpr int kProbes = 64;
  constexpr double kAhead = 0.6;  // This and the next are in heights of the canopy.
  constexpr double kRadius = 1.2;
  constexpr Interval kWithoutSun{0.08, 0.3};  // In a wood, and in the open.
  const dvec2 eye(camera.position.x, camera.position.z);
  const dvec3 forward = camera.turn({0, 0, -1});
  const double above =
      std::clamp((camera.position.y - height_on(*ground.land, eye)) / height, 0.0, 1.0);
  const double layer = std::min(std::sqrt(above) * kSlabs, kSlabs - 1e-6);
  double sum = 0;
  for (int i = 0; i < kProbes; ++i) {
    const dvec2 offset =
        kAhead * dvec2(forward.x, forward.z) +
        kRadius * std::sqrt((i + 0.5) / kProbes) * dvec2(std::cos(2.4 * i), std::sin(2.4 * i));
    const dvec2 cell =
        glm::clamp(area.fraction(eye + double(height) * offset) * dvec2(floor.size()) - 0.5,
                   dvec2(0), dvec2(floor.size() - 1));
    const auto in_layer = [&](int index) {
      return double(interpolate(transmittance, cell + dvec2(0, index * floor.height())));
    };
    const double open = glm::mix(in_layer(int(layer)), in_layer(int(layer) + 1), glm::fract(layer));
    // A wood in the shadow of a hill has no flecks of sun either.
    const dvec2 probe = eye + double(height) * offset;
    const float sun =
        glm::mix(1.0F, ground.light.at({probe.x, camera.position.y, probe.y}).sun(), sunniness);
    sum += open * glm::mix(kWithoutSun.at(open), 1.0, double(sun));
  }
  return float(sum / kProbes);
}

Canopy bake_canopy(std::span<const Stand> stands, std::span<const PlantModel> models,
                   const Area& terrain) {
  double tallest = 1e-3;
  std::vector<CanopyPlants> all;
  for (std::size_t i = 0; i < stands.size(); ++i) {
    if (!stands[i].species.is_sown()) tallest = std::max(tallest, stands[i].species.height.high);
    all.push_back({stands[i], models[i], stands[i].plants});
  }
  const double margin = 2 * tallest + terrain.longer_side() / 50;
  const Area area{terrain.origin - margin, terrain.size + 2 * margin};
  const int cells =
      int(std::min<double>(kCellsForAPlant * area.longer_side() / tallest, kMostCanopyCells));
  return bake_canopy(all, area, glm::max(area.square_cells(cells), 4), float(tallest));
}

Canopy bake_canopy(std::span<const CanopyPlants> all, const Area& area, ivec2 size, float height) {
  Canopy canopy{area, height};
  LeafArea leaves{std::vector(kSlabs, Grid<float>(size)), Grid<vec4>(size)};
  for (const CanopyPlants& some : all) {
    stop_if_interrupted();
    if (!some.plants.empty()) add_plants(some, canopy, leaves);
  }

  const std::vector<Grid<vec4>> hidden = hidden_sky(leaves, canopy);
  // The rim stays open, because the land beyond repeats it.
  const auto hidden_at = [&](int x, int row) {
    const ivec2 at(x, row % size.y);
    const ivec2 inset = glm::min(at, size - 1 - at);
    return std::min(float(std::min(inset.x, inset.y)) / 4, 1.0F) * hidden[row / size.y][at];
  };
  const ivec2 stacked(size.x, size.y * Canopy::kLayers);
  canopy.transmittance =
      make_grid(stacked, [&](int x, int row) { return std::max(1 - hidden_at(x, row).x, 0.0F); });
  canopy.sideways = make_grid(stacked, [&](int x, int row) {
    const vec4 lost = hidden_at(x, row);
    return Texel(
        255.0F * glm::clamp(vec4(1 - lost.y, 0.5F - lost.z / 2, 0.5F - lost.w / 2, 0), 0.0F, 1.0F) +
        0.5F);
  });
  const Grid<vec3> colors = leaf_colors(halved(halved(leaves.colors)));
  canopy.floor = make_grid(size, [&](int x, int z) {
    return vec4(sample_cells(colors, cell_center(x, z, size)), canopy.transmittance(x, z));
  });
  return canopy;
}

}  // namespace seep

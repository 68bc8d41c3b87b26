#include "render/baked/plant_model.h"

#include "core/parallel.h"
#include "render/baked/directional_depths.h"
#include "render/baked/impostors.h"

namespace seep {
namespace {

/// How much of a stand each shape makes up, by the squares of its plants' heights.
std::vector<float> shares_of_shapes(const Species& species) {
  constexpr int kDraws = 256;
  std::vector<float> shares(species.shape_count());
  float sum = 0;
  Random random(0);
  for (int i = 0; i < kDraws; ++i) {
    const Plant plant = draw_plant(species, {0, 0}, (i + 0.5) / kDraws, species.per_m2, random);
    shares[plant.shape] += plant.scale.y * plant.scale.y;
    sum += plant.scale.y * plant.scale.y;
  }
  for (float& share : shares) share /= sum;
  return shares;
}

/// A built-in tree's second level has the same mass of leaves in far fewer triangles.
std::size_t usual_level(const PlantLod& lod, const Species& species, std::size_t shape) {
  return lod.ladder(shape)[lod.own_rung() + (species.habit == Habit::tree ? 1 : 0)];
}

/// Of a crown's leaves, holes left out.
float leaf_area(const Mesh& mesh, std::span<const vec4> mean_albedos) {
  double sum = 0;
  for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
    if (!mesh.parts[part].material.leaf) continue;
    for (const Triangle& triangle : mesh.parts[part].triangles)
      sum += mean_albedos[part].a * glm::length(mesh.area_normal(triangle));
  }
  return float(sum);
}

/// The mean share of the sky that the leaves in sight have. One is in sight as often as it is open.
float open_as_seen(const Mesh& mesh, std::span<const float> open) {
  vec2 sums(1e-9F);
  for (const MeshPart& part : mesh.parts) {
    for (const auto& [a, b, c] :
         part.material.crown ? part.triangles : std::span<const Triangle>()) {
      const float share = (open[a] + open[b] + open[c]) / 3;
      sums += share * vec2(share, 1);
    }
  }
  return sums.x / sums.y;
}

}  // namespace

vec4 CrownForm::traits(float height) const {
  return {4 * (std::clamp(from_above, 0.38F, 0.73F) - 0.55F),
          3 * std::log(std::clamp(layers, 2.1F, 3.9F) / 3),
          10 * (std::clamp(opening, 0.51F, 0.69F) - 0.58F),
          std::clamp(1.6F - 0.2F * height, 0.0F, 1.0F)};
}

vec4 CrownForm::build() const {
  const float faceted = std::max(1 - sprays / 0.8F, 0.0F);  // The rest of a usual tree is wood.
  const float level = glm::smoothstep(0.43F, 0.53F, up) * glm::smoothstep(0.5F, 0.68F, from_above);
  return {faceted, level * (1 - faceted), up, std::min(2 * backs, 1.0F)};
}

PlantModel::PlantModel(const Stand& stand, const Area& area, AlbedoCache& albedos)
    : lod(stand, area), open_sky(lod.levels().size()) {
  const Species& species = stand.species;
  for (const MeshPart& part : stand.model.parts) {
    cutouts.push_back(albedos.cutout(part.material));
    mean_albedos.push_back(albedos.mean_albedo(part.material));
  }
  if (std::ranges::count(cutouts, nullptr) == std::ssize(cutouts)) cutouts.clear();

  std::vector<Measures> shapes(species.shape_count());
  for_each_in_parallel(species.mesh ? shapes.size() : 0,
                       [&](std::size_t shape) { shapes[shape] = measure(species, shape); });
  if (wants_impostors(species)) {
    std::vector<Sitter> sitters;
    std::vector<Appearance> appearances;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
      sitters.push_back(sitter_at(usual_level(lod, species, shape)));
      appearances.push_back(shapes[shape].appearance);
    }
    lod.add_impostors(bake_impostors(sitters, appearances));
    impostor_cutouts = {albedos.cutout(lod.levels().back().model.parts[0].material)};
  }
  open_sky.resize(lod.levels().size());
  for (std::size_t level = 0; level < open_sky.size(); ++level)
    open_sky[level].resize(lod.levels()[level].model.positions.size(), 1);

  constexpr float kHiddenPerArea = 0.75F;  // Over the whole sky, by leaves that face any way.
  const std::vector<float> shares = shares_of_shapes(species);
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    if (species.is_thin()) {  // Its leaves are too thin for the depth maps.
      for (const Clump& clump : clumps_of(species, shape, float(species.height.high)))
        mean_leaves += shares[shape] * kHiddenPerArea * clump.area * vec4(clump.albedo, 1);
      continue;
    }
    const Measures& own = shapes[shape];
    mean_leaves += shares[shape] * own.hidden_ground * vec4(own.appearance.albedo, 1);
    crown.add(own.crown, shares[shape]);
  }
}

Sitter PlantModel::sitter_at(std::size_t level) const {
  Sitter sitter{lod.levels()[level].model, cutouts, {}, open_sky[level]};
  for (const MeshPart& part : sitter.mesh.parts)
    sitter.albedos.push_back(albedo_shown(sitter.mesh, part));
  return sitter;
}

PlantModel::Measures PlantModel::measure(const Species& species, std::size_t shape) {
  constexpr int kDirections = 48;
  constexpr float kLowestWay = 0.1F;  // Other plants and the land hide what is lower.
  const std::size_t usual = usual_level(lod, species, shape);
  const Mesh& mesh = lod.levels()[usual].model;
  const DirectionalDepths depths(mesh, cutouts, kDirections, kLowestWay);
  for (const std::size_t level : lod.ladder(shape))
    open_sky[level] = depths.open_shares(lod.levels()[level].model);
  const float seen = open_as_seen(mesh, open_sky[usual]);
  for (const std::size_t level : lod.ladder(shape)) {
    const float factor = seen / open_as_seen(lod.levels()[level].model, open_sky[level]);
    for (float& open : open_sky[level]) open = std::min(open * factor, 1.0F);
  }
  if (species.is_thin() || species.habit == Habit::litter) return {};
  const float hidden = depths.hidden_ground({0.5, 0.8}) + 1e-12F;
  const Appearance appearance = appearance_of(sitter_at(usual));
  return {hidden,
          appearance,
          {depths.hidden_ground({0.93, 1}) / hidden, leaf_area(mesh, mean_albedos) / hidden,
           appearance.opening, appearance.sprays, appearance.up, appearance.backs}};
}

const std::vector<std::vector<Clump>>& PlantModel::clumps(const Species& species,
                                                          float grain) const {
  return clumps_->get([&] {
    std::vector<std::vector<Clump>> all;
    for (std::size_t shape = 0; shape < species.shape_count(); ++shape)
      all.push_back(clumps_of(species, shape, grain));
    return all;
  });
}

std::vector<Clump> PlantModel::clumps_of(const Species& species, std::size_t number,
                                         float grain) const {
  constexpr float kMostPieces = 15;  // Of one triangle.
  const std::size_t level = lod.ladder(number)[lod.own_rung()];
  const Mesh& mesh = lod.levels()[level].model;
  const double height = species.height.at(0.5);
  Random random(0);
  const vec3 usual = draw_plant(species, {0, 0}, 0.5, 0, random).scale;
  const vec3 shape = species.mesh ? vec3(1) : vec3(usual.x / usual.y, 1, species.curve);
  const std::vector<float>& open = open_sky[level];
  const vec3 bin = vec3(grain, std::min(grain, float(height) / 6), grain) / float(height);
  std::map<std::array<int, 3>, Clump> clumps;
  for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
    const vec4 albedo = mean_albedos[part];
    const float sides = mesh.parts[part].material.leaf ? 1 : 0.5F;  // A limb hides its own back.
    for (const auto& [a, b, c] : mesh.parts[part].triangles) {
      const vec3 along = mesh.positions[b] - mesh.positions[a];
      const vec3 across = mesh.positions[c] - mesh.positions[a];
      // A triangle that spans several bins is shared among them.
      const float span =
          std::max(glm::length(along * shape / bin), glm::length(across * shape / bin));
      const int pieces = 1 + int(std::min(2 * span, kMostPieces));
      // Leaves that crowd together hide less than they would if they were spread over a cell.
      const float area = sides * albedo.a * std::sqrt((open[a] + open[b] + open[c]) / 3) *
                         glm::length(glm::cross(shape * along, shape * across)) / float(2 * pieces);
      for (int piece = 0; piece < pieces; ++piece) {
        const float out = std::sqrt((float(piece) + 0.5F) / float(pieces));
        const float round = glm::fract(0.5F + float(piece) * std::numbers::phi_v<float>);
        const vec3 middle = mesh.positions[a] + out * glm::mix(along, across, round);
        const glm::ivec3 key = glm::round(middle * shape / bin);
        Clump& clump = clumps[{key.x, key.y, key.z}];
        clump = {clump.middle + area * middle, clump.area + area,
                 clump.albedo + area * vec3(albedo)};
      }
    }
  }
  std::vector<Clump> all;
  for (const auto& [key, sum] : clumps) {
    if (sum.area > 0) all.push_back({sum.middle / sum.area, sum.area, sum.albedo / sum.area});
  }
  return all;
}

}  // namespace seep

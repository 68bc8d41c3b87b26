// Trees with no branching crown.
#include "core/color.h"
#include "foliage/bark_textures.h"
#include "foliage/built_in.h"
#include "foliage/leaf_textures.h"

namespace seep {
namespace {

Material spines() {
  return {"spines", to_linear(rgb(0xb8ac94)), 0.8F};
}

/// A tuft of spines at points along each crest of a ribbed column.
void add_spines(PlantBuilder& plant, std::span<const PlantBuilder::Vertex> skin, int columns) {
  constexpr double kGap = 0.014;
  constexpr double kLength = 0.009;
  Random random(skin.size());
  plant.use(spines());
  for (std::size_t i = columns; i < skin.size(); ++i) {
    if (i % columns % 2 != 0 || i % columns == 0) continue;
    const dvec3 along = skin[i - columns].position - skin[i].position;
    const int tufts = int(glm::length(along) / kGap + random.uniform());
    for (int spine = 0; spine < 2 * tufts; ++spine) {
      const dvec3 root = skin[i].position + along * (std::floor(spine / 2.0) / tufts);
      const dvec3 out = skin[i].normal;
      const dvec3 stray{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
      const dvec3 half = 0.06 * kLength * glm::normalize(along);
      plant.polygon(std::array<PlantBuilder::Vertex, 3>{
          {{root - half, out}, {root + half, out}, {root + kLength * (out + stray), out}}});
    }
  }
}

/// For a close-up, the ribs that its skin shows stand out.
void add_ribbed(PlantBuilder& plant, std::span<const PlantBuilder::Ring> rings) {
  constexpr int kSides = 32;
  std::vector<PlantBuilder::Vertex> skin;
  dvec3 side(0.6, 0.01, 0.8);
  double length = 0;
  for (std::size_t i = 0; i < rings.size(); ++i) {
    const PlantBuilder::Ring& before = rings[i > 0 ? i - 1 : 0];
    const PlantBuilder::Ring& after = rings[std::min(i + 1, rings.size() - 1)];
    const dvec3 way = glm::normalize(after.middle - before.middle);
    const double taper =
        (before.radius - after.radius) / glm::distance(before.middle, after.middle);
    side = glm::normalize(side - way * glm::dot(side, way));
    length += glm::distance(before.middle, rings[i].middle);
    for (int corner = 0; corner <= kSides; ++corner) {
      const double angle = 2 * kPi * corner / kSides;
      const dvec3 out = std::cos(angle) * side + std::sin(angle) * glm::cross(way, side);
      skin.push_back({rings[i].middle + rings[i].radius * (corner % 2 == 0 ? 1.06 : 0.9) * out,
                      glm::normalize(out + taper * way),
                      {corner / 4.0, 10 * length}});
    }
  }
  plant.sheet(skin, kSides + 1);
  add_spines(plant, skin, kSides + 1);
}

/// A column with a rounded top, through some points.
void add_column(PlantBuilder& plant, std::span<const dvec3> points, double radius) {
  std::vector<PlantBuilder::Ring> rings;
  for (std::size_t i = 0; i < points.size(); i += plant.coarseness == 0 ? 1 : 2) {
    // It swells in good years.
    const double swell = 1 - 0.3 * std::exp(-0.5 * double(i)) + 0.04 * std::sin(23 * points[i].y);
    rings.push_back({points[i], radius * swell});
  }
  const PlantBuilder::Ring top = rings.back();
  const int steps = std::array{5, 4, 2}[plant.coarseness];
  for (int i = 1; i <= steps; ++i) {
    const double angle = 1.55 * i / steps;
    rings.push_back(
        {top.middle + dvec3(0, 1.2 * radius * std::sin(angle), 0), top.radius * std::cos(angle)});
  }
  plant.use(ribbed_skin());
  plant.coarseness == 0 ? add_ribbed(plant, rings)
                        : plant.limb(rings, plant.coarseness == 1 ? 11 : 6);
  plant.use(spines());  // They are a felt on its growing tip.
  plant.limb(
      std::array<PlantBuilder::Ring, 2>{
          {{rings.back().middle - dvec3(0, 0.1 * radius, 0), 0.4 * radius},
           {rings.back().middle + dvec3(0, 0.04 * radius, 0), 0.01 * radius}}},
      plant.coarseness == 0 ? 8 : 3);
}

}  // namespace

void grow_palm(PlantBuilder& plant) {
  constexpr int kFronds = 34;
  Random& random = plant.random;
  const Material fronds{"leaves", to_linear(rgb(0x788850)), 0.55F, palm_frond(), true, true};
  plant.use(fronds);
  const auto add_frond = [&](const PlantBuilder::Arc& rib, dvec3 heart) {
    plant.frond({.rib = rib, .droop = 0.53, .heart = heart}, std::array{7, 4, 2}[plant.coarseness]);
  };
  const double lean = random.uniform(0.08, 0.3);
  const PlantBuilder::Arc trunk{
      {0, -0.03, 0}, 0.85 - 0.12 * plant.shape, random.uniform(0, 2 * kPi), lean, -1.3 * lean};
  for (int i = 0; i < kFronds; ++i) {
    const double age = double(i) / kFronds;
    add_frond({trunk.at(1), random.uniform(0.28, 0.35), 2.4 * i, 0.15 + 1.9 * age,
               random.uniform(0.9, 1.5) * (1.1 - 0.6 * age)},
              trunk.at(0.9));
  }
  plant.use({"dead_leaves", to_linear(rgb(0x9a7c50)), 0.8F, palm_frond(), true, true});
  for (int i = 0; i < 12 - 3 * plant.shape; ++i)
    add_frond({trunk.at(0.98), random.uniform(0.2, 0.28), 2.4 * i, random.uniform(2.1, 2.6), 0.5},
              trunk.at(0.95));
  plant.use(ringed_bark());
  const int segments = std::array{12, 6, 3}[plant.coarseness];
  std::vector<PlantBuilder::Ring> rings;
  for (int i = 0; i <= segments; ++i) {
    const double along = double(i) / segments;
    rings.push_back(
        {trunk.at(along), 0.016 + 0.016 * std::exp(-9 * along) + 0.007 * std::pow(along, 12)});
  }
  plant.limb(rings, std::array{10, 6, 3}[plant.coarseness]);
}

void grow_cactus(PlantBuilder& plant) {
  constexpr double kRadius = 0.045;
  Random& random = plant.random;
  constexpr int kPoints = 13;
  std::array<dvec3, kPoints> points{};
  const double lean = random.uniform(-0.02, 0.02);
  for (int i = 0; i < kPoints; ++i) {
    const double up = i / (kPoints - 1.0);
    points[i] = {lean * up * up, glm::mix(-0.06, 0.95, up), 0};
  }
  add_column(plant, points, kRadius);
  for (int arm = 0; arm < (plant.shape + 1) % 4 + 1; ++arm) {
    constexpr int kInElbow = 8;
    const double heading = 2.4 * arm + random.uniform(0, 0.8);
    const dvec3 out = random.uniform(0.14, 0.2) * dvec3(std::cos(heading), 0, std::sin(heading));
    const dvec3 from(0, 0.25 + 0.085 * (arm * 3 % 4) + random.uniform(0, 0.04), 0);
    const double upright = random.uniform(0.06, 0.24);
    for (int i = 0; i < kPoints; ++i) {
      const double turn = kPi / 2 * std::min(i, kInElbow) / kInElbow;
      const double risen = upright * std::max(i - kInElbow, 0) / (kPoints - 1 - kInElbow);
      points[i] = from + std::sin(turn) * out + dvec3(0, 0.12 * (1 - std::cos(turn)) + risen, 0);
    }
    add_column(plant, points, 0.8 * kRadius);
  }
}

}  // namespace seep

#include "render/scene/thicket.h"

#include <algorithm>
#include <cmath>

namespace seep {
namespace {

constexpr int kLayers = 24;
constexpr double kOpaque = 4.6;  // exp(-4.6) is 1%.

/// Square metres of blade over a square metre of ground, below which cutting gains nothing.
constexpr double kLeastLeafArea = 4;

ivec2 thicket_cells(const Stand& stand, const Area& area) {
  return area.square_cells(
      int(glm::clamp(area.longer_side() / (0.7 * stand.species.height.high), 1.0, 160.0)));
}

}  // namespace

std::optional<Thicket> Thicket::of(const Stand& stand, const Area& area) {
  if (stand.travels || stand.species.mesh || stand.species.segments == 1 || stand.plants.empty())
    return std::nullopt;
  Thicket thicket(stand, area);
  const Plant& typical = stand.plants[0];
  const double blade_area =
      0.65 * typical.scale.x / typical.scale.y * std::pow(stand.species.height.at(0.5), 2);
  if (std::ranges::max(thicket.blades_.values()) * blade_area < kLeastLeafArea) return std::nullopt;
  return thicket;
}

Thicket::Thicket(const Stand& stand, const Area& area)
    : area_(area),
      tallest_(stand.species.height.high),
      blades_(thicket_cells(stand, area)),
      cells_per_metre_(dvec2(blades_.size()) / area.size),
      widths_(kLayers) {
  Grid<float> counts(blades_.size());
  for (const Plant& plant : stand.plants) {
    const ivec2 cell = cell_of(plant);
    counts(cell.x, cell.y) += float(cells_per_metre_.x * cells_per_metre_.y);
  }
  blades_ = make_grid(counts.size(), [&](int x, int z) {
    float fewest = counts(x, z);
    for (int i = 0; i < 9; ++i) {
      const ivec2 at = glm::clamp(ivec2(x + i % 3 - 1, z + i / 3 - 1), ivec2(0), counts.size() - 1);
      fewest = std::min(fewest, counts(at.x, at.y));
    }
    return fewest;
  });

  const auto sample =
      std::span(stand.plants).first(std::min<std::size_t>(stand.plants.size(), 1000));
  for (int layer = 0; layer < kLayers; ++layer) {
    for (const Plant& plant : sample) {
      const double level = std::min((layer + 0.5) / kLayers * tallest_ / plant.scale.y, 1.0);
      // A blade that faces any way shows 2/π of its width on average.
      widths_[layer] +=
          float(2 / kPi * plant.scale.x * (1 - level * level) / double(sample.size()));
    }
  }
}

bool Thicket::hides(const HeightField& terrain, dvec3 point, dvec3 eye) const {
  constexpr int kSteps = 32;
  const dvec2 away(eye.x - point.x, eye.z - point.z);
  const double stride = 0.15 * tallest_;
  const double distance = glm::length(away);
  double met = 0;
  for (int step = 0; step < kSteps && (step + 1) * stride < distance; ++step) {
    const dvec3 at = glm::mix(point, eye, (step + 0.5) * stride / distance);
    const dvec2 place(at.x, at.z);
    const double layer = (at.y - height_at(terrain, place)) / tallest_ * kLayers;
    if (layer >= kLayers || place != glm::clamp(place, area_.origin, area_.origin + area_.size))
      break;
    const ivec2 cell = cell_at(place);
    met += stride * blades_(cell.x, cell.y) * widths_[int(std::max(layer, 0.0))];
    if (met > kOpaque) return true;
  }
  return false;
}

Grid<float> Thicket::hidden_heights(const HeightField& terrain, vec3 eye) const {
  const dvec2 half_cell = 0.5 / cells_per_metre_;
  return make_grid(blades_.size(), [&](int x, int z) {
    // The corner nearest the eye is the least hidden.
    const dvec2 middle = area_.at(cell_center(x, z, blades_.size()));
    const dvec2 place = glm::clamp(dvec2(eye.x, eye.z), middle - half_cell, middle + half_cell);
    const double ground = height_at(terrain, place);
    double hidden = 0;
    for (int halving = 1; halving <= 6; ++halving) {
      const double trial = hidden + tallest_ / (1 << halving);
      if (hides(terrain, {place.x, ground + trial, place.y}, eye)) hidden = trial;
    }
    return float(hidden);
  });
}

}  // namespace seep

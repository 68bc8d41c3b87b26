#pragma once

#include <map>

#include "render/baked/baked_scene.h"
#include "render/scene/sown_range.h"

namespace seep {

/// The sown plants that one camera's picture needs. Plots are made as they come into range, and
/// kept while they stay there.
class SownPlants {
 public:
  /// `tolerance` is how many pixels a level of detail may err by.
  void update(const BakedScene& baked, const View& view, float tolerance);

  /// From near to far. They last until the next update.
  [[nodiscard]] std::span<const PlantGroup> groups(std::size_t stand) const {
    return species_[stand].groups;
  }
  [[nodiscard]] const SownRange& range(std::size_t stand) const { return species_[stand].range; }
  [[nodiscard]] const PixelWidths& pixel_widths() const { return widths_; }
  /// The width of a pixel at which the ground has wholly taken over from the tall plants, and from
  /// the low ones.
  [[nodiscard]] vec2 handovers() const { return handovers_; }

  /// The canopy of the trees and shrubs around the camera. Null if none are sown.
  std::shared_ptr<const Canopy> canopy(const BakedScene& baked);

 private:
  struct Plot {
    int seeds = 0;
    std::vector<Plant> plants;
    Box roots;
    bool used = false;
  };
  struct OneSpecies {
    SownRange range;
    std::map<std::pair<std::int64_t, std::int64_t>, Plot> plots;
    std::vector<std::vector<Plant>> thinned;
    std::vector<PlantGroup> groups;
  };
  class Search;

  static const Plot& plot_of(OneSpecies& species, const Sowing& sowing, Sowing::Plot index,
                             int seeds);

  std::shared_ptr<const Biotope> biotope_;
  PixelWidths widths_;
  vec2 handovers_{1};
  std::vector<OneSpecies> species_;
  std::shared_ptr<const Canopy> canopy_;
};

/// The middle of the canopy around a camera. It moves smoothly, though that moves by whole cells.
dvec2 canopy_center(const RenderScene& scene, double side);

}  // namespace seep

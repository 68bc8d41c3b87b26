#include "batch/outputs/map_output.h"

namespace seep {
namespace {

class WindFlowMap : public SizedMap {
 public:
  WindFlowMap() : SizedMap(3, 256) {}
  Keys keys() override {
    return {size_key(),
            bits_key(),
            {"max_push",
             field::number(max_push_, {1e-9, 1e6}).by_default("the most that the wind can reach"),
             "The push that fills a channel."}};
  }

 private:
  [[nodiscard]] Painter painter(const Scene& scene, RenderPool& /*renderers*/) const override {
    const Grid<vec2> points = make_grid(
        size_, [&](int x, int z) { return vec2(scene.terrain.area.at(cell_center(x, z, size_))); });
    return [this, points](const Frame& frame) {
      Grid<vec2> pushes(size_);
      std::ranges::copy(wind_vectors(frame.wind, points.values()), pushes.row(0));
      return flow_image(pushes, "max_push",
                        max_push_.value_or(std::max(frame.wind.most_push, 1e-9F)));
    };
  }

  std::optional<double> max_push_;
};

}  // namespace

std::unique_ptr<Output> make_wind_flow() {
  return std::make_unique<WindFlowMap>();
}

}  // namespace seep

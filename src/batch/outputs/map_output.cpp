#include "batch/outputs/map_output.h"

#include "core/error.h"

namespace seep {

Footprint MapOutput::footprint(const Scene& scene) const {
  const double samples = double(size(scene).x) * size(scene).y * channels_;
  return {0.3 * samples * bits_ / 8, 16 * samples};
}

Key MapOutput::bits_key() {
  return {"bits",
          field::whole(bits_, {8, 16}).then([this](const Node& /*node*/, Reading& /*reading*/) {
            if (bits_ != 8 && bits_ != 16)
              throw InputError("a PNG has 8 or 16 bits; use one of those");
          }),
          "8 or 16 for each channel."};
}

Image MapOutput::flow_image(const Grid<vec2>& vectors, double most) const {
  const auto color_at = [&](int x, int z) {
    const vec2 share = vectors(x, z) / std::max(glm::length(vectors(x, z)), float(most));
    return vec3(0.5F + 0.5F * share, glm::length(share));
  };
  return to_image(make_grid(vectors.size(), color_at), bits_);
}

Key SizedMap::size_key() {
  return {"size",
          field::counts(size_, {1, 16384})
              .by_default(std::to_string(size_.x) + " along the longer side"),
          "Pixels along x and z."};
}

void SizedMap::finish(const Scene& scene, const Node& node, Reading& /*reading*/) {
  if (!node.has("size")) size_ = scene.terrain.area.square_cells(size_.x);
}

}  // namespace seep

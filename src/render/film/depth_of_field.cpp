#include "render/film/depth_of_field.h"

#include "core/interrupt.h"
#include "render/film/nearest_surface.h"

namespace seep {
namespace {

constexpr int kStepsInAPixel = 8;  // Of a radius.
/// Layers meet at these radii in pixels, before the focus and behind it.
constexpr std::array kLayerRadii{1.0F, 2.5F, 6.0F, 15.0F, 40.0F};

/// Colour, and how much of a pixel it covers. The colour is multiplied by that.
template <class Real>
struct Covering {
  glm::vec<4, Real> color{0};
  Real cover = 0;

  Covering operator+(const Covering& other) const {
    return {color + other.color, cover + other.cover};
  }
  Covering operator*(Real factor) const { return {color * factor, cover * factor}; }
};
using Coverage = Covering<float>;

/// A disc as a span of each row, from its middle one outwards.
struct Disc {
  std::vector<float> half_widths;
  float inverse_area;
};

Disc disc_of(int steps) {
  constexpr int kSubrows = 8;
  const double radius = std::hypot(double(steps) / kStepsInAPixel, 0.5);  // A pixel is no point.
  Disc disc{};
  double area = 0;
  for (int row = 0; row - 0.5 < radius; ++row) {
    double half = 0;
    for (int i = 0; i < kSubrows; ++i) {
      const double y = row - 0.5 + (i + 0.5) / kSubrows;
      half += std::sqrt(std::max(radius * radius - y * y, 0.0)) / kSubrows;
    }
    disc.half_widths.push_back(float(half));
    area += (row == 0 ? 2 : 4) * half;
  }
  disc.inverse_area = float(1 / area);
  return disc;
}

/// Fills what is not covered with the colour of ever wider surroundings: Gortler and others' pull
/// and push, 1996.
Grid<Coverage> filled(const Grid<Coverage>& image) {
  const ivec2 size = image.size();
  if (size == ivec2(1))
    return Grid<Coverage>(size, image(0, 0) * (1 / (image(0, 0).cover + 1e-20F)));
  const Grid<Coverage> wider = filled(make_grid((size + 1) / 2, [&](int x, int y) {
    const ivec2 high = glm::min(2 * ivec2(x, y) + 1, size - 1);
    const Coverage sum =
        image(2 * x, 2 * y) + image(high.x, 2 * y) + image(2 * x, high.y) + image[high];
    return sum * (1 / std::max(sum.cover, 1.0F));
  }));
  return make_grid(size, [&](int x, int y) {
    constexpr float kEnough = 0.05F;  // Of a pixel, to tell its colour.
    const Coverage own = image(x, y) * (1 / std::max(image(x, y).cover, kEnough));
    const ivec2 near(x / 2, y / 2);
    const ivec2 far = glm::clamp(near + 2 * ivec2(x % 2, y % 2) - 1, ivec2(0), wider.size() - 1);
    const Coverage around =
        wider[near] * 9 + (wider(far.x, near.y) + wider(near.x, far.y)) * 3 + wider[far];
    return own + around * ((1 - own.cover) / 16);
  });
}

class Defocus {
 public:
  Defocus(FloatImage& radiance, const FloatImage& depths, const Camera& camera, const View& view)
      : radiance_(radiance),
        size_(radiance.size),
        steps_(size_),
        layers_(size_),
        sum_(size_),
        unseen_(size_) {
    const double most = kWidestBlur / 2 * size_.y;
    for (std::size_t i = 0; i < depths.values.size(); ++i) {
      const ivec2 nearest = nearest_around(depths, {i % size_.x, i / size_.x});
      const double depth = std::max(*depths.at(nearest.x, nearest.y), 1e-9F);
      const double angle = camera.aperture * (1 / camera.focus - 1 / depth);
      const double radius = std::min(std::abs(angle) / 2 * view.pixels_per_metre, most);
      const auto rank = std::ranges::upper_bound(kLayerRadii, radius) - kLayerRadii.begin();
      steps_.values()[i] = std::uint16_t(std::lround(radius * kStepsInAPixel));
      layers_.values()[i] = std::int8_t(angle > 0 ? rank : -rank);
    }
    for (int steps = 0; steps <= std::ranges::max(steps_.values()); ++steps)
      discs_.push_back(disc_of(steps));
  }

  void run() {
    for (int layer = kLayerRadii.size(); layer >= -int(kLayerRadii.size()); --layer)
      add_layer(layer);
    for (int y = 0; y < size_.y; ++y) {
      for (int x = 0; x < size_.x; ++x) {
        const Coverage whole = sum_(x, y) + unseen_(x, y) * std::max(1 - sum_(x, y).cover, 0.0F);
        if (whole.cover > 0) radiance_.rgba_row(y)[x] = glm::max(whole.color / whole.cover, 0.0F);
      }
    }
  }

 private:
  [[nodiscard]] ivec2 clamped(int x, int y) const {
    return glm::clamp(ivec2(x, y), ivec2(0), size_ - 1);
  }

  void add_layer(int layer) {
    int reach = -1;
    for (std::size_t i = 0; i < steps_.values().size(); ++i) {
      if (layers_.values()[i] == layer)
        reach = std::max(reach, int(discs_[steps_.values()[i]].half_widths.size()));
    }
    if (reach < 0) return;
    // What a blurred foreground lets through was never drawn, so what lies around stands in.
    const Grid<Coverage> behind = layer < 0 ? filled(sum_) : Grid<Coverage>();
    std::vector<std::vector<int>> columns(size_.y);  // The picture's edge is repeated outwards.
    for (int y = 0; y < size_.y; ++y) {
      for (int x = -reach; x < size_.x + reach; ++x) {
        if (layers_[clamped(x, y)] == layer) columns[y].push_back(x);
      }
    }
    for (int y = 0; y < size_.y; ++y) {
      stop_if_interrupted();
      const std::vector<Coverage> row = spread_to_row(y, reach, columns);
      for (int x = 0; x < size_.x; ++x) {
        if (layer < 0 && layers_(x, y) == layer) unseen_(x, y) = behind(x, y);
        // What is behind takes all the room that is left, so a surface that crosses from one layer
        // into the next has no seam.
        const float room = std::max(1 - row[x].cover, 0.0F);
        sum_(x, y) = row[x] * (1 / std::max(row[x].cover, 1.0F)) +
                     sum_(x, y) * (room / std::max({sum_(x, y).cover, room, 1e-9F}));
      }
    }
  }

  /// Each span is marked only where it starts and ends, and then the row is summed along.
  [[nodiscard]] std::vector<Coverage> spread_to_row(
      int y, int reach, const std::vector<std::vector<int>>& columns) const {
    const int margin = 2 * reach + 1;
    std::vector<Covering<double>> changes(size_.x + 2 * margin + 2);
    for (int from = y - reach; from <= y + reach; ++from) {
      const auto rise = std::size_t(std::abs(from - y));
      for (const int x : columns[clamped(0, from).y]) {
        const ivec2 at = clamped(x, from);
        const Disc& disc = discs_[steps_[at]];
        if (rise >= disc.half_widths.size()) continue;
        const Covering<double> ink =
            Covering<double>{radiance_.rgba_row(at.y)[at.x], 1} * disc.inverse_area;
        for (const double sign : {1.0, -1.0}) {
          const double edge = margin + x + 0.5 - sign * disc.half_widths[rise];
          const auto cell = std::size_t(edge);
          const double part = edge - double(cell);
          changes[cell] = changes[cell] + ink * (sign * (1 - part));
          changes[cell + 1] = changes[cell + 1] + ink * (sign * part);
        }
      }
    }
    std::vector<Coverage> row(size_.x);
    Covering<double> running;
    for (int x = -margin; x < size_.x; ++x) {
      running = running + changes[margin + x];
      if (x >= 0 && running.cover > 1e-7) row[x] = {running.color, float(running.cover)};
    }
    return row;
  }

  FloatImage& radiance_;
  ivec2 size_;
  Grid<std::uint16_t> steps_;
  Grid<std::int8_t> layers_;  ///< Below zero before the focus.
  std::vector<Disc> discs_;
  Grid<Coverage> sum_;
  Grid<Coverage> unseen_;
};

}  // namespace

void defocus(FloatImage& radiance, const FloatImage& depths, const Camera& camera,
             const View& view) {
  Defocus(radiance, depths, camera, view).run();
}

}  // namespace seep

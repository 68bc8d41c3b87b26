#include "terrain/mask.h"

#include <glm/trigonometric.hpp>

namespace seep {

dvec2 reflected_fraction(const Area& area, dvec2 point) {
  constexpr double kBend = 0.16;  // In images.
  dvec2 place = area.fraction(point);
  const double out = glm::distance(place, glm::clamp(place, 0.0, 1.0));
  if (out < 1e-9) return place;
  const dvec2 across(place.y, place.x);
  place += kBend * ease_in(out, 0.5) *
           (glm::sin(3.1 * across + 1.3 * place + dvec2(0.4, 2.1)) +
            0.45 * glm::sin(7.3 * across - 2.9 * place + dvec2(4, 1)));
  return 1.0 - glm::abs(glm::mod(place, 2.0) - 1.0);
}

float mask_at(const Mask& mask, const MaskPoint& point, double relief) {
  float share = mask.image ? sample_cells(*mask.image, point.in_image) : 1;
  if (mask.radius)
    share *= ease_in(*mask.radius - glm::distance(point.place, mask.center),
                     mask.softness * *mask.radius);
  if (mask.noise)
    share *= ease_in(mask.noise->range().fraction(point.noise) - mask.threshold, mask.softness);
  if (mask.inverted) share = 1 - share;
  if (mask.heights)
    share *= ease_in(std::min(point.height - mask.heights->low, mask.heights->high - point.height),
                     mask.softness * relief / 2);
  return share;
}

Grid<float> mask_at(const Mask& mask, const SamplePoints& points, const Grid<float>& heights,
                    const Area& area, double relief, double finest, bool reflected) {
  const Grid<float> noise =
      mask.noise ? sample_noise(*mask.noise, points, 0, finest) : Grid<float>();
  return make_grid(points.count, [&](int x, int z) {
    const dvec2 point = points.first + dvec2(x, z) * points.spacing;
    const dvec2 in_image =
        reflected && mask.image ? reflected_fraction(area, point) : area.fraction(point);
    return mask_at(mask, {point, in_image, mask.noise ? noise(x, z) : 0, heights(x, z)}, relief);
  });
}

}  // namespace seep

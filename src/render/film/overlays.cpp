#include "render/film/overlays.h"

namespace seep {

OverlayStamp::OverlayStamp(const Overlay& overlay, ivec2 picture)
    : overlay_(overlay),
      pixels_(overlay.width * picture.x * dvec2(overlay.image->size) /
              double(overlay.image->size.x)) {
  const Image& image = *overlay.image;
  const ivec2 size = glm::clamp(glm::round(pixels_), dvec2(1), dvec2(image.size));
  colors_ = make_grid(size, [&](int x, int y) {
    const ivec2 first = ivec2(x, y) * image.size / size;
    const ivec2 end = ivec2(x + 1, y + 1) * image.size / size;
    vec4 sum(0);
    for (int row = first.y; row < end.y; ++row) {
      for (int column = first.x; column < end.x; ++column) {
        const vec4 color = image.rgba(column, row);
        sum += vec4(vec3(color), 1) * color.a;
      }
    }
    return sum * float(overlay.opacity / ((end.x - first.x) * (end.y - first.y)));
  });
}

void OverlayStamp::press(Image& picture, double time) const {
  if (!overlay_.active.holds(time)) return;
  const Pose pose =
      shaken({dvec3(0), yaw_pitch_roll({0, 0, overlay_.rotation_degrees})}, overlay_.shake, time);
  const dvec2 middle = overlay_.position * dvec2(picture.size) +
                       dvec2(pose.position.x, -pose.position.y) * double(picture.size.y);
  const dvec2 size = pixels_ * std::exp(std::clamp(pose.position.z, -9.0, 9.0));
  const dvec3 turned = pose.turn({1, 0, 0});
  const dvec2 right = glm::normalize(dvec2(turned.x + 1e-12, -turned.y));
  const double reach = glm::length(size) / 2 + 1;
  const ivec2 first = glm::clamp(middle - reach, dvec2(0), dvec2(picture.size));
  const ivec2 end = glm::clamp(middle + reach + 1.0, dvec2(0), dvec2(picture.size));
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const dvec2 offset = dvec2(x, y) + 0.5 - middle;
      const dvec2 own(glm::dot(offset, right), right.x * offset.y - right.y * offset.x);
      const dvec2 inside = glm::clamp(size / 2.0 - glm::abs(own) + 0.5, 0.0, 1.0);
      if (inside.x * inside.y == 0) continue;
      const vec4 top = sample_cells(colors_, own / size + 0.5) * float(inside.x * inside.y);
      const vec4 under = picture.rgba(x, y);
      const vec4 both = top + (1 - top.a) * under.a * vec4(vec3(under), 1);
      std::uint8_t* pixel =
          &picture.bytes[picture.row_bytes() * y + std::size_t(x) * picture.channels];
      for (int i = 0; i < picture.channels && both.a > 0; ++i)
        pixel[i] =
            std::uint8_t(std::lround(255 * std::min(i < 3 ? both[i] / both.a : both.a, 1.0F)));
    }
  }
}

}  // namespace seep

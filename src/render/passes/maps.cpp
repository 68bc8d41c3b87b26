#include "render/passes/maps.h"

#include <cmath>
#include "foliage/cover.h"
#include "objects/ray_caster.h"

namespace seep {
namespace {

using Pair = glm::vec<2, std::uint16_t>;

}  // namespace

gl::Texture water_texture(const WetMaps& water, double film, bool wraps) {
  const auto half_depth = float(8 * film);
  const Grid<Pair> texels = make_grid(water.depth.size(), [&](int x, int z) {
    const float depth = water.depth(x, z);
    return Pair(vec2(water.saturation(x, z), depth / (depth + half_depth)) * 65535.0F + 0.5F);
  });
  return {texels.size(), gl::kPair16, texels.row(0), gl::Filter::linear,
          wraps ? GL_REPEAT : GL_CLAMP_TO_EDGE};
}

gl::Texture flow_texture(const Grid<vec2>& velocity) {
  constexpr float kBrisk = 0.7F;  // m/s.
  const Grid<Pair> texels = make_grid(velocity.size(), [&](int x, int z) {
    return Pair(velocity(x, z) / (glm::length(velocity(x, z)) + kBrisk) * 32767.0F + 32768.0F);
  });
  return {texels.size(), gl::kPair16, texels.row(0)};
}

gl::Texture cover_texture(const Scene& scene, const Frame& frame) {
  const Area& area = frame.terrain->area;
  const ivec2 size = area.square_cells(256);
  const Grid<float> cover = cover_map(*frame.foliage, area, size);
  const double frequency = 7 / area.longer_side();
  const NoiseParams noise{.seed = scene.random("sward").bits(),
                          .frequency = frequency,
                          .octaves = 4,
                          .gain = 0.6,
                          .repeat = frequency * scene.terrain.repeat()};
  const Grid<float> patches =
      sample_noise(noise, cells_of({area.origin - frame.travel, area.size}, size), 0);
  const auto texels = make_grid(size, [&](int x, int z) {
    const vec4 value(cover(x, z), glm::clamp(0.5F + 1.4F * patches(x, z), 0.0F, 1.0F), 0, 0);
    return glm::vec<4, std::uint8_t>(value * 255.0F + 0.5F);
  });
  return {size, gl::kRgba8, texels.row(0)};
}

gl::Texture contact_texture(std::span<const Object> objects, const Frame& frame) {
  const Area& area = frame.terrain->area;
  const RayCaster shelter(objects, frame.time, {0, 1, 0});
  const ivec2 size = area.square_cells(384);
  const double reach = area.longer_side() / 20;
  Grid<float> hidden = make_grid(size, [&](int x, int z) {
    const dvec2 place = area.at(cell_center(x, z, size));
    const dvec3 ground(place.x, height_at(*frame.terrain, place), place.y);
    const auto roof = shelter.above(ground);
    if (!roof) return 0.0F;
    return float(roof->normal.y > 0 ? 1 : 1 / (1 + (roof->point.y - ground.y) / reach));
  });
  Grid<float> wide = hidden;
  for (int i = 0; i < 24; ++i) wide = blurred(std::move(wide));
  hidden = blurred(std::move(hidden));
  // The rim stays clear, because land past the terrain repeats it.
  hidden = make_grid(size, [&](int x, int z) {
    const bool rim = x == 0 || z == 0 || x + 1 == size.x || z + 1 == size.y;
    return rim ? 0 : std::min(0.2F * hidden(x, z) + 0.9F * wide(x, z), 0.75F);
  });
  return {size, gl::kGrey16, hidden.row(0)};
}

gl::Texture cut_out_texture(const Image& image) {
  Image rgba = to_rgba8(image);
  for (std::size_t at = 0; at < rgba.bytes.size(); at += 4) {
    for (std::size_t i = at; i < at + 3; ++i) {
      rgba.bytes[i] = std::uint8_t((rgba.bytes[i] * rgba.bytes[at + 3] + 127) / 255);
    }
  }
  return {rgba.size, gl::kRgba8, rgba.bytes.data(), gl::Filter::mipmap, GL_REPEAT};
}

}  // namespace seep

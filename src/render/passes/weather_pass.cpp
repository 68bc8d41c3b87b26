#include "render/passes/weather_pass.h"

namespace seep {
namespace {

/// Neighbouring rays take their steps at different ranges, and a blur makes one mean of them.
float dither_at(int x, int y) {
  constexpr std::array kDithers{0.125F, 0.625F, 0.875F, 0.375F};
  return kDithers[x % 2 + y % 2 * 2];
}

Grid<vec4> traced(Shader shader, const Grid<vec4>& rays, Lighting& lighting) {
  Grid<vec4> values(rays.size());
  std::ranges::copy(lighting.shade_rays(shader, rays.values()), values.row(0));
  return values;
}

void draw_clouds(const SkyWindow& window, Lighting& lighting, GpuSky& sky) {
  const Grid<vec4> rays = make_grid(window.size, [&](int x, int y) {
    return vec4(window.way_at({x, y}), dither_at(x, y));
  });
  sky.set_clouds(window, blurred(traced(Shader::clouds, rays, lighting)).values());
}

void draw_shafts(const View& view, int rows, Lighting& lighting, GpuSky& sky) {
  const ivec2 size = glm::clamp(ivec2(vec2(view.size) * float(rows) / float(view.size.y)), 2, 1024);
  const Grid<vec4> rays = make_grid(size, [&](int x, int y) {
    const vec2 pixel = vec2(cell_center(x, y, size)) * vec2(view.size) - 0.5F;
    return vec4(glm::normalize(view.ray_at(pixel)), dither_at(x, y));
  });
  sky.set_shafts(view, size, blurred(traced(Shader::shafts, rays, lighting)).values());
}

}  // namespace

void draw_weather(const RenderScene& scene, const View& view, const RenderSettings& settings,
                  Lighting& lighting, GpuSky& sky) {
  const Environment& environment = scene.environment;
  const bool mirrors = scene.water.state != nullptr;
  if (environment.clouds.cover > 0 && (mirrors || !settings.transparent)) {
    const float texel =
        settings.by_quality(6.0F, 4.2F, 2.0F) * std::clamp(float(view.size.y) / 720, 0.6F, 1.0F);
    if (const auto window = sky_window(view, mirrors, texel)) draw_clouds(*window, lighting, sky);
  }
  if (environment.has_fog && !view.orthographic)
    draw_shafts(view, std::min(settings.by_quality(90, 150, 270), view.size.y), lighting, sky);
}

}  // namespace seep

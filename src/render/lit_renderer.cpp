// The order of a frame's passes. docs/rendering.md has a diagram.
#include "render/lit_renderer.h"

#include "core/interrupt.h"
#include "gl/driver.h"
#include "render/film/creases.h"
#include "render/film/depth_of_field.h"
#include "render/film/motion_blur.h"
#include "render/film/reflections.h"
#include "render/film/streaks.h"
#include "render/film/tone.h"
#include "render/passes/device_rasterizer.h"
#include "render/passes/point_sampled.h"
#include "render/passes/resolve_pass.h"
#include "render/passes/shadow_pass.h"
#include "render/passes/weather_pass.h"
#include "render/soft/soft_rasterizer.h"

namespace seep {
namespace {

constexpr int kLongestMirrorSide = 2048;
/// Ripples break up a reflection, so its plants and objects may err this many times as much.
constexpr float kMirrorCoarseness = 2.5F;

std::unique_ptr<Rasterizer> rasterizer_for(const RenderSettings& settings) {
  if (settings.own_raster.value_or(gl::is_software())) return std::make_unique<SoftRasterizer>();
  return make_device_rasterizer();
}

/// Copies the first channels of a row of a tile.
RowSink copying_to(FloatImage& image) {
  return [&image](ivec2 start, std::span<vec4> row) {
    float* to = image.at(start.x, start.y);
    for (const vec4& pixel : row) to = std::copy_n(&pixel.x, image.channels, to);
  };
}

bool is_lit(const Layers& layers) {
  return layers.contains({Pass::picture}) || layers.contains({Pass::radiance});
}

/// What is done to a picture's radiance once all its tiles are drawn.
struct Treatments {
  bool creased, reflected, focused, blurred, metered;
  bool metered_small;  ///< From a small picture, since the whole is too large to keep.

  /// Those to draw. A picture is developed from the radiance, if that is among them.
  [[nodiscard]] Layers layers_for(Layers wanted) const {
    if (reflected) wanted.insert({Pass::mirrors});
    if (creased || reflected || focused || blurred || metered)
      wanted.insert({{Pass::radiance}, {Pass::depth}});
    if (blurred) wanted.insert({Pass::motion});
    if (wanted.contains({Pass::radiance})) wanted.erase({Pass::picture});
    return wanted;
  }
};

class LitRenderer : public Renderer {
 public:
  LitRenderer(const RenderSettings& settings, Bakery& bakery)
      : settings_(settings),
        bakery_(bakery),
        rasterizer_(rasterizer_for(settings)),
        lighting_(settings, gpu_scene_),
        shadows_(settings) {}

  Shot draw(const RenderScene& scene, const Layers& layers) override {
    BakedScene baked = bakery_.bake(scene);
    const View view = camera_view(scene.camera, *scene.ground.terrain, settings_.size);
    sown_.update(baked, view, settings_.tolerance());
    baked.sown = &sown_;
    crags_.update(baked.land, view, settings_.tolerance());
    baked.crags = &crags_;
    const Treatments treatments = treatments_for(baked, layers);
    gpu_scene_.mirrors_later = treatments.reflected;
    prepare_light(baked, view, is_lit(layers),
                  is_lit(layers) || layers.contains({Pass::occlusion}));
    exposure_ = {stops_for(scene)};
    if (treatments.metered_small) meter_small_picture(baked);

    const Layers drawn = treatments.layers_for(layers);
    Shot shot;
    if (layers.contains({Pass::picture}))
      shot.picture = Image(settings_.size, settings_.transparent ? 4 : 3);
    for (const Layer& layer : drawn) {
      if (layer.pass != Pass::picture)
        shot.layers[layer] = FloatImage(settings_.size, channels_of(layer.pass));
    }
    if (treatments.creased && smooth_depths_.empty())
      smooth_depths_ = Grid<SmoothDepth>(settings_.size);
    for (const Tile& tile : settings_.tiles()) {
      draw_tile(baked, view, tile, drawn, shot);
      if (treatments.creased) sample_smooth_depths(geometry_, smooth_depths_);
    }
    if (drawn.contains({Pass::radiance})) treat(shot, treatments, scene, view);
    gl::check_errors();
    if (layers.contains({Pass::picture}) && drawn.contains({Pass::radiance}))
      develop(shot.layers.at({Pass::radiance}), exposure_, shot.picture);
    std::erase_if(shot.layers, [&](const auto& entry) { return !layers.contains(entry.first); });
    return shot;
  }

 private:
  [[nodiscard]] Treatments treatments_for(const BakedScene& baked, const Layers& layers) const {
    if (!is_lit(layers)) return {};
    const RenderScene& scene = baked.scene;
    const bool metered = layers.contains({Pass::picture}) && baked.cover && !is_exposure_set(scene);
    return {.creased = baked.cover && !scene.camera.view_height && settings_.fits_in_floats(),
            .reflected = scene.water.has_pools && settings_.fits_in_floats(),
            .focused = scene.camera.aperture > 0,
            .blurred = scene.camera.shutter > 0,
            .metered = metered && settings_.fits_in_floats(),
            .metered_small = metered && !settings_.fits_in_floats()};
  }

  void treat(Shot& shot, const Treatments& treatments, const RenderScene& scene, const View& view) {
    const auto layer = [&](Pass pass) -> FloatImage& { return shot.layers.at({pass}); };
    FloatImage& radiance = layer(Pass::radiance);
    if (treatments.creased) {
      shade_creases(radiance, layer(Pass::depth), smooth_depths_, view, scene.environment.haze,
                    scene.environment.fog);
    }
    if (treatments.reflected) {
      add_reflections(
          radiance, layer(Pass::depth), layer(Pass::mirrors), scene, view,
          [&](std::span<const vec4> ways) { return lighting_.shade_rays(Shader::sky, ways); });
    }
    if (treatments.focused) defocus(radiance, layer(Pass::depth), scene.camera, view);
    if (treatments.blurred)
      blur_motion(radiance, layer(Pass::depth), layer(Pass::motion), float(scene.camera.shutter));
    if (!treatments.metered) return;
    Metering& metering = meter(radiance, layer(Pass::depth), scene, view);
    if (!treatments.focused && !treatments.blurred)
      metering.hold_back_distance(radiance, layer(Pass::depth));
  }

  [[nodiscard]] bool is_exposure_set(const RenderScene& scene) const {
    return settings_.exposure || scene.camera.exposure;
  }

  [[nodiscard]] double stops_for(const RenderScene& scene) const {
    if (is_exposure_set(scene))
      return settings_.exposure.value_or(0) + scene.camera.exposure.value_or(0);
    return scene.environment.daylight.exposure + adapted_exposure(gpu_scene_.openness());
  }

  Metering& meter(const FloatImage& radiance, const FloatImage& depth, const RenderScene& scene,
                  const View& view) {
    const Daylight& daylight = scene.environment.daylight;
    const GroundParams& ground = *scene.ground.materials;
    const double snowy = ground.has_snow() ? share_above(*ground.snow_above, depth, view) : 0;
    return exposure_.metering.emplace(
        radiance, depth,
        Metering::Light{daylight.exposure, exposure_.stops, daylight.dimness, snowy * snowy});
  }

  void meter_small_picture(const BakedScene& baked) {
    constexpr int kShrink = 12;
    const ivec2 size = glm::max(settings_.size / kShrink, 1);
    const View view = camera_view(baked.scene.camera, *baked.scene.ground.terrain, size);
    const FloatImage radiance = draw_coarsely(baked, view, true);
    FloatImage depth(size, 1);
    sample_centers(geometry_, baked.scene, Pass::depth, depth);
    meter(radiance, depth, baked.scene, view);
  }

  /// A drop is a wide lens, which gathers the whole sky and a glint of the sun.
  [[nodiscard]] vec3 drop_color(const RenderScene& scene) const {
    const vec3 sky = 1.25F * gpu_scene_.sky.sky_light();
    // A drop also shows the land all round it, and so is not as blue as the sky. The sun's own
    // colour would turn spray in the shade pink.
    constexpr vec3 kLandTint{0.97F, 1.03F, 0.98F};
    return std::pow(gpu_scene_.openness(), 0.8F) * kLandTint *
           (glm::mix(sky, vec3(sky.g), 0.6F) + 0.2F * scene.environment.daylight.sun.g);
  }

  /// All that does not depend on the tile.
  void prepare_light(const BakedScene& baked, const View& view, bool lit, bool occluded) {
    const std::shared_ptr<const Canopy> canopy = occluded ? canopy_of(baked) : nullptr;
    gpu_scene_.update(baked, canopy);
    streaks_.clear();
    for (Streak streak : baked.scene.water.streaks) {
      const float open = canopy ? canopy->transmittance_at(streak.head, baked.land->land()) : 1;
      if (open < streak.openness.x || open >= streak.openness.y) continue;
      // Under trees a drop shows mostly leaves, and is dim.
      streak.brightness *= glm::mix(0.25F, 1.0F, open);
      streaks_.push_back(streak);
    }
    if (lit) shadows_.draw(baked, view, *rasterizer_);
    if (lit) {
      lighting_.begin(baked, view, shadows_);
      draw_weather(baked.scene, view, settings_, lighting_, gpu_scene_.sky);
    }
    const std::vector<ObjectSunlight> sunlight = object_sunlight(baked, shadows_);
    gpu_scene_.set_instances(baked.scene, sunlight);
    occluders_.reset();
    if (occluded && !sunlight.empty())
      occluders_.emplace(baked, gpu_scene_.sky.sky_light(), sunlight);
    if (lit && !baked.scene.water.surface.positions.empty() && baked.scene.water.mirror_in_range)
      draw_mirror(baked);
  }

  std::shared_ptr<const Canopy> canopy_of(const BakedScene& baked) {
    if (auto around_camera = sown_.canopy(baked)) return around_camera;
    const auto is_counted = [](const Stand& stand) { return !stand.species.is_sown(); };
    return std::ranges::any_of(*baked.scene.stands, is_counted) ? baked.canopy() : nullptr;
  }

  void draw_mirror(const BakedScene& baked) {
    const RenderScene& scene = baked.scene;
    const int longest = std::max(settings_.size.x, settings_.size.y);
    const int shrink =
        std::max(settings_.by_quality(3, 2, 1), divide_up(longest, kLongestMirrorSide));
    const ivec2 size = glm::max(settings_.size / shrink, 1);
    const View view =
        mirrored(camera_view(scene.camera, *scene.ground.terrain, size), scene.water.mirror_level);
    gpu_scene_.set_mirror(draw_coarsely(baked, view, false), view);
  }

  FloatImage draw_coarsely(const BakedScene& baked, const View& view, bool with_sky) {
    geometry_.draw(baked, view, {{0, 0}, view.size},
                   {.samples = std::min(settings_.sample_count(), 4),
                    .tolerance = kMirrorCoarseness * settings_.tolerance(),
                    .largest_vertex_lit = HUGE_VALF},
                   *rasterizer_);
    FloatImage radiance(view.size, 4);
    resolve({{{Pass::radiance}, copying_to(radiance)}}, baked, with_sky);
    return radiance;
  }

  void draw_tile(const BakedScene& baked, const View& view, const Tile& tile, const Layers& layers,
                 Shot& shot) {
    stop_if_interrupted();
    geometry_.draw(baked, view, tile,
                   {.samples = settings_.sample_count(),
                    .tolerance = settings_.tolerance(),
                    .largest_vertex_lit = settings_.largest_vertex_lit(),
                    .with_motion = layers.contains({Pass::motion})},
                   *rasterizer_);
    std::optional<StreakLayer> streaks;
    std::vector<LayerSink> sinks;
    for (const Layer& layer : layers) {
      if (is_point_sampled(layer.pass)) {
        sample_centers(geometry_, baked.scene, layer.pass, shot.layers.at(layer));
        continue;
      }
      RowSink sink = [&](ivec2 start, std::span<vec4> row) {
        develop_row(row, start, exposure_, shot.picture);
      };
      if (layer.pass != Pass::picture) sink = copying_to(shot.layers.at(layer));
      if (layer.pass <= Pass::radiance && !streaks_.empty()) {
        streaks.emplace(streaks_, view, geometry_.solids(), drop_color(baked.scene));
        sink = [&streaks, sink](ivec2 start, std::span<vec4> row) {
          streaks->lay_over(start, row);
          sink(start, row);
        };
      }
      sinks.push_back({layer, sink});
    }
    if (!sinks.empty()) resolve(sinks, baked, !settings_.transparent);
  }

  void resolve(const std::vector<LayerSink>& sinks, const BakedScene& baked, bool with_sky) {
    lighting_.begin(baked, geometry_.view(), shadows_);
    resolve_.run(geometry_, baked, lighting_, occluders_ ? &*occluders_ : nullptr, sinks, with_sky);
  }

  RenderSettings settings_;
  Bakery& bakery_;
  std::unique_ptr<Rasterizer> rasterizer_;
  SownPlants sown_;
  CragTiles crags_;
  GpuScene gpu_scene_;
  Exposure exposure_;
  Lighting lighting_;
  ShadowPass shadows_;
  GeometryPass geometry_;
  ResolvePass resolve_;
  Grid<SmoothDepth> smooth_depths_;
  std::optional<Occluders> occluders_;
  std::vector<Streak> streaks_;  ///< Those that the leaves let by.
};

}  // namespace

std::unique_ptr<Renderer> make_lit_renderer(const RenderSettings& settings, Bakery& bakery) {
  return std::make_unique<LitRenderer>(settings, bakery);
}

}  // namespace seep

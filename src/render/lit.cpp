// One forward pass, from near to far, so that the depth test spares most of the shading: plants
// and objects, then land, then sky. Blades are lit at their vertices, which leaves almost nothing
// to do for each of their many overlapping samples. A water body has no triangles: whatever lies
// under its level is shaded as seen through it.
#include "render/lit.h"
#include <fmt/format.h>
#include "render/ambience.h"
#include "render/scene/falling_water.h"
#include "render/shadow_map.h"
#include "render/wireframe/canvas.h"

namespace seep {
namespace {

/// A mirror has half the picture's pixels each way, up to this.
constexpr int kLongestMirrorSide = 2048;

using gl::option;

class LitRenderer : public Renderer {
 public:
  LitRenderer(const Scene& scene, const RenderSettings& settings)
      : scene_(scene),
        settings_(settings),
        ambience_(scene),
        own_raster_(uses_raster(settings)),
        canvas_(settings),
        scenery_(scene),
        shadows_(settings.shadow_texels(), ambience_.toward_sun(),
                 settings.by_quality(3.0F, 1.5F, 0.5F)) {}

  Image draw(const Frame& frame) override {
    ambience_.set_time(frame.time);
    scenery_.update(frame);
    wet_ = frame.water != nullptr;
    shadows_.draw(scenery_, own_raster_);
    if (wet_ && !scene_.water.bodies.empty()) draw_mirror(frame);
    const auto draw_tile = [&](const Tile& tile) {
      tile_ = tile;
      view_ = camera_view(frame, settings_.size, tile);
      draw_solids();
      draw_falling_water(
          scene_, frame, [&](const char* options) -> auto& {
            gl::Program& program = begin("streaks", {options}, false);
            program.set("pixel_metres", float(settings_.size.y) / 720 / view_.pixels_per_metre);
            return program;
          });
    };
    if (settings_.transparent) return canvas_.paint(draw_tile);
    return canvas_.paint(draw_tile, [&] { draw_sky(); });
  }

 private:
  /// Only one level has a mirror: the sea's, or else the first body's.
  void draw_mirror(const Frame& frame) {
    mirror_level_ = frame.water->sea_level != kNoLevel
                        ? frame.water->sea_level
                        : float(scene_.water.bodies[0].level.at(frame.time).x);
    if (!mirror_)
      mirror_.emplace(
          glm::clamp(settings_.size / settings_.by_quality(3, 2, 1), 1, kLongestMirrorSide),
          std::initializer_list<gl::Format>{gl::kRgba8}, true);
    mirror_->clear();
    tile_ = {{0, 0}, settings_.size};
    view_ = mirrored(camera_view(frame, settings_.size, tile_), mirror_level_);
    mirror_from_world_ = view_.clip_from_world;
    draw_solids();
  }

  void draw_solids() {
    const gl::ScopedState state({.depth = gl::Depth::test_and_write, .clipped = view_.mirrored});
    draw_plants();
    scenery_.draw_objects(
        view_, [&](std::size_t /*index*/, bool textured) -> auto& {
          return begin("object", {option("TEXTURED", textured), style_option()}, wet_);
        });
    scenery_.draw_birds([&](std::size_t /*index*/, bool /*textured*/) -> auto& {
      return begin("object", {}, false);
    });
    draw_land();
  }

  void draw_plants() {
    const bool at_vertices = settings_.quality != Quality::high;
    const PlantPass pass{.view = view_,
                         .tolerance = settings_.plant_tolerance() * (view_.mirrored ? 4.0F : 1.0F),
                         .cut_by_water = !view_.mirrored,
                         .empty_target = own_raster_ && at_vertices && !view_.mirrored
                                             ? &canvas_.target()
                                             : nullptr};
    scenery_.draw_plants(
        pass, [&](std::size_t index, bool textured) -> auto& {
          const Species& species = scene_.foliage[index];
          const bool thin = species.is_thin();
          const char* lighting = !thin || !at_vertices          ? "PER_SAMPLE"
                                 : pass.empty_target != nullptr ? "CAPTURED"
                                                                : "";
          gl::Program& program =
              begin("plant", {option("BLADE", thin), lighting, option("TEXTURED", textured)}, wet_);
          program.set("variation", float(species.variation));
          program.set("plant_height", float(species.height.at(0.5)));
          return program;
        });
  }

  /// Each piece of land gets the simplest shader that draws it truly.
  void draw_land() {
    // Cast shadows reach only the first ring. With few samples, a further shader costs more to
    // compile than it saves.
    const bool few_samples = view_.mirrored || settings_.quality == Quality::draft;
    scenery_.draw_land(
        view_, [&](std::size_t patch, bool wet) -> auto& {
          const bool near = patch < 2 || few_samples;
          return begin(
              "ground",
              {style_option(), option("LEVEL", scene_.terrain.full_height().length() == 0),
               option("PLANTS", near && !scene_.foliage.empty()),
               option("OBJECTS", near && !scene_.objects.empty()),
               option("TERRAIN", wet && patch == 0),
               option("FLOW", wet && patch == 0 && scene_.water.model == WaterModel::physical)},
              wet);
        });
    if (scenery_.patch_count() > 1 || view_.mirrored) return;
    begin("sides", {}, wet_);
    scenery_.draw_sides();
  }

  void draw_sky() {
    gl::Program& program = begin("sky", {}, false);
    program.set("pixel_grid", vec4(1, 1, tile_.corner));
    set_rays(program, view_);
    screen_.draw_unfed();
  }

  [[nodiscard]] const char* style_option() const {
    return option("STAGES", settings_.style == Style::stages);
  }

  /// Uses a program, which is compiled on first use, and sets the uniforms that all share.
  gl::Program& begin(const std::string& name, std::initializer_list<std::string_view> options,
                     bool wet) {
    // The shadow of an object has a long edge, which shows steps that those of leaves hide.
    const bool long_edges = !scene_.objects.empty() && name != "plant";
    const int taps =
        view_.mirrored ? 1 : settings_.by_quality(long_edges ? 2 : 1, long_edges ? 4 : 2, 8);
    gl::Program& program = programs_.use(
        name,
        fmt::format("{} {} {} {} SHADOW_TAPS={}", fmt::join(options, " "), option("WATER", wet),
                    option("BODIES", wet && scenery_.has_bodies() && !view_.mirrored),
                    option("MIRROR", view_.mirrored), taps));
    set_view(program, view_);
    program.set("exposure", float(std::exp2(settings_.exposure)));
    program.set("pixel_grid", vec4(1.0F / vec2(settings_.sample_grid()), tile_.corner));
    program.set(view_.mirrored ? "mirror_level" : "mirror_height", mirror_level_);
    if (mirror_ && !view_.mirrored) program.set("mirror_map", mirror_->color());
    program.set("mirror_from_world", mirror_from_world_);
    ambience_.set(program);
    shadows_.set(program);
    scenery_.set_maps(program);
    return program;
  }

  const Scene& scene_;
  RenderSettings settings_;
  Ambience ambience_;
  bool own_raster_;
  Canvas canvas_;
  Scenery scenery_;
  ShadowMap shadows_;
  std::optional<gl::Framebuffer> mirror_;
  float mirror_level_ = 0;
  glm::mat4 mirror_from_world_{1};
  gl::Geometry screen_;
  gl::Programs programs_;
  bool wet_ = false;
  Tile tile_{};
  View view_{};
};

}  // namespace

std::unique_ptr<Renderer> make_lit_renderer(const Scene& scene, const RenderSettings& settings) {
  return std::make_unique<LitRenderer>(scene, settings);
}

}  // namespace seep

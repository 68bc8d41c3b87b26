// One forward pass, from near to far, so that the depth test spares most of the shading: plants
// and objects, then land, then sky. Blades are lit at their vertices, which leaves almost nothing
// to do for each of their many overlapping samples. A water body has no triangles: whatever lies
// under its level is shaded as seen through it.
#include "render/lit.h"
#include <fmt/core.h>
#include "render/ambience.h"
#include "render/canvas.h"
#include "render/falling_water.h"
#include "render/shadow_map.h"

namespace seep {
namespace {

/// A mirror has half the picture's pixels each way, up to this.
constexpr int kLongestMirrorSide = 2048;

class LitRenderer : public Renderer {
 public:
  LitRenderer(const Scene& scene, const RenderSettings& settings)
      : scene_(scene),
        settings_(settings),
        ambience_(scene),
        own_raster_(settings.own_raster.value_or(gl::is_software())),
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
            gl::Program& program = begin("streaks", options);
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
    glEnable(GL_CLIP_DISTANCE0);
    draw_solids();
    glDisable(GL_CLIP_DISTANCE0);
  }

  void draw_solids() {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    draw_plants();
    scenery_.draw_objects(
        view_, [&](std::size_t /*index*/, bool textured) -> auto& {
          return begin("object", fmt::format("{} {} {}", textured ? "TEXTURED" : "",
                                             wet_ ? "WATER" : "", style_option()));
        });
    scenery_.draw_birds([&](std::size_t /*index*/, bool /*textured*/) -> auto& {
      return begin("object", "");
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
              begin("plant", fmt::format("{} {} {} {}", wet_ ? "WATER" : "", thin ? "BLADE" : "",
                                         lighting, textured ? "TEXTURED" : ""));
          program.set("variation", float(species.variation));
          program.set("plant_height", float(species.height.at(0.5)));
          return program;
        });
  }

  void draw_land() {
    const std::string outer = fmt::format("{} {} {}", style_option(),
                                          scene_.terrain.full_height().length() == 0 ? "LEVEL" : "",
                                          mirror_ ? "WATER" : "");
    const std::string common =
        fmt::format("{} {} {}", outer, scene_.foliage.empty() ? "" : "PLANTS",
                    scene_.objects.empty() ? "" : "OBJECTS");
    scenery_.draw_land(
        begin("ground", common + " TERRAIN" + (wet_ && !mirror_ ? " WATER" : "") +
                            (wet_ && scene_.water.model == WaterModel::physical ? " FLOW" : "")),
        view_, 0, 1);
    if (scenery_.patch_count() == 1) {
      if (view_.mirrored) return;
      begin("sides", wet_ ? "WATER" : "");
      scenery_.draw_sides();
      return;
    }
    // Cast shadows reach only the first ring.
    scenery_.draw_land(begin("ground", common), view_, 1, 2);
    scenery_.draw_land(begin("ground", outer), view_, 2, scenery_.patch_count());
  }

  void draw_sky() {
    gl::Program& program = begin("sky", "");
    program.set("pixel_grid", vec4(1, 1, tile_.corner));
    set_rays(program, view_);
    screen_.draw_unfed();
  }

  [[nodiscard]] const char* style_option() const {
    return settings_.style == Style::stages ? "STAGES" : "";
  }

  /// Uses a program, which is compiled on first use, and sets the uniforms that all share.
  gl::Program& begin(const std::string& name, std::string options) {
    // The shadow of an object has a long edge, which shows steps that those of leaves hide.
    const bool long_edges = !scene_.objects.empty() && name != "plant";
    options += view_.mirrored
                   ? " MIRROR SHADOW_TAPS=1"
                   : fmt::format("{} SHADOW_TAPS={}", scenery_.bodies_option(),
                                 settings_.by_quality(long_edges ? 2 : 1, long_edges ? 4 : 2, 8));
    gl::Program& program = programs_.use(name, options);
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

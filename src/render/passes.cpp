#include "render/passes.h"

#include <fmt/core.h>

#include "core/interrupt.h"
#include "core/text.h"
#include "render/scenery.h"
#include "render/wireframe/canvas.h"

namespace seep {

class PassRenderer::Drawing {
 public:
  Drawing(const Scene& scene, const RenderSettings& settings, Pass pass, std::string only)
      : scene_(scene),
        settings_(settings),
        pass_(pass),
        only_(std::move(only)),
        grid_(sample_grid_of(pass, settings)),
        tiles_(cut_into_tiles(settings.size, std::min(settings.longest_tile, kLongestPassTile),
                              grid_)),
        target_(tiles_[0].size * grid_, {gl::kRgbaFloat}, true),
        scenery_(scene) {}

  Grid<vec3> draw(const Frame& frame) {
    scenery_.update(frame);
    frame_ = frame;
    Grid<vec3> picture(settings_.size);
    for (const Tile& tile : tiles_) {
      stop_if_interrupted();
      view_ = camera_view(frame, settings_.size, tile);
      if (frame.next) next_view_ = camera_view(*frame.next, settings_.size, tile);
      target_.clear();
      draw_tile();
      copy_tile(tile, picture);
    }
    gl::check_errors();
    return picture;
  }

 private:
  void draw_tile() {
    const gl::ScopedState state({.depth = gl::Depth::test_and_write});
    const PlantPass plants{view_, settings_.plant_tolerance(), pass_ == Pass::normal,
                           pass_ == Pass::motion, true};
    scenery_.draw_plants(
        plants, [&](std::size_t index, bool textured) -> auto& {
          const bool chosen = is_chosen(scene_.foliage[index].name, only_);
          return begin(textured ? "PLANT TEXTURED" : "PLANT", pass_ == Pass::plants && chosen);
        });
    scenery_.draw_objects(
        view_, [&](std::size_t index, bool textured) -> auto& {
          const bool chosen = is_chosen(scene_.objects[index].name, only_);
          return begin(fmt::format("OBJECT {} {}", gl::option("TEXTURED", textured),
                                   gl::option("WATER", frame_.water != nullptr)),
                       pass_ == Pass::objects && chosen);
        });
    scenery_.draw_birds([&](std::size_t index, bool /*textured*/) -> auto& {
      return begin("OBJECT", pass_ == Pass::birds && is_chosen(scene_.flocks[index].name, only_));
    });
    const bool ground = pass_ == Pass::ground;
    scenery_.draw_land(
        view_, [&](std::size_t patch, bool wet) -> auto& {
          return begin(wet && patch == 0 ? "GROUND WATER" : "GROUND", ground);
        });
    begin("SIDES", ground);
    scenery_.draw_sides();
    set_rays(begin("SKY", pass_ == Pass::sky), view_);
    screen_.draw_unfed();
  }

  /// `in_mask` says whether the surface belongs to the mask that is being drawn.
  gl::Program& begin(std::string_view surface, bool in_mask) {
    constexpr std::array kNames{"DEPTH", "NORMAL", "MOTION", "WETNESS"};
    const char* pass = pass_ < Pass::ground ? kNames[std::size_t(pass_)] : "MASK";
    gl::Program& program = programs_.use(
        "pass",
        fmt::format("{} {} {}", surface, pass, gl::option("BODIES", scenery_.has_bodies())));
    set_view(program, view_);
    scenery_.set_maps(program);
    program.set("in_mask", vec2(in_mask, pass_ == Pass::water));
    program.set("sky_depth", kSkyDepth);
    program.set("next_clip_from_world", next_view_.clip_from_world);
    program.set("tile_pixels", vec2(tiles_[0].size));
    return program;
  }

  void copy_tile(const Tile& tile, Grid<vec3>& picture) const {
    Grid<vec4> samples(target_.size());
    glReadPixels(0, 0, samples.width(), samples.height(), GL_RGBA, GL_FLOAT, samples.row(0));
    const ivec2 inside = glm::min(tile.size, picture.size() - tile.corner) * grid_;
    const float share = 1 / float(grid_.x * grid_.y);
    for (int y = 0; y < inside.y; ++y) {
      vec3* row = &picture(tile.corner.x, tile.corner.y + y / grid_.y);
      for (int x = 0; x < inside.x; ++x) row[x / grid_.x] += share * vec3(samples(x, y));
    }
  }

  const Scene& scene_;
  RenderSettings settings_;
  Pass pass_;
  std::string only_;
  ivec2 grid_;
  std::vector<Tile> tiles_;
  gl::Framebuffer target_;
  Scenery scenery_;
  gl::Programs programs_;
  gl::Geometry screen_;
  Frame frame_;
  View view_{};
  View next_view_{};
};

PassRenderer::PassRenderer(const Scene& scene, const RenderSettings& settings, Pass pass,
                           std::string only)
    : drawing_(std::make_unique<Drawing>(scene, settings, pass, std::move(only))) {}

PassRenderer::~PassRenderer() = default;

Grid<vec3> PassRenderer::draw(const Frame& frame) {
  return drawing_->draw(frame);
}

}  // namespace seep

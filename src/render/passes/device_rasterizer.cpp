#include "render/passes/device_rasterizer.h"

#include <glm/ext/matrix_transform.hpp>

#include "gl/draw.h"
#include "render/shader_files.h"

namespace seep {
namespace {

// clang-format off
SEEP_UNIFORM_BLOCK(VisibilityBlock, 5,
  mat4 clip_from_world;  // Its z is the reversed depth.
  uvec4 numbering;  // The first id, the triangles of the part and of the mesh, and 1 for sprays.
  vec2 alpha_size;  float alpha_levels;  float mirror_level;
  vec4 kept_side;
  vec3 padding;  float sample_dither;
);
// clang-format on

constexpr int kAlphaUnit = 1;

/// Each level of a cutout lies under the one before.
gl::Texture alpha_texture(const Cutout& cutout) {
  const ivec2 size = cutout.levels[0].size();
  gl::Texture texture({size.x, 2 * size.y}, gl::kRgba8, nullptr, gl::Filter::nearest);
  int top = 0;
  for (const Grid<std::uint32_t>& level : cutout.levels) {
    texture.load({{0, top}, level.size()}, level.row(0), level.width());
    top += level.height();
  }
  return texture;
}

/// Each of a pixel's samples has a target of its own, for which the view is shifted.
class DeviceRasterizer : public Rasterizer {
 public:
  void start(const View& view, Visibility& target) override {
    view_ = view;
    target_ = &target;
    const ivec2 size = target.tile().size;
    for (std::size_t i = 0; i < target.pattern().size(); ++i) {
      if (i == buffers_.size()) buffers_.emplace_back(size, gl::kWhole, true);
      if (const ivec2 enough = glm::max(size, buffers_[i].size()); enough != buffers_[i].size())
        buffers_[i] = {enough, gl::kWhole, true};
      buffers_[i].clear();
    }
  }

  void fill(const TriangleBatch& batch) override {
    const Mesh& mesh = batch.mesh;
    geometry_.set_vertices(batch.positions, {{0, 3, GL_FLOAT}});
    std::vector<vec4> uvs(batch.positions.size());
    for (std::size_t i = 0; i < uvs.size(); ++i) {
      uvs[i] = {batch.cutouts.empty() ? vec2(0) : mesh.uvs[i % mesh.uvs.size()],
                batch.fades.empty() ? vec2(0, 1) : batch.fades[i / mesh.positions.size()]};
    }
    geometry_.set_vertices<vec4>(uvs, {{1, 4, GL_FLOAT}});
    std::uint32_t id = batch.first_id;
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
      std::vector<Triangle> triangles;
      for (std::uint32_t first = 0; first < batch.positions.size();
           first += mesh.positions.size()) {
        for (const auto& [a, b, c] : mesh.parts[part].triangles)
          triangles.push_back({first + a, first + b, first + c});
      }
      geometry_.set_triangles(triangles);
      const std::size_t count = mesh.parts[part].triangles.size();
      if (count > 0)
        draw_part({id, count, mesh.triangle_count(), mesh.parts[part].material.sprays},
                  batch.cutouts.empty() ? nullptr : batch.cutouts[part], batch.kept_side);
      id += count;
      waiting_ += triangles.size();
    }
    if (waiting_ < kTrianglesInABatch) return;
    waiting_ = 0;
    pacer_.end_batch();
  }

  void finish() override {
    const ivec2 size = target_->tile().size;
    const int samples = target_->samples();
    Grid<float> depths(size);
    Grid<std::uint32_t> ids(size);
    for (int sample = 0; sample < samples; ++sample) {
      buffers_[sample].read_depths({{0, 0}, size}, depths.row(0), size.x);
      if (target_->has_ids()) buffers_[sample].read_colors({{0, 0}, size}, ids.row(0), size.x);
      for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) target_->depths(y)[x * samples + sample] = depths(x, y);
        for (int x = 0; target_->has_ids() && x < size.x; ++x)
          target_->ids(y)[x * samples + sample] = ids(x, y);
      }
    }
  }

 private:
  static constexpr std::size_t kTrianglesInABatch = 1 << 15;

  void draw_part(glm::uvec4 numbering, const Cutout* cutout, std::optional<vec4> kept_side) {
    constexpr float kUnderEverything = -1e20F;  // llvmpipe clips even while clipping is off.
    VisibilityBlock block{.numbering = numbering,
                          .mirror_level = view_.mirror_level.value_or(kUnderEverything),
                          .kept_side = kept_side.value_or(vec4(0, 0, 0, 1))};
    if (cutout != nullptr) {
      if (!alphas_.contains(cutout)) alphas_.emplace(cutout, alpha_texture(*cutout));
      alphas_.at(cutout).bind(kAlphaUnit);
      block.alpha_size = cutout->levels[0].size();
      block.alpha_levels = float(cutout->levels.size());
    }
    const gl::Program& program = programs_.get(
        "visibility",
        cutout != nullptr ? "HOLES SAMPLES=" + std::to_string(target_->samples()) : "");
    const Tile& tile = target_->tile();
    for (std::size_t i = 0; i < target_->pattern().size(); ++i) {
      const dvec2 middle =
          dvec2(tile.corner) + dvec2(tile.size - 1) / 2.0 + dvec2(target_->pattern()[i]);
      block.clip_from_world =
          glm::translate(glm::scale(glm::dmat4(1), dvec3(2.0 / dvec2(tile.size), 1)),
                         dvec3(-middle, 0)) *
          glm::dmat4(view_.raster_from_world);
      block.sample_dither = glm::fract(target_->pattern()[i].x) + 0.5F / float(target_->samples());
      uniforms_.bind(block);
      gl::draw({program,
                buffers_[i],
                {{0, 0}, tile.size},
                {.depth_test = true, .clipped = view_.mirror_level || kept_side}},
               geometry_);
    }
  }

  View view_{};
  Visibility* target_ = nullptr;
  std::vector<gl::Framebuffer> buffers_;
  gl::Programs programs_{{shader_files(), {VisibilityBlock::layout()}, {"alphas"}}};
  gl::Uniforms<VisibilityBlock> uniforms_;
  gl::Geometry geometry_;
  std::map<const Cutout*, gl::Texture> alphas_;
  gl::Pacer pacer_;
  std::size_t waiting_ = 0;
};

}  // namespace

std::unique_ptr<Rasterizer> make_device_rasterizer() {
  return std::make_unique<DeviceRasterizer>();
}

}  // namespace seep

#include "render/scenery.h"

#include <cmath>

#include "render/passes/maps.h"
#include "render/passes/patterns.h"
#include "water/bodies.h"

namespace seep {

namespace {

/// Lays a tiling texture on the land, as two rows that take x, z and 1 to its coordinates. It
/// slides with the land. Where that repeats, the texture is sheared a little to repeat with it.
void place_texture(gl::Program& program, const std::string& name, double tiles_per_metre,
                   const TerrainParams& terrain, double time) {
  const dvec2 repeat = terrain.repeat();
  dvec2 tiles = glm::round(repeat * tiles_per_metre);
  const int longer = std::abs(repeat.x) > std::abs(repeat.y) ? 0 : 1;
  if (tiles[longer] == 0) tiles[longer] = glm::sign(repeat[longer]);
  for (int axis = 0; axis < 2; ++axis) {
    dvec2 row(0);
    row[axis] = tiles_per_metre;
    if (repeat != dvec2(0))
      row += repeat * (tiles[axis] - glm::dot(row, repeat)) / glm::dot(repeat, repeat);
    const double offset = glm::fract(-glm::dot(row, terrain.travel(time)));
    program.set((name + (axis == 0 ? "_u" : "_v")).c_str(), vec3(row, offset));
  }
}

/// As large and as far out as any plant of a species can be, in any frame.
std::vector<Plant> outermost_plants(const Species& species, const Area& area) {
  const auto height = float(species.height.high);
  const vec3 scale =
      species.mesh ? 1.2F * vec3(height)
                   : vec3(species.width.value_or(height), height, 1.8 * species.curve * height);
  const dvec2 far = area.origin + area.size;
  return {{{area.origin.x, 0, area.origin.y}, scale}, {{far.x, 0, far.y}, scale}};
}

}  // namespace

Scenery::Scenery(const Scene& scene)
    : scene_(scene), objects_(scene), birds_(scene.flocks.size()), grain_(make_grain_texture()) {
  for (const Object& object : scene.objects) bounds_.add(object.reach());
}

void Scenery::update(const Frame& frame) {
  const Frame before = std::exchange(frame_, frame);
  if (frame.land != before.land) upload_land();
  if (!cover_) upload_plants();
  if (!cover_ || frame.travel != before.travel) cover_ = cover_texture(scene_, frame);
  for (std::size_t i = 0; i < frame.birds->size(); ++i) birds_[i].update(frame, i);
  if (frame.water && frame.water != before.water) upload_water();
  const bool moved =
      frame.land != before.land || std::ranges::any_of(scene_.objects, &Object::moves);
  if (moved && !scene_.objects.empty()) contact_ = contact_texture(scene_.objects, frame);
}

void Scenery::upload_water() {
  const WaterState& water = *frame_.water;
  water_ = water_texture(water, scene_.water_look.film);
  if (!water.velocity.empty()) flow_ = flow_texture(water.velocity);
  objects_.set_water(water.objects);
  if (!water.levels.empty())
    levels_.emplace(water.levels.size(), gl::kFloat, water.levels.row(0), gl::Filter::nearest);
}

void Scenery::upload_land() {
  land_.emplace(*frame_.land);
  ground_colors_.clear();
  for (const LandPatch& patch : frame_.land->patches) {
    ground_colors_.emplace_back(patch.colors.size, gl::kRgb8, patch.colors.bytes.data(),
                                gl::Filter::mipmap);
  }
}

void Scenery::upload_plants() {
  const Interval heights = frame_.land->heights;
  for (const Stand& stand : *frame_.foliage) {
    Flora& flora = flora_.emplace_back(Flora{PlantGeometry(stand, frame_.terrain->area), {}});
    for (const MeshPart& part : stand.model.parts) {
      std::optional<gl::Texture>& texture = flora.textures.emplace_back();
      if (part.material.texture) texture = cut_out_texture(*part.material.texture);
    }
    for (const Plant& plant :
         stand.travels ? outermost_plants(stand.species, frame_.terrain->area) : stand.plants) {
      const float reach = flora.geometry.detail().reach(plant, frame_.wind);
      bounds_.add({plant.root.x - reach, heights.low, plant.root.z - reach});
      bounds_.add({plant.root.x + reach, heights.high + plant.scale.y, plant.root.z + reach});
    }
  }
}

bool Scenery::shows_water(std::size_t patch, const Box& box) const {
  // Less than this share of a film, or of saturation, changes no sample by a quarter of a level.
  constexpr float kUnseen = 1e-3F;
  if (!frame_.water) return false;
  const WaterState& water = *frame_.water;
  if (patch > 0) return box.low.y <= water.sea_level + sea_damp_height(scene_.water);

  const auto unseen_depth =
      float(kUnseen * std::min(scene_.water_look.film, scene_.water_look.clarity));
  const auto texel_at = [&](dvec3 point, double margin) {
    const dvec2 size(water.depth.size());
    return ivec2(glm::clamp(frame_.terrain->area.fraction({point.x, point.z}) * size + margin,
                            dvec2(0), size - 1.0));
  };
  const ivec2 first = texel_at(box.low, -1);
  const ivec2 last = texel_at(box.high, 1);
  for (ivec2 at = first; at.y <= last.y; ++at.y) {
    for (at.x = first.x; at.x <= last.x; ++at.x) {
      if (water.saturation[at] > kUnseen || water.depth[at] > unseen_depth ||
          (levels_ && water.levels[at] >= box.low.y))
        return true;
    }
  }
  return false;
}

void Scenery::draw_land(const View& view, const LandProgram& program_for) const {
  for (std::size_t patch = 0; patch < patch_count(); ++patch) {
    const Area& area = frame_.land->patches[patch].field.area;
    std::optional<bool> current;
    land_->draw_patch(patch, view, [&](const Box& box) {
      const bool wet = shows_water(patch, box);
      if (std::exchange(current, wet) == wet) return;
      gl::Program& program = program_for(patch, wet);
      program.set("patch_area", vec4(area.origin, 1.0 / area.size));
      program.set("ground_colors", ground_colors_[patch]);
      program.set("planted", patch == 0 ? 1.0F : 0.0F);
    });
  }
}

void Scenery::fill_plain_plants(const PlantPass& pass, const ProgramFor& program_for) {
  const std::vector<Stand>& stands = *frame_.foliage;
  if (std::ranges::none_of(stands, [&](const Stand& stand) { return pass.rasters(stand); })) return;
  const gl::Framebuffer& target = *pass.empty_target;
  Raster& raster = pass.shaded ? picture_raster_ : shadow_raster_;
  raster.start(target, {.depths = true, .colors = pass.shaded});
  for (std::size_t species = 0; species < stands.size(); ++species) {
    if (!pass.rasters(stands[species])) continue;
    if (pass.shaded) program_for(species, false);
    flora_[species].geometry.fill(stands[species], frame_, pass, raster);
  }
  raster.finish(target);
}

void Scenery::draw_plants(const PlantPass& pass, const ProgramFor& program_for) {
  fill_plain_plants(pass, program_for);
  const gl::ScopedState state({.depth = gl::Depth::test_and_write,
                               .clipped = pass.view.mirrored || (levels_ && pass.cut_by_water)});
  for (std::size_t species = 0; species < flora_.size(); ++species) {
    const Stand& stand = (*frame_.foliage)[species];
    if (pass.rasters(stand)) continue;
    // Low plants hardly show in a mirror, and there are many.
    if (pass.view.mirrored &&
        stand.species.height.high < 0.012 * frame_.terrain->area.longer_side())
      continue;
    Flora& flora = flora_[species];
    std::optional<std::size_t> current;
    const auto begin_part = [&](std::size_t part) {
      if (std::exchange(current, part) == part) return;
      const Material& material = stand.model.parts[part].material;
      gl::Program& program = program_for(species, flora.textures[part].has_value());
      program.set("albedo", material.albedo);
      program.set("roughness", material.roughness);
      program.set("crown", float(material.crown));
      if (flora.textures[part]) program.set("paint_map", *flora.textures[part]);
    };
    flora.geometry.draw(stand, frame_, pass, begin_part);
  }
}

void Scenery::draw_birds(const ProgramFor& program_for) const {
  for (std::size_t i = 0; i < frame_.birds->size(); ++i) birds_[i].draw(program_for(i, false));
}

void Scenery::set_maps(gl::Program& program) const {
  const Area& area = frame_.terrain->area;
  program.set("terrain_area", vec4(area.origin, 1.0 / area.size));
  program.set("cover_map", *cover_);
  // Grain repeats twelve times along the terrain.
  const double scale = 12 / area.longer_side();
  place_texture(program, "grain", scale, scene_.terrain, frame_.time);
  place_texture(program, "crag", 0.13 * scale, scene_.terrain, frame_.time);
  program.set("grain_map", grain_);
  program.set("grain_scale", float(scale));
  program.set("grain_strength", scene_.ground.texture ? 0.25F : float(scene_.ground.grain));
  if (contact_) program.set("contact_map", *contact_);
  if (!water_) return;
  program.set("water_map", *water_);
  program.set("water_film", float(scene_.water_look.film));
  if (flow_) program.set("flow_map", *flow_);
  if (levels_) program.set("level_map", *levels_);
  program.set("sea_level", frame_.water->sea_level);
}

void set_view(gl::Program& program, const View& view) {
  program.set("clip_from_world", view.clip_from_world);
  program.set("eye", vec4(view.eye, view.orthographic ? 0 : 1));
  program.set("forward", view.forward);
}

void set_rays(gl::Program& program, const View& view) {
  program.set("ray_middle", view.rays[0]);
  program.set("ray_right", view.rays[1]);
  program.set("ray_down", view.rays[2]);
}

}  // namespace seep

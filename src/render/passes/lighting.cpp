#include "render/passes/lighting.h"

#include <fmt/format.h>

#include "core/interrupt.h"

namespace seep {
namespace {

constexpr int kRow = PointGroup::kRow;

bool is_open_water(const Shading& shading) {
  return shading.shader == Shader::water && !shading.pool;
}

/// Otherwise the quantity is zero.
bool has_quantity(const Shading& shading, Quantity quantity, bool covered) {
  if (quantity == Quantity::radiance) return true;
  if (shading.shader == Shader::sky) return false;
  if (quantity == Quantity::surface) return true;
  if (covered && shading.shader == Shader::ground) return true;
  return shading.wet && shading.shader != Shader::plant && shading.shader != Shader::sides &&
         shading.index == 0;
}

/// Only a body is still enough for it.
bool has_weed(const Shading& shading, const WaterLook& look) {
  return shading.shader == Shader::water && shading.part != 1 && !shading.pool && look.weed > 0;
}

}  // namespace

Lighting::Lighting(RenderSettings settings, GpuScene& scene)
    : settings_(std::move(settings)),
      gpu_scene_(scene),
      programs_(lit_shaders()),
      cover_(gl::covering_triangle()) {}

std::vector<vec4> Lighting::shade_rays(Shader shader, std::span<const vec4> rays) {
  constexpr std::size_t kAtOnce = 1 << 15;
  std::vector<vec4> results;
  results.reserve(rays.size());
  PointGroup group({.shader = shader}, false);
  while (!rays.empty()) {
    stop_if_interrupted();
    const std::size_t count = std::min(rays.size(), kAtOnce);
    group.clear();
    for (const vec4 ray : rays.first(count)) *group[group.add()] = ray;
    load({&group, 1}, false);
    std::ranges::copy(shade(Quantity::radiance).first(count), std::back_inserter(results));
    rays = rays.subspan(count);
  }
  return results;
}

void Lighting::begin(const BakedScene& baked, const View& view, const ShadowPass& shadows) {
  scene_ = &baked.scene;
  plants_ = baked.plants;
  cascades_ = shadows.most_cascades();
  covered_ = baked.cover != nullptr;
  gpu_scene_.bind(view);
  shadows.bind();
}

void Lighting::load(std::span<PointGroup> groups, bool water) {
  loaded_.clear();
  rows_ = 0;
  for (PointGroup& group : groups) {
    if (group.count() == 0 || (group.shading.shader == Shader::water) != water) continue;
    group.first_result = std::size_t(rows_) * kRow;
    rows_ += group.rows();
    loaded_.push_back(&group);
  }
  if (!target_ || target_->size().y < rows_) {
    // Never a power of two, for which llvmpipe would compile every shader again.
    const int rows = round_up(rows_, 512) + 4;
    points_.emplace(ivec2(kRow * kWidestPoint, rows), gl::kRgbaFloat, nullptr, gl::Filter::nearest);
    target_.emplace(ivec2(kRow, rows), gl::kRgbaFloat);
  }
  for (const PointGroup* group : loaded_) {
    points_->load({{0, group->first_result / kRow}, {kRow * group->width, group->rows()}},
                  (*group)[0], kRow * group->width);
  }
  seep::bind(*points_, Unit::points);
}

std::span<const vec4> Lighting::shade(Quantity quantity) {
  if (results_.size() < std::size_t(rows_) * kRow) results_.resize(std::size_t(rows_) * kRow);
  for (const PointGroup* group : loaded_) {
    if (has_quantity(group->shading, quantity, covered_)) draw(*group, quantity);
  }
  for (const PointGroup* group : loaded_) {
    vec4* results = &results_[group->first_result];
    if (has_quantity(group->shading, quantity, covered_)) {
      target_->read_colors({{0, group->first_result / kRow}, {kRow, group->rows()}}, results, kRow);
    } else {
      std::fill_n(results, group->count(), vec4(0));
    }
  }
  return results_;
}

void Lighting::draw(const PointGroup& group, Quantity quantity) {
  constexpr std::array kFiles{"clouds", "shafts", "sky",   "ground",
                              "sides",  "water",  "plant", "object"};
  material_uniforms_.bind(bind_material(group.shading));
  gl::draw({.program = programs_.get(kFiles[std::size_t(group.shading.shader)],
                                     options_of(group, quantity)),
            .target = *target_,
            .viewport = {{0, group.first_result / kRow}, {kRow, group.rows()}}},
           cover_);
}

MaterialBlock Lighting::bind_material(const Shading& shading) {
  MaterialBlock block{};
  const Mixing mixing = shading.impostor ? Mixing::values : Mixing::light;  // Its map has normals.
  const MipAtlas* albedo_map =
      shading.texture != nullptr ? &gpu_scene_.albedo_map(*shading.texture, mixing) : nullptr;
  if (shading.shader == Shader::ground) {
    const Area& area = scene_->ground.land->patches[shading.index].field.area;
    block.patch_area = vec4(area.origin, 1.0 / area.size);
    albedo_map = &gpu_scene_.ground_colors(shading.index);
    if (const MipAtlas* shares = gpu_scene_.ground_shares(shading.index))
      seep::bind(shares->texture, Unit::share_map);
  }
  if (shading.shader == Shader::plant) {
    const Stand& stand = (*scene_->stands)[shading.index];
    const Material& material = stand.model.parts[shading.part].material;
    block.albedo = shading.impostor ? vec3(1) : material.albedo;
    block.roughness = material.roughness;
    block.variation = float(stand.species.variation);
    block.plant_height = float(stand.species.height.at(0.5));
    block.translucency = float(material.leaf);
    block.own_crowns = plants_[shading.index].crown.traits(block.plant_height);
    block.own_build = plants_[shading.index].crown.build();
  }
  if (albedo_map != nullptr) {
    block.albedo_map_size = albedo_map->size;
    seep::bind(albedo_map->texture, Unit::albedo_map);
  }
  return block;
}

std::string Lighting::ray_options(Shader shader) const {
  if (shader == Shader::clouds)
    return fmt::format("RADIANCE POINT_WIDTH=1 CLOUD_STEPS={}", settings_.by_quality(12, 16, 40));
  return fmt::format("RADIANCE POINT_WIDTH=1 FOG {}",
                     cascades_ > 0 ? fmt::format("CASCADES={} SHADOW_TAPS=1", cascades_) : "");
}

std::string Lighting::options_of(const PointGroup& group, Quantity quantity) const {
  using gl::option;
  constexpr std::array kQuantityNames{"RADIANCE", "SURFACE", "WETNESS"};
  const Shading& shading = group.shading;
  const Shader shader = shading.shader;
  if (shader == Shader::clouds || shader == Shader::shafts) return ray_options(shader);
  const bool ground = shader == Shader::ground;
  const bool lit = quantity == Quantity::radiance;
  const bool shaded = shading.among_casters && shader != Shader::sky && shader != Shader::sides;
  const bool mapped = ground && shading.wet && shading.index == 0;
  const std::array options{
      kQuantityNames[std::size_t(quantity)],
      option("SKY_IMAGE", scene_->environment.sky_image != nullptr),
      option("FOG", lit && scene_->environment.has_fog),
      option("NIGHT", shader == Shader::sky && scene_->environment.daylight.stars > 0),
      option("RAIN", scene_->environment.has_rain),
      option("TABLE", shader == Shader::sides && gpu_scene_.has(Unit::table_map)),
      option("STAGES", settings_.style == Style::stages && quantity != Quantity::water &&
                           (ground || shader == Shader::object)),
      option("TEXTURED", shading.texture != nullptr),
      option("CROWN", shading.crown),
      option("OCCLUDERS", group.occluded),
      option("CANOPY", shaded && gpu_scene_.has(Unit::canopy_floor)),
      option("COVER", shaded && covered_),
      option("IMPOSTOR", shading.impostor),
      option("CRAGS", shading.craggy),
      option("DUNES", shading.dunes),
      option("SNOW", shader >= Shader::ground && scene_->ground.materials->has_snow()),
      option("RIVER", shader == Shader::water && shading.part == 1),
      option("WEED", has_weed(shading, scene_->water.look)),
      option("POOL", shading.pool),
      option("SOIL", shading.soil),
      option("POROUS", shading.porous),
      option("STONY", shading.stony),
      option("CUT", shading.cut),
      option("WATER", shading.wet &&
                          (shader != Shader::plant || !covered_)),  // Moisture places sown plants.
      option("BODIES", shading.wet && shader != Shader::plant && gpu_scene_.has(Unit::level_map)),
      option("MAPPED", mapped),
      option("MOVED", scene_->ground.change && (mapped || is_open_water(shading))),
      option("FLOW", mapped && gpu_scene_.has(Unit::flow_map)),
      option("BLADE",
             shader == Shader::plant && (*scene_->stands)[shading.index].species.is_thin())};
  return fmt::format("{} {} POINT_WIDTH={} {}", fmt::join(options, " "),
                     ground ? ground_options(shading) : "", group.width,
                     shaded && lit && cascades_ > 0 ? shadow_options(shading) : "");
}

std::string Lighting::ground_options(const Shading& shading) const {
  using gl::option;
  const GroundParams& materials = *scene_->ground.materials;
  const std::array options{option("MATERIALS", gpu_scene_.ground_shares(shading.index) != nullptr),
                           option("SAND", materials.sand_below.has_value()),
                           option("ARID", materials.is_arid()),
                           option("LEVEL", scene_->ground.level)};
  return fmt::format("{}", fmt::join(options, " "));
}

std::string Lighting::shadow_options(const Shading& shading) const {
  // The shadow of an object has a long edge, which shows steps that those of leaves hide.
  const bool long_edges = !scene_->objects.empty() &&
                          (shading.shader == Shader::ground || shading.shader == Shader::object);
  const bool of_blades = std::ranges::all_of(
      *scene_->stands, [](const Stand& stand) { return stand.species.is_thin(); });
  const int taps = long_edges ? settings_.by_quality(4, 10, 20)
                   : shading.shader == Shader::ground && !of_blades ? settings_.by_quality(2, 6, 16)
                                                                    : settings_.by_quality(1, 2, 8);
  return fmt::format("CASCADES={} SHADOW_TAPS={} {}", cascades_, taps,
                     gl::option("DAPPLED", !of_blades));
}

}  // namespace seep

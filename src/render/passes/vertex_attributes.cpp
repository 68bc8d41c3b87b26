#include "render/passes/vertex_attributes.h"

#include <glm/gtc/quaternion.hpp>

#include "render/scene/interiors.h"

namespace seep {
namespace {

/// Whether a chunk needs the shader of wet ground.
bool shows_water(const RenderScene& scene, const LandChunk& chunk) {
  // Less than this share of a film, or of saturation, changes no pixel by a quarter of a level.
  constexpr float kUnseen = 1e-3F;
  if (!scene.water.state) return false;
  const WaterState& water = *scene.water.state;
  const Box& box = chunk.box;
  if (scene.environment.has_rain) return true;
  if (chunk.patch > 0) return box.low.y <= water.sea_level + scene.water.damp_height;

  const auto unseen_depth =
      float(kUnseen * std::min(scene.water.look.film, scene.water.look.clarity));
  const auto texel_at = [&](dvec3 point, double margin) {
    const dvec2 size(water.depth.size());
    return ivec2(glm::clamp(scene.ground.terrain->area.fraction({point.x, point.z}) * size + margin,
                            dvec2(0), size - 1.0));
  };
  const ivec2 first = texel_at(box.low, -1);
  const ivec2 last = texel_at(box.high, 1);
  for (ivec2 at = first; at.y <= last.y; ++at.y) {
    for (at.x = first.x; at.x <= last.x; ++at.x) {
      if (water.saturation[at] > kUnseen || water.depth[at] > unseen_depth) return true;
    }
  }
  return false;
}

/// Whether a patch reaches any ground that a caster can shade or hide the sky from.
bool is_among_casters(const BakedScene& baked, std::size_t patch) {
  constexpr double kLowestSun = 0.04;  // Its sine. Longer shadows are lost in the dusk.
  if (baked.casts_everywhere()) return true;
  if (baked.casters.empty()) return false;
  if (patch < 2) return true;
  const Box& box = baked.casters;
  const double sine = std::max<double>(baked.scene.environment.daylight.toward_sun.y, kLowestSun);
  const double reach = box.size().y * std::max(1 / sine, 3.0);
  const Area& hole = baked.land->land().patches[patch - 1].field.area;
  return !hole.holds(dvec2(box.low.x, box.low.z) - reach) ||
         !hole.holds(dvec2(box.high.x, box.high.z) + reach);
}

}  // namespace

std::vector<Shading> shadings_of(const BakedScene& baked, const Draw& draw) {
  const RenderScene& scene = baked.scene;
  const bool wet = scene.water.state != nullptr;
  if (draw.piece == Piece::pools) return {{.shader = Shader::water, .wet = true, .pool = true}};
  if (draw.subject == Subject::water)
    return {{.shader = Shader::water, .wet = true},
            {.shader = Shader::water, .part = 1, .wet = true}};
  if (draw.piece == Piece::soil_top) return {{.shader = Shader::object, .wet = wet, .soil = true}};
  if (draw.piece == Piece::cut_face) {
    if (draw.subject == Subject::ground)
      return {{.shader = Shader::sides, .wet = wet, .cut = true}};
    const Object& object = *scene.objects[draw.index].object;

    return {{.shader = Shader::object,
             .texture = object.materials[0].texture.get(),
             .wet = wet,
             .soil = object.is_porous(),
             .cut = true},
            {.shader = Shader::object, .wet = wet, .soil = true, .cut = true}};
  }
  if (draw.subject == Subject::birds) return {{.shader = Shader::object, .wet = wet}};
  if (draw.subject == Subject::ground) {
    const LandChunk& chunk = baked.land->all()[draw.index];
    if (chunk.kind == LandChunk::Kind::side) return {{.shader = Shader::sides, .wet = wet}};
    return {{.shader = Shader::ground,
             .index = chunk.patch,
             .wet = shows_water(scene, chunk),
             .among_casters = is_among_casters(baked, chunk.patch),
             .craggy = baked.land->land().crags.exist(),
             .dunes = scene.ground.lee_way != vec2(0)}};
  }
  std::vector<Shading> shadings;
  for (std::size_t part = 0; part < draw.mesh->parts.size(); ++part) {
    const bool plant = draw.subject == Subject::plants;
    const Material& material =
        plant ? draw.mesh->parts[part].material : scene.objects[draw.index].object->materials[part];
    shadings.push_back(
        {.shader = plant ? Shader::plant : Shader::object,
         .index = plant ? draw.index : 0,
         .part = plant ? part : 0,
         .texture = material.texture.get(),
         .wet = wet,
         .crown = material.crown,
         .impostor = plant && baked.plants[draw.index].lod.levels()[draw.plant_level].impostor,
         .porous = !plant && scene.objects[draw.index].object->is_porous(),
         .stony = plant ? material.stony : scene.objects[draw.index].object->stony});
  }
  return shadings;
}

LandAttributes::LandAttributes(const BakedScene& baked, const Draw& draw,
                               std::span<const vec3> positions)
    : crag_(draw.crag),
      of_slabs_(draw.piece == Piece::slabs),
      chunk_(baked.land->all()[draw.index]),
      patch_(baked.land->land().patches[chunk_.patch]),
      light_(baked.scene.ground.light),
      slopes_(baked.land->slopes(chunk_.patch)),
      lee_way_(baked.scene.ground.lee_way),
      positions_(positions) {}

vec2 LandAttributes::lee_around(dvec2 place) const {
  constexpr double kReach = 1.6;  // In cells: about as far as they round a brink off.
  if (lee_way_ == vec2(0)) return vec2(0);
  const auto lee_at = [&](double along) {
    return -glm::dot(interpolate(slopes_, place + along * dvec2(lee_way_)), lee_way_);
  };
  return {lee_at(-kReach), lee_at(kReach)};
}

ivec2 LandAttributes::place_of(std::size_t vertex) const {
  return chunk_.vertex_at(int(vertex) % (chunk_.cells.x + 1), int(vertex) / (chunk_.cells.x + 1));
}

Attributes LandAttributes::on_crag(std::size_t vertex) const {
  const ivec2 own(int(vertex) % (chunk_.cells.x + 1), int(vertex) / (chunk_.cells.x + 1));
  const dvec2 place = crag_->place_of(own);
  const auto& [outcrop, shift, turn] = crag_->shown[own];
  return on_rock(vertex, place,
                 glm::normalize(normal_of(interpolate(slopes_, place)) + turn + 1e-9F), outcrop);
}

Attributes LandAttributes::on_slab(std::size_t vertex) const {
  const Slabs& slabs = crag_->slabs;
  const auto [number, proud, cleft] = slabs.corners[vertex];
  const Slabs::Slab& slab = slabs.all[number];
  // It is most hollow where it meets the rock. What shows below that has left the rock again.
  const float clear = std::max(proud, std::min(-0.4F * proud - 0.15F, 0.25F));
  const float hollow = 0.6F * slab.hollow + 0.7F - 1.3F * clear + 2.5F * cleft;
  // The wind sweeps what stands out, and all of a small one, where snow would look like a tile.
  const float swept =
      0.4F + 0.6F * std::max(proud, -0.6F) + 0.7F * (1 - glm::smoothstep(3.0F, 8.0F, slab.radius));
  return on_rock(vertex, slab.place, slabs.mesh.normals[vertex],
                 {.bare = 1 + swept, .hollow = hollow, .tone = slab.tone});
}

Attributes LandAttributes::on_rock(std::size_t vertex, dvec2 place, vec3 normal,
                                   Outcrop outcrop) const {
  const Illumination seen = light_.at(chunk_.patch, place, positions_[vertex]);
  const vec2 ground = interpolate(slopes_, place);
  // No slope can tell of an overhang. That is given as a wall, and how far it has leant past one.
  constexpr float kSheer = 0.2F;
  const vec2 out(normal.x, normal.z);
  const vec2 slope = -out / std::max(normal.y, kSheer * glm::length(out) + 1e-9F);
  const float overhang = std::max(kSheer - normal.y, 0.0F);
  // A wall sees less sky than the slope that it stands on, and a cleft less again.
  const float open = seen.open_sky * (1 + std::max(normal.y, -0.2F)) / (1 + normal_of(ground).y) *
                     std::clamp(1 - 0.1F * outcrop.hollow, 0.2F, 1.1F);
  const float height = positions_[vertex].y - interpolate(patch_.field.heights, place);
  return {vec4(positions_[vertex], seen.sun_clearance()),
          vec4(-slope.x, seen.sunlit_land, -slope.y, std::min(open, 1.0F)),
          vec4(outcrop.bare, outcrop.hollow, outcrop.tone, overhang),
          vec4(ground, lee_way_ == vec2(0) ? vec2(height, 0) : lee_around(place))};
}

Attributes LandAttributes::operator()(std::size_t vertex, std::size_t /*part*/) const {
  if (crag_ != nullptr) return of_slabs_ ? on_slab(vertex) : on_crag(vertex);
  const ivec2 at = place_of(vertex);
  if (chunk_.kind == LandChunk::Kind::side)
    return {vec4(positions_[vertex], 0),
            vec4(-chunk_.step.y, patch_.field.heights[at], chunk_.step.x, 0)};
  const Illumination seen = light_.at_vertex(chunk_.patch, at, positions_[vertex]);
  return {vec4(positions_[vertex], seen.sun_clearance()),
          vec4(-slopes_[at].x, seen.sunlit_land, -slopes_[at].y, seen.open_sky), vec4(0),
          vec4(slopes_[at], lee_around(at))};
}

vec3 LandAttributes::motion(std::size_t vertex) const {
  const bool still = patch_.motion.empty() || chunk_.kind == LandChunk::Kind::side;
  return still ? vec3(0) : patch_.motion[place_of(vertex)];
}

ObjectAttributes::ObjectAttributes(const BakedScene& baked, const Draw& draw,
                                   std::span<const vec3> positions, std::size_t row)
    : draw_(draw), positions_(positions), row_(float(row)) {
  const std::optional<Churn>& churn = baked.scene.water.churn;
  if (churn && draw.mesh == &churn->surface) extras_ = churn->slopes;
  if (draw.object_level != nullptr) extras_ = draw.object_level->map_uvs;
  if (draw.subject != Subject::objects) return;
  turn_ = glm::mat3_cast(baked.scene.objects[draw.index].pose.rotation);
  if (draw.piece == Piece::body) stretch_ = baked.objects[draw.index].stretch;
  soil_material_ = baked.scene.objects[draw.index].object->materials.size();
}

Attributes ObjectAttributes::operator()(std::size_t vertex, std::size_t part) const {
  const ObjectModel::Level* level = draw_.object_level;
  const vec3 normal = turn_ * glm::normalize(draw_.mesh->normals[vertex] / stretch_);
  constexpr float kOpenOverSoil = 0.75F;  // The rest of its view is the vessel's wall.
  vec4 bent(normal, 1);
  if (draw_.piece == Piece::soil_top) bent.w = kOpenOverSoil;
  if (draw_.piece == Piece::soil_top ||
      (draw_.piece == Piece::cut_face && CutPart(part) == CutPart::soil))
    part = soil_material_;
  if (level != nullptr && !level->bent_normals.empty())
    bent = {turn_ * vec3(level->bent_normals[vertex]), level->bent_normals[vertex].w};
  return {vec4(positions_[vertex], row_), vec4(normal, bent.y),
          vec4(draw_.mesh->uvs[vertex], 0, bent.w),
          vec4(extras_.empty() ? vec2(0) : extras_[vertex], part, 0)};
}

PlantAttributes::PlantAttributes(const BakedScene& baked, const Draw& draw)
    : mesh_(*draw.mesh),
      light_(baked.scene.ground.light),
      land_(baked.land->land().patches[0]),
      wind_(baked.scene.wind),
      open_sky_(baked.plants[draw.index].open_sky[draw.plant_level]),
      cells_per_metre_(1.0 / land_.field.spacing()),
      tip_(std::ranges::max_element(mesh_.positions, {}, [](vec3 point) { return point.y; }) -
           mesh_.positions.begin()),
      thin_((*baked.scene.stands)[draw.index].species.is_thin()),
      sown_((*baked.scene.stands)[draw.index].species.is_sown()) {}

Illumination PlantAttributes::footing_of(const Plant& plant) const {
  if (sown_) return light_.at(plant.root);
  const dvec2 place =
      (dvec2(plant.root.x, plant.root.z) - land_.field.area.origin) * cells_per_metre_;
  return light_.at_vertex(0, glm::clamp(ivec2(place + 0.5), ivec2(0), land_.skylines.size() - 1),
                          plant.root);
}

float PlantAttributes::gust_of(const Plant& plant, vec3 tip) const {
  if (!thin_) return 0;
  const vec3 own = mesh_.positions[tip_] * plant.scale;
  const vec2 rest = vec2(plant.root.x, plant.root.z) +
                    own.x * vec2(plant.facing.x, -plant.facing.y) +
                    own.z * vec2(plant.facing.y, plant.facing.x);
  const float lean = glm::dot(vec2(tip.x, tip.z) - rest, wind_.direction) / plant.scale.y;
  return std::clamp(2 * (lean - wind_.lean), -1.0F, 1.0F);
}

}  // namespace seep

#include "render/passes/draw_list.h"

#include <glm/gtc/quaternion.hpp>

#include "core/error.h"
#include "core/interrupt.h"
#include "render/passes/sown_plants.h"
#include "render/scene/round_cards.h"

namespace seep {
namespace {

/// A plant goes whole, with the ground that it stands in. One on the very plane stays.
void uproot(const Cutaway& cutaway, std::vector<Plant>& plants, std::vector<vec2>& fades) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < plants.size(); ++i) {
    if (cutaway.distance_before(plants[i].root) > 0.01 * plants[i].scale.y) continue;
    if (!fades.empty()) fades[kept] = fades[i];
    plants[kept++] = plants[i];
  }
  plants.resize(kept);
  fades.resize(std::min(fades.size(), kept));
}

}  // namespace

void DrawList::gather(const BakedScene& baked, const View& view, const Tile& tile, Content content,
                      float tolerance) {
  baked_ = &baked;
  view_ = view;
  content_ = content;
  tolerance_ = tolerance;
  draws_.clear();
  end_id_ = Visibility::kNothing + 1;
  const Frustum frustum(view, tile);
  add_land(frustum);
  if (const auto& cutaway = baked.scene.cutaway; cutaway && content == Content::solids)
    add({.subject = Subject::ground, .index = 0, .mesh = &cutaway->land, .piece = Piece::cut_face});
  add_objects(frustum);
  add_plants(tile);
  for (std::size_t i = 0; i < baked.scene.flocks.size(); ++i)
    add({Subject::birds, i, baked.scene.flocks[i].mesh});
}

const Draw& DrawList::add_water(Piece piece) {
  const Waters& water = baked_->scene.water;
  const Mesh& surface = water.churn ? water.churn->surface : water.surface;
  add({.subject = Subject::water,
       .index = 0,
       .mesh = piece == Piece::pools ? &water.pools : &surface,
       .piece = piece});
  return draws_.back();
}

void DrawList::add(Draw draw) {
  const std::size_t triangles = draw.copies() * draw.mesh->triangle_count();
  if (triangles == 0) return;
  if (triangles >= UINT32_MAX - end_id_)
    throw RunError("over four billion triangles are in view; use fewer plants, or simpler models");
  draw.first_id = std::exchange(end_id_, std::uint32_t(end_id_ + triangles));
  draws_.push_back(draw);
}

void DrawList::add_land(const Frustum& frustum) {
  constexpr float kCasterPixels = 2.5F;  // Between a crag's vertices in a shadow map.
  const bool solids = content_ == Content::solids;
  const std::span<const LandChunk> chunks = baked_->land->all();
  const float least_spacing = solids ? 0 : kCasterPixels / view_.pixels_per_metre;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    if (view_.mirror_level && chunks[i].box.high.y < *view_.mirror_level) continue;
    CragTiles::Found found;
    if (!baked_->crags->refine(i, frustum, least_spacing, found) && solids &&
        frustum.touches(chunks[i].box))
      found.surfaces.push_back(nullptr);
    for (const CragTile* tile : found.with_slabs)
      add({.subject = Subject::ground,
           .index = i,
           .mesh = &tile->slabs.mesh,
           .crag = tile,
           .piece = Piece::slabs});
    for (const CragTile* tile : found.surfaces) {
      add({.subject = Subject::ground,
           .index = i,
           .mesh = &baked_->land->topology(chunks[i], tile != nullptr && tile->crossed),
           .crag = tile});
    }
  }
}

void DrawList::add_objects(const Frustum& frustum) {
  constexpr float kSmoothness = 0.5F;  // An object's outline shows its errors more than a plant's.
  for (std::size_t i = 0; i < baked_->scene.objects.size(); ++i) {
    const ObjectModels::Use& use = baked_->objects[i];
    const Box& bounds = use.model->bounds();
    const vec3 center = baked_->scene.objects[i].pose.place(bounds.center() * dvec3(use.stretch));
    const auto radius = float(0.55 * glm::length(bounds.size() * dvec3(use.stretch)));
    if (!frustum.touches(center, radius)) continue;
    stop_if_interrupted();
    const float pixels_per_metre = view_.scale_at(view_.depth_of(center) - radius) *
                                   std::max({use.stretch.x, use.stretch.y, use.stretch.z});
    const ObjectModel::Level& level =
        use.model->level_within(kSmoothness * tolerance_ / pixels_per_metre);
    add({.subject = Subject::objects,
         .index = i,
         .mesh = level.mesh,
         .cutouts = use.model->cutouts(),
         .object_level = &level});
    const ObjectInstance& instance = baked_->scene.objects[i];
    add({.subject = Subject::objects,
         .index = i,
         .mesh = &instance.soil_top,
         .piece = Piece::soil_top});
    add({.subject = Subject::objects,
         .index = i,
         .mesh = &instance.cut_face,
         .piece = Piece::cut_face});
  }
}

void DrawList::add_plants(const Tile& tile) {
  const RenderScene& scene = baked_->scene;
  selections_.resize(baked_->plants.size());

  for (std::size_t i = 0; i < selections_.size(); ++i) {
    const Stand& stand = (*scene.stands)[i];
    if (view_.mirror_level && !is_mirrored(stand.species, scene)) continue;
    const PlantModel& model = baked_->plants[i];
    PlantLod::Query query{view_, tile, tolerance_, content_ == Content::casters};
    if (stand.species.is_sown()) {
      query.groups = baked_->sown->groups(i);
      query.range = baked_->sown->range(i);
      query.widths = baked_->sown->pixel_widths();
    }
    PlantLod::Selection& selection = selections_[i];
    model.lod.select(stand, scene, query, selection);
    for (std::size_t level = 0; level < model.lod.levels().size(); ++level) {
      if (scene.cutaway) uproot(*scene.cutaway, selection.plants[level], selection.fades[level]);
      const PlantLod::Level& version = model.lod.levels()[level];
      add({.subject = Subject::plants,
           .index = i,
           .mesh = &version.model,
           .cutouts = version.impostor ? model.impostor_cutouts : model.cutouts,
           .plants = selection.plants[level],
           .plant_level = level,
           .straightening = selection.straightening && level == 0,
           .fades = selection.fades[level]});
    }
  }
}

void DrawList::fill(std::span<const Draw> draws, Rasterizer& rasterizer) const {
  const RenderScene& scene = baked_->scene;
  std::vector<vec3> positions;
  for (const Draw& draw : draws) {
    stop_if_interrupted();
    if (draw.subject != Subject::plants) {
      place(draw, scene, positions);
      TriangleBatch batch{*draw.mesh, positions, draw.cutouts, draw.first_id};
      if (scene.cutaway && draw.piece != Piece::cut_face)
        batch.kept_side = scene.cutaway->kept_side();
      rasterizer.fill(batch);
      continue;
    }
    const Species& species = (*scene.stands)[draw.index].species;
    const Bender bender(*draw.mesh, species, scene.wind);
    std::optional<vec4> kept_side;  // Grass would hang over the face of a cut.
    if (scene.cutaway && species.is_thin() && !species.vessel)
      kept_side = scene.cutaway->kept_side();
    for (std::size_t first = 0; first < draw.copies(); first += batch_size(draw)) {
      stop_if_interrupted();
      const std::size_t count = std::min(batch_size(draw), draw.copies() - first);
      bend(draw, bender, draw.plants.subspan(first, count), positions);
      rasterizer.fill({*draw.mesh, positions, draw.cutouts,
                       std::uint32_t(draw.first_id + first * draw.mesh->triangle_count()),
                       draw.fades.empty() ? draw.fades : draw.fades.subspan(first, count),
                       kept_side});
    }
  }
  rasterizer.finish();
}

void DrawList::place(const Draw& draw, const RenderScene& at, std::vector<vec3>& positions) const {
  if (draw.piece == Piece::slabs) {
    draw.crag->slabs.place(positions, content_ == Content::casters);
    return;
  }
  if (draw.crag != nullptr) {
    draw.crag->place(positions, content_ == Content::casters);
    return;
  }
  if (draw.subject == Subject::ground && draw.piece == Piece::body) {
    baked_->land->place(baked_->land->all()[draw.index], positions);
    return;
  }
  positions = (draw.subject == Subject::birds ? at.flocks[draw.index].mesh : draw.mesh)->positions;
  if (draw.subject != Subject::objects) return;
  const Pose& pose = at.objects[draw.index].pose;
  const glm::mat3 turn = glm::mat3_cast(pose.rotation);
  const vec3 stretch = draw.piece == Piece::body ? baked_->objects[draw.index].stretch : vec3(1);
  for (vec3& position : positions) position = vec3(pose.position) + turn * (stretch * position);
}

void DrawList::bend(const Draw& draw, const Bender& bender, std::span<const Plant> plants,
                    std::vector<vec3>& positions, std::vector<vec3>* normals) const {
  const std::size_t count = draw.mesh->positions.size();
  positions.resize(plants.size() * count);
  if (normals != nullptr) normals->resize(positions.size());
  bender.bend(plants, positions, normals != nullptr ? *normals : std::span<vec3>());
  if (content_ == Content::solids) round_cards(*draw.mesh, positions, view_);
  for (std::size_t i = 0; draw.straightening && i < plants.size(); ++i) {
    const float pixels = plants[i].scale.y * view_.scale_at(view_.depth_of(plants[i].root));
    straighten_blade(std::span(positions).subspan(i * count, count), pixels, tolerance_);
  }
}

std::size_t DrawList::batch_size(const Draw& draw) {
  return std::max<std::size_t>((1 << 14) / draw.mesh->positions.size(), 16);
}

}  // namespace seep

#include "render/passes/occluders.h"

#include <glm/gtc/quaternion.hpp>

namespace seep {
namespace {

/// Points that follow each other lie side by side, so this many share one search.
constexpr std::uint32_t kPointsInARun = 48;

vec3 ground_albedo_at(const LandPatch& patch, vec3 point) {
  const dvec2 place = glm::clamp(patch.field.area.fraction({point.x, point.z}), 0.0, 1.0);
  const ivec2 texel = place * dvec2(patch.colors.size - 1);
  return to_linear({vec3(patch.colors.rgba(texel.x, texel.y))});
}

}  // namespace

Occluders::Occluders(const BakedScene& baked, vec3 sky_light) {
  const Daylight& daylight = baked.scene.environment.daylight;
  const Land& land = baked.land->land();
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < baked.scene.objects.size(); ++i) {
    const Pose& pose = baked.scene.objects[i].pose;
    const ObjectModels::Use& use = baked.objects[i];
    const dvec3 half = use.model->bounds().size() * dvec3(use.stretch) / 2.0;
    const vec3 center = pose.place(use.model->bounds().center() * dvec3(use.stretch));
    const dvec3 field_size = use.occluder->bounds().size();
    const vec3 reach = 1.0 + 2 * field_margin(field_size) / field_size;
    const glm::mat3 turn = glm::mat3_cast(pose.rotation);
    const glm::mat3 turn_back = glm::transpose(turn);

    const BakedVisibility seen = visibility_at(land, center);
    const vec3 sun = daylight.sun * glm::smoothstep(-1.0F, 1.0F, seen.sun_clearance);
    const vec3 ground = ground_albedo_at(land.patches[0], center) *
                        (sky_light + sun * std::max(daylight.toward_sun.y, 0.0F));
    occluders_.push_back({use.occluder, center, turn_back, 1.0 / half, reach, turn_back[1],
                          turn_back * daylight.toward_sun, use.mean_albedo * sky_light,
                          use.mean_albedo * ground, use.mean_albedo * sun});
    dvec3 extent(0);
    for (int axis = 0; axis < 3; ++axis)
      extent += glm::abs(dvec3(turn[axis])) * (half[axis] * reach[axis]);
    boxes.push_back({dvec3(center) - extent, dvec3(center) + extent});
  }
  bvh_ = Bvh(boxes);
}

inline void Occluders::add(const Occluder& occluder, const OcclusionField& field, vec3 position,
                           vec3 normal, Sum& sum) {
  const vec3 place =
      occluder.own_from_world * (position - occluder.center) * occluder.places_per_metre;
  const vec3 room = occluder.reach - glm::abs(place);
  if (!(std::min({room.x, room.y, room.z}) > 0)) return;
  const OcclusionField::Cube cube = field.at(place);
  const auto seen_facing = [&](vec3 way) {
    const vec3 along = glm::max(way, 0.0F);
    const vec3 against = way - along;
    return glm::dot(along * along, vec3(cube.along)) +
           glm::dot(against * against, vec3(cube.against));
  };
  const float hidden = seen_facing(occluder.own_from_world * normal);
  // The side that is in sight faces back along the mean direction in which the object lies.
  const vec3 way = cube.against - cube.along;
  const vec3 facing = way / (glm::length(way) + 1e-6F);
  const float rise = glm::dot(facing, occluder.up);
  const float sunward = glm::dot(facing, occluder.toward_sun);
  // Part of a rounded side is lit even when its middle is not. A shaded side sees shaded ground.
  const float sunlit = std::max(0.2F + 0.7F * sunward, 0.0F);
  const float lit_ground = std::min(0.8F + 0.35F * sunward, 1.0F);
  sum.light += hidden * (sunlit * occluder.from_sun + (0.5F + 0.5F * rise) * occluder.from_sky +
                         (0.5F - 0.5F * rise) * lit_ground * occluder.from_ground);
  sum.hidden += hidden;
  sum.above += hidden * glm::clamp(0.5F - rise, 0.0F, 1.0F);
  sum.open *= 1 - std::min(hidden, 1.0F);
}

void Occluders::apply(PointGroup& group) const {
  const Shader shader = group.shading.shader;
  for (std::uint32_t first = 0; first < group.count(); first += kPointsInARun) {
    const std::uint32_t count = std::min(kPointsInARun, group.count() - first);
    std::array<Sum, kPointsInARun> sums;
    std::array<vec3, kPointsInARun> normals;
    Box box;
    for (std::uint32_t i = 0; i < count; ++i) {
      box.add(vec3(group[first + i][0]));
      // A leaf faces every way, and it is the sky that matters to it.
      normals[i] = shader == Shader::plant ? vec3(0, 1, 0) : normal_of(shader, group[first + i][1]);
    }
    bvh_.search([&](const Box& other) { return box.meets(other); },
                [&](std::uint32_t index) {
                  const Occluder& occluder = occluders_[index];
                  const OcclusionField& field = occluder.model->field();
                  for (std::uint32_t i = 0; i < count; ++i) {
                    const vec4* point = group[first + i];
                    const bool own = shader == Shader::object && point[0].w == float(index);
                    if (!own) add(occluder, field, point[0], normals[i], sums[i]);
                  }
                });
    for (std::uint32_t i = 0; i < count; ++i) {
      // Objects that overlap in the view hide less than their sum.
      const Sum& sum = sums[i];
      const float overlap = (1 - sum.open) / (sum.hidden + 1e-9F);
      vec4* point = group[first + i];
      point[group.width - 1] = {overlap * sum.light, 1 - sum.open};
      if (shader == Shader::object) point[3].w = overlap * sum.above;
    }
  }
}

}  // namespace seep

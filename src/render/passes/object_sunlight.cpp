#include "render/passes/object_sunlight.h"

#include <glm/gtc/quaternion.hpp>

namespace seep {
namespace {

constexpr double kGoldenAngle = 2 * kPi / (std::numbers::phi * std::numbers::phi);

/// More probes flicker less under swaying leaves. The objects of a crowd are too small for that to
/// show.
int probes_for(std::size_t objects) {
  return objects > kMostOwnFields ? 16 : 256;
}

}  // namespace

std::vector<ObjectSunlight> object_sunlight(const BakedScene& baked, const ShadowPass& shadows) {
  const RenderScene& scene = baked.scene;
  const vec3 toward_sun = scene.environment.daylight.toward_sun;
  const int probes = probes_for(scene.objects.size());
  std::vector<vec3> spiral;  // A heading, and how far along the spiral it is.
  spiral.reserve(probes);
  for (int i = 0; i < probes; ++i)
    spiral.emplace_back(std::cos(i * kGoldenAngle), std::sin(i * kGoldenAngle), (i + 0.5) / probes);

  std::vector<ObjectSunlight> all;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const Pose& pose = scene.objects[i].pose;
    const ObjectModels::Use& use = baked.objects[i];
    const vec3 half = vec3(use.model->bounds().size()) * use.stretch / 2.0F;
    const vec3 center = pose.place(use.model->bounds().center() * dvec3(use.stretch));
    const glm::mat3 turn = glm::mat3_cast(pose.rotation);
    const vec3 extent =
        glm::abs(turn[0]) * half.x + glm::abs(turn[1]) * half.y + glm::abs(turn[2]) * half.z;
    const float ground = height_at(*scene.ground.terrain, {center.x, center.z});
    const float height = std::max(center.y - ground, 0.5F * extent.y);
    const vec3 own_sun = toward_sun * turn;
    const vec3 steps_out = 1.0F / (glm::abs(own_sun) + 1e-6F);

    ObjectSunlight sum{0, vec3(0)};
    for (const vec3 probe : spiral) {
      // From within the object's box, out to where the sun enters it.
      const vec3 own = 0.8F * half * vec3(probe.x, 2 * probe.z - 1, probe.y);
      const vec3 out = (half - own * glm::sign(own_sun)) * steps_out;
      sum.on_object +=
          shadows.sun_at(center + turn * (own + std::min({out.x, out.y, out.z}) * own_sun));
      // Half of the ground that an upright side sees lies within about twice its height.
      const vec2 heading = probe;
      const vec2 place =
          vec2(center.x, center.z) +
          heading * (vec2(extent.x, extent.z) + 2.2F * height * probe.z / (1.1F - probe.z));
      const float sun = shadows.sun_at({place.x, height_at(*scene.ground.terrain, place), place.y});
      sum.on_ground += vec3(sun, float(kPi / 2) * (sun - 1) * heading);
    }
    all.push_back({sum.on_object / float(probes), sum.on_ground / float(probes)});
  }
  return all;
}

}  // namespace seep

#include "objects/object.h"

#include <glm/gtc/quaternion.hpp>

namespace seep {

bool Object::moves() const {
  return position.moves() || rotation.moves() || shake.position.amplitude != dvec3(0) ||
         shake.rotation.amplitude != dvec3(0);
}

Pose Object::pose_at(double time) const {
  return shaken({position.at(time), yaw_pitch_roll(rotation.at(time))}, shake, time);
}

Box Object::reach() const {
  const bool turns = rotation.moves() || shake.rotation.amplitude != dvec3(0);
  const glm::dquat turn = yaw_pitch_roll(rotation.at(0));
  Box body;
  for (const vec3 vertex : shape->mesh.positions) {
    body.add(turns ? dvec3(glm::length(vertex)) : turn * dvec3(vertex));
    if (turns) body.add(dvec3(-glm::length(vertex)));
  }
  Box reach;
  for (const auto& key : position.keys()) {  // A track never overshoots its keys.
    reach.add(key.value + body.low - shake.position.amplitude);
    reach.add(key.value + body.high + shake.position.amplitude);
  }
  return reach;
}

}  // namespace seep

#include "flock/flock.h"
#include "core/interrupt.h"
#include "core/random.h"
#include "flock/neighbours.h"

namespace seep {
namespace {

constexpr float kFlockStep = 1 / kFlockStepsPerSecond;
/// In wingspans.
constexpr float kSight = 7, kPersonalSpace = 2.6F;

/// What its neighbours make a bird do, as a share of its speed each second.
vec3 social_urge(const Bird& bird, const Neighbours& neighbours, const FlockParams& params) {
  const auto space = float(kPersonalSpace * params.size);
  vec3 away(0);
  vec3 toward(0);
  vec3 heading(0);
  float count = 0;
  neighbours.each_near(bird.position, [&](vec3 offset, vec3 velocity) {
    const float distance = glm::length(offset);
    if (distance == 0) return;
    away -= offset / distance * std::max(1 - distance / space, 0.0F);
    toward += offset;
    heading += velocity;
    ++count;
  });
  if (count == 0) return vec3(0);
  return 5 * float(params.separation) * away +
         4.5F * float(params.alignment / params.speed) * (heading / count - bird.velocity) +
         1.6F * float(params.cohesion / (kSight * params.size)) * toward / count;
}

/// Keeps it near home, and at its height over the ground that it is coming to.
vec3 homing_urge(const Bird& bird, const HeightField& ground, const FlockParams& params) {
  const vec2 place(bird.position.x, bird.position.z);
  const vec2 out = (place - vec2(params.center)) / float(params.radius);
  const vec2 back = -out * (0.1F + 2.5F * glm::smoothstep(0.55F, 1.3F, glm::length(out))) /
                    (glm::length(out) + 0.2F);
  const float below =
      std::max(height_at(ground, place),
               height_at(ground, place + 0.8F * vec2(bird.velocity.x, bird.velocity.z)));
  const double height = bird.position.y - below;
  const double lift =
      (glm::clamp(height, params.altitude.at(0.2), params.altitude.at(0.8)) - height) /
      (0.3 * params.speed);
  return {back.x, std::clamp(lift, -1.0, 4.0) - 1.2 * bird.velocity.y / params.speed, back.y};
}

Bird flown(Bird bird, vec3 urge, vec2 push, const HeightField& ground, const FlockParams& params) {
  const auto speed = float(params.speed);
  urge *= 4 / std::max(glm::length(urge), 4.0F);
  const vec3 wanted = bird.velocity + urge * speed * kFlockStep;
  bird.velocity =
      wanted * glm::mix(1.0F, speed / std::max(glm::length(wanted), 0.1F * speed), 0.15F);
  // A push of 1 is as fast as the bird, but it can always make headway.
  const vec2 air = speed * push * float(params.drift) /
                   std::max(glm::length(push) * float(params.drift) / 0.8F, 1.0F);
  bird.position += kFlockStep * (bird.velocity + vec3(air.x, 0, air.y));
  bird.position.y =
      std::max(bird.position.y, height_at(ground, {bird.position.x, bird.position.z}) +
                                    float(params.altitude.low / 2));

  const float turn = (bird.velocity.x * urge.z - bird.velocity.z * urge.x) / speed;
  bird.bank += 0.12F * (std::clamp(turn, -1.3F, 1.3F) - bird.bank);
  bird.effort += 0.1F * (std::clamp(0.7F + 6 * bird.velocity.y / speed, 0.0F, 1.0F) - bird.effort);
  bird.beat = glm::fract(bird.beat + kFlockStep * (2.4F + bird.effort));
  return bird;
}

}  // namespace

Flock::Flock(const FlockParams& params, AirspaceAt airspace_at)
    : params_(params), airspace_at_(std::move(airspace_at)) {
  hatch();
}

/// They start as one cloud, a few wingspans apart, flying round their home.
void Flock::hatch() {
  step_ = -std::llround(params_.preroll * kFlockStepsPerSecond);
  const Airspace airspace = airspace_at_(double(step_) / kFlockStepsPerSecond);
  const double width = float(std::sqrt(params_.count * std::pow(4 * params_.size, 3) /
                                       std::max(params_.altitude.length(), 4 * params_.size)));
  now_.clear();
  for (int i = 0; i < params_.count; ++i) {
    Random random = Random(params_.seed).fork(i);
    const dvec2 place = params_.center + dvec2(params_.radius / 3, 0) +
                        width * dvec2{random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5)};
    const vec3 position(place.x,
                        height_at(*airspace.ground, place) + params_.altitude.at(random.uniform()),
                        place.y);
    const vec3 velocity(params_.speed * glm::normalize(dvec3(random.uniform(-0.4, 0.4), 0, 1)));
    now_.push_back({position, velocity, 0, float(random.uniform())});
  }
  before_ = now_;
}

void Flock::step() {
  stop_if_interrupted();
  const Airspace airspace = airspace_at_(double(++step_) / kFlockStepsPerSecond);
  std::swap(before_, now_);
  const Neighbours neighbours(before_, float(kSight * params_.size));
  std::vector<vec2> places;
  places.reserve(before_.size());
  for (const Bird& bird : before_) places.emplace_back(bird.position.x, bird.position.z);
  const std::vector<vec2> pushes = wind_vectors(airspace.wind, places);
#pragma omp parallel for schedule(static) if (now_.size() > 400)
  for (std::size_t i = 0; i < now_.size(); ++i) {
    const Bird& bird = before_[i];
    now_[i] = flown(
        bird, social_urge(bird, neighbours, params_) + homing_urge(bird, *airspace.ground, params_),
        pushes[i], *airspace.ground, params_);
  }
}

std::vector<Bird> Flock::at(double time) {
  const double steps = time * kFlockStepsPerSecond;
  const auto wanted = std::int64_t(std::ceil(steps - 1e-6));
  if (wanted < step_) hatch();
  while (step_ < wanted) step();
  const auto back = float(std::max(double(wanted) - steps, 0.0));
  std::vector<Bird> birds = now_;
  for (std::size_t i = 0; back > 1e-6F && i < birds.size(); ++i) {
    const Bird& before = before_[i];
    Bird& bird = birds[i];
    bird = {glm::mix(bird.position, before.position, back),
            glm::mix(bird.velocity, before.velocity, back), glm::mix(bird.bank, before.bank, back),
            bird.beat - back * glm::fract(bird.beat - before.beat),
            glm::mix(bird.effort, before.effort, back)};
  }
  return birds;
}

}  // namespace seep

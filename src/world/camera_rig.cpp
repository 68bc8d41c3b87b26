#include "world/camera_rig.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "terrain/crags.h"
#include "world/clearance.h"
#include "world/framing.h"
#include "world/surroundings.h"
#include "world/viewpoint.h"

namespace seep {
namespace {

/// A smooth curve that never dips below `ground`, and needs no memory of earlier frames.
///
/// It is a cubic B-spline with knots `span` seconds apart. Each knot is the highest ground in the
/// four spans that it has a say in, and so is any blend of them.
double smooth_ceiling(const std::function<double(double)>& ground, double span, double time) {
  constexpr int kProbes = 16;
  const double knot = std::floor(time / span);
  std::array<double, 7> peaks{};
  for (int i = 0; i < 7; ++i) {
    peaks[i] = std::numeric_limits<double>::lowest();
    for (int probe = 0; probe <= kProbes; ++probe) {
      peaks[i] = std::max(peaks[i], ground((knot + i - 3 + double(probe) / kProbes) * span));
    }
  }
  const double t = time / span - knot;
  const double u = 1 - t;
  const std::array weights{u * u * u, 4 - 3 * t * t * (1 + u), 4 - 3 * u * u * (1 + t), t * t * t};
  double height = 0;
  for (int i = 0; i < 4; ++i)
    height += weights[i] / 6 * *std::max_element(&peaks[i], &peaks[i] + 4);
  return height;
}

}  // namespace

CameraRig::CameraRig(const Scene& scene, const HeightField& terrain) : scene_(scene) {
  const CameraParams& camera = scene.camera;
  if (camera.viewpoint) {
    const Viewpoint drawn = draw_viewpoint(scene, terrain);
    rest_ = {drawn.position, drawn.look_at, camera.fov_degrees};
    return;
  }
  if (camera.grounded && scene.water.has_surface()) bodies_.emplace(first_bodies(scene, terrain));
  std::optional<Clearance> clearance;
  if (camera.keep_clear && !scene.foliage.empty()) clearance.emplace(scene, terrain);
  const auto cleared = [&](dvec3 position, dvec3 target) {
    if (!clearance) return position;
    position = clearance->clear_of_plants(position + footing(position, 0), target);
    return position - footing(position, 0);
  };
  const dvec3 look_at = camera.look_at ? *camera.look_at + footing(*camera.look_at, 0)
                                       : framing_target(scene, terrain);
  const dvec3 position =
      camera.position ? *camera.position : framing_position(scene, terrain, look_at);
  rest_ = {cleared(camera.position ? position : position - footing(position, 0), look_at), look_at,
           camera.fov_degrees};

  Aim aim = rest_;
  for (const CameraKey& key : camera.keys) {
    if (key.look_at) aim.look_at = *key.look_at + footing(*key.look_at, key.time);
    if (key.position) aim.position = cleared(*key.position, aim.look_at);
    aim.fov_degrees = key.fov_degrees.value_or(aim.fov_degrees);
    for (int axis = 0; axis < 3; ++axis) {
      tracks_[axis].push_back({key.time, aim.position[axis]});
      tracks_[3 + axis].push_back({key.time, aim.look_at[axis]});
    }
    tracks_[6].push_back({key.time, aim.fov_degrees});
  }
  focus_ = given_track(camera.keys, &CameraKey::focus,
                       camera.lens ? camera.lens->focus : std::nullopt, camera.easing);
  exposure_ = given_track(camera.keys, &CameraKey::exposure, {}, camera.easing);
}

Camera CameraRig::at(double time) const {
  const CameraParams& params = scene_.camera;
  Aim aim = rest_;
  if (params.has_path()) aim = keyed(time);
  if (params.orbit) aim = orbiting(time);
  aim.position += footing(aim.position, time);
  if (params.flight) aim = flying(time);
  if (params.follow) aim = following(time);

  Camera camera{shaken(looking_at(aim.position, aim.look_at), params.shake, time), aim.fov_degrees};
  if (params.projection == ProjectionKind::orthographic) {
    const double framed =
        2 * glm::distance(aim.position, aim.look_at) * std::tan(to_radians(aim.fov_degrees) / 2);
    camera.view_height = params.view_height.value_or(std::max(framed, 1e-4));
  }
  camera.shutter = params.shutter;
  if (exposure_) camera.exposure = exposure_->at(time).x;
  if (params.lens) {
    camera.focus =
        params.lens->focus.value_or(std::max(glm::distance(aim.position, aim.look_at), 1e-4));
    if (focus_) camera.focus = focus_->at(time).x;
    camera.aperture = params.lens->aperture;
  }
  return camera;
}

dvec3 CameraRig::footing(dvec3 point, double time) const {
  if (!scene_.camera.grounded) return dvec3(0);
  const double water = bodies_ ? bodies_->at_point(point).level : -HUGE_VAL;
  return {0,
          std::max(footing_height(scene_.ground, scene_.terrain, {point.x, point.z}, time), water),
          0};
}

CameraRig::Aim CameraRig::following(double time) const {
  constexpr int kTaps = 48;
  constexpr double kWidthsAhead = 4.5;
  constexpr double kHeightsAhead = 7;  // From high up, what is nearer is under the picture.
  constexpr double kWidthsBehind = 3;
  const Follow& follow = *scene_.camera.follow;
  const River& river = scene_.terrain.rivers[follow.river];
  const double width = river.params.width;
  const double distance = std::min(follow.start + follow.speed * time,
                                   river.length() - std::min(width, river.length() / 2));
  // It looks at the mean of the river ahead, and eases over a drop that it has passed.
  const double in_view = std::max(kWidthsAhead * width, kHeightsAhead * follow.height);
  dvec3 ahead(0);
  double level = 0;
  for (int tap = 0; tap < kTaps; ++tap) {
    const double share = (tap + 0.5) / kTaps;
    const double weight = 2 * std::pow(std::sin(kPi * share), 2) / kTaps;
    const Reach reach = river.at(distance + share * in_view);
    ahead += weight * dvec3(reach.place.x, reach.level, reach.place.y);
    level += weight * river.at(distance - share * kWidthsBehind * width).level;
  }
  const dvec2 place = river.at(distance).place;
  // From higher up it looks down on the water, but never so far as to lose the horizon.
  const double risen = std::min(follow.height, 0.25 * width);
  const double dip = std::min(0.6 * (follow.height - risen), 0.1 * in_view) - 0.2 * risen;
  return {{place.x, level + follow.height, place.y},
          {ahead.x, glm::mix(ahead.y, level, 0.3) + follow.height - dip, ahead.z},
          rest_.fov_degrees};
}

CameraRig::Aim CameraRig::keyed(double time) const {
  const auto at = [&](int track) { return value_at(tracks_[track], scene_.camera.easing, time); };
  return {{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, at(6)};
}

CameraRig::Aim CameraRig::orbiting(double time) const {
  const glm::dquat turn =
      yaw_pitch_roll({0, std::fmod(scene_.camera.orbit->degrees_per_second * time, 360), 0});
  return {rest_.look_at + turn * (rest_.position - rest_.look_at), rest_.look_at,
          rest_.fov_degrees};
}

CameraRig::Aim CameraRig::flying(double time) const {
  const Flight& flight = *scene_.camera.flight;
  const TerrainParams& terrain = scene_.terrain;
  const dvec3 view = rest_.look_at - (rest_.position + footing(rest_.position, 0));
  const dvec2 start(rest_.position.x, rest_.position.z);
  const dvec3 ahead =
      looking_at(rest_.position, {rest_.look_at.x, rest_.position.y, rest_.look_at.z}).rotation *
      dvec3(0, 0, -1);
  const double cruise = terrain.travel(1) == dvec2(0) ? terrain.area.longer_side() / 20 : 0;
  const dvec2 velocity = flight.velocity.value_or(cruise * dvec2(ahead.x, ahead.z));

  // It starts to climb a few altitudes before a hill, and looks at most a few seconds ahead.
  const double speed = glm::length(velocity - terrain.travel(1));
  double span = std::clamp(flight.altitude / std::max(speed, 1e-9), 0.2, 1.0);
  if (const auto period = scene_.loop_seconds)
    span = *period / std::max(std::round(*period / span), 1.0);
  const auto ground = [&](double when) {
    const dvec2 under = start + velocity * when;
    return terrain_height(terrain, under, when) + crag_rise(scene_.ground, terrain, under);
  };
  const dvec2 place = start + velocity * time;
  const dvec3 position(place.x, smooth_ceiling(ground, span, time) + flight.altitude, place.y);
  return {position, position + view, rest_.fov_degrees};
}

}  // namespace seep

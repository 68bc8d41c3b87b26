#include <fmt/core.h>

#include "core/error.h"
#include "core/spelling.h"
#include "core/text.h"
#include "scene/sections/keys.h"
#include "scene/sections/motion_keys.h"

namespace seep {
namespace {

using namespace field;

constexpr Limits kFieldOfView{0.1, 170, "degrees"};

void check_aim(const std::optional<dvec3>& position, const std::optional<dvec3>& look_at) {
  if (position && position == look_at)
    throw InputError(R"("position" and "look_at" are the same point; move one)");
}

Keys camera_key_keys(CameraKey& key) {
  const std::string inherited = "as in the key before, or the camera";
  return {
      {"position", numbers(key.position, kCoordinate).by_default(inherited), "Where it is."},
      {"look_at", numbers(key.look_at, kCoordinate).by_default(inherited), "What it looks at."},
      {"fov", number(key.fov_degrees, kFieldOfView).by_default(inherited), "Its field of view."},
      {"focus", number(key.focus, kLength).by_default("as in the key before, or the lens"),
       "The depth that is sharp. It gives the camera a `lens`, if that has none."},
      {"exposure",
       number(key.exposure, {-16, 16, "stops"})
           .by_default("as in the key before, or the first that has one"),
       "In place of one that follows the light. A render's own is added to it."},
  };
}

Keys orbit_keys(Orbit& orbit) {
  return {{"degrees_per_second",
           number(orbit.degrees_per_second, {-1e5, 1e5}).by_default("10, or one turn of a loop"),
           "Anticlockwise, seen from above."}};
}

Keys follow_keys(Follow& follow) {
  return {
      {"river", text(follow.river_name, "a name").by_default("the first"),
       "The river that it travels down."},
      {"start", number(follow.start_share, {0, 1}).by_default("0 on a `path`, or else 0.4"),
       "How far down the river it is at first, as a share of its path, or of its longest stretch "
       "within the terrain."},
      {"speed",
       number(follow.speed, {0, 1e6, "m/s"}).by_default("0.45 of the river's width a second"),
       "Along the river."},
      {"height", number(follow.height, kLength).by_default("0.4 of the river's width"),
       "Above the water."},
  };
}

/// In metres from the spring. With no path, only the longest stretch within the terrain counts.
/// Outside, the land is coarser and the river wider.
double start_on(const River& river, const Area& area, double share) {
  if (!river.params.path.empty()) return share * river.length();
  double start = 0;
  double longest = 0;
  double stretch = 0;
  for (std::size_t i = 0; i < river.reaches.size(); ++i) {
    stretch = area.holds(river.reaches[i].place) ? stretch + 1 : 0;
    if (stretch <= longest) continue;
    longest = stretch;
    start = double(i + 1) - stretch + share * stretch;
  }
  return river.step * start;
}

void finish_follow(Scene& scene, const Node& node, Reading& reading) {
  Follow& follow = *scene.camera.follow;
  const std::vector<River>& rivers = scene.terrain.rivers;
  if (rivers.empty()) throw InputError(R"("follow" needs a river; add "water": {"rivers": [{}]})");
  std::vector<std::string> names;
  names.reserve(rivers.size());
  for (const River& river : rivers) names.push_back(river.params.name);
  if (node.has("river"))
    follow.river =
        std::ranges::find_if(
            names, [&](const std::string& name) { return same_name(name, follow.river_name); }) -
        names.begin();
  if (follow.river == rivers.size())
    throw InputError(fmt::format("no river is named {}; {}", in_quotes(follow.river_name),
                                 suggest(follow.river_name, names)));
  const River& river = rivers[follow.river];
  if (!node.has("speed")) follow.speed = 0.45 * river.params.width;
  if (!node.has("height")) follow.height = 0.4 * river.params.width;
  if (!node.has("start")) follow.start_share = river.params.path.empty() ? 0.4 : 0;
  follow.start = start_on(river, scene.terrain.area, follow.start_share);
  const double travel = follow.speed * scene.time_of(scene.frames - 1);
  if (follow.start + travel > river.length())
    reading.warn(
        node,
        fmt::format(
            "camera.follow stops at the river's end, after {:.3g} s; lower its speed or its start",
            (river.length() - follow.start) / follow.speed));
}

Keys flight_keys(Flight& flight, const Scene& scene) {
  flight.altitude = std::max(scene.terrain.area.longer_side() / 20, 1.3 * scene.tallest_sown());
  return {
      {"velocity",
       numbers(flight.velocity, {-1e6, 1e6, "m/s"})
           .by_default("ahead, crossing the terrain in 20 s; 0 if the terrain scrolls"),
       "Along x and z."},
      {"altitude",
       number(flight.altitude, kLength)
           .by_default("a twentieth of the terrain's side, and over any `per_m2` plant"),
       "The least height above the ground and its crags. The y of `position` then only sets the "
       "pitch towards "
       "`look_at`."},
  };
}

Keys lens_keys(Lens& lens) {
  return {
      {"focus", number(lens.focus, kLength).by_default("the distance to `look_at`"),
       "The depth that is sharp."},
      {"aperture", number(lens.aperture, {0, 1e4, "m"}),
       "The opening's diameter. A wider one blurs more."},
  };
}

/// Makes what it can of the camera's motion repeat, and warns of the rest.
void loop_camera(Scene& scene, const Node& node, Reading& reading) {
  CameraParams& camera = scene.camera;
  const double period = *scene.loop_seconds;
  camera.shake.loop_seconds = period;
  const auto warn = [&](const char* key, std::string_view advice) {
    reading.warn(node.member_or_self(key), fmt::format("camera.{} does not loop; {}", key, advice));
  };
  if (camera.orbit) {
    double& rate = camera.orbit->degrees_per_second;
    if (!node.member_or_self("orbit").has("degrees_per_second")) rate = 360 / period;
    if (std::abs(std::remainder(rate * period, 360)) > 0.01) {
      warn("orbit", "leave out degrees_per_second for one whole turn");
    }
  }
  if (camera.flight && camera.flight->velocity.value_or(
                           dvec2(scene.terrain.travel(1) == dvec2(0) ? 1 : 0)) != dvec2(0)) {
    warn("flight", "give it no velocity, and move the land with terrain.noise.scroll");
  }
  if (camera.follow && camera.follow->speed > 0) warn("follow", "give it no speed");
  if (camera.keys.empty()) return;
  CameraKey start{0, camera.position, camera.look_at, camera.fov_degrees};
  CameraKey end = start;
  for (const CameraKey& key : camera.keys) {
    if (key.position) end.position = key.position;
    if (key.look_at) end.look_at = key.look_at;
    if (key.fov_degrees) end.fov_degrees = key.fov_degrees;
    if (&key == camera.keys.data()) start = end;
  }
  if (end.position != start.position || end.look_at != start.look_at ||
      end.fov_degrees != start.fov_degrees || camera.keys.back().time > period + 1e-9) {
    warn("keys", fmt::format("end with a key like the first, by {:g} s", period));
  }
}

void check_flight(const Scene& scene, const Node& node, Reading& reading) {
  const CameraParams& camera = scene.camera;
  const double side = scene.terrain.area.longer_side();
  const double speed = camera.flight->velocity   ? glm::length(*camera.flight->velocity)
                       : scene.terrain.scrolls() ? 0
                                                 : side / 20;
  if (speed * scene.time_of(scene.frames) > 3 * side)
    reading.warn(node.member_or_self("flight"),
                 "camera.flight leaves the terrain far behind; for a long flight, move the land "
                 "with terrain.noise.scroll instead");
}

void finish_camera(Scene& scene, const Node& node, Reading& reading) {
  CameraParams& camera = scene.camera;
  if (camera.viewpoint) {
    camera.position = camera.look_at = std::nullopt;
    camera.keys.clear();
    camera.orbit.reset();
    camera.flight.reset();
    camera.follow.reset();
    camera.grounded = camera.keep_clear = false;
  }
  if (!camera.lens &&
      std::ranges::any_of(camera.keys, [](const CameraKey& key) { return key.focus.has_value(); }))
    camera.lens.emplace();
  for (const char* key : {"position", "look_at", "keys", "orbit", "flight"}) {
    if (camera.follow && node.has(key) && (key != std::string_view("keys") || camera.has_path()))
      throw InputError(fmt::format(R"(give "follow" or "{}", not both)", key));
  }
  if (camera.follow && !reading.failed("terrain") && !reading.failed("water"))
    finish_follow(scene, *node.find("follow"), reading);
  if (scene.loop_seconds) loop_camera(scene, node, reading);
  check_aim(camera.position, camera.look_at);
  for (const CameraKey& key : camera.keys) check_aim(key.position, key.look_at);
  if (int(camera.has_path()) + int(camera.orbit.has_value()) + int(camera.flight.has_value()) > 1) {
    throw InputError(R"(give only one of "keys", "orbit" and "flight")");
  }
  if (camera.flight && !reading.failed("terrain")) check_flight(scene, node, reading);
  if (camera.lens && camera.projection == ProjectionKind::orthographic) {
    reading.error(node.member_or_self("lens"),
                  R"(camera.lens needs "projection": "perspective"; remove one of the two)");
  }
  if (camera.view_height && camera.projection != ProjectionKind::orthographic) {
    reading.error(node.member_or_self("view_height"),
                  R"(camera.view_height needs "projection": "orthographic"; otherwise use "fov")");
  }
}

}  // namespace

Field camera_field(Scene& scene) {
  CameraParams& camera = scene.camera;
  return object([&] {
           return Keys{
               {"position", numbers(camera.position, kCoordinate).by_default("frames the terrain"),
                "Where the camera is."},
               {"look_at", numbers(camera.look_at, kCoordinate).by_default("the terrain's middle"),
                "The point in the middle of the picture."},
               {"grounded", flag(camera.grounded),
                "Makes each y of `position` and `look_at`, in keys too, a height above the ground "
                "or the water there."},
               {"keep_clear", flag(camera.keep_clear),
                "Moves `position`, and that of each key, to the nearest place outside any trunk or "
                "crown, with none just ahead, nor any cliff or near plant."},
               {"viewpoint", whole(camera.viewpoint, {0, INT32_MAX}).by_default("none"),
                "Draws a place from this seed, on foot, at the treetops or in the air, that stands "
                "clear and sees the land. It replaces `position`, `look_at` and any path."},
               {"fov", number(camera.fov_degrees, kFieldOfView),
                "The field of view, from top to bottom."},
               {"projection", choice(camera.projection, {"perspective", "orthographic"}),
                "An orthographic view shows far things as large as near ones."},
               {"view_height",
                number(camera.view_height, kLength).by_default("what `fov` spans at `look_at`"),
                "What an orthographic view spans from top to bottom."},
               {"lens", optional_object(camera.lens, lens_keys),
                "Gives a lit render depth of field."},
               {"shutter", number(camera.shutter, kShare),
                "The share of a frame's time that is exposed, for motion blur. Film uses 0.5."},
               {"keys", key_frames(camera.keys, camera_key_keys),
                "Key frames that the camera moves through."},
               easing_key(camera.easing),
               {"orbit", optional_object(camera.orbit, orbit_keys),
                "Circles `look_at`, starting from `position`."},
               {"flight",
                optional_object(camera.flight,
                                [&](Flight& flight) { return flight_keys(flight, scene); }),
                "Flies on from `position`, facing one way, and rises smoothly over hills."},
               {"follow", optional_object(camera.follow, follow_keys),
                "Travels down a river, and looks along it."},
               {"shake", shake_field(camera.shake, scene.random("camera shake")),
                "Smooth noise added to the camera's pose, however it moves."},
           };
         })
      .then([&](const Node& node, Reading& reading) { finish_camera(scene, node, reading); });
}

}  // namespace seep

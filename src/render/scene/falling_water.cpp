#include "render/scene/falling_water.h"

#include "objects/ray_caster.h"

namespace seep {
namespace {

constexpr double kFall = 9.81;
constexpr double kShutter = 1.0 / 50;  // In seconds, whatever the camera's.

/// The same in every frame, so that a streak can be followed as it falls.
dvec3 next_spot(Random& random) {
  return {random.uniform(), random.uniform(), random.uniform()};
}

dvec3 level_way(double turns) {
  return {std::cos(2 * kPi * turns), 0, std::sin(2 * kPi * turns)};
}

/// More rain is ever less more drops, since they grow larger too.
double busyness(double mm_per_hour) {
  return std::pow(std::min(mm_per_hour, 80.0) / 10, 0.42);
}

class FallingWater {
 public:
  FallingWater(const Scene& scene, const Frame& frame)
      : scene_(scene),
        frame_(frame),
        forward_(frame.camera.pose.turn({0, 0, -1})),
        eye_(frame.camera.pose.position),
        upright_(scene.objects, frame.time, {0, 1, 0}) {
    if (const auto span = frame.camera.view_height) {  // Its eye may be anywhere along its axis.
      const dvec2 middle = scene.terrain.area.center();
      eye_ += forward_ *
              (glm::dot(dvec3(middle.x, floor_at(middle), middle.y) - eye_, forward_) - *span);
    }
  }

  /// Rain fills cubes that lie ahead of the eye, and wraps round in them as that moves. In each
  /// larger one, a streak stands for more drops.
  void add_rain(const Rain& rain) {
    const double rate = rain.rate_at(frame_.time);
    const dvec3 fall = fall_of(rain);
    const RayCaster shelter(scene_.objects, frame_.time, -fall);
    const double size = std::clamp(std::pow(rate / 10, 0.3), 0.4, 1.3);
    const double altitude = std::clamp(eye_.y - floor_at({eye_.x, eye_.z}), 0.0, 1e3);
    for (int cube = 0; rate > 0 && cube < 5; ++cube) {
      const double scale = std::pow(3, cube);
      const double side = 3 * scale;
      const dvec3 middle = eye_ + 0.45 * side * forward_;
      const double fallen = laps(6.5 * std::pow(scale, 0.25) / side);
      const dvec3 length = 6.5 * kShutter * size * std::pow(scale, 0.45) * fall;
      const double count = 640 * std::pow(2.1, cube) * busyness(rate) * scene_.water_look.streaks;
      // From the air, most of the rain is too far off to be more than a veil.
      const double opacity = 0.27 * std::pow(0.88, cube) * (0.45 + 0.55 / (1 + altitude / 15));
      Random random = Random(rain.seed).fork(cube);
      for (int i = 0; i < count; ++i) {
        dvec3 place = next_spot(random) - middle / side;
        const auto luck = float(random.uniform());
        const double weight = random.uniform(0.4, 1);
        place.y = glm::fract(place.y - fallen) - 0.5;
        place += fall * dvec3(1, 0, 1) * -place.y;
        place = {glm::fract(place.x) - 0.5, place.y, glm::fract(place.z) - 0.5};
        // They fade out before they wrap, and before they pass the eye.
        double fade = (1 - glm::smoothstep(0.38, 0.5, glm::length(place))) *
                      glm::smoothstep(0.04, 0.16, glm::dot(place, forward_) + 0.45) *
                      std::min(count - i, 1.0);
        const dvec3 head = middle + side * place;
        if (fade <= 0 || head.y < floor_at({head.x, head.z}) || shelter.covers(head)) continue;
        // One that passes close by is out of focus, and a sharp one would look like a scratch.
        fade *= std::min(0.15 + 0.3 * glm::distance(head, eye_) / std::pow(scale, 0.8), 1.0);
        const auto width = float(1.15e-3 * size * weight * std::pow(scale, 0.8));
        streaks.push_back({head,
                           head - weight * length,
                           width,
                           float(opacity * fade),
                           Streak::Kind::drop,
                           {luck, 2}});
        if (cube < 3 && i % 5 == 0)  // Leaves gather what they stop into fewer, larger drops.
          streaks.push_back({head,
                             head - length * dvec3(0.35, 0.5, 0.35),
                             2 * width,
                             float(0.18 * fade),
                             Streak::Kind::drop,
                             {0, luck}});
      }
    }
  }

  void add_splashes(double rate) {
    for (const double side : {3.0, 9.0}) {
      const dvec3 middle = eye_ + side * glm::normalize(forward_ * dvec3(1, 0, 1) + 1e-9) * 0.75;
      const int count = int(110 * side * busyness(rate) * scene_.water_look.streaks);
      for (int i = 0; i < count; ++i) {
        auto [random, age] = turn_of(Random(int(side)).fork(i), 5);
        const dvec3 place = glm::fract(next_spot(random) - middle / side) - 0.5;
        dvec3 point = middle + side * place;
        point.y = floor_at({point.x, point.z});
        if (const auto hit = upright_.over(point))
          point.y = std::max(hit->point.y, filling_over(*hit));
        const double fade = 1 - glm::smoothstep(0.4, 0.5, std::hypot(place.x, place.z));
        for (int droplet = 0; fade > 0 && droplet < 3; ++droplet)
          add_droplet(point, 0.75, 0.2 * age, 1.2e-3 * std::sqrt(side / 3), 0.32 * fade, random);
      }
    }
  }

  /// Water gathers along the rims of an object's undersides, where rain reaches their edge.
  void add_drips(std::size_t index) {
    constexpr int kTries = 200;
    const Mesh& mesh = scene_.objects[index].mesh->plain();
    const Pose& pose = frame_.objects[index];
    const double reach = 0.01 * glm::length(scene_.objects[index].mesh->summary.size);
    for (int i = 0; i < kTries; ++i) {
      Random random = Random(7).fork(index).fork(i);
      const MeshPart& part = mesh.parts[random.bits() % mesh.parts.size()];
      if (part.triangles.empty() ||
          random.uniform() > frame_.weather.wetting * scene_.water_look.streaks)
        continue;
      const Triangle& corners = part.triangles[random.bits() % part.triangles.size()];
      const std::uint32_t edge = random.bits() % 3;
      const dvec3 point =
          pose.place(glm::mix(mesh.positions[corners[edge]],
                              mesh.positions[corners[(edge + 1) % 3]], random.uniform())) -
          dvec3(0, 0.2 * reach, 0);
      const auto is_open = [&](double turns) {
        return !upright_.covers(point + reach * level_way(turns));
      };
      if (pose.turn(mesh.normals[corners[edge]]).y > -0.2 ||
          std::ranges::none_of(std::array{0.0, 0.25, 0.5, 0.75}, is_open))
        continue;
      add_drip(point, turn_of(random, 1.5).second / 1.5);
    }
  }

  /// A stream carries its rate at every height, so it narrows as it gains speed.
  /// One that comes over a lip starts thin, and swings `outward` by its own width.
  void add_stream(dvec3 spout, double rate, dvec3 outward = dvec3(0)) {
    constexpr double kWidestWandering = 0.016;  // A thicker stream is the steadier for it.
    constexpr int kLengths = 96;
    constexpr double kSpeedAtTheLip = 0.9;
    const double first_width = 2 * std::sqrt(std::max(rate, 0.0) / (kPi * kSpeedAtTheLip));
    const double drop = spout.y - landing_under(spout + first_width * outward);
    const double unsteadiness = std::min(kWidestWandering / first_width, 1.0);
    if (drop <= 0 || rate <= 0 || scene_.water_look.streaks == 0) return;
    const auto speed_at = [&](double fallen) {
      return std::sqrt(kSpeedAtTheLip * kSpeedAtTheLip + 2 * kFall * fallen);
    };
    const auto width_at = [&](double fallen) {
      return 2 * std::sqrt(rate / (kPi * speed_at(fallen)));
    };
    // Ripples ride down it. They grow until it wanders and breaks into beads.
    const auto wave = [&](double share, double a_second) {
      const double seconds = (speed_at(drop * share) - kSpeedAtTheLip) / kFall;
      return std::min(3 * seconds, 1.0) * std::sin(2 * kPi * (a_second * seconds - laps(a_second)));
    };
    const auto past_lip = [&](double share) {
      return std::sqrt(std::min(drop * share / (3 * first_width), 1.0));
    };
    const auto point_at = [&](double share) {
      return spout - dvec3(0, drop * share, 0) + first_width * past_lip(share) * outward +
             0.3 * unsteadiness * first_width *
                 dvec3(wave(share, 7) + 0.5 * wave(share, 17), 0,
                       wave(share, 5) + 0.5 * wave(share, 13));
    };
    for (int i = 0; i < kLengths; ++i) {
      const double share = (i + 0.5) / kLengths;
      const double swell = 0.6 * wave(share, 23) + 0.4 * wave(share, 37);
      streaks.push_back(
          {point_at((i + 1.0) / kLengths), point_at(double(i) / kLengths),
           float(width_at(drop * share) * (1 + 0.7 * std::sqrt(unsteadiness) * swell) *
                 (outward == dvec3(0) ? 1 : 0.3 + 0.7 * past_lip(share))),
           float(0.8 + 0.8 * swell), Streak::Kind::stream});
    }
    add_splash(spout + first_width * outward - dvec3(0, drop, 0), 0.33 * speed_at(drop),
               std::min(0.2 * width_at(drop), 3e-3));
  }

  /// The walls of a vessel stop it.
  void add_splash(dvec3 point, double speed, double width) {
    const std::size_t first = streaks.size();
    const double seconds = 2 * speed / kFall;
    for (int i = 0; i < int(90 * scene_.water_look.streaks); ++i) {
      auto [random, age] = turn_of(Random(2).fork(i), 1 / seconds);
      add_droplet(point, speed, age * seconds, width, 0.7, random);
    }
    for (const auto& [object, within] : frame_.water->interiors) {
      const Inside& inside = scene_.objects[object].inside();
      const Pose frame = inside.frame(frame_.objects[object]);
      if (inside.voxels.at(frame.place_back(point) + dvec3(0, inside.voxels.voxel.y, 0)) !=
          Matter::hollow)
        continue;
      const auto is_through_wall = [&](const Streak& streak) {
        const dvec3 own = frame.place_back(streak.head);
        return own.y < inside.hollow->box.high.y && inside.voxels.at(own) != Matter::hollow;
      };
      streaks.erase(
          std::remove_if(streaks.begin() + std::ptrdiff_t(first), streaks.end(), is_through_wall),
          streaks.end());
    }
  }

  /// A trickle falls as drops.
  void add_outfall(const Outfall& outfall, Random random) {
    constexpr double kLeastStream = 3e-6;  // m³/s.
    constexpr double kDropVolume = 5e-8;
    constexpr double kLapsASecond = 1.5;
    constexpr int kDropsInALap = 8;
    const dvec3 lip = outfall.point - dvec3(0, 1e-3, 0);
    if (outfall.rate > kLeastStream) add_stream(lip, outfall.rate, outfall.outward);
    for (int i = 0;
         outfall.rate <= kLeastStream && scene_.water_look.streaks > 0 && i < kDropsInALap; ++i) {
      auto [lap, age] = turn_of(random.fork(i), kLapsASecond);
      if (lap.uniform() * kDropsInALap * kLapsASecond * kDropVolume < outfall.rate)
        add_drip(lip, age / kLapsASecond);
    }
  }

  [[nodiscard]] dvec3 eye() const { return eye_; }

  std::vector<Streak> streaks;

 private:
  /// Its y is -1. Rain with no slant of its own leans with the wind.
  [[nodiscard]] dvec3 fall_of(const Rain& rain) const {
    const dvec2 lean =
        dvec2(frame_.wind.direction) * std::min(scene_.wind.strength_at(frame_.time), 1.0);
    const dvec2 slant = rain.slant == dvec2(0) ? lean : rain.slant;
    return {slant.x, -1, slant.y};
  }

  /// How often something has come round. In a loop, it does so a whole number of times.
  [[nodiscard]] double laps(double a_second) const {
    const std::optional<double> period = scene_.loop_seconds;
    return period ? std::max(std::round(a_second * *period), 1.0) *
                        glm::fract(frame_.time / *period + 1e-9)
                  : a_second * frame_.time;
  }

  /// For something that happens over and over: the stream of this time, and how far along it is.
  [[nodiscard]] std::pair<Random, double> turn_of(Random random, double a_second) const {
    double turns = laps(a_second) + random.uniform();
    if (const auto period = scene_.loop_seconds)
      turns = std::fmod(turns, std::max(std::round(a_second * *period), 1.0));
    return {random.fork(std::uint64_t(turns)), glm::fract(turns)};
  }

  /// Of the ground or of a water body.
  [[nodiscard]] double floor_at(dvec2 place) const {
    const Area& area = scene_.terrain.area;
    const WaterState& water = *frame_.water;
    const float level =
        area.holds(place) && !water.levels.empty()
            ? water.levels[glm::min(ivec2(area.fraction(place) * dvec2(water.levels.size())),
                                    water.levels.size() - 1)]
            : water.sea_level;
    const bool off_the_block = frame_.land->patches.size() == 1 && !area.holds(place);
    return off_the_block ? block_base(area, frame_.land->heights) - area.longer_side()
                         : std::max(height_on(*frame_.land, place), level);
  }

  [[nodiscard]] double landing_under(dvec3 point) const {
    const auto hit = upright_.below(point);
    const double floor = floor_at({point.x, point.z});
    return hit ? std::max({hit->point.y, floor, filling_over(*hit)}) : floor;
  }

  /// The height of the soil or the water that covers a point of a vessel.
  [[nodiscard]] double filling_over(const RayCaster::Hit& hit) const {
    const auto within = frame_.water->interiors.find(hit.object);
    if (within == frame_.water->interiors.end()) return -HUGE_VAL;
    const Inside& inside = scene_.objects[hit.object].inside();
    const Pose frame = inside.frame(frame_.objects[hit.object]);
    const dvec3 up = frame.turn_back({0, 1, 0});
    const dvec3 own = frame.place_back(hit.point);
    if (inside.voxels.at(own + 2 * inside.voxels.width_along(up) * up) != Matter::hollow)
      return -HUGE_VAL;
    return std::max(within->second.level.value_or(-HUGE_VAL),
                    hit.point.y + (inside.soil.high.y - own.y) / std::max(up.y, 0.5));
  }

  /// It left a point so many seconds ago.
  void add_drip(dvec3 point, double seconds) {
    const auto at = [&](double time) { return point - dvec3(0, kFall / 2 * time * time, 0); };
    if (at(seconds).y > landing_under(point))
      streaks.push_back(
          {at(seconds) - dvec3(0, 4e-3, 0), at(std::max(seconds - kShutter, 0.0)), 3e-3F, 0.7F});
  }

  /// It was thrown up from a point so many seconds ago, at up to a speed.
  void add_droplet(dvec3 from, double speed, double seconds, double width, double opacity,
                   Random& random) {
    const dvec3 spot = next_spot(random);
    const dvec3 velocity =
        speed * (dvec3(0, 0.4 + 0.6 * spot.x, 0) + (0.2 + 0.6 * spot.y) * level_way(spot.z));
    const auto at = [&](double time) {
      return from + velocity * time - dvec3(0, kFall / 2 * time * time, 0);
    };
    if (at(seconds).y > from.y)
      streaks.push_back(
          {at(seconds), at(std::max(seconds - kShutter, 0.0)), float(width), float(opacity)});
  }

  const Scene& scene_;
  const Frame& frame_;
  dvec3 forward_;
  dvec3 eye_;
  RayCaster upright_;
};

/// The few objects that are near enough for drips to show.
std::vector<std::size_t> nearest_objects(const Frame& frame, dvec3 eye) {
  constexpr std::size_t kMost = 24;
  constexpr double kFurthest = 30;
  const auto range = [&](std::size_t i) { return glm::distance(frame.objects[i].position, eye); };
  std::vector<std::size_t> near;
  for (std::size_t i = 0; i < frame.objects.size(); ++i) {
    if (range(i) < kFurthest) near.push_back(i);
  }
  std::ranges::stable_sort(near, {}, range);
  near.resize(std::min(near.size(), kMost));
  return near;
}

}  // namespace

std::vector<Streak> falling_water(const Scene& scene, const Frame& frame) {
  const auto pours = [&](const Source& source) {
    return source.height && !source.image && !source.doses && source.line == dvec2(0) &&
           source.active.holds(frame.time);
  };
  const Weather& weather = frame.weather;
  if (weather.wetting == 0 && std::ranges::none_of(scene.water.sources, pours) &&
      frame.water->interiors.empty())
    return {};
  FallingWater water(scene, frame);
  for (const Rain& rain : scene.water.rain) water.add_rain(rain);
  water.add_splashes(weather.rain_mm_per_hour);
  for (const std::size_t object : nearest_objects(frame, water.eye())) water.add_drips(object);
  for (const Source& source : scene.water.sources) {
    const dvec2 place = source.position.at(frame.time);
    if (pours(source)) water.add_stream({place.x, *source.height, place.y}, source.rate);
  }
  for (const auto& [object, within] : frame.water->interiors) {
    for (const Outfall& outfall : within.outfalls)
      water.add_outfall(outfall, Random(object).fork(&outfall - within.outfalls.data()));
  }
  return std::move(water.streaks);
}

}  // namespace seep

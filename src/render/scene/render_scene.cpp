#include "render/scene/render_scene.h"

#include "render/scene/falling_water.h"
#include "render/scene/interiors.h"
#include "render/scene/river_surface.h"
#include "render/scene/spray.h"
#include "render/scene/water_surface.h"
#include "terrain/horizon.h"
#include "water/common/bodies.h"

namespace seep {
namespace {

/// It slides with the land. Where that repeats, the texture is sheared a little to repeat with it.
LaidTexture lay_texture(double tiles_per_metre, const TerrainParams& terrain, double time) {
  const dvec2 repeat = terrain.repeat();
  dvec2 tiles = glm::round(repeat * tiles_per_metre);
  const int longer = std::abs(repeat.x) > std::abs(repeat.y) ? 0 : 1;
  if (tiles[longer] == 0) tiles[longer] = glm::sign(repeat[longer]);
  const auto row_of = [&](int axis) {
    dvec2 row(0);
    row[axis] = tiles_per_metre;
    if (repeat != dvec2(0))
      row += repeat * (tiles[axis] - glm::dot(row, repeat)) / glm::dot(repeat, repeat);
    return vec3(row, glm::fract(-glm::dot(row, terrain.travel(time))));
  };
  return {row_of(0), row_of(1)};
}

Ground ground_of(const Scene& scene, const Frame& frame) {
  constexpr double kGrainsAlongTerrain = 12;
  constexpr double kBroadForAGrain = 0.13;
  constexpr double kCloseTileMetres = 2.3;
  constexpr double kPatchesAlongTerrain = 7;
  const TerrainParams& terrain = scene.terrain;
  const double grain = kGrainsAlongTerrain / terrain.area.longer_side();
  const double patches = kPatchesAlongTerrain / terrain.area.longer_side();
  return {.terrain = frame.terrain,
          .land = frame.land,
          .change = frame.ground,
          .moves = scene.ground_moves(),
          .level = is_level(terrain),
          .travel = frame.travel,
          .full_height = terrain.full_height(),
          .fray = float(fray_of(terrain)),
          .materials = &scene.ground,
          .grain_per_metre = grain,
          .grain = lay_texture(grain, terrain, frame.time),
          .broad = lay_texture(kBroadForAGrain * grain, terrain, frame.time),
          .broadest_octave = terrain.moves() ? 0 : -3,
          .close = lay_texture(1 / (16 * kCloseTileMetres), terrain, frame.time),
          .ripple_way = glm::normalize(scene.wind.direction),
          .lee_way = terrain.dunes ? glm::normalize(terrain.dunes->direction) : dvec2(0),
          .sward = {.seed = scene.random("sward").bits(),
                    .frequency = patches,
                    .octaves = 4,
                    .gain = 0.6,
                    .repeat = patches * terrain.repeat()}};
}

/// How far the wind has carried things. With no speed, clouds and ripples stand still.
dvec2 wind_travel(const WindParams& wind, double time) {
  return wind.strength == 0 && !wind.keys ? dvec2(0)
                                          : glm::normalize(wind.direction) * wind.speed * time;
}

vec4 ripple_drift(const Scene& scene, double time) {
  constexpr dvec2 kTilesForAMetre{0.05, 0.11};
  dvec2 travel = -wind_travel(scene.wind, time);
  if (const auto period = scene.loop_seconds) {  // They go round a circle, at the same speed.
    const double angle = 2 * kPi * time / *period;
    travel = glm::length(wind_travel(scene.wind, *period)) / (2 * kPi) *
             dvec2(std::cos(angle), std::sin(angle));
  }
  return {glm::fract(kTilesForAMetre.x * travel), glm::fract(kTilesForAMetre.y * travel)};
}

void add_rivers(const Scene& scene, const Frame& frame, Waters& water) {
  constexpr double kMirroredWidths = 45;
  const std::vector<River>& rivers = scene.water.rivers;
  if (water.surface.parts.empty()) water.surface.parts.emplace_back();
  const double width = rivers[0].params.width;
  dvec2 tiles_a_second = kRiverTilesInAWidth * rivers[0].speed() / width;
  if (const auto period = scene.loop_seconds)
    tiles_a_second = glm::ceil(tiles_a_second * *period) / *period;
  water.river_drift = glm::fract(tiles_a_second * frame.time);
  water.river_width = float(width);
  add_river_surfaces(water.surface, rivers, frame.camera.pose.position, water.river_drift.x);
  if (!scene.water.bodies.empty() && !scene.camera.follow) return;

  const dvec3 ahead = frame.camera.pose.place({0, 0, -1.5 * width});
  water.mirror_level = float(river_level_near(rivers, {ahead.x, ahead.z}));
  water.mirror_range = float(kMirroredWidths * width);
  water.mirror_in_range =
      !scene.water.bodies.empty() || std::ranges::any_of(water.surface.positions, [&](vec3 point) {
        return glm::distance(dvec3(point), frame.camera.pose.position) <
               water.mirror_range + 2 * width;
      });
}

vec3 outlying_water(const WaterState& water, double film) {
  const ivec2 size = glm::min(water.depth.size(), 96);
  const auto sorted = [&](const Grid<float>& map) {
    Grid<float> some =
        make_grid(size, [&](int x, int z) { return map[ivec2(x, z) * map.size() / size]; });
    std::ranges::sort(some.values());
    return some;
  };
  const Grid<float> depths = sorted(water.depth);
  const auto usual = float(depths(0, size.y / 2) / film);
  float flooded = 0;
  for (const float depth : depths.values())
    flooded += glm::smoothstep(0.5F, 1.5F, depth / float(film) - usual);
  return {sorted(water.saturation)(0, size.y / 2), usual, flooded / float(size.x * size.y)};
}

void add_rain(const Scene& scene, const Frame& frame, Waters& water) {
  constexpr double kRingsASecond = 1.8;
  const double period = scene.loop_seconds.value_or(60);
  water.ring_laps = float(std::max(std::round(kRingsASecond * period), 1.0));
  water.ring_turns = float(water.ring_laps * glm::fract(frame.time / period + 1e-9));
  water.wetting = float(frame.weather.wetting);
  water.sprinkling = float(frame.weather.sprinkling);
  water.outlying = outlying_water(*frame.water, scene.water_look.film);
}

Waters waters_of(const Scene& scene, const Frame& frame) {
  constexpr double kRoughestWind = 0.6;  // Steeper ripples look like foil.
  Waters water{.look = scene.water_look};
  water.area = scene.water.area_over(scene.terrain.area);
  if (!frame.water || !frame.land) return water;
  water.state = frame.water;
  water.mirror_in_range = scene.water.has_surface();
  if (!scene.water.bodies.empty()) {
    water.surface = water_surface(*frame.water, *frame.land);
    water.mirror_level = frame.water->sea_level != kNoLevel
                             ? frame.water->sea_level
                             : float(scene.water.bodies[0].level.at(frame.time).x);
  }
  constexpr double kLongestRippleTile = 12;  // In metres.
  water.ripples_per_metre =
      float(std::max(12 / scene.terrain.area.longer_side(), 1 / kLongestRippleTile));
  if (!scene.water.rivers.empty()) add_rivers(scene, frame, water);
  water.damp_height = float(sea_damp_height(scene.water));
  const double lap = scene.loop_seconds ? *scene.loop_seconds / std::ceil(*scene.loop_seconds) : 1;
  water.flow_phase = float(glm::fract(frame.time / lap));
  water.ripple_strength =
      float(scene.water_look.ripples * std::min(scene.wind.strength_at(frame.time), kRoughestWind));
  water.ripple_drift = ripple_drift(scene, frame.time);
  const WaterParams& params = scene.water;
  water.has_pools = params.has_pools();
  water.soil_depth = float(params.soil.hydraulics.depth);
  if (!params.rain.empty()) add_rain(scene, frame, water);
  water.streaks = falling_water(scene, frame);
  if (!params.rivers.empty() && water.look.river_foam > 0) {
    const std::vector<Streak> spray =
        river_spray(water.surface, water.river_width, frame.camera.pose.position, water.flow_phase);
    water.streaks.insert(water.streaks.end(), spray.begin(), spray.end());
    water.churn =
        churned(water.surface, water.river_width, frame.camera.pose.position, water.river_drift.x);
  }
  return water;
}

/// In a loop they stand still.
Clouds clouds_of(const Scene& scene, const Frame& frame) {
  constexpr double kMetresASecond = 9;  // For each of the wind's speed.
  if (scene.sky.image) return {};
  // Where the water's clock runs fast, they hurry a little too.
  const double haste = std::clamp(std::pow(scene.water.time_scale, 0.25), 1.0, 5.0);
  const dvec2 carried =
      haste * kMetresASecond * wind_travel(scene.wind, scene.loop_seconds ? 0 : frame.time);
  const dvec3 eye = frame.camera.pose.position;
  const double height = std::max(eye.y - height_on(*frame.land, {eye.x, eye.z}), 0.0);
  return {.map = cloud_map(scene.random("clouds").bits()),
          .cover = float(frame.weather.clouds),
          .drift = glm::mod(-carried / Clouds::kBaseMetres, Clouds::kTile),
          .eye = dvec2(eye.x, eye.z) / Clouds::kBaseMetres,
          .clearing_radius = float(0.35 + 0.4 * height / Clouds::kBaseMetres)};
}

ObjectInstance instance_of(const Scene& scene, const Frame& frame, std::size_t index,
                           bool with_water) {
  const ObjectSeepage& seepage = scene.water.objects[index];
  const bool wet = with_water && seepage.wettable;
  ObjectInstance instance{&scene.objects[index], frame.objects[index], seepage.wettable,
                          wet ? &frame.water->objects[index] : nullptr,
                          float(seepage.soil.capacity / 2)};
  if (!seepage.interior) return instance;
  if (wet) instance.within = &frame.water->interiors.at(index);
  instance.hole = seepage.interior->hole;
  instance.soil = seepage.interior->soil.material();
  return instance;
}

}  // namespace

Environment environment_of(const Scene& scene, const Frame& frame) {
  constexpr double kHeavyRain = 25;  // In mm/h. It counts for a half.
  if (!frame.land) return {};
  const Weather& weather = frame.weather;
  const double eye = frame.camera.pose.position.y;
  const Clouds clouds = clouds_of(scene, frame);
  const Fog fog = fog_of(scene, weather, eye);
  return {daylight_of(weather, clouds, fog.depth_over(eye), scene.sky.image != nullptr),
          scene.sky.image,
          haze_of(scene, weather),
          fog,
          clouds,
          float(1 - std::exp2(-weather.rain_mm_per_hour / kHeavyRain)),
          scene.sky.fog_per_metre.highest() > 0,
          !scene.water.rain.empty()};
}

RenderScene make_render_scene(const Scene& scene, const Frame& frame,
                              const std::optional<UprightPlane>& cut) {
  RenderScene made{.ground = ground_of(scene, frame),
                   .stands = frame.foliage,
                   .biotope = frame.biotope,
                   .wind = frame.wind,
                   .water = waters_of(scene, frame),
                   .environment = environment_of(scene, frame),
                   .camera = frame.camera};
  if (frame.land) {
    const CloudShade shade(made.environment.clouds, frame.sunshine->toward,
                           float(frame.land->heights.at(0.5)));
    made.numbering.emplace(scene);
    made.ground.light = {*frame.land, *frame.sunshine, shade};
  }
  if (cut && frame.land) {
    made.cutaway = cutaway_of(scene, frame, cut->in(scene, frame), made.water.surface);
    std::erase_if(made.water.streaks, [&](const Streak& streak) {
      return made.cutaway->distance_before(streak.head) >
             (streak.kind == Streak::Kind::stream ? 2 * streak.width : 0);
    });
  }
  for (std::size_t i = 0; i < frame.objects.size(); ++i) {
    made.objects.push_back(instance_of(scene, frame, i, made.water.state != nullptr));
    show_interior(scene, frame, made.cutaway, made.objects.back(), made.water);
  }
  for (std::size_t i = 0; i < frame.birds->size(); ++i)
    made.flocks.push_back({&scene.flocks[i], &(*frame.birds)[i].mesh, (*frame.birds)[i].each});
  if (frame.next) made.next = std::make_shared<RenderScene>(make_render_scene(scene, *frame.next));
  return made;
}

}  // namespace seep

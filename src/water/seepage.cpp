#include "water/seepage.h"

#include <cmath>

#include <utility>
#include "core/interrupt.h"

namespace seep {
namespace {

/// Keeps a step or a frame that ends exactly on a time from being lost to rounding.
constexpr double kOnTime = 1e-6;

Surroundings with_objects(Surroundings surroundings, std::span<const Object> objects) {
  if (!objects.empty()) surroundings.objects = objects;
  return surroundings;
}

}  // namespace

Seepage::Seepage(const WaterParams& params, Surroundings surroundings)
    : params_(params),
      riders_(surroundings.objects.begin(),
              params.soil_flow ? surroundings.objects.end() : surroundings.objects.begin()),
      surroundings_(with_objects(std::move(surroundings), riders_)),
      surfaces_(params, surroundings_),
      inflow_(params, params.area_over(surroundings_.terrain.area), surfaces_),
      skin_sunshine_(surroundings_.objects.size()),
      moves_(surroundings_.moving_terrain ||
             std::ranges::any_of(surroundings_.objects, &Object::moves)),
      steps_per_second_(pace_of(params, surroundings_.terrain.area).steps_per_second),
      first_step_(-std::llround(params.preroll * steps_per_second_)),
      next_step_(first_step_),
      next_frame_(-std::llround(params.preroll * surroundings_.fps)) {
  if (params.has_surface()) {
    bodies_.emplace(params.bodies, params.area_over(surroundings_.terrain.area),
                    surfaces_.ground->heights());
    bodies_->add_rivers(params, surroundings_.terrain);
  }
  if (params.soil_flow) ground_.emplace(params, surroundings_, *surfaces_.ground);
  move_to(0);
  set_drying(0);
}

void Seepage::move_to(double time) {
  if (surroundings_.moving_terrain && time > 0)
    surfaces_.ground->set_surface(surroundings_.moving_terrain(time));
  follow_land(time);
  surfaces_.set_time(time);
  inflow_.forget_landings();
  find_sunshine(time);
}

void Seepage::find_sunshine(double time) {
  if (params_.sun_drying == 0) return;
  const dvec3 sun = glm::normalize(surroundings_.sun.toward_at(time));
  if (sun.y <= 0) {
    ground_sunshine_ = {};
    for (std::vector<float>& sunshine : skin_sunshine_) sunshine.clear();
    for (auto& [object, interior] : surfaces_.interiors) interior.set_sunshine(nullptr, sun);
    return;
  }
  if (!land_shadow_ || surroundings_.moving_terrain || ground_ || surroundings_.sun.moves())
    land_shadow_.emplace(surfaces_.ground->heights(), params_.area_over(surroundings_.terrain.area),
                         sun);
  const RayCaster shade = surfaces_.shelter_from(sun);
  for (auto& [object, interior] : surfaces_.interiors)
    interior.set_sunshine(
        land_shadow_->covers(interior.frame().place(interior.inside().voxels.box.center()))
            ? nullptr
            : &shade,
        sun);
  const Grid<float> open = surfaces_.ground->exposure(shade, sun);
  ground_sunshine_ = make_grid(
      open.size(), [&](int x, int z) { return land_shadow_->covers_texel(x, z) ? 0 : open(x, z); });
  for (const auto& [object, skin] : surfaces_.skins) {
    std::vector<float>& sunshine = skin_sunshine_[object] = skin.exposure(shade, sun);
    for (std::size_t i = 0; i < sunshine.size(); ++i) {
      if (land_shadow_->covers(skin.center(i))) sunshine[i] = 0;
    }
  }
}

void Seepage::set_drying(double time) {
  const double even = params_.wind_drying * surroundings_.wind_strength(time);
  surfaces_.ground->set_drying(even, params_.sun_drying, ground_sunshine_);
  for (auto& [object, skin] : surfaces_.skins)
    skin.set_drying(even, params_.sun_drying, skin_sunshine_[object]);
  for (auto& [object, interior] : surfaces_.interiors)
    interior.set_drying(even, params_.sun_drying);
}

dvec2 Seepage::travel_at(double time) const {
  return surroundings_.velocity * std::max(time, 0.0) /
         params_.area_over(surroundings_.terrain.area).size * dvec2(params_.resolution);
}

void Seepage::slide_ground(ivec2 shift) {
  surfaces_.ground->slide(
      shift, surroundings_.travelled_pattern(slid_ / dvec2(params_.resolution) *
                                             params_.area_over(surroundings_.terrain.area).size));
}

void Seepage::follow_land(double time) {
  const dvec2 before = std::exchange(slid_, glm::round(travel_at(time)));
  if (before == slid_) return;
  const double stored = stock().stored();
  slide_ground(glm::clamp(slid_ - before, -1e6, 1e6));
  ledger_.outflow += stored - stock().stored();
}

/// Water slides by whole texels, so its maps are moved by what is left.
void Seepage::align_with_land(WaterState& state) const {
  const dvec2 rest = travel_at(double(next_frame_ - 1) / surroundings_.fps) - slid_;
  if (rest == dvec2(0)) return;
  for (Grid<float>* map : {&state.depth, &state.saturation})
    *map =
        make_grid(map->size(), [&](int x, int z) { return interpolate(*map, dvec2(x, z) - rest); });
}

void Seepage::move_to_frame(std::int64_t frame) {
  if (std::exchange(placed_frame_, frame) == frame) return;
  const double time = double(frame) / surroundings_.fps;
  const bool sun_moves = params_.sun_drying > 0 && surroundings_.sun.moves();
  if (moves_) move_to(time);
  if (sun_moves && !moves_) find_sunshine(time);
  if (moves_ || sun_moves || (surroundings_.wind_changes && params_.wind_drying > 0))
    set_drying(time);
}

void Seepage::advance_to(double time) {
  if (params_.is_dry()) return;
  for (; double(next_frame_) <= time * surroundings_.fps + kOnTime; ++next_frame_) {
    stop_if_interrupted();
    const double frame_time = double(next_frame_) / surroundings_.fps;
    step_to(frame_time);
    move_to_frame(next_frame_);
    if (next_frame_ > 0) follow_ground(frame_time);
    apply_boundaries(frame_time);
    surfaces_.ground->end_frame(next_frame_ == 0, ledger_);
    if (next_frame_ == 0) {
      ledger_ = {.initial = stock().stored()};
      for (auto& [object, interior] : surfaces_.interiors) interior.forget_drained();
    }
    if (next_frame_ >= 0 && history_.keeps(next_frame_))
      history_.add({frame_time * params_.time_scale, stock()});
  }
  step_to(time);
}

/// Where water lands depends on the ground's shape only if something can shelter it.
void Seepage::follow_ground(double time) {
  const auto slants = [](const Rain& rain) { return rain.slant != dvec2(0); };
  if (!ground_ ||
      (riders_.empty() && params_.sun_drying == 0 && std::ranges::none_of(params_.rain, slants)))
    return;
  for (Object& object : riders_) object.ride = ride_of(object, *ground_->change(), time);
  move_to(time);
  set_drying(time);
}

void Seepage::step_to(double time) {
  while (ground_ && double(ground_steps_ + 1) <= time * ground_->steps_per_second() + kOnTime) {
    step_water_to(double(++ground_steps_) / ground_->steps_per_second());
    ground_->step(ledger_);
  }
  step_water_to(time);
}

void Seepage::step_water_to(double time) {
  const auto time_of = [&](std::int64_t step) { return double(step) / steps_per_second_; };
  for (; double(next_step_ + 1) <= time * steps_per_second_ + kOnTime; ++next_step_) {
    stop_if_interrupted();
    move_to_frame(next_frame_);
    const double age = time_of(next_step_ - first_step_);
    surfaces_.begin_step(age, ledger_);
    inflow_.pour({time_of(next_step_), time_of(next_step_ + 1)}, ledger_);
    surfaces_.step(age, ledger_);
  }
  surfaces_.ground->catch_up(ledger_);
}

void Seepage::apply_boundaries(double time) {
  if (!bodies_) return;
  bodies_->set_time(time);
  for (const River& river : params_.rivers) {  // What it has carried since the last frame.
    const double volume = river.params.rate * params_.time_scale / surroundings_.fps;
    ledger_.added += volume;
    ledger_.outflow += volume;
  }
  for (Domain* domain : surfaces_.domains()) domain->apply_boundaries(*bodies_, ledger_);
}

Ledger Seepage::stock() const {
  Ledger ledger = ledger_;
  for (const Domain* domain : surfaces_.domains()) domain->take_stock(ledger);
  return ledger;
}

WaterState Seepage::state(Wanted wanted) {
  WaterState state;
  if (wanted.depth) state.depth = surfaces_.ground->depth();
  if (wanted.underground) {
    state.table = surfaces_.ground->table();
    state.front = surfaces_.ground->front();
  }
  for (const auto& [object, interior] : surfaces_.interiors)
    state.interiors[object] = interior.state();
  state.saturation = surfaces_.ground->saturation();
  align_with_land(state);
  if (wanted.objects) {
    state.objects.resize(surroundings_.objects.size());
    for (auto& [object, skin] : surfaces_.skins) {
      const bool porous = surroundings_.objects[object].is_porous();
      state.objects[object] =
          skin.maps(porous ? &state.interiors[object].moisture : nullptr, wanted.depth);
    }
  }
  if (bodies_) state.river_levels = bodies_->river_levels();
  if (!params_.bodies.empty()) {
    bodies_->set_time(double(next_frame_ - 1) / surroundings_.fps);
    state.levels = make_grid(params_.resolution,
                             [&](int x, int z) { return bodies_->body_at_texel(x, z).level; });
    state.sea_level = bodies_->sea_level();
  }
  state.peak_depth = surfaces_.ground->peaks();
  state.velocity = surfaces_.ground->velocity();
  if (ground_) {
    state.ground = ground_->change();
    state.soil_ledger = ground_->stock();
  }
  state.ledger = stock();
  state.history = history_.entries();
  if (!history_.keeps(next_frame_ - 1))
    state.history.push_back(
        {double(next_frame_ - 1) / surroundings_.fps * params_.time_scale, state.ledger});
  return state;
}

void Seepage::serialise(Snapshot& snapshot) {
  snapshot.serialise(next_step_, next_frame_, ledger_.initial, ledger_.added, ledger_.infiltrated,
                     ledger_.evaporated, ledger_.outflow);
  const dvec2 slid = slid_;
  snapshot.serialise(slid_.x, slid_.y);
  if (slid != slid_) slide_ground({0, 0});
  history_.serialise(snapshot);
  surfaces_.serialise(snapshot);
  if (ground_) {
    snapshot.serialise(ground_steps_);
    ground_->serialise(snapshot);
  }
  // A level depends on how its vessel stands, which a restored one has yet to hear.
  if (!surfaces_.interiors.empty() && next_frame_ > 0) move_to_frame(next_frame_ - 1);
  if (next_frame_ > 1) follow_ground(double(next_frame_ - 1) / surroundings_.fps);
}

void Seepage::wake() {
  for (Domain* domain : surfaces_.domains()) domain->wake();
}

}  // namespace seep

// One frame as something to draw or to export: plain data, with no OpenGL in it.
#pragma once

#include "render/scene/air.h"
#include "render/scene/churn.h"
#include "render/scene/cutaway.h"
#include "render/scene/daylight.h"
#include "render/scene/land_light.h"
#include "render/scene/numbering.h"
#include "render/scene/streak.h"
#include "render/scene/view.h"

namespace seep {

/// A tiling texture on the land, as two rows that take x, z and 1 to its coordinates.
struct LaidTexture {
  vec3 u, v;
};

struct Ground {
  std::shared_ptr<const HeightField> terrain;
  std::shared_ptr<const Land> land;            ///< Null unless it is to be lit.
  LandLight light;                             ///< It comes with the land.
  std::shared_ptr<const GroundChange> change;  ///< Null without soil flow.
  bool moves = false;
  bool level = false;  ///< Right to the horizon.
  dvec2 travel{0, 0};
  Interval full_height;  ///< In any frame.
  float fray = 0;        ///< As `fray_of` gives it.
  const GroundParams* materials = nullptr;
  double grain_per_metre = 0;
  LaidTexture grain;
  LaidTexture broad;        ///< Octave 0 of those that give it detail at every range.
  int broadest_octave = 0;  ///< Those under 0 are for the horizon, and cannot slide or repeat.
  LaidTexture close;  ///< It holds 16 × 16 tiles of pebbles and fallen leaves, at their true size.
  vec2 ripple_way{1, 0};  ///< Across the ripples in sand.
  vec2 lee_way{0};        ///< The way that the slip faces of dunes face. It is 0 if there are none.
  NoiseParams sward;      ///< Gives plants drier and lusher patches.
};

struct ObjectInstance {
  const Object* object;  ///< Its name, its mesh, which others may share, and its materials.
  Pose pose;
  bool wettable = false;
  const WetMaps* water = nullptr;  ///< Null if it is not, or if the frame has no water.
  float film = 0;                  ///< The depth of free water that covers it, in metres.

  const InteriorState* within = nullptr;  ///< Null if it has no interior, or the frame no water.
  double hole = 0;                        ///< The diameter of one that its mesh lacks.
  Material soil;
  /// These are in the space of its mesh, with UVs in metres. They may be empty.
  Mesh soil_top, cut_face;
};

struct FlockInstance {
  const FlockParams* flock;
  const Mesh* mesh;  ///< All its birds, in the world.
  std::span<const Bird> birds;
};

struct Waters {
  Area area;                                ///< What its maps tile.
  std::shared_ptr<const WaterState> state;  ///< Null if the scene is dry.
  WaterLook look;
  Mesh surface;                ///< Its first part is the water bodies, and any second the rivers.
  std::optional<Churn> churn;  ///< If rivers foam, pictures show this in its place.
  Mesh pools;                  ///< In vessels.
  float mirror_range = HUGE_VALF;  ///< Further from the eye, rivers mirror only the sky.
  bool mirror_in_range = true;
  float ripples_per_metre = 1;
  vec2 river_drift{0};  ///< Of two layers of ripples, in tiles.
  float river_width = 1;
  float mirror_level = 0;  ///< Of the one that mirrors land and plants, and not only the sky.
  float damp_height = 0;   ///< Above the sea, past the terrain's edge.
  float flow_phase = 0;
  float ripple_strength = 0;
  vec4 ripple_drift{0};  ///< Of two layers of ripples, in tiles.
  std::vector<Streak> streaks;
  bool has_pools = false;
  float soil_depth = 0;
  float wetting = 0;  ///< This and the next are as Weather has them.
  float sprinkling = 0;
  float ring_turns = 0;  ///< How many rings a spot has had. They come round after `ring_laps`.
  float ring_laps = 1;
  /// What rain leaves past the terrain's edge: the terrain's usual saturation and depth in films,
  /// and the share of it that puddles cover.
  vec3 outlying{0};
};

/// The lights, and the air.
struct Environment {
  Daylight daylight;
  std::shared_ptr<const Grid<vec3>> sky_image;  ///< If there is one, it is the sky.
  Haze haze;
  Fog fog;
  Clouds clouds;
  float rainfall = 0;  ///< From 0 to 1, in a downpour.
  /// These hold for any frame of the shot, so that its shaders stay the same.
  bool has_fog = false;
  bool has_rain = false;
};

struct RenderScene {
  Ground ground;
  /// Each is a model and its instances, at rest. A Bender applies `wind`.
  std::shared_ptr<const std::vector<Stand>> stands;
  std::shared_ptr<const Biotope> biotope;  ///< Null unless some of them are sown.
  WindField wind;
  std::vector<ObjectInstance> objects;
  std::vector<FlockInstance> flocks;
  Waters water;
  Environment environment;
  Camera camera;
  std::optional<Cutaway> cutaway;
  std::optional<Numbering> numbering;  ///< It comes with the land.
  /// The following frame's terrain, wind, poses, birds and camera, if motion is needed.
  std::shared_ptr<const RenderScene> next;
};

/// That part alone. It is empty if the frame has no land.
Environment environment_of(const Scene& scene, const Frame& frame);

/// It has what the frame has, and points into both, which must outlive it.
RenderScene make_render_scene(const Scene& scene, const Frame& frame,
                              const std::optional<UprightPlane>& cut = std::nullopt);

}  // namespace seep

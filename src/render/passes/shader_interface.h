// The uniforms and textures that the shaders of a lit render share. Each is declared here alone.
#pragma once

#include "gl/program.h"
#include "gl/texture.h"

namespace seep {

inline constexpr int kMostCascades = 7;

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no others.
// clang-format off
SEEP_UNIFORM_BLOCK(ViewBlock, 0,
  vec4 eye;  // w is 0 for an orthographic view.
  vec3 forward;
  float pixel_metres;  // At a depth of 1 m, unless the view is orthographic.
  mat4 mirror_from_world;  // To the mirror's texture.
  vec2 handovers;  // As SownPlants has them.
  float air_light_at_eye;
  float mirror_level;
  float under_mirror;  // How far the eye is, in a mirror's own view, and otherwise 0.
  float view_padding;
  float mirrors_later;  // 1 if what pools mirror is added to the finished picture.
  float pixel_metres_of_camera;  // In a mirror too.
);

// As Daylight, Haze, Fog and Clouds have them.
SEEP_UNIFORM_BLOCK(SkyBlock, 5,
  vec3 toward_sun;      float haze_per_metre;
  vec3 sun_color;       float horizon_per_metre;
  vec3 sky_light;       float sky_blur_rows;
  vec3 disc_color;      float stars;
  vec3 horizon_color;   float fog_per_metre;
  vec3 glow_color;      float fog_top;
  vec3 thin_haze;       float fog_thinning;
  vec3 fog_color;       float rainfall;
  vec3 sun_on_clouds;   float cloud_cover;
  vec3 sky_on_clouds;   float cloud_threshold;
  vec3 overcast_color;  float overcast;
  vec3 mean_cloud;      float cloud_clearing;
  vec2 glow_heading;    vec2 cloud_origin;
  vec2 cloud_drift;     vec2 sky_padding;
  // A SkyWindow's heading, and one over its span and its top. The last is below 0 if there is none.
  vec4 cloud_window;
  // A way's products with the first two, over that with the third, place it in the shafts' picture.
  vec3 shaft_right;     float fog_billows;
  vec3 shaft_down;      float down_padding;
  vec3 shaft_forward;   float forward_padding;
);

SEEP_UNIFORM_BLOCK(EnvironmentBlock, 1,
  vec2 terrain_colors_size;  float canopy_height;  float canopy_layers;
  vec4 canopy_area;  // Its origin, and one over its size.
  vec4 gust_area;
  vec3 canopy_window;  float cover_cells;  // Its middle in x and z, and one over its radius or 0.
  vec2 cover_heights;  vec2 wind_way;  // The first is of the tall layer and the low one.
  vec3 leaf_tint;  float cover_patches;
  vec4 crowns;  // The traits of the tall layer, and its build: see CrownForm.
  vec4 build;
);

SEEP_UNIFORM_BLOCK(GroundBlock, 2,
  vec4 terrain_area;
  vec4 water_area;
  vec3 grain_u;     float grain_per_metre;
  vec3 grain_v;     float grain_strength;
  vec3 broad_u;     float grain_texels;
  vec3 broad_v;     float ripple_texels;
  vec3 close_u;     float close_texels;
  vec3 close_v;     float moss;
  vec3 sand_color;  float snow_level;
  vec3 grass_color; float snow_fray;
  vec3 snow_color;  float ripples_per_metre;
  vec2 river_drift; float river_width;  float mirror_range;
  vec3 soil_color;  float mud;  // 1 if flooded grass turns to soil.
  vec3 rock_color;  float water_film;
  vec3 water_color; float water_clarity;
  vec4 ripple_drift;
  float sea_level;  float damp_height;  float ripple_strength;  float foam;
  vec2 wet_darkening;  float flow_phase;  float riverbed;  // 1 if soaked ground is cobbled.
  vec3 pool_color;  float soil_depth;
  vec3 outlying_water;  float wetting;  // These and the next are as Waters has them.
  float ring_turns;  float ring_laps;  float sprinkling;  float marks_thickness;
  vec2 lee_way;  float broadest_octave;  float bedding;
  float level_beds;  float fade_from;  float weed;  float river_foam;
  vec4 stage_colors[6];
);

SEEP_UNIFORM_BLOCK(ShadowBlock, 3,
  mat4 light_from_world;  // Metres across and down the sun's rays, and a reversed depth.
  // For each cascade, the coarsest first: its middle, its presence and its texels in a metre.
  vec4 cascade_places[7];
  // In texels: its middle in the atlas, and how far from that it may be read. Zeros if it is unused.
  vec4 cascade_texels[7];
  vec4 shadow_reach;  // The middle of the ball that sown plants cast shadows in, and one over its radius.
  vec2 shadow_texel;  float shadow_depth_metres;  float widest_penumbra;  // The last is in texels.
);

SEEP_UNIFORM_BLOCK(MaterialBlock, 4,
  vec3 albedo;      float roughness;
  vec4 patch_area;  // Its origin, and one over its size.
  vec2 albedo_map_size;  float variation;  float plant_height;
  float translucency;  float material_padding;  vec2 more_padding;
  vec4 own_crowns;  // The traits of its species, and its build.
  vec4 own_build;
);
// clang-format on
// NOLINTEND(modernize-avoid-c-arrays)
static_assert(std::size(ShadowBlock{}.cascade_places) == kMostCascades);

/// Where each texture is bound. The names are the shaders'.
enum class Unit {
  points = 1,
  albedo_map,
  terrain_colors,
  grain_map,
  ripple_map,
  cloud_map,
  sky_image,
  sky_blur,
  sky_irradiance,
  sward_map,
  canopy_floor,
  canopy_volume,
  canopy_sides,
  water_map,
  level_map,
  flow_map,
  mirror_map,
  shadow_map,
  blocker_map,
  instances,
  octave_map,
  share_map,
  pebble_map,
  litter_map,
  tall_cover,
  low_cover,
  gust_map,
  fracture_map,
  cloud_puffs,
  cloud_view,
  shaft_view,
  table_map,
  marks_map,
  drift_map,
  rib_map,
  lie_map,
  stand_map,
};

inline void bind(const gl::Texture& texture, Unit unit) {
  texture.bind(int(unit));
}

gl::ShaderLibrary lit_shaders();

}  // namespace seep

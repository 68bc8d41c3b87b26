#include "render/passes/shader_interface.h"

#include "render/shader_files.h"

namespace seep {

gl::ShaderLibrary lit_shaders() {
  return {shader_files(),
          {ViewBlock::layout(), SkyBlock::layout(), EnvironmentBlock::layout(),
           GroundBlock::layout(), ShadowBlock::layout(), MaterialBlock::layout()},
          {"points",       "albedo_map",    "terrain_colors", "grain_map",      "ripple_map",
           "cloud_map",    "sky_image",     "sky_blur",       "sky_irradiance", "sward_map",
           "canopy_floor", "canopy_volume", "canopy_sides",   "water_map",      "level_map",
           "flow_map",     "mirror_map",    "shadow_map",     "blocker_map",    "instances",
           "octave_map",   "share_map",     "pebble_map",     "litter_map",     "tall_cover",
           "low_cover",    "gust_map",      "fracture_map",   "cloud_puffs",    "cloud_view",
           "shaft_view",   "table_map",     "marks_map",      "drift_map",      "rib_map",
           "lie_map",      "stand_map"}};
}

}  // namespace seep

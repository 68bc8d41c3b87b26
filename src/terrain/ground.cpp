#include "terrain/ground.h"

#include <cmath>

namespace seep {
namespace {

/// What decides the material at one point.
struct Spot {
  float height;
  float steepness;  ///< Rise per metre.
  float patch;      ///< Broad noise, mostly within ±1.
  float tone;       ///< Other broad noise.
  float grain;      ///< Fine noise.
  float flow;
  float sediment;
  float riverbed;  ///< 1 in a river, and 0 a little way up its bank.
  float wash;      ///< 1 on the sand of a dry stream.
};

float ramp(float value, float middle, float half_width) {
  return glm::smoothstep(middle - half_width, middle + half_width, value);
}

/// Layers the five materials. Noise pushes each boundary about, so that none is a contour line.
class Materials {
 public:
  Materials(const GroundParams& ground, const TerrainParams& terrain)
      : ground_(ground),
        dunes_(terrain.dunes),
        // The second term makes a cover of 0 mean none, and 1 mean all.
        barest_grass_(float(ground.grass_cover + 2 * std::pow(2 * ground.grass_cover - 1, 15))),
        cliff_(float(std::tan(to_radians(ground.rock_slope_degrees)))),
        fray_(float(fray_of(terrain))) {}

  /// Inlined, its shares stay in registers.
  [[nodiscard, gnu::always_inline]] GroundShares shares(const Spot& spot) const {
    const float steep = spot.steepness / cliff_ + 0.12F * spot.grain + 0.08F * spot.patch;
    const float height = spot.height + fray_ * (spot.patch + 0.6F * spot.grain);
    GroundShares shares{};
    const auto lay = [&](GroundMaterial material, float cover) {
      if (cover == 0) return;
      for (float& share : shares) share *= 1 - cover;
      shares[std::size_t(material)] += cover;
    };
    lay(GroundMaterial::grass, 1);
    // Grass does well on what erosion has laid down, but streams keep their beds bare.
    const float bare = 0.5F + 0.36F * spot.patch + 0.16F * spot.grain +
                       0.3F * ramp(steep, 1, 0.4F) - 0.4F * spot.sediment;
    lay(GroundMaterial::soil, ramp(bare, barest_grass_, 0.25F));
    if (ground_.sand_below)
      lay(GroundMaterial::sand, 1 - ramp(height, float(*ground_.sand_below), fray_));
    // Nothing grows just under the snow.
    const float alpine =
        ground_.snow_above ? ramp(height + 2 * fray_, float(*ground_.snow_above), 2.5F * fray_) : 0;
    lay(GroundMaterial::rock,
        glm::max(ramp(steep, 1, 0.14F) * above_dunes(dunes_, spot.height), alpine));
    lay(GroundMaterial::soil,
        0.7F * ramp(spot.flow * (0.6F + 0.7F * std::min(steep, 1.0F)) + 0.06F * spot.grain, 0.75F,
                    0.3F));
    lay(GroundMaterial::sand, spot.wash * (1 - ramp(steep, 0.65F, 0.15F)));
    lay(GroundMaterial::soil, std::max(spot.riverbed, shore(spot) * (1 - ramp(steep, 1, 0.14F))));
    lay(GroundMaterial::rock,
        0.7F * shore(spot) * ramp(steep, 0.35F, 0.25F));  // Waves leave only shingle on a slope.
    if (ground_.snow_above) {
      // It lingers in gullies. Among crags, those are not as low as the pastures.
      float sunny = steep - 2 * spot.flow;
      if (ground_.crags > 0) sunny = std::max(sunny, -0.45F);
      const float lying = ramp(height - 2 * fray_ * sunny, float(*ground_.snow_above), fray_ / 2);
      lay(GroundMaterial::snow, lying * (1 - ramp(steep, 1.5F, 0.15F)) * (1 - spot.riverbed));
    }
    return shares;
  }

  [[nodiscard]] vec3 color(const Spot& spot, const GroundShares& shares) const {
    const auto [soil, sand, rock, grass, snow] = shares;
    const vec3 sward = ground_.grass.srgb * (1.0F + spot.tone * vec3(0.2F, 0.09F, 0.05F) -
                                             spot.flow * vec3(0.3F, 0.12F, 0.15F));
    const vec3 earth = soil * (1 + 0.3F * shore(spot)) * ground_.soil.srgb +
                       sand * ground_.sand.srgb +
                       rock * (1 + 0.15F * spot.tone) * ground_.rock.srgb + grass * sward;
    return earth * (1 + 0.16F * float(ground_.grain) * spot.grain) + snow * ground_.snow.srgb;
  }

 private:
  /// 1 under a sea and on its beaches, whose silt and shingle are washed pale. They come and go.
  [[nodiscard]] float shore(const Spot& spot) const {
    if (ground_.shore == 0) return 0;
    const auto over = float((spot.height - ground_.sea_level) / ground_.shore);
    return 1 - ramp(over, std::max(0.7F + 0.7F * spot.tone + 1.1F * spot.grain, -0.4F), 0.5F);
  }

  const GroundParams& ground_;
  std::optional<Dunes> dunes_;
  float barest_grass_;
  float cliff_;
  float fray_;
};

/// A grid of `value_of(spot)`.
template <class Function>
auto map_spots(const GroundParams& ground, const TerrainParams& terrain, const HeightField& field,
               ivec2 size, double time, const Function& value_of) {
  SamplePoints points = cells_of(field.area, size);
  points.first -= terrain.travel(time);
  const auto pattern = [&](std::uint32_t stream, double waves, int octaves, double gain) {
    const double frequency = waves / terrain.area.longer_side();
    const NoiseParams noise{.seed = ground.seed + stream,
                            .frequency = frequency,
                            .octaves = octaves,
                            .gain = gain,
                            .repeat = frequency * terrain.repeat(),
                            .wrap = terrain.noise.wrap};
    return sample_noise(noise, points, 0, glm::max(points.spacing.x, points.spacing.y));
  };
  const Grid<float> patches = pattern(0, 5, 4, 0.6);
  const Grid<float> tones = pattern(1, 2.3, 4, 0.6);
  const Grid<float> grain = pattern(2, 41, 4, 0.8);
  const Grid<float> heights = at_cell_centers(field.heights, size);
  const Grid<vec2> slopes = at_cell_centers(slopes_of(field), size);
  const Wear wear = field.wear ? Wear{at_cell_centers(field.wear->flow, size),
                                      at_cell_centers(field.wear->sediment, size)}
                               : Wear();
  const Grid<Bank> banks = field.banks ? at_cell_centers(*field.banks, size) : Grid<Bank>();
  const auto riverbed = [&](int x, int z) {
    if (banks.empty()) return 0.0F;
    const Bank& bank = banks(x, z);
    return 1 -
           ramp(bank.from_edge / (bank.from_middle - bank.from_edge) + grain(x, z), 0.15F, 0.25F);
  };
  const Grid<float> washes =
      field.across_washes ? at_cell_centers(*field.across_washes, size) : Grid<float>();
  const Grid<float> bars = washes.empty() ? Grid<float>() : pattern(4, 130, 2, 0.8);  // Of gravel.
  const auto wash = [&](int x, int z) {
    return washes.empty() ? 0
                          : std::min(0.8F + 1.6F * bars(x, z), 1.0F) *
                                (1 - ramp(washes(x, z) + 3 * grain(x, z), 0.9F, 0.9F));
  };
  return make_grid(size, [&](int x, int z) {
    return value_of(Spot{heights(x, z), glm::length(slopes(x, z)), 4 * patches(x, z),
                         4 * tones(x, z), 4 * grain(x, z), field.wear ? wear.flow(x, z) : 0,
                         field.wear ? wear.sediment(x, z) : 0, riverbed(x, z), wash(x, z)});
  });
}

}  // namespace

Grid<vec3> ground_albedo(const GroundParams& ground, const TerrainParams& terrain,
                         const HeightField& field, ivec2 size, double time) {
  return bake_materials(ground, terrain, field, size, time).colors;
}

GroundMaps bake_materials(const GroundParams& ground, const TerrainParams& terrain,
                          const HeightField& field, ivec2 size, double time) {
  if (ground.texture && field.area.size == terrain.area.size)
    return {to_rgb(*ground.texture, size)};
  if (ground.texture) {
    const Grid<vec3> colors = to_rgb(
        *ground.texture, glm::max(ivec2(dvec2(size) * terrain.area.size / field.area.size), 1));
    return {make_grid(size, [&](int x, int z) {
      return sample_cells(colors,
                          reflected_fraction(terrain.area, field.area.at(cell_center(x, z, size))));
    })};
  }
  const Materials materials(ground, terrain);
  const Interval heights = terrain.full_height();
  if (ground.palette) {
    return {map_spots(ground, terrain, field, size, time, [&](const Spot& spot) {
      return glm::clamp(
          ground.palette->face_color(heights.fraction(spot.height)).srgb * (1 + 0.1F * spot.grain),
          0.0F, 1.0F);
    })};
  }
  const auto both = map_spots(ground, terrain, field, size, time, [&](const Spot& spot) {
    const GroundShares shares = materials.shares(spot);
    return std::pair(glm::clamp(materials.color(spot, shares), 0.0F, 1.0F),
                     Texel(255.0F * vec4(shares[1], shares[2], shares[3], shares[4]) + 0.5F));
  });
  return {make_grid(size, [&](int x, int z) { return both(x, z).first; }),
          make_grid(size, [&](int x, int z) { return both(x, z).second; })};
}

Grid<GroundShares> ground_shares(const GroundParams& ground, const TerrainParams& terrain,
                                 const HeightField& field, ivec2 size, double time) {
  const Materials materials(ground, terrain);
  return map_spots(ground, terrain, field, size, time,
                   [&](const Spot& spot) { return materials.shares(spot); });
}

Grid<float> ground_pattern(const GroundParams& ground, const Area& area, ivec2 size) {
  if (ground.texture) {
    const Grid<vec3> colors = to_rgb(*ground.texture, size);
    return make_grid(size, [&](int x, int z) { return glm::dot(colors(x, z), vec3(1)) / 3; });
  }
  const NoiseParams noise{
      .seed = ground.seed + 3, .frequency = 20.5 / area.longer_side(), .octaves = 3, .gain = 0.8};
  Grid<float> pattern = sample_noise(noise, cells_of(area, size), 0);
  for (float& value : pattern.values()) value = glm::clamp(0.4F + 2 * value, 0.0F, 1.0F);
  return pattern;
}

}  // namespace seep

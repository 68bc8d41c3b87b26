#pragma once

#include <optional>
#include <span>
#include <vector>

#include <memory>
#include "core/grid.h"
#include "core/math.h"
#include "motion/track.h"

namespace seep {

/// One scale of gusts: weight · S((frequency·x, frequency·z, speed·T) + offset).
struct WindLayer {
  double frequency = 0.05;
  double speed = 0.5;
  double weight = 1;
};

/// Bands of stronger wind that travel downwind.
struct Gusts {
  double strength = 1;
  double spacing = 10;  ///< In metres.
  double speed = 4;     ///< In m/s.
};

/// Eddies that neither gather nor scatter air.
struct Curl {
  double strength = 0.5;
  double frequency = 0.1;
};

struct WindParams {
  dvec2 direction{1, 0.5};  ///< Not zero. Its length does not matter.
  double speed = 1.5;
  double strength = 0.2;
  dvec3 offset{0, 0, 0};
  std::vector<WindLayer> layers{{0.05, 0.5, 0.7}, {0.5, 2, 0.3}};  ///< Swell and turbulence.
  std::optional<double> loop_seconds;  ///< If given, the gusts come round in this time.

  /// These three are in units of `strength`.
  double lean = 0;
  std::optional<Gusts> gusts;
  std::optional<Curl> curl;
  double shelter = 0;            ///< The share of the wind that a ridge keeps from its lee.
  std::optional<Track<2>> keys;  ///< Strength, and the direction as radians from x towards z.
  dvec2 pivot{0, 0};             ///< Fronts turn about this as the direction changes.

  [[nodiscard]] double strength_at(double time) const { return keys ? keys->at(time).x : strength; }
};

/// The wind at one moment.
struct WindField {
  struct Layer {
    float frequency;
    vec3 shift;
    float strength;
  };
  vec2 direction{1, 0};  ///< Of length 1.
  std::vector<Layer> layers;
  float most_push = 0;  ///< At any place and time.

  float lean = 0;
  struct Fronts {
    vec2 pivot;
    float per_metre, phase, strength;
    vec3 shift;
  };
  std::optional<Fronts> fronts;
  std::vector<Layer> curls;
  std::vector<Layer> flutter;  ///< Quick and fine, for leaves. It is no part of the push.
  std::vector<Layer> limbs;    ///< Between that and the push in pace.
  /// The share of the wind that the land lets through, at the vertices of a grid over `area`.
  std::shared_ptr<const Grid<float>> exposure;
  Area area;

  [[nodiscard]] float exposure_at(vec2 point) const {
    return exposure ? sample_vertices(*exposure, area.fraction(point)) : 1;
  }
  /// Without any layer but the broadest: what a trunk feels.
  [[nodiscard]] WindField broad() const;
};

/// It has no `exposure`: see ShelteredWind.
WindField wind_at(const WindParams& wind, double time);

/// How far the wind pushes the tip of a plant in the open at each point, as a share of the plant's
/// height: along `direction`, and across it, towards its turn from x to z. All have one length, but
/// `across` may be empty if there are no curls.
void sample_wind(const WindField& wind, std::span<const float> x, std::span<const float> z,
                 std::span<float> along, std::span<float> across = {});

/// The same for its `flutter` or its `limbs`.
void sample_layers(std::span<const WindField::Layer> layers, std::span<const float> x,
                   std::span<const float> z, std::span<float> values);

/// The push along x and z at any points, with shelter.
std::vector<vec2> wind_vectors(const WindField& wind, std::span<const vec2> points);

}  // namespace seep

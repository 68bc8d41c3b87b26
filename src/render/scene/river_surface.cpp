#include "render/scene/river_surface.h"
#include "core/random.h"

namespace seep {

namespace {

constexpr std::uint32_t kColumns = 25;
/// Within this many widths of the eye, broken water has standing waves, and rows to show them.
constexpr double kWavyWidths = 24;
constexpr int kWavyRows = 4;  ///< For each reach.

/// How steep the water looks at a distance along it. It slides darkly over the lip of a drop, and
/// stays white for some way below it.
double gradient_at(const River& river, double along) {
  constexpr double kSteepestTrail = 0.14;
  const auto fall = [&](double at) {
    return (river.water_at(at - 3.5 * river.step).level -
            river.water_at(at + 1.5 * river.step).level) /
           (5 * river.step);
  };
  double gradient = fall(along);
  for (int back = 1; back < 8; ++back) {
    gradient = std::max(
        gradient, (1 - back / 8.0) * std::min(fall(along - back * river.step), kSteepestTrail));
  }
  return gradient;
}

/// Smooth noise from -1 to 1, with a lump in each unit square.
double lumps(Random random, dvec2 place) {
  const auto knot = [&](int x, int y) {
    return random.fork(std::int64_t(std::floor(place.x)) + x)
        .fork(std::int64_t(std::floor(place.y)) + y)
        .uniform(-1, 1);
  };
  const dvec2 share = glm::smoothstep(0.0, 1.0, glm::fract(place));
  return glm::mix(glm::mix(knot(0, 0), knot(1, 0), share.x),
                  glm::mix(knot(0, 1), knot(1, 1), share.x), share.y);
}

class Ribbon {
 public:
  Ribbon(const River& river, double drift, Mesh& mesh) : river_(river), drift_(drift), mesh_(mesh) {
    constexpr double kDoublingGradient = 0.05;  // Of the speed.
    double travel = 0;
    for (std::size_t i = 0; i < river.reaches.size(); ++i) {
      const double gradient = gradient_at(river, double(i) * river.step);
      // Only part of a drop counts, so that a fall is drawn out into streaks.
      const double drop = i == 0 ? 0 : river.reaches[i - 1].level - river.reaches[i].level;
      travel += std::hypot(river.step, 0.4 * drop) / river.params.width /
                (1 + std::min(gradient / kDoublingGradient, 1.5));
      currents_.push_back({gradient, travel});
    }
  }

  void add(dvec3 eye) {
    const auto waviness_at = [&](double along) {
      const Reach reach = river_.water_at(along);
      const double widths =
          glm::distance(eye, {reach.place.x, reach.level, reach.place.y}) / river_.params.width;
      return double(ease_in(kWavyWidths - widths, kWavyWidths / 2));
    };
    // A row past each end covers the bed, which is round there.
    add_row(0, -1, 0);
    for (std::size_t i = 0; i < river_.reaches.size(); ++i) {
      const bool wavy = i + 1 < river_.reaches.size() && waviness_at(double(i) * river_.step) > 0;
      for (int row = 0; row < (wavy ? kWavyRows : 1); ++row) {
        const double along = (double(i) + double(row) / kWavyRows) * river_.step;
        add_row(along, 0, waviness_at(along));
      }
    }
    add_row(river_.length(), 1, 0);
  }

 private:
  struct Current {
    double gradient;
    double travel;  ///< In widths. Fast water draws it out.
  };

  [[nodiscard]] Current current_at(double along) const {
    const double place = std::clamp(along / river_.step, 0.0, double(currents_.size() - 1));
    const Current& a = currents_[std::size_t(place)];
    const Current& b = currents_[std::size_t(std::ceil(place))];
    return {glm::mix(a.gradient, b.gradient, glm::fract(place)),
            glm::mix(a.travel, b.travel, glm::fract(place))};
  }

  /// From about -1 to 1. Large waves stand over the bed's rocks, and small ones slop about on them.
  [[nodiscard]] double wave_at(dvec2 in_widths) const {
    constexpr double kSlopsInATile = 6;
    const Random random = Random(river_.params.seed).fork("waves");
    const double phase = lumps(random.fork(1), 13.0 * in_widths) + kSlopsInATile * drift_;
    return 0.8 * lumps(random, 5.5 * in_widths) + 0.36 * std::sin(2 * kPi * phase);
  }

  /// `past` is -1 or 1 for a row beyond an end.
  void add_row(double along, double past, double waviness) {
    const double width = river_.params.width;
    const Random random(river_.params.seed);
    const Reach reach = river_.water_at(along);
    const dvec2 way = glm::normalize(river_.at(along + river_.step).place -
                                     river_.at(along - river_.step).place + 1e-12);
    const double reach_out = reach.half_width + 0.9 * reach.cell;
    const double travel = current_at(along).travel + past * reach_out / width;
    // Where it ends in other water, that lies on top.
    const double sunk = past > 0 ? 0.1 * river_.params.depth : 0;
    for (std::uint32_t column = 0; column < kColumns; ++column) {
      const double out = reach_out * (2.0 * column / (kColumns - 1) - 1);
      const dvec2 place = reach.place + out * dvec2(-way.y, way.x) + past * reach_out * way;
      const dvec2 in_widths = dvec2(out, along) / width;
      const double off_bank = ease_in(reach_out - std::abs(out), 0.5 * reach_out);
      // Tongues of water run on over a drop, so that its lip is ragged.
      const double lagged =
          along - 0.2 * width * off_bank * (0.1 + 0.7 * lumps(random, in_widths * dvec2(3.5, 0.6)));
      const double gradient = current_at(lagged).gradient;
      const double broken = waviness * off_bank * ease_in(gradient - 0.005, 0.06);
      const double wave = broken > 0 ? wave_at(in_widths) : 0;
      // Beside a drop the bank falls too, so the water is cambered to stay under it.
      const double aside = std::abs(out) / reach.half_width;
      const double fall = std::max(gradient, current_at(lagged + 2 * river_.step).gradient);
      const double tucked =
          std::min(0.6 * fall * reach.half_width * std::pow(aside, 4), 2 * river_.params.depth);
      const double swell = (0.24 * river_.params.depth + 0.07 * width * std::min(gradient, 0.4)) *
                           ease_in(1.15 - aside, 0.7);
      const double rise = swell * broken * wave - sunk - tucked;
      const auto last = std::uint32_t(mesh_.positions.size());
      mesh_.positions.emplace_back(place.x, river_.water_at(lagged).level + rise, place.y);
      // Their crests are the whitest. What is tucked away throws up no spray.
      const dvec2 tilt =
          gradient * (1 + 0.9 * broken * wave) * (1 - ease_in(tucked, river_.params.depth)) * way;
      mesh_.normals.emplace_back(glm::normalize(dvec3(tilt.x, 1, tilt.y)));
      mesh_.uvs.emplace_back(in_widths.x, travel);
      if (past < 0 || column == 0) continue;
      mesh_.parts.back().triangles.push_back({last - kColumns - 1, last - kColumns, last});
      mesh_.parts.back().triangles.push_back({last - kColumns - 1, last, last - 1});
    }
  }

  const River& river_;
  double drift_;
  Mesh& mesh_;
  std::vector<Current> currents_;  ///< At each reach.
};

}  // namespace

void add_river_surfaces(Mesh& mesh, std::span<const River> rivers, dvec3 eye, double drift) {
  mesh.parts.push_back({{.name = "river"}, {}});
  for (const River& river : rivers) Ribbon(river, drift, mesh).add(eye);
}

double river_level_near(std::span<const River> rivers, dvec2 point) {
  dvec2 sum(0);
  for (const River& river : rivers) {
    for (const Reach& reach : river.reaches) {
      const dvec2 offset = reach.place - point;
      const double farness = glm::dot(offset, offset) + river.params.width * river.params.width;
      sum += dvec2(reach.level, 1) / (farness * farness * farness);
    }
  }
  return sum.x / sum.y;
}

}  // namespace seep

#include "foliage/billows.h"

namespace seep {
namespace {

/// The way that is an angle from a pole, and a heading round it from `side`.
dvec3 about(dvec3 pole, dvec3 side, double angle, double heading) {
  return glm::dmat3(side, pole, glm::cross(pole, side)) * leaning(angle, heading);
}

class Billows {
 public:
  Billows(PlantBuilder& plant, const TreeForm& form, const Axis& trunk)
      : plant_(plant),
        random_(plant.random),
        form_(form),
        wood_(plant, true),
        core_(trunk.at(0.4 * (1 + form.crown_base) / form.leader).middle) {
    for (int i = 0; i < 15; ++i) {
      const Crotch crotch =
          crotch_at(trunk, glm::mix(form.crown_base / form.leader, 0.9, i / 14.0));
      forks_.push_back({crotch, crotch.ring.middle.y});
    }
  }

  /// One billow in five gets a stout limb, and the rest then fork from those.
  std::vector<Spray> grow(double heading) {
    const int count = int(form_.limbs * (0.1 + 2.3 * form_.breadth));
    std::vector<Axis> outlying;
    for (const bool stout : {true, false}) {
      for (int i = 0; i < count; ++i) {
        if ((i % 5 == 2) != stout) continue;
        // Few live in the shade of the rest.
        const double up = std::pow((i + random_.uniform(0.1, 0.9)) / count, 0.85);
        const double size = form_.billow * random_.uniform(0.75, 1.25);
        const double out =
            std::max(form_.crown_radius(up) * random_.uniform(0.66, 1.18) - size, 0.02);
        const dvec3 middle =
            dvec3(core_.x, glm::mix(form_.crown_base + 0.3 * size, 1 - size, up), core_.z) +
            out * leaning(kPi / 2, heading + 2.4 * i + random_.uniform(-0.3, 0.3));
        const Axis limb = grow_limb(middle + 0.3 * size * glm::normalize(middle - core_), stout);
        fan_out(limb, middle, size, 1 - glm::smoothstep(0.15, 0.75, up));
        if (up < 0.4 && limb.length > 2 * size) outlying.push_back(limb);
      }
    }
    // Leaves lead out to a low, thin billow, or it would seem to float.
    for (const Axis& limb : outlying) {
      for (const double back : {1.3, 1.9})
        add_rosette(limb.at(std::max(1 - back * form_.billow / limb.length, 0.35)).middle, kUpright,
                    core_, 1);
    }
    return std::move(sprays_);
  }

 private:
  /// A place where a limb may start, and how much wood lies between that and the ground.
  struct Fork {
    Crotch crotch;
    double from_root;
  };

  /// Where a shoot to a point starts. A share of the way back to the root counts too, so it leaves
  /// its parent at a sharp angle. Two that started at one place would look like spokes.
  static Fork take_fork(std::vector<Fork>& forks, dvec3 end, double share) {
    const auto best = std::ranges::min_element(forks, {}, [&](const Fork& fork) {
      return glm::distance(fork.crotch.ring.middle, end) + share * fork.from_root;
    });
    const Fork taken = *best;
    forks.erase(best);
    return taken;
  }

  Axis grow_limb(dvec3 end, bool stout) {
    constexpr int kSegments = 6;
    const Fork from = take_fork(forks_, end, stout ? 0.62 : 0.45);
    const double radius = std::min(form_.radius * form_.limb_radius * (stout ? 1.05 : 0.45),
                                   0.75 * from.crotch.ring.radius);
    Axis limb = wood_.grow_to({from.crotch.ring.middle, std::max(radius, 4 * kThinnestTwig)}, end,
                              form_.rise * kUpright, kSegments, 0.08 + 2 * form_.crookedness);
    // It still has a whole billow to bear at its tip.
    limb.thicken_to(std::min(0.6 * radius, 0.0023));
    wood_.add_fork(limb, from.crotch);
    for (int ring = 1; ring <= (stout ? 4 : 3); ++ring)
      forks_.push_back({crotch_at(limb, double(ring) / kSegments),
                        from.from_root + limb.length * ring / kSegments});
    return limb;
  }

  /// Branches spiral out from the pole that faces the light, and leave the far side bare. In
  /// `shade` they make a thin tier.
  void fan_out(const Axis& limb, dvec3 middle, double size, double shade) {
    const dvec3 radii = size * dvec3(1, (1 - 0.6 * form_.flatness) * (1 - 0.65 * shade), 1);
    // Its leaves are lit partly as a mass of their own, and partly as the whole crown.
    const dvec3 heart = glm::mix(middle - 0.4 * radii * kUpright, core_, 0.36);
    const dvec3 pole = glm::normalize(glm::normalize(middle - core_) + 0.9 * kUpright);
    const dvec3 side = any_way_across(pole);
    const int branches = int((3.2 - 0.9 * shade) * size * size / (form_.billow * form_.branch_gap) +
                             random_.uniform());
    std::vector<Fork> forks;
    for (int i = 0; i < 6; ++i) {
      const double back = std::min(1.7 * size, 0.7 * limb.length) * (0.1 + 0.18 * i);
      forks.push_back({crotch_at(limb, 1 - back / limb.length), -back});
    }
    for (int i = 0; i < branches; ++i) {
      const double share = (i + 0.5) / branches;
      const dvec3 way = about(pole, side, std::acos(1 - 1.55 * share), 4.2 * std::sqrt(i + 0.5));
      const dvec3 tip = middle + radii * way * random_.uniform(0.7, 1.1);
      const Fork from = take_fork(forks, tip, 0.4);
      Axis branch = wood_.grow_to(
          {from.crotch.ring.middle, std::max(0.65 * from.crotch.ring.radius, 2 * kThinnestTwig)},
          tip, dvec3(0), 3, 0.2 + 2 * form_.crookedness);
      // In a thin tier it shows.
      branch.thicken_to(std::min(0.0006 + 0.0008 * shade, 0.9 * from.crotch.ring.radius));
      wood_.add(branch.rings);
      for (const int ring : {1, 2})
        forks.push_back({crotch_at(branch, ring / 3.0), from.from_root + branch.length * ring / 3});
      add_rosette(tip, glm::normalize(glm::normalize(way / radii) + shade * pole), heart, shade);
    }
  }

  /// Sprays that spread from a branch's tip, with their faces to the light. But for a flat tuft,
  /// they fan out to one side from staggered roots, since an even whorl would look like a flower.
  void add_rosette(dvec3 tip, dvec3 facing, dvec3 heart, double shade) {
    constexpr int kSprays = 4;
    const dvec3 side = any_way_across(facing);
    Random own(sprays_.size());
    const double fanned = std::min(2 - 2 * form_.flatness, 1.0);
    const double spread = 2 * kPi / kSprays - fanned * own.uniform(0.3, 1);
    for (int i = 0; i < kSprays; ++i) {
      const dvec3 out = about(facing, side, random_.uniform(0.9, 1.8), spread * i);
      const dvec3 way = glm::normalize(out - form_.droop * random_.uniform() * kUpright);
      const double length = form_.spray_length * random_.uniform(0.75, 1.2);
      const dvec3 back{own.uniform(0, 0.45), own.uniform(1.3, 2.1),
                       1.5 * spread + own.uniform(2.2, 4.1)};
      const dvec3 stagger = back.x * about(facing, side, back.y, back.z);
      sprays_.push_back({tip + length * (0.3 * way - 0.15 * facing + fanned * stagger), way,
                         facing + 0.25 * kUpright + (0.7 - 0.2 * shade) * plant_.any_way(), heart,
                         length});
    }
  }

  dvec3 any_way_across(dvec3 way) { return glm::normalize(glm::cross(way, plant_.any_way())); }

  PlantBuilder& plant_;
  Random& random_;
  const TreeForm& form_;
  Wood wood_;
  dvec3 core_;  ///< Of the crown.
  std::vector<Fork> forks_;
  std::vector<Spray> sprays_;
};

}  // namespace

std::vector<Spray> grow_billows(PlantBuilder& plant, const TreeForm& form, const Axis& trunk,
                                double heading) {
  return Billows(plant, form, trunk).grow(heading);
}

}  // namespace seep

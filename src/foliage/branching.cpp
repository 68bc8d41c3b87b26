#include "foliage/branching.h"

#include "core/color.h"
#include "foliage/sprays.h"

namespace seep {
namespace {

using Ring = PlantBuilder::Ring;
constexpr dvec3 kUp{0, 1, 0};

/// A crooked, tapering length of wood.
struct Axis {
  std::vector<Ring> rings;
  double length;

  [[nodiscard]] Ring at(double share) const {
    const double place = std::min(share, 1 - 1e-9) * double(rings.size() - 1);
    const Ring& a = rings[std::size_t(place)];
    const Ring& b = rings[std::size_t(place) + 1];
    return {glm::mix(a.middle, b.middle, glm::fract(place)),
            glm::mix(a.radius, b.radius, glm::fract(place))};
  }
  [[nodiscard]] dvec3 way_at(double share) const {
    return glm::normalize(at(std::min(share + 0.05, 1.0)).middle -
                          at(std::max(share - 0.05, 0.0)).middle);
  }
};

/// A place where a limb may start, and how much wood lies between that and the ground.
struct Fork {
  Ring ring;
  double from_root;
};

/// With twice as many rings, on a curve through those given: Dubuc's four-point scheme.
std::vector<Ring> rounded(std::span<const Ring> rings) {
  std::vector<Ring> more{rings[0]};
  for (std::size_t i = 1; i < rings.size(); ++i) {
    const Ring& a = rings[i - 1];
    const Ring& b = rings[i];
    const dvec3 outer =
        rings[i > 1 ? i - 2 : 0].middle + rings[std::min(i + 1, rings.size() - 1)].middle;
    more.push_back({(9.0 * (a.middle + b.middle) - outer) / 16.0, (a.radius + b.radius) / 2});
    more.push_back(b);
  }
  return more;
}

dvec3 leaning(double angle, double heading) {
  return {std::sin(angle) * std::cos(heading), std::cos(angle),
          std::sin(angle) * std::sin(heading)};
}

class Tree {
 public:
  Tree(PlantBuilder& plant, const TreeForm& form)
      : plant_(plant), random_(plant.random), form_(form) {}

  void grow() {
    plant_.has_close_up = true;
    const Material leaves{.name = "leaves",
                          .albedo = to_linear(rgb(form_.leaf_color)),
                          .texture = form_.leaves != nullptr ? form_.leaves->image : nullptr,
                          .leaf = true,
                          .crown = true,
                          .sprays = true,
                          .rounded = form_.whorl == 0};
    if (form_.leaves != nullptr) plant_.use(leaves);
    plant_.use(form_.bark);
    for (int stem = 0; stem < form_.stems; ++stem) grow_stem(stem);
    if (form_.leaves == nullptr) return;
    plant_.use(leaves);
    if (plant_.coarseness == 0) {
      add_spray_cards(plant_, sprays_);
    } else if (form_.whorl > 0) {
      add_bough_cards(plant_, sprays_, boughs_, *form_.leaves);
    } else {
      add_cluster_cards(plant_, sprays_, *form_.leaves);
    }
  }

 private:
  static constexpr double kThinnest = 0.0003;

  /// `rise` turns it upwards, and `straightening` back to the way in which it set out.
  Axis grow_axis(Ring base, dvec3 way, double length, int segments, double crookedness, double rise,
                 double straightening = 0) {
    Axis axis{{base}, length};
    const dvec3 first = way;
    for (int i = 1; i <= segments; ++i) {
      const double left = 1 - double(i) / segments;
      axis.rings.push_back({axis.rings.back().middle + way * (length / segments),
                            kThinnest + (base.radius - kThinnest) * left * (0.75 + 0.25 * left)});
      way = glm::normalize(way + crookedness * plant_.any_way() + rise / segments * kUp +
                           straightening * (first - way));
    }
    return axis;
  }

  /// Wood that is too thin to see at this coarseness is left out.
  void add_wood(std::span<const Ring> rings) {
    constexpr std::array kLeastRadius{0.0, 0.0016, 0.0045};
    constexpr std::array kSidesInARadius{650.0, 300.0, 170.0};
    const int coarseness = plant_.coarseness;
    const double radius = rings[0].radius;
    if (radius < kLeastRadius[coarseness] * (form_.leaves != nullptr ? 1 : 0.4)) return;
    std::vector<Ring> kept;
    for (std::size_t i = 0; i + 1 < rings.size(); i += 1 + coarseness) kept.push_back(rings[i]);
    kept.push_back(rings.back());
    const int sides = std::clamp(int(radius * kSidesInARadius[coarseness]) + 2, 3, 6);
    plant_.close_up&& sides > 3 ? plant_.limb(rounded(kept), 2 * sides - 2)
                                : plant_.limb(kept, sides);
  }

  /// It swells towards its roots, and goes on under the ground so that it meets a slope.
  void add_trunk(const Axis& trunk) {
    if (form_.stems > 1 || plant_.coarseness == 2) {
      std::vector<Ring> rings = trunk.rings;
      rings[0].middle.y -= 0.03;
      add_wood(rings);
      return;
    }
    std::vector<Ring> rings{{{0, -0.035, 0}, 2.6 * form_.radius, 0.4}};
    for (const double height : {0.0, 0.008, 0.02, 0.04}) {
      const double flare = std::exp(-height / 0.014);
      const Ring ring = trunk.at(height / trunk.length);
      rings.push_back({ring.middle, ring.radius * (1 + 0.6 * flare), 0.27 * flare});
    }
    for (std::size_t i = 1; i < trunk.rings.size(); i += 1 + plant_.coarseness)
      rings.push_back(trunk.rings[i]);
    plant_.limb(rings, plant_.coarseness == 0 ? 15 : 7);
  }

  /// At a share of the way up the crown.
  [[nodiscard]] double crown_radius(double up) const {
    const double from_widest = up < form_.widest ? 0.75 * (1 - up / form_.widest)
                                                 : (up - form_.widest) / (1 - form_.widest);
    return form_.breadth * glm::mix(1 - 0.95 * from_widest,
                                    std::sqrt(1 - 0.9 * from_widest * from_widest),
                                    form_.roundness);
  }

  void grow_stem(int number) {
    const double heading = 2.4 * number + random_.uniform(0, 1);
    const double lean = form_.stems > 1 ? 0.15 + 1.15 * number / form_.stems
                                        : random_.uniform(0, 0.5) * form_.crookedness;
    const Axis trunk = grow_axis({dvec3(0), form_.radius}, leaning(lean, heading),
                                 form_.leader * (1 - 0.25 * lean), form_.stems > 1 ? 5 : 13,
                                 form_.crookedness, 0, 0.35);
    add_trunk(trunk);
    const double base = form_.crown_base / form_.leader;
    for (int i = 0; i < form_.stubs; ++i) {
      const Ring from = trunk.at(base * random_.uniform(0.3, 1));
      const double length = std::min(form_.breadth, 0.19) * random_.uniform(0.1, 0.5);
      const Axis stub =
          grow_axis({from.middle, 0.0016}, leaning(random_.uniform(1.4, 2.1), 2.4 * i), length, 4,
                    0.38, -0.3);
      add_wood(stub.rings);
      if (length > 0.04) add_twigs(stub);
    }
    if (form_.lobe > 0) return grow_lobes(trunk, heading);
    for (int i = 0; i < form_.limbs; ++i) {
      const double up = place_of_limb(i);
      const double angle =
          glm::mix(form_.low_angle, form_.top_angle, up) + random_.uniform(-0.13, 0.13);
      const double reach = crown_radius(up) * random_.uniform(0.75, 1.12);
      const Ring from = trunk.at(glm::mix(base, 0.98, up));
      const double radius =
          std::min(form_.radius * form_.limb_radius * reach / form_.breadth, 0.8 * from.radius);
      const Ring root{from.middle, std::max(radius, 2 * kThinnest)};
      const dvec3 way = leaning(angle, heading + 2.4 * i + random_.uniform(-0.4, 0.4));
      form_.whorl > 0 ? grow_bough(root, way, reach) : grow_limb(root, way, reach);
    }
    heart_ = trunk.at(0.8).middle;
    form_.whorl > 0 ? add_spire(trunk) : add_sprays(trunk, 0.9);
  }

  /// As a share of the way up the crown.
  double place_of_limb(int number) {
    if (form_.whorl == 0) return (number + random_.uniform(0.1, 0.9)) / form_.limbs;
    const int first = number - number % form_.whorl;
    const double up = (first + form_.whorl * random_.uniform(0.1, 0.9)) / form_.limbs;
    return std::min(up * (1.2 - 0.2 * up), 1.0);  // The short ones at the top are closer together.
  }

  /// Its sprays slope down on either side, more hang under it, and its tip turns up.
  void grow_bough(Ring base, dvec3 way, double length) {
    constexpr double kBare = 0.14;  // Of its length.
    const Axis limb = grow_axis(base, way, length, 4, 0.07, form_.rise);
    add_wood(limb.rings);
    const dvec3 heart = glm::mix(base.middle - 0.5 * length * kUp, limb.at(0.6).middle, 0.35);
    const double size = std::min(form_.spray_length, 0.014 + 0.45 * length);
    const std::size_t first = sprays_.size();
    const auto add = [&](double along, dvec3 out, dvec3 normal, double scale) {
      out = glm::normalize(out + 0.15 * plant_.any_way());
      const double own = size * scale * random_.uniform(0.8, 1.2);
      sprays_.push_back({limb.at(along).middle + 0.45 * own * out, out,
                         normal + 0.35 * plant_.any_way(), heart, own});
    };
    const int pairs = 1 + int(form_.spray_length * length / (size * form_.spray_gap));
    for (int i = 0; i < 2 * pairs; ++i) {
      const double along = glm::mix(kBare, 0.92, (i + random_.uniform()) / (2 * pairs));
      const dvec3 ahead = limb.way_at(along);
      const dvec3 side = glm::normalize(glm::cross(ahead, kUp + 1e-3)) * (i % 2 == 0 ? 1.0 : -1.0);
      const double droop = form_.droop * random_.uniform(0.4, 1.6) * (1.3 - along);
      add(along, (0.4 + 0.6 * along) * ahead + side - droop * kUp, kUp + (0.3 + droop) * side,
          1.15 - 0.5 * along * along);
      if (i % 2 == 0 && along < 0.8 && size == form_.spray_length)
        add(along, 0.3 * ahead - kUp, side + random_.uniform(-1, 1) * ahead, 0.8);
    }
    add(0.88, limb.way_at(1), kUp + 0.5 * plant_.any_way(), 0.8);
    boughs_.push_back({limb.at(0.5 * kBare).middle,
                       limb.at(0.85).middle + 0.8 * size * limb.way_at(0.7), first,
                       sprays_.size() - first});
  }

  void add_spire(const Axis& trunk) {
    constexpr double kLength = 0.035;
    const dvec3 tip = trunk.at(1).middle + 0.3 * kLength * kUp;
    boughs_.push_back({tip - 1.5 * kLength * kUp, tip, sprays_.size(), 2});
    for (const dvec3 normal : {dvec3(1, 0, 0), dvec3(0, 0, 1)})
      sprays_.push_back({tip - 0.5 * kLength * kUp, kUp, normal, heart_, kLength});
  }

  /// It sets out one way, and is drawn round to end at a point.
  Axis grow_to(Ring base, dvec3 end, dvec3 lean, int segments, double crookedness) {
    const double length = glm::distance(base.middle, end);
    Axis axis = grow_axis(base, glm::normalize((end - base.middle) / length + lean), length,
                          segments, crookedness, 0, 0.3);
    const dvec3 miss = end - axis.rings.back().middle;
    for (int i = 1; i <= segments; ++i)
      axis.rings[i].middle += miss * std::pow(double(i) / segments, 1.7);
    return axis;
  }

  /// A few billows get a limb from the trunk, and each of the rest a fork from the wood that is
  /// there.
  void grow_lobes(const Axis& trunk, double heading) {
    constexpr int kLobesToALimb = 5;
    const dvec3 core = trunk.at(0.4 * (1 + form_.crown_base) / form_.leader).middle;
    const int count = int(form_.limbs * (0.25 + 2 * form_.breadth));
    std::vector<Fork> forks;
    for (int i = 0; i < 9; ++i) {
      const Ring ring = trunk.at(glm::mix(form_.crown_base / form_.leader, 0.9, i / 8.0));
      forks.push_back({ring, ring.middle.y});
    }
    for (const bool main : {true, false}) {
      for (int i = 0; i < count; ++i) {
        if ((i % kLobesToALimb == 2) != main) continue;
        const double up = (i + random_.uniform(0.1, 0.9)) / count;
        const double size = form_.lobe * random_.uniform(0.75, 1.25);
        const double out = std::max(crown_radius(up) * random_.uniform(0.72, 1.1) - size, 0.02);
        const dvec3 middle =
            dvec3(core.x, glm::mix(form_.crown_base + 0.3 * size, 1 - size, up), core.z) +
            out * leaning(kPi / 2, heading + 2.4 * i + random_.uniform(-0.3, 0.3));
        const Fork from = std::ranges::min(forks, {}, [&](const Fork& fork) {
          return glm::distance(fork.ring.middle, middle) + (main ? 0.62 : 0.5) * fork.from_root;
        });
        const double radius = std::min(form_.radius * form_.limb_radius * (main ? 1.05 : 0.45),
                                       0.75 * from.ring.radius);
        const Axis limb = grow_to({from.ring.middle, std::max(radius, 4 * kThinnest)},
                                  middle + 0.3 * size * glm::normalize(middle - core),
                                  form_.rise * kUp, 6, 0.08 + 2 * form_.crookedness);
        add_wood(limb.rings);
        for (int ring = 1; ring <= (main ? 4 : 2); ++ring)
          forks.push_back({limb.rings[ring], from.from_root + limb.length * ring / 6});
        grow_lobe(limb, middle, size, core);
      }
    }
  }

  void grow_lobe(const Axis& limb, dvec3 middle, double size, dvec3 core) {
    const dvec3 radii = size * dvec3(1, 1 - 0.6 * form_.flatness, 1);
    const dvec3 outward = glm::normalize(middle - core);
    heart_ = glm::mix(middle - 0.4 * radii * kUp, core, 0.36);
    // Its branches spiral out from the pole that faces the light, and leave the far side bare.
    const dvec3 pole = glm::normalize(outward + 0.9 * kUp);
    const dvec3 side = glm::normalize(glm::cross(pole, plant_.any_way()));
    const int branches =
        int(3.2 * size * size / (form_.lobe * form_.branch_gap) + random_.uniform());
    for (int i = 0; i < branches; ++i) {
      const double share = (i + 0.5) / branches;
      const dvec3 turn =
          leaning(std::acos(1 - 1.55 * share), std::sqrt(4.4 * branches) * 2 * std::sqrt(share));
      const dvec3 way = turn.y * pole + turn.x * side + turn.z * glm::cross(pole, side);
      const Ring root = limb.at(1 - std::min(size / limb.length * (0.6 + share), 0.7));
      const dvec3 tip = middle + radii * way * random_.uniform(0.7, 1.1);
      add_wood(grow_to({root.middle, std::max(0.55 * root.radius, 1.5 * kThinnest)}, tip, dvec3(0),
                       3, 0.1 + 2 * form_.crookedness)
                   .rings);
      add_rosette(tip, glm::normalize(way / radii));
    }
  }

  /// Sprays that spread from a branch's tip, with their faces to the light.
  void add_rosette(dvec3 tip, dvec3 facing) {
    constexpr int kSprays = 4;
    const dvec3 side = glm::normalize(glm::cross(facing, plant_.any_way()));
    for (int i = 0; i < kSprays; ++i) {
      const dvec3 turn = leaning(random_.uniform(0.9, 1.8), 2 * kPi * i / kSprays);
      const dvec3 way =
          glm::normalize(turn.y * facing + turn.x * side + turn.z * glm::cross(facing, side) -
                         form_.droop * random_.uniform() * kUp);
      const double length = form_.spray_length * random_.uniform(0.75, 1.2);
      sprays_.push_back({tip + 0.3 * length * way - 0.15 * length * facing, way,
                         facing + 0.25 * kUp + 0.7 * plant_.any_way(), heart_, length});
    }
  }

  void grow_limb(Ring base, dvec3 way, double length) {
    const Axis limb = grow_axis(base, way, length, 6, 0.08 + 2 * form_.crookedness, form_.rise);
    add_wood(limb.rings);
    // A limb's leaves are lit partly as a mass of their own, and partly as the whole crown.
    const dvec3 core(
        base.middle.x,
        glm::mix(base.middle.y - 0.5 * length, 0.4 + 0.4 * form_.crown_base, 0.6 * form_.roundness),
        base.middle.z);
    heart_ = glm::mix(core, limb.at(0.6).middle, 0.4);
    const int branches = int(0.75 * length / form_.branch_gap + random_.uniform());
    for (int i = 0; i < branches; ++i) {
      const double along = 0.3 + 0.67 * (i + random_.uniform()) / branches;
      const Ring from = limb.at(along);
      const Axis branch =
          grow_axis({from.middle, std::max(0.55 * from.radius, 1.5 * kThinnest)},
                    sideways(limb.way_at(along), i, 1.15),
                    form_.branch_length * length * (1.2 - 0.6 * along) * random_.uniform(0.7, 1.2),
                    3, 0.1 + 2 * form_.crookedness, 0.5 * form_.rise - form_.droop);
      add_wood(branch.rings);
      form_.leaves != nullptr ? add_sprays(branch, 0.2) : add_twigs(branch);
    }
    add_sprays(limb, 0.65);
  }

  /// The way of the `index`th shoot from a parent.
  dvec3 sideways(dvec3 parent, int index, double spread) {
    const dvec3 side =
        glm::normalize(glm::cross(parent, kUp + 1e-3)) * (index % 2 == 0 ? 1.0 : -1.0);
    return glm::normalize(
        parent + spread * glm::normalize(glm::mix(plant_.any_way(), side, form_.flatness)));
  }

  void add_twigs(const Axis& branch) {
    for (int i = 0; i < 3; ++i) {
      const double along = random_.uniform(0.25, 0.85);
      const dvec3 way = sideways(branch.way_at(along), i, 1);
      const Ring from = branch.at(along);
      add_wood(grow_axis({from.middle, std::min(0.7 * from.radius, 0.001)}, way,
                         0.45 * branch.length, 2, 0.4, 0.3)
                   .rings);
    }
  }

  /// From a share of its length on to its tip.
  void add_sprays(const Axis& axis, double from) {
    const int count = 1 + int((1 - from) * axis.length / form_.spray_gap + random_.uniform());
    for (int i = 1; i <= count; ++i) {
      const double along = glm::mix(from, 1.0, double(i) / count);
      const dvec3 out = i == count ? axis.way_at(1) : sideways(axis.way_at(along), i, 0.9);
      const dvec3 way = glm::normalize(out - form_.droop * random_.uniform(0.3, 1.7) * kUp);
      const double spire =
          (1 - form_.roundness) * glm::smoothstep(0.7, 1.0, axis.rings[0].middle.y);
      const double length = form_.spray_length * random_.uniform(0.75, 1.2) * (1 - 0.5 * spire);
      const dvec3 middle = axis.at(along).middle + 0.42 * length * way;
      // Leaves turn to the light, which is above them and outside the crown.
      const dvec3 normal =
          0.55 * kUp + 0.45 * glm::normalize(middle - heart_) + 0.75 * plant_.any_way();
      sprays_.push_back({middle, way, normal, heart_, length});
    }
  }

  PlantBuilder& plant_;
  Random& random_;
  const TreeForm& form_;
  dvec3 heart_{0};
  std::vector<Spray> sprays_;
  std::vector<Bough> boughs_;
};

}  // namespace

void grow_tree(PlantBuilder& plant, const TreeForm& form) {
  Tree(plant, form).grow();
}

}  // namespace seep

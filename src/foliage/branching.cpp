#include "foliage/branching.h"

#include "core/color.h"
#include "foliage/billows.h"

namespace seep {
namespace {

class Tree {
 public:
  Tree(PlantBuilder& plant, const TreeForm& form)
      : plant_(plant), random_(plant.random), form_(form), wood_(plant, form.leaves != nullptr) {}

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
      add_spray_cards(plant_, sprays_, *form_.leaves);
    } else if (form_.whorl > 0) {
      add_bough_cards(plant_, sprays_, boughs_, *form_.leaves);
    } else {
      add_cluster_cards(plant_, sprays_, *form_.leaves);
    }
  }

 private:
  using Ring = Axis::Ring;

  /// It swells towards its roots, and goes on under the ground so that it meets a slope.
  void add_trunk(const Axis& trunk) {
    if (form_.is_shrub() || plant_.coarseness == 2) {
      std::vector<Ring> rings = trunk.rings;
      rings[0].middle.y -= 0.03;
      wood_.add(rings);
      return;
    }
    std::vector<Ring> rings{{{0, -0.035, 0}, 2.6 * form_.radius, 0.4}};
    for (const double height : {0.0, 0.008, 0.02, 0.04}) {
      const double flare = std::exp(-height / 0.014);
      const Ring ring = trunk.at(height / trunk.length);
      rings.push_back({ring.middle, ring.radius * (1 + 0.6 * flare), 0.27 * flare});
    }
    for (std::size_t i = 1; i < trunk.rings.size(); i += 1 + plant_.coarseness)
      plant_.extend(rings, trunk.rings[i]);
    plant_.limb(rings, plant_.coarseness == 0 ? 15 : 7);
  }

  void grow_stem(int number) {
    const double heading = 2.4 * number + random_.uniform(0, 1);
    const double lean = form_.is_shrub() ? 0.15 + form_.splay * number / form_.stems
                                         : random_.uniform(0, 0.5) * form_.crookedness;
    const Axis trunk = wood_.grow({dvec3(0), form_.radius}, leaning(lean, heading),
                                  form_.leader * (1 - 0.25 * lean), form_.is_shrub() ? 5 : 13,
                                  form_.crookedness, 0, 0.35);
    add_trunk(trunk);
    const double base = form_.crown_base / form_.leader;
    for (int i = 0; i < form_.stubs; ++i) {
      const Ring from = trunk.at(base * random_.uniform(0.3, 1));
      const double length = std::min(form_.breadth, 0.19) * random_.uniform(0.1, 0.5);
      const Axis stub =
          wood_.grow({from.middle, 0.0016}, leaning(random_.uniform(1.4, 2.1), 2.4 * i), length, 4,
                     0.38, -0.3);
      wood_.add(stub.rings);
      if (length > 0.04) add_twigs(stub);
    }
    if (form_.billow > 0) {
      sprays_ = grow_billows(plant_, form_, trunk, heading);
      return;
    }
    for (int i = 0; i < form_.limbs; ++i) {
      const double up = place_of_limb(i);
      const double angle =
          glm::mix(form_.low_angle, form_.top_angle, up) + random_.uniform(-0.13, 0.13);
      const double reach = form_.crown_radius(up) * random_.uniform(0.75, 1.12);
      const Crotch crotch = crotch_at(trunk, glm::mix(base, 0.98, up));
      const Ring& from = crotch.ring;
      const double radius =
          std::min(form_.radius * form_.limb_radius * reach / form_.breadth, 0.8 * from.radius);
      const Ring root{from.middle, std::max(radius, 2 * kThinnestTwig)};
      const dvec3 way = leaning(angle, heading + 2.4 * i + random_.uniform(-0.4, 0.4));
      form_.whorl > 0 ? grow_bough(root, way, reach) : grow_limb(root, way, reach, crotch);
    }
    heart_ = trunk.at(0.8).middle;
    // A shrub's stem is too thin to see, so a tuft at its tip alone would seem to float.
    form_.whorl > 0 ? add_spire(trunk) : add_sprays(trunk, form_.is_shrub() ? 0.65 : 0.9);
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
    const Axis limb = wood_.grow(base, way, length, 4, 0.07, form_.rise);
    wood_.add(limb.rings);
    const dvec3 heart = glm::mix(base.middle - 0.5 * length * kUpright, limb.at(0.6).middle, 0.35);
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
      const dvec3 side =
          glm::normalize(glm::cross(ahead, kUpright + 1e-3)) * (i % 2 == 0 ? 1.0 : -1.0);
      const double droop = form_.droop * random_.uniform(0.4, 1.6) * (1.3 - along);
      add(along, (0.4 + 0.6 * along) * ahead + side - droop * kUpright,
          kUpright + (0.3 + droop) * side, 1.15 - 0.5 * along * along);
      if (i % 2 == 0 && along < 0.8 && size == form_.spray_length)
        add(along, 0.3 * ahead - kUpright, side + random_.uniform(-1, 1) * ahead, 0.8);
    }
    add(0.88, limb.way_at(1), kUpright + 0.5 * plant_.any_way(), 0.8);
    boughs_.push_back({limb.at(0.5 * kBare).middle,
                       limb.at(0.85).middle + 0.8 * size * limb.way_at(0.7), first,
                       sprays_.size() - first});
  }

  void add_spire(const Axis& trunk) {
    constexpr double kLength = 0.035;
    const dvec3 tip = trunk.at(1).middle + 0.3 * kLength * kUpright;
    boughs_.push_back({tip - 1.5 * kLength * kUpright, tip, sprays_.size(), 2});
    for (const dvec3 normal : {dvec3(1, 0, 0), dvec3(0, 0, 1)})
      sprays_.push_back({tip - 0.5 * kLength * kUpright, kUpright, normal, heart_, kLength});
  }

  void grow_limb(Ring base, dvec3 way, double length, const Crotch& crotch) {
    const Axis limb = wood_.grow(base, way, length, 6, 0.08 + 2 * form_.crookedness, form_.rise);
    form_.is_shrub() ? wood_.add(limb.rings) : wood_.add_fork(limb, crotch);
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
          wood_.grow({from.middle, std::max(0.55 * from.radius, 1.5 * kThinnestTwig)},
                     sideways(limb.way_at(along), i, 1.15),
                     form_.branch_length * length * (1.2 - 0.6 * along) * random_.uniform(0.7, 1.2),
                     3, 0.1 + 2 * form_.crookedness, 0.5 * form_.rise - form_.droop);
      wood_.add(branch.rings);
      form_.leaves != nullptr ? add_sprays(branch, 0.2) : add_twigs(branch);
    }
    add_sprays(limb, form_.is_shrub() ? 0.45 : 0.65);
  }

  /// The way of the `index`th shoot from a parent.
  dvec3 sideways(dvec3 parent, int index, double spread) {
    const dvec3 side =
        glm::normalize(glm::cross(parent, kUpright + 1e-3)) * (index % 2 == 0 ? 1.0 : -1.0);
    return glm::normalize(
        parent + spread * glm::normalize(glm::mix(plant_.any_way(), side, form_.flatness)));
  }

  void add_twigs(const Axis& branch) {
    for (int i = 0; i < 3; ++i) {
      const double along = random_.uniform(0.25, 0.85);
      const dvec3 way = sideways(branch.way_at(along), i, 1);
      const Ring from = branch.at(along);
      wood_.add(wood_
                    .grow({from.middle, std::min(0.7 * from.radius, 0.001)}, way,
                          0.45 * branch.length, form_.leaves == nullptr ? 4 : 2, 0.4, 0.3)
                    .rings);
    }
  }

  /// From a share of its length on to its tip.
  void add_sprays(const Axis& axis, double from) {
    const int count = 1 + int((1 - from) * axis.length / form_.spray_gap + random_.uniform());
    for (int i = 1; i <= count; ++i) {
      const double along = glm::mix(from, 1.0, double(i) / count);
      const dvec3 out = i == count ? axis.way_at(1) : sideways(axis.way_at(along), i, 0.9);
      const dvec3 way = glm::normalize(out - form_.droop * random_.uniform(0.3, 1.7) * kUpright);
      const double length = form_.spray_length * random_.uniform(0.75, 1.2);
      const dvec3 middle = axis.at(along).middle + 0.42 * length * way;
      // Leaves turn to the light, which is above them and outside the crown.
      const dvec3 normal =
          0.55 * kUpright + 0.45 * glm::normalize(middle - heart_) + 0.75 * plant_.any_way();
      sprays_.push_back({middle, way, normal, heart_, length});
    }
  }

  PlantBuilder& plant_;
  Random& random_;
  const TreeForm& form_;
  Wood wood_;
  dvec3 heart_{0};
  std::vector<Spray> sprays_;
  std::vector<Bough> boughs_;
};

}  // namespace

double TreeForm::crown_radius(double up) const {
  const double from_widest = up < widest ? 0.75 * (1 - up / widest) : (up - widest) / (1 - widest);
  return breadth * glm::mix(1 - 0.95 * from_widest, std::sqrt(1 - 0.9 * from_widest * from_widest),
                            roundness);
}

void grow_tree(PlantBuilder& plant, const TreeForm& form) {
  Tree(plant, form).grow();
}

}  // namespace seep

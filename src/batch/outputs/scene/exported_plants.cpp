// glTF cannot animate one instance, and three.js cannot morph any. So plants are gathered into
// clumps, and each clump is sheared about the plane of its roots. No one node can shear, but two
// can: a turn and a stretch, around another turn.
#include <fmt/core.h>

#include <glm/matrix.hpp>
#include <queue>

#include "batch/outputs/scene/parts.h"
#include "foliage/model.h"
#include "io/mesh/obj_writer.h"

namespace seep {
namespace {

struct Clump {
  std::size_t stand;
  std::span<Plant> plants;
  vec3 center{0};
  vec3 up{0, 1, 0};  ///< The normal of the plane of its roots.
  float lean = 0;    ///< For a push of 1.
  std::vector<GlbTransform> outer, inner;
};

Box roots_of(std::span<const Plant> plants) {
  Box box;
  for (const Plant& plant : plants) box.add(plant.root);
  return box;
}

/// Where roots stray from its plane, it leans less, so that they do not slide.
void fit_plane(Clump& clump, const Species& species, float most_push) {
  constexpr double kMostSlide = 0.1;  // Of a plant's height.
  dvec3 mean(0);
  for (const Plant& plant : clump.plants) mean += dvec3(plant.root) / double(clump.plants.size());
  glm::dmat2 spread(1e-2 * species.height.high * species.height.high);
  dvec2 rise(0);
  for (const Plant& plant : clump.plants) {
    const dvec3 from = dvec3(plant.root) - mean;
    spread += glm::outerProduct(dvec2(from.x, from.z), dvec2(from.x, from.z));
    rise += from.y * dvec2(from.x, from.z);
  }
  clump.center = mean;
  clump.up = normal_of(glm::clamp(glm::inverse(spread) * rise, -1.5, 1.5));
  double stray = 1e-9;
  for (const Plant& plant : clump.plants)
    stray = std::max<double>(stray, std::abs(glm::dot(plant.root - clump.center, clump.up)));
  // A straight stem is nearest to the bent one at this share of its tip's reach.
  const double lean =
      species.habit == Habit::litter ? 0 : 3 / (species.bend_exponent + 2) / species.stiffness;
  clump.lean =
      float(std::min(lean, kMostSlide * species.height.high / (stray * (most_push + 1e-9))));
}

/// The singular value decomposition of the shear, which acts in one plane and so has a closed form.
void add_frame(Clump& clump, vec2 push) {
  const vec3 shift = vec3(push.x, 0, push.y) * clump.lean / clump.up.y;
  const float along_up = std::max(glm::dot(shift, clump.up), -0.5F);
  const vec3 level = shift - glm::dot(shift, clump.up) * clump.up;
  const float along = glm::length(level);
  const vec3 way = glm::normalize(along > 1e-6F ? level : glm::cross(clump.up, vec3(0, 0, 1)));
  const glm::quat plane = glm::quat_cast(glm::mat3(way, clump.up, glm::cross(way, clump.up)));
  const vec2 turning(2 + along_up, -along);
  const vec2 mirroring(-along_up, along);
  const float turn = std::atan2(turning.y, turning.x);
  const float mirror = std::atan2(mirroring.y, mirroring.x);
  const auto about_z = [](float angle) { return glm::angleAxis(angle, vec3(0, 0, 1)); };
  const float mean = glm::length(turning) / 2;
  const float stretch = glm::length(mirroring) / 2;
  clump.outer.push_back({clump.center,
                         glm::normalize(plane * about_z((turn + mirror) / 2)),
                         {mean + stretch, mean - stretch, 1}});
  clump.inner.push_back(
      {.rotation = glm::normalize(about_z((turn - mirror) / 2) * glm::conjugate(plane))});
}

GlbTransform transform_of(const Plant& plant, vec3 center) {
  const glm::quat tilt(vec3(0, 1, 0), normal_of(vec2(plant.tilt) / Plant::kTiltSteps));
  const glm::quat turn = glm::angleAxis(std::atan2(plant.facing.y, plant.facing.x), vec3(0, 1, 0));
  // A viewer cannot light a blade that has no depth at all.
  return {plant.root - center, glm::normalize(tilt * turn),
          glm::max(plant.scale, 1e-4F * plant.scale.y)};
}

class ExportedPlants final : public ExportedPart {
 public:
  ExportedPlants(const SceneExport& to, std::vector<std::vector<Plant>> plants)
      : to_(to), stands_(*to.first.stands), plants_(std::move(plants)) {
    gather_clumps();
  }

  void follow(const Frame& /*frame*/, const RenderScene& now) override {
    std::vector<vec2> places;
    places.reserve(clumps_.size());
    for (const Clump& clump : clumps_)
      places.push_back(vec2(clump.center.x, clump.center.z) + vec2(now.ground.travel));
    const std::array pushes{wind_vectors(now.wind, places), wind_vectors(now.wind.broad(), places)};
    for (std::size_t i = 0; i < clumps_.size(); ++i)
      add_frame(clumps_[i], pushes[int(stands_[clumps_[i].stand].species.flutter > 0)][i]);
  }

  void finish() override {
    for (std::size_t stand = 0; stand < stands_.size(); ++stand) {
      if (!plants_[stand].empty()) add_species(stand);
    }
  }

 private:
  /// How much it would show that a clump moves as one.
  [[nodiscard]] double stiffness_seen(const Clump& clump) const {
    const Species& species = stands_[clump.stand].species;
    if (species.habit == Habit::litter) return 0;
    const Box box = roots_of(clump.plants);
    const dvec3 eye = to_.first.camera.pose.position;
    const double width = glm::length(box.size());
    const double range =
        glm::distance(eye, glm::clamp(eye, box.low, box.high)) + width / 2 + species.height.high;
    return width / range * std::sqrt(species.height.high / range) *
           std::pow(double(clump.plants.size()), 0.25);
  }

  void gather_clumps() {
    std::priority_queue<std::pair<double, std::size_t>> widest;
    const auto offer = [&](std::size_t index) {
      widest.emplace(stiffness_seen(clumps_[index]), index);
    };
    for (std::size_t stand = 0; stand < plants_.size(); ++stand) {
      if (plants_[stand].empty()) continue;
      clumps_.push_back({stand, plants_[stand]});
      offer(clumps_.size() - 1);
    }
    while (to_.first.wind.most_push > 0 && clumps_.size() < kMostClumps && !widest.empty() &&
           widest.top().first > 0) {
      const std::size_t index = widest.top().second;
      widest.pop();
      const std::span<Plant> plants = clumps_[index].plants;
      const Box box = roots_of(plants);
      const int axis = box.size().x > box.size().z ? 0 : 2;
      const auto first =
          std::size_t(std::stable_partition(plants.begin(), plants.end(),
                                            [&](const Plant& plant) {
                                              return plant.root[axis] <= box.center()[axis];
                                            }) -
                      plants.begin());
      if (first == plants.size()) continue;
      clumps_[index].plants = plants.first(first);
      clumps_.push_back({clumps_[index].stand, plants.subspan(first)});
      offer(index);
      offer(clumps_.size() - 1);
    }
    for (Clump& clump : clumps_)
      fit_plane(clump, stands_[clump.stand].species, to_.first.wind.most_push);
  }

  void add_species(std::size_t stand) {
    GlbDocument& document = to_.document;
    const Species& species = stands_[stand].species;
    const std::string name = exported_name(species.name);
    std::vector<Material> looks;
    for (const MeshPart& part : stands_[stand].model.parts) looks.push_back(part.material);
    const std::vector<int> materials = to_.add_materials(species.name, looks);
    const int group =
        document.add_node(name, to_.land, GlbDocument::kNone, {{"seepscape", "plants"}});
    std::map<int, int> meshes;  // By shape.
    for (int number = 0; const Clump& clump : clumps_) {
      if (clump.stand != stand) continue;
      const std::string clump_name = fmt::format("{}_clump_{}", name, number++);
      const int outer = document.add_node(clump_name, group);
      const int inner = document.add_node(clump_name + "_sway", outer);
      document.set_transforms(outer, clump.outer);
      document.set_transforms(inner, clump.inner);
      std::map<int, std::vector<GlbTransform>> by_shape;
      for (const Plant& plant : clump.plants)
        by_shape[plant.shape].push_back(transform_of(plant, clump.center));
      for (const auto& [shape, instances] : by_shape) {
        const auto [mesh, is_new] = meshes.try_emplace(shape);
        if (is_new)
          mesh->second =
              to_.add_mesh(fmt::format("{}.{}", name, shape), model_of(species, shape), materials);
        document.set_instances(
            document.add_node(fmt::format("{}_shape_{}", clump_name, shape), inner, mesh->second),
            instances);
      }
    }
  }

  const SceneExport& to_;
  const std::vector<Stand>& stands_;
  std::vector<std::vector<Plant>> plants_;
  std::vector<Clump> clumps_;
};

}  // namespace

std::unique_ptr<ExportedPart> export_plants(const SceneExport& to,
                                            std::vector<std::vector<Plant>> plants) {
  return std::make_unique<ExportedPlants>(to, std::move(plants));
}

}  // namespace seep

#pragma once

#include "render/baked/canopy.h"
#include "render/baked/cover.h"
#include "render/baked/object_models.h"
#include "render/scene/land_chunks.h"

namespace seep {

class CragTiles;
class SownPlants;

/// A RenderScene, with what is worked out from it for any view.
struct BakedScene {
  const RenderScene& scene;
  std::shared_ptr<const LandChunks> land;
  std::span<const PlantModel> plants;
  const ObjectModels& objects;
  /// Holds every counted plant in any wind, every object, and the shadows of birds, in every frame.
  Box casters;
  /// Made when it is first called, since only light needs it.
  std::function<std::shared_ptr<const Canopy>()> canopy;
  std::shared_ptr<const Cover> cover;  ///< Null if no plant is sown.
  /// Only with that, and made when it is first called: see lie.h.
  std::function<std::shared_ptr<const Grid<vec4>>()> lie;
  const SownPlants* sown = nullptr;  ///< A renderer sets it, for its own camera.
  CragTiles* crags = nullptr;        ///< The same.

  /// Sown plants and crags cast shadows wherever there is land.
  [[nodiscard]] bool casts_everywhere() const { return cover || land->land().crags.exist(); }
};

/// Keeps what has not changed from one frame to the next. All the renderers of a run share one.
class Bakery {
 public:
  /// Every scene that it is given must be a frame of the same shot, and have its land.
  BakedScene bake(const RenderScene& scene);

 private:
  /// What was last made of something that is replaced as a whole when it changes.
  template <class Value>
  class Latest {
   public:
    template <class Make>
    std::shared_ptr<const Value> of(std::shared_ptr<const void> source, const Make& make) {
      std::unique_lock lock(mutex_);
      if (source != source_) value_ = std::make_shared<Lazy<Value>>();
      source_ = std::move(source);
      const std::shared_ptr<Lazy<Value>> value = value_;
      lock.unlock();
      return {value, &value->get(make)};
    }

   private:
    std::mutex mutex_;
    std::shared_ptr<const void> source_;
    std::shared_ptr<Lazy<Value>> value_;
  };

  AlbedoCache albedos_;
  Lazy<std::vector<PlantModel>> plants_;
  Lazy<ObjectModels> objects_;
  Lazy<Box> casters_;
  Latest<LandChunks> land_;
  Latest<Canopy> canopy_;
  Latest<Cover> cover_;
  Latest<Grid<vec4>> lie_;
};

}  // namespace seep

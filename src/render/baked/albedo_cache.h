#pragma once

#include <map>
#include <mutex>

#include "core/mesh.h"
#include "render/soft/cutout.h"

namespace seep {

/// What is worked out once from materials' textures. Any thread may ask.
class AlbedoCache {
 public:
  /// Null if it has no holes.
  const Cutout* cutout(const Material& material);
  /// Its mean linear colour, and the share of it that is not holes.
  vec4 mean_albedo(const Material& material);

 private:
  struct Entry {
    std::unique_ptr<const Cutout> cutout;
    vec4 mean;
  };
  const Entry& entry_of(const Image& texture);

  std::mutex mutex_;
  std::map<const Image*, Entry> albedos_;
};

/// The mean over the rectangle of its texture that a part uses, or over all of one that it repeats.
vec3 albedo_shown(const Mesh& mesh, const MeshPart& part);

}  // namespace seep

#pragma once

#include <functional>
#include <map>

#include "render/program.h"
#include "render/scene/view.h"

namespace seep {

/// A scene's objects on the device, where each mesh and texture is held once.
/// shaders/object_input.glsl receives them.
class ObjectGeometry {
 public:
  /// The scene must outlive this.
  explicit ObjectGeometry(const Scene& scene);

  void set_water(std::span<const WetMaps> water);
  /// Picks the program for an object, and for a material with or without a texture.
  using ProgramFor = std::function<gl::Program&(std::size_t index, bool textured)>;
  void draw(const Frame& frame, const View& view, const ProgramFor& program_for) const;

 private:
  struct DeviceMesh {
    gl::Geometry geometry;
    Box bounds;
  };
  struct Instance {
    const DeviceMesh* mesh;
    std::optional<gl::Texture> water;
  };

  void place(gl::Program& program, const Frame& frame, std::size_t index) const;

  const Scene& scene_;
  std::map<const Mesh*, DeviceMesh> meshes_;
  std::map<const Image*, gl::Texture> textures_;
  std::vector<Instance> instances_;
  gl::Texture dry_;
};

}  // namespace seep

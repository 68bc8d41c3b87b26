// A whole run as glTF. Each part is made from the RenderScene of frame 0, and then follows the
// others.
#pragma once

#include "io/mesh/glb_document.h"
#include "render/scene/render_scene.h"

namespace seep {

struct SceneExport {
  GlbDocument& document;
  const Scene& scene;
  const RenderScene& first;
  int land;      ///< The node of all that slides with the land.
  bool horizon;  ///< Land and sown plants go on past the terrain.
  int most_sown;
  ivec2 picture;
  std::vector<HeightField> fields;

  /// One for each of a mesh's parts.
  [[nodiscard]] std::vector<int> add_materials(const std::string& owner,
                                               const std::vector<Material>& materials) const;
  [[nodiscard]] int add_mesh(const std::string& name, const Mesh& mesh,
                             std::span<const int> materials) const;
};

class ExportedPart {
 public:
  virtual ~ExportedPart() = default;

  /// Is given every frame in turn, with no land, plants or water in it.
  virtual void follow(const Frame& frame, const RenderScene& now) = 0;
  virtual void finish() = 0;
};

/// Those of each stand that the file is to hold.
std::vector<std::vector<Plant>> choose_plants(const SceneExport& to);
/// Of each field, with the sown plants that were not chosen painted on it.
std::vector<Image> ground_colors(const SceneExport& to, std::span<const std::vector<Plant>> chosen);

/// The export must outlive each.
std::unique_ptr<ExportedPart> export_land(const SceneExport& to, std::vector<Image> colors);
std::unique_ptr<ExportedPart> export_plants(const SceneExport& to,
                                            std::vector<std::vector<Plant>> plants);
std::unique_ptr<ExportedPart> export_actors(const SceneExport& to);
std::unique_ptr<ExportedPart> export_view(const SceneExport& to);

/// The terrain, and then any rings round it, as they are exported.
std::vector<HeightField> exported_fields(const Land& land, bool horizon);

inline constexpr int kMostExportedBirds = 2000;  ///< Of a flock.
/// How many groups of plants may each sway in its own way.
inline constexpr int kMostClumps = 400;
/// The shapes that land which changes is blended between.
int land_key_count(const Scene& scene);

}  // namespace seep

#pragma once

#include "foliage/bend.h"
#include "render/baked/baked_scene.h"
#include "render/scene/crag_tiles.h"
#include "render/soft/visibility.h"

namespace seep {

/// In the order of the masks.
enum class Subject : std::uint8_t { ground, water, plants, objects, birds, sky };

/// Which of its subject's meshes a draw is.
enum class Piece : std::uint8_t { body, soil_top, cut_face, pools, slabs };

/// Copies of one mesh.
struct Draw {
  Subject subject;
  std::size_t index;  ///< Of the chunk of land, the stand, the object or the flock.
  const Mesh* mesh;
  std::span<const Cutout* const> cutouts{};
  std::span<const Plant> plants{};  ///< One for each copy. Anything else has one copy.
  std::size_t plant_level = 0;
  bool straightening = false;
  const ObjectModel::Level* object_level = nullptr;
  std::uint32_t first_id = 0;
  std::span<const vec2> fades{};   ///< As a TriangleBatch has them.
  const CragTile* crag = nullptr;  ///< If there is one, it takes the place of the chunk.
  Piece piece = Piece::body;

  [[nodiscard]] std::size_t copies() const {
    return subject == Subject::plants ? plants.size() : 1;
  }
};

/// What a tile of a view may show, each at its level of detail, with an id for every triangle.
class DrawList {
 public:
  enum class Content { casters, solids };

  /// `tolerance` is how many pixels a level of detail may err by. The scene must outlive its use.
  void gather(const BakedScene& baked, const View& view, const Tile& tile, Content content,
              float tolerance);
  /// Gives the water's surface, or its pools, the next ids. It must have triangles.
  const Draw& add_water(Piece piece);

  void fill(std::span<const Draw> draws, Rasterizer& rasterizer) const;

  [[nodiscard]] std::span<const Draw> draws() const { return draws_; }
  /// One past the last.
  [[nodiscard]] std::uint32_t end_id() const { return end_id_; }

  /// The vertices of a draw that has one copy, in this frame or the next.
  void place(const Draw& draw, const RenderScene& at, std::vector<vec3>& positions) const;
  /// Those of some of a draw's plants. `normals` may be null.
  void bend(const Draw& draw, const Bender& bender, std::span<const Plant> plants,
            std::vector<vec3>& positions, std::vector<vec3>* normals = nullptr) const;
  /// How many of a draw's plants to bend at once.
  static std::size_t batch_size(const Draw& draw);

 private:
  void add(Draw draw);
  void add_land(const Frustum& frustum);
  void add_plants(const Tile& tile);
  void add_objects(const Frustum& frustum);

  const BakedScene* baked_ = nullptr;
  View view_{};
  Content content_ = Content::solids;
  float tolerance_ = 0;
  std::vector<PlantLod::Selection> selections_;
  std::vector<Draw> draws_;
  std::uint32_t end_id_ = 0;
};

}  // namespace seep

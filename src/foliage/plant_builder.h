#pragma once

#include <optional>
#include <span>

#include "core/mesh.h"
#include "core/random.h"

namespace seep {

/// Makes a plant's mesh of strips, tubes and cards. Each goes into the part that was chosen last.
class PlantBuilder {
 public:
  /// `coarseness` is 0 for the plant in full, and 1 or 2 for further off.
  PlantBuilder(std::uint32_t seed, int shape_number, int coarseness_level)
      : random(shape_number == 0 ? Random(seed) : Random(seed).fork(shape_number)),
        shape(shape_number),
        coarseness(coarseness_level) {}

  /// Chooses a part, which is made if it is new.
  void use(const Material& material);

  /// An arc of a length that starts upwards, leaning by `lean` radians towards `heading`, and leans
  /// `curl` more by its end.
  struct Arc {
    dvec3 root;
    double length, heading, lean, curl;

    [[nodiscard]] dvec3 at(double share) const;
    [[nodiscard]] dvec3 way_at(double share) const;
    [[nodiscard]] dvec3 side() const;
  };

  /// A strip that comes to a point. A `belly` of 0 is widest at its root, and of 1 in its middle.
  void leaf(const Arc& arc, double width, int segments, double belly = 0);
  /// `radii` are spread evenly along it.
  void tube(const Arc& arc, std::initializer_list<double> radii, int sides);
  /// A cross-section of a limb. `lobes` is how far it swells towards five roots, as a share.
  struct Ring {
    dvec3 middle;
    double radius;
    double lobes = 0;
  };
  /// Adds a ring to some. In a close-up, others that bulge and wander lead up to it.
  void extend(std::vector<Ring>& rings, const Ring& to) const;
  /// A tube whose texture wraps round it, with no seam.
  void limb(std::span<const Ring> rings, int sides);
  /// A rectangle with one of the four quarters of a texture, lit as if it faced away from `heart`.
  void card(dvec3 middle, dvec3 right, dvec3 up, int quarter, dvec3 heart);

  struct Vertex {
    dvec3 position, normal;
    vec2 uv;
  };
  /// Joins rows of `columns` vertices with triangles.
  void sheet(std::span<const Vertex> vertices, int columns);
  /// A textured sheet along a rib. Its two rows of leaflets droop by a share of their
  /// length, and it twists along its length. It is lit as if it faced away from any `heart`.
  struct Frond {
    Arc rib;
    double droop;
    double twist = 0;
    std::optional<dvec3> heart;
    double breadth = 0.17;  ///< Of each row, over the rib's length.
  };
  void frond(const Frond& frond, int segments);
  /// It must be convex.
  void polygon(std::span<const Vertex> corners);
  /// A random way, of length 1.
  dvec3 any_way();

  /// Scales it to be one unit tall, by the height of the finest version.
  [[nodiscard]] Mesh finish(double height) const;
  [[nodiscard]] double height() const;

  Random random;
  int shape;
  int coarseness;
  bool has_close_up = false;  ///< A plant sets it if it would grow finer still for `close_up`.
  bool close_up = false;

 private:
  std::uint32_t add_vertex(dvec3 position, dvec3 normal, vec2 uv);

  Mesh mesh_;
  std::size_t part_ = 0;
};

}  // namespace seep

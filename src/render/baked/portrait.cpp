#include "render/baked/portrait.h"

#include "render/scene/round_cards.h"
#include "render/soft/soft_rasterizer.h"

namespace seep {
namespace {

class Tally {
 public:
  Tally& add(const Portrait& portrait) {
    portrait.each_sample([&](ivec2 /*texel*/, const Portrait::Face& face) {
      albedos_ += face.prominence() * vec4(face.albedo, 1);
      shares_ += vec4(face.opening, face.spray.has_value(), face.up, face.back ? face.leaf : 0);
      ++samples_;
    });
    return *this;
  }

  [[nodiscard]] Appearance mean() const {
    const vec4 shares = shares_ / samples_;
    return {dvec3(albedos_) / albedos_.a, shares.x, shares.y, shares.z, shares.w};
  }

 private:
  glm::dvec4 albedos_{0, 0, 0, 1e-9};  ///< A sum, and then its weight.
  glm::dvec4 shares_{1e-9, 0, 0, 0};   ///< Sums of the rest of an Appearance.
  double samples_ = 1e-9;
};

}  // namespace

Portrait::Portrait(const Sitter& sitter, const Mesh& piece, dvec3 toward)
    : axes(axes_toward(toward)) {
  const auto open = sitter.open_sky;
  for (std::size_t part = 0; part < piece.parts.size(); ++part) {
    const Material& material = piece.parts[part].material;
    for (const Triangle& triangle : piece.parts[part].triangles) {
      const auto& [a, b, c] = triangle;
      vec3 normal = glm::normalize(piece.normals[a] + piece.normals[b] + piece.normals[c] + 1e-9F);
      if (!material.crown && glm::dot(normal, vec3(toward)) < 0) normal = -normal;
      const dvec3 plane = glm::normalize(piece.area_normal(triangle) + 1e-20);
      faces_.push_back({sitter.albedos[part], normal, (open[a] + open[b] + open[c]) / 3,
                        float(material.leaf), float(plane.y * glm::sign(glm::dot(plane, toward))),
                        glm::dot(plane, toward) < 0,
                        material.crown ? std::optional(a) : std::nullopt});
      for (const std::uint32_t corner : triangle) box.add(axes * dvec3(piece.positions[corner]));
    }
  }
  box = {box.low - kRim * box.size() - 1e-3, box.high + kRim * box.size() + 1e-3};
  seen_.reset({{0, 0}, ivec2(kSide)}, sample_pattern(kSamples), true);
  SoftRasterizer rasterizer;
  const View view = parallel_view(axes, box, ivec2(kSide));
  std::vector<vec3> positions = piece.positions;
  round_cards(piece, positions, view);
  rasterizer.start(view, seen_);
  rasterizer.fill({piece, positions, sitter.cutouts});
}

float Portrait::nearness(ivec2 texel) const {
  return std::ranges::max(
      std::span(seen_.depths(texel.y) + std::ptrdiff_t(kSamples) * texel.x, kSamples));
}

Appearance Portrait::appearance() const {
  return Tally().add(*this).mean();
}

Appearance appearance_of(const Sitter& sitter) {
  constexpr int kViews = 5;
  Tally tally;
  for (int view = 0; view < kViews; ++view) {
    const double turn = 4 * kPi * view / kViews;
    const dvec3 toward(std::sin(turn), 0.1 + 0.2 * view, std::cos(turn));
    tally.add(Portrait(sitter, sitter.mesh, glm::normalize(toward)));
  }
  return tally.mean();
}

}  // namespace seep

#include "render/baked/portrait.h"

#include "render/scene/round_cards.h"
#include "render/soft/soft_rasterizer.h"

namespace seep {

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
  vec4 albedos(1e-9F);  // Each is a sum, and then its weight.
  vec2 openings(1e-9F);
  each_sample([&](ivec2 /*texel*/, const Face& face) {
    albedos += face.prominence() * vec4(face.albedo, 1);
    openings += vec2(face.opening, 1);
  });
  return {vec3(albedos) / albedos.a, openings.x / openings.y};
}

Appearance appearance_of(const Sitter& sitter) {
  constexpr int kViews = 5;
  Appearance mean;
  for (int side = 0; side < kViews; ++side) {
    const double turn = 4 * kPi * side / kViews;
    const dvec3 toward(std::sin(turn), 0.1 + 0.2 * side, std::cos(turn));
    const Appearance one = Portrait(sitter, sitter.mesh, glm::normalize(toward)).appearance();
    mean = {mean.albedo + one.albedo / float(kViews), mean.opening + one.opening / kViews};
  }
  return mean;
}

}  // namespace seep

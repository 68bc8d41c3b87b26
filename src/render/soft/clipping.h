#pragma once

#include <vector>

namespace seep {

/// What is left of a convex polygon where all of a vertex's `margins()` are at least zero. A vertex
/// also has `toward(other, share)`. Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
template <class Vertex>
std::vector<Vertex> clipped(std::vector<Vertex> polygon) {
  for (std::size_t plane = 0; !polygon.empty() && plane < polygon[0].margins().size(); ++plane) {
    std::vector<Vertex> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      Vertex in = polygon[i];
      Vertex out = polygon[(i + 1) % polygon.size()];
      const bool starts_inside = in.margins()[plane] >= 0;
      if (starts_inside) kept.push_back(in);
      if (starts_inside == (out.margins()[plane] >= 0)) continue;
      if (!starts_inside) std::swap(in, out);  // Both triangles of an edge then cut it alike.
      kept.push_back(
          in.toward(out, in.margins()[plane] / (in.margins()[plane] - out.margins()[plane])));
    }
    polygon = std::move(kept);
  }
  return polygon;
}

}  // namespace seep

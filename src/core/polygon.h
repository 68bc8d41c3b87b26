#pragma once

#include <span>
#include <vector>
#include "core/mesh.h"

namespace seep {

/// Twice the area of a polygon, along its normal.
vec3 area_normal(const std::vector<vec3>& positions, std::span<const std::uint32_t> corners);

/// Cuts a polygon, which may be concave, by clipping its ears off.
void triangulate(const std::vector<vec3>& positions, std::vector<std::uint32_t> corners,
                 std::vector<Triangle>& triangles);

}  // namespace seep

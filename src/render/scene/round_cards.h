#pragma once

#include "core/mesh.h"
#include "render/scene/view.h"

namespace seep {

/// A card that is seen nearly edge on is a streak, though the leaves that it stands for face every
/// way. So each card of a `rounded` part is reshaped, to hide as much as before from a view
/// while it is foreshortened only by the root of its cosine. Wholly round, it would be a pompom.
/// `positions` are those of any number of copies of the mesh.
void round_cards(const Mesh& mesh, std::span<vec3> positions, const View& view);

}  // namespace seep

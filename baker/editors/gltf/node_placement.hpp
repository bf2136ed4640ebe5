#pragma once

#include <vector>

#include "baker/base/geometry/world_transform.hpp"
#include "baker/editors/gltf/motion.hpp"

namespace worldbake::baker::editors {

/// Where the object for a node stands.
struct NodePlacement {
  Transform local;  ///< Relative to the object of the node's parent.
  WorldTransform in_scene;
};

/// Places an object for each node of a scene. Most stand just where their node does, but for these:
///
/// - An object cannot hold the shear of a `matrix`.
/// - A skinned mesh is placed by its joints, whatever its node's transform.
/// - A moving node that is scaled to nothing is given a tiny scale, so that the object's transform
///   can be undone when the node is posed.
///
/// What an object lacks of its node's transform passes to its children, which so keep their places.
std::vector<NodePlacement> place_nodes(const gltf::Scene& scene, const Motion& motion);

}  // namespace worldbake::baker::editors

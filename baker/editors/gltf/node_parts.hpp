#pragma once

#include <memory>

#include "baker/editors/content/node_parts.hpp"
#include "baker/editors/reading/context.hpp"
#include "baker/input/gltf/file.hpp"

// Each of these reads one thing that a node may carry, or gives null. They throw a Damage.
namespace worldbake::baker::editors {

std::shared_ptr<const NodeMesh> read_node_mesh(const gltf::File& file, const Record& node,
                                               Context& context);
std::shared_ptr<const NodeLight> read_node_light(const gltf::File& file, const Record& node);
std::shared_ptr<const NodeCamera> read_node_camera(const gltf::File& file, const Record& node);

/// The corners of a box around a mesh, with room for any one of its morph targets. There are none
/// if the mesh has no positions.
std::vector<Vector> corners_of_mesh(const gltf::File& file, const Record& mesh);

/// Reads the `extras` of anything, and notes those that are not an object as ignored.
Properties read_extras(const Record& owner, Context& context);

}  // namespace worldbake::baker::editors

#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "baker/cooking/common/cooker.hpp"
#include "baker/cooking/mesh/geometry.hpp"
#include "baker/input/gltf/textures.hpp"

// Reads the geometry of a glTF file. These functions throw a Damage or Uncookable.
namespace worldbake::baker {

/// What the readers of one mesh resource share.
struct GltfMeshContext {
  const gltf::File& file;
  const gltf::UvRestoration& restoration;
  GeometryBudget& budget;
  CookWarnings& warnings;
};

/// Reads one of the file's meshes, with a part for each primitive. The part for a primitive of
/// points or lines is empty.
Geometry read_gltf_mesh(const GltfMeshContext& context, std::size_t number);

/// Reads all that the scene shows, as it stands at rest and in the scene's space, with a part for
/// each material. The result has no joints or morph targets.
Geometry read_gltf_scene_as_mesh(const GltfMeshContext& context);

/// The numbers of the meshes that the scene shows, each once. This needs no buffers.
std::vector<std::size_t> list_shown_meshes(const gltf::File& file);

/// The material that a primitive names, if it names one. This needs no buffers.
std::optional<NeededResource> material_of(const gltf::File& file, const Record& primitive);

}  // namespace worldbake::baker

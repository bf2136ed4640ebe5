#pragma once

// What the cookers of a glTF file's meshes, materials, images, skeletons and clips have in common.

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "baker/cooking/common/cooker.hpp"
#include "baker/input/gltf/file.hpp"

namespace worldbake::baker {

/// The index of the item that a resource of `kind` names. Throws Uncookable.
std::size_t find_gltf_part(const gltf::File& file, ResourceKind kind, const CookOptions& options);

/// Gives the cooked bytes of one request. It may throw a Damage or Uncookable.
using CookGltfPart =
    std::function<std::string(const gltf::File&, const CookOptions&, CookWarnings&)>;

/// Opens a job's file, and cooks each of its requests. A file of any other format is refused.
void cook_gltf_parts(const CookJob& job, const CookGltfPart& cook_one);

/// Asks `list_one` what each request needs. It is given a file whose buffers are not read.
std::vector<Needs> list_gltf_needs(
    const NeedsQuery& query,
    const std::function<Needs(const gltf::File&, const CookOptions&)>& list_one);

}  // namespace worldbake::baker

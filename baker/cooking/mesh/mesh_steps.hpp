#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "baker/cooking/common/cook_options.hpp"
#include "baker/cooking/common/cooker.hpp"
#include "baker/cooking/mesh/geometry.hpp"
#include "baker/input/gltf/file.hpp"

// The steps of cooking a mesh: read it into Geometry, optimise that, and write it.

namespace worldbake::baker {

/// Reads the faces of a Wavefront OBJ file, with a part for each material that `usemtl` names. No
/// other file is read. Throws Uncookable, with the line that is wrong.
///
/// tinyobjloader would take a number that it cannot read for zero, and say nothing.
Geometry read_obj(std::string file, GeometryBudget& budget, CookWarnings& warnings);

/// Reads the mesh with that number, with a part for each primitive. With no number, it reads the
/// whole scene in the scene's space, with a part for each material's name. Throws a Damage or
/// Uncookable.
Geometry read_gltf(const gltf::File& file, std::optional<std::uint32_t> number,
                   GeometryBudget& budget);

/// Reads a part for each primitive of one of a file's meshes. The part for a primitive of points or
/// lines is empty. Throws a Damage or Uncookable.
Geometry read_gltf_primitives(const gltf::File& file, const Record& mesh, GeometryBudget& budget);

/// Checks the vertices, fills in missing normals, and optimises the parts if the options say so.
/// Throws Uncookable.
Geometry optimize_mesh(Geometry geometry, const MeshOptions& options, GeometryBudget& budget);

/// Lays geometry out as a cooked mesh, one part after another. Throws Uncookable.
std::string write_mesh(const Geometry& geometry);

}  // namespace worldbake::baker

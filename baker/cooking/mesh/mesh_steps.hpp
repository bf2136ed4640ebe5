#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "baker/cooking/common/cook_options.hpp"
#include "baker/cooking/common/cooker.hpp"
#include "baker/cooking/mesh/geometry.hpp"

// The steps of cooking a mesh: read it into Geometry, optimise that, and write it. glTF is read in
// gltf_meshes.hpp. All of these throw Uncookable.

namespace worldbake::baker {

/// What the statements of an OBJ file say about its materials.
struct ObjMaterials {
  std::vector<std::string> libraries;  ///< The text after each `mtllib`.
  std::set<std::string> names;         ///< The text after each `usemtl`.
};

/// Reads the faces of a Wavefront OBJ file, with a part for each material that `usemtl` names. A
/// part's material has the name as it is written, which may not be UTF-8. No other file is read.
///
/// tinyobjloader would take a number that it cannot read for zero, and say nothing.
Geometry read_obj(std::string file, GeometryBudget& budget, ObjMaterials& materials,
                  CookWarnings& warnings);

/// Finds only the materials of an OBJ file, which is much quicker.
ObjMaterials scan_obj_materials(std::string file);

/// Checks the vertices, fills in missing normals, and optimises the parts if the options say so.
Geometry optimize_mesh(Geometry geometry, const MeshOptions& options, GeometryBudget& budget,
                       CookWarnings& warnings);

/// Merges equal vertices, and drops those that no triangle uses. The part must have triangles.
void weld(MeshPart& part);

/// Stores a vertex once, however many parts have it. The parts must have no levels of detail.
void share_vertices(Geometry& geometry);

void order_for_vertex_cache(std::vector<std::uint32_t>& indices, std::size_t vertex_count);

/// Lays geometry out as a cooked mesh, one part after another. With grids, which must be what
/// `quantize` gave for it, its vertices are quantised.
std::string write_mesh(const Geometry& geometry, const std::optional<MeshGrids>& grids = {});

}  // namespace worldbake::baker

#include <algorithm>

#include "baker/landscape/common/source_meshes.hpp"
#include "baker/landscape/stand_ins/stand_ins.hpp"
#include "baker/landscape/terrain/patch_meshes.hpp"
#include "baker/model/levels/level_reader.hpp"
#include "formats/landscape/type_names.hpp"

namespace worldbake::baker {
namespace {

std::vector<PlacedMesh> large_meshes(const StandInPart& part, double tolerance,
                                     SourceMeshes& meshes) {
  std::vector<PlacedMesh> large;
  std::ranges::copy_if(part.scenery->meshes, std::back_inserter(large),
                       [&](const PlacedMesh& each) {
                         return meshes.measures_of(*each.mesh).size * each.scale() >= tolerance;
                       });
  return large;
}

MeshPart merge_part(const StandInPart& part, double tolerance, const Vector& origin,
                    SourceMeshes& meshes, GeometryBudget& budget) {
  MeshPart merged;
  for (const Patch& patch : part.scenery->patches) {
    add_patch_likeness(patch, tolerance, origin, merged, budget);
  }
  for (const PlacedMesh& placed : large_meshes(part, tolerance, meshes)) {
    meshes.add_likeness(placed, tolerance, origin, merged, budget);
  }
  return merged;
}

}  // namespace

std::optional<GeneratedObject> merge_scenery(const StandInCell& cell, const ValueMaker& make,
                                             const LandscapeContext& context) {
  const double tolerance = *cell.layer->tolerance;
  SourceMeshes& meshes = context.meshes;
  std::vector<StandInPart> parts;
  Bounds bounds;
  Digester gist;
  for (const StandInPart& part : cell.parts) {
    const std::vector<PlacedMesh> large = large_meshes(part, tolerance, meshes);
    for (const PlacedMesh& each : large) {
      bounds.add(each.matrix.origin, meshes.measures_of(*each.mesh).reach * each.scale());
    }
    for (const Patch& patch : part.scenery->patches) {
      bounds.add(patch.bounds.corners->first);
      bounds.add(patch.bounds.corners->second);
      gist.add(pack(patch.shape, patch.colors));
    }
    if (!large.empty() || !part.scenery->patches.empty()) {
      parts.push_back(part);
      gist.add(pack(meshes.digest_of(large), std::uint64_t{part.scenery->patches.size()}));
    }
  }
  if (parts.empty()) {
    return std::nullopt;
  }
  const Vector origin = rounded(bounds.centre());
  const auto make_parts = [parts, tolerance, origin, &meshes](GeometryBudget& budget) {
    std::vector<MeshPart> merged;
    merged.reserve(parts.size());
    for (const StandInPart& part : parts) {
      merged.push_back(merge_part(part, tolerance, origin, meshes, budget));
    }
    return merged;
  };
  const Resource& mesh = add_stand_in_mesh(cell_name(*cell.layer, cell.cell), cell, gist.result(),
                                           make_parts, context);
  const auto [layer, cells] = describe_parts(*cell.layer, parts, make);
  const std::string_view type = detail::landscape_type::stand_in;
  return make.object(type, make.record(type, {layer, cells, {"mesh", Value::of_resource(&mesh)}}),
                     origin, bounds);
}

}  // namespace worldbake::baker

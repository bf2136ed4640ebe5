// A stand-in keeps some of a group's copies as copies, with a likeness of their prefab. That takes
// a few bytes each, where merging them would take hundreds, and those that a game removes can be
// left out of it too.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/landscape/common/source_meshes.hpp"
#include "baker/landscape/instances/copy_packer.hpp"
#include "baker/landscape/stand_ins/stand_ins.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/landscape/type_names.hpp"

namespace worldbake::baker {
namespace {

/// Things that are this many tolerances in size are all kept.
constexpr double size_of_landmarks = 16;

/// Scattered copies are widened to cover the ground of those that are left out, up to this much.
constexpr double most_widening = 2;

double share_kept(double size, double tolerance) {
  const double relative = size / (size_of_landmarks * tolerance);
  return size < tolerance ? 0 : std::min(relative * relative, 1.0);
}

/// A coarser stand-in keeps only copies that each finer one keeps, since their luck is the same.
std::string pack_kept(const CopySet& set, const CopyGroup& group, double tolerance) {
  const detail::PackedCopies copies = group.copies();
  const Id id = set.id_of_group("", group.cell);
  CopyPacker packer(copies.header(), copies.header().count);
  const bool keeps_any = set.size * copies.header().largest_scale >= tolerance;
  for (std::size_t index = 0; keeps_any && index < copies.header().count; ++index) {
    const auto [x, y, z] = copies.scale(index);
    const double size = set.size * std::max({std::abs(x), std::abs(y), std::abs(z)});
    const std::uint64_t luck = detail::hash_numbers({id.value, copies.number(index)}) >> 32U;
    if (std::ldexp(static_cast<double>(luck), -32) < share_kept(size, tolerance)) {
      packer.add(copies, index);
    }
  }
  return packer.pack();
}

PlacedMesh likeness_of_prefab(const StandInCell& cell, const CopySet& set,
                              const LandscapeContext& context) {
  const double tolerance = *cell.layer->tolerance;
  SourceMeshes& meshes = context.meshes;
  const auto make_parts = [&set, &meshes, tolerance](GeometryBudget& budget) {
    std::vector<MeshPart> parts(1);
    for (const PlacedMesh& placed : set.meshes) {
      meshes.add_likeness(placed, tolerance / set.usual_scale, {}, parts.front(), budget);
    }
    return parts;
  };
  const Resource& mesh = add_stand_in_mesh(
      fmt::format("{}#{}", cell.layer->name.name, set.name.name), cell,
      digest_for("copies", meshes.digest_of(set.meshes), set.usual_scale), make_parts, context);
  const double share = share_kept(set.size * set.usual_scale, tolerance);
  const double widening =
      set.is_listed || share == 0 ? 1 : std::min(1 / std::sqrt(share), most_widening);
  return {&mesh,
          Matrix::of({.rotation = {}, .scale = raised({widening, widening}, 1, set.level->up)})};
}

}  // namespace

std::optional<GeneratedObject> thin_copies(const StandInCell& cell, const StandInPart& part,
                                           const CopySet& set, const CopyGroup& group,
                                           CopyGroup& kept, const ValueMaker& make,
                                           const LandscapeContext& context) {
  kept = {group.cell, pack_kept(set, group, *cell.layer->tolerance)};
  if (kept.packed.empty()) {
    return std::nullopt;
  }
  const PlacedMesh likeness = likeness_of_prefab(cell, set, context);
  return make_instances(detail::landscape_type::stand_in_instances, set, kept, {&likeness, 1},
                        describe_parts(*cell.layer, {&part, 1}, make), make);
}

}  // namespace worldbake::baker

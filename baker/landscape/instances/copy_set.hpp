#pragma once

#include <string>
#include <vector>

#include "baker/landscape/common/entry_reader.hpp"
#include "baker/landscape/common/generated_objects.hpp"
#include "baker/landscape/common/placed_meshes.hpp"
#include "formats/landscape/packed_copies.hpp"

namespace worldbake::baker {

/// The copies that one entry has in one cell.
struct CopyGroup {
  CellIndex cell{};
  std::string packed{};
  std::uint32_t state_size = 0;  ///< The bytes that a game needs to say which are removed.

  detail::PackedCopies copies() const {
    return detail::PackedCopies(detail::bytes_of(packed).data());
  }
};

/// An entry of `scatter` or `instances`, and the copies that it has given.
struct CopySet {
  Mention name;
  /// The name that it first had, from which its copies' places and ids come.
  std::string_view first_name{};
  const Level* level = nullptr;
  const Prefab* prefab = nullptr;
  Grid grid{};
  bool is_listed = false;
  std::uint64_t seed = 0;

  std::vector<PlacedMesh> meshes{};  ///< In the space of a copy.
  double radius = 0;                 ///< What queries take a copy's radius to be, before scale.
  double reach = 0;                  ///< How far a copy reaches, by that or by its meshes.
  double size = 0;                   ///< That of its largest mesh, before scale.
  double usual_scale = 1;
  std::vector<CopyGroup> groups{};
  /// The groups of which the profile keeps no copy. They have no objects, but they keep their room
  /// in the state store, for what a save from another profile has removed.
  std::vector<CopyGroup> absent_groups{};

  /// What saves know a group by, in the level of that name.
  Id id_of_group(std::string_view level_name, const CellIndex& cell) const;

  /// The header for the packed copies of a cell, as far as the entry decides it.
  detail::CopiesHeader header_for(const CellIndex& cell) const;
};

/// Reads the keys that `scatter` and `instances` share.
CopySet start_copy_set(const Mention& name, EntryReader& reader, const Level& level,
                       const LandscapeContext& context);

/// These give nothing if the entry is wrong, which is reported. `source` takes a table's text, at
/// which messages point.
std::optional<CopySet> scatter_copies(std::string_view name, const Declaration& declaration,
                                      const Level& level, const LandscapeContext& context);
std::optional<CopySet> list_copies(std::string_view name, const Declaration& declaration,
                                   const Level& level, Tree& source,
                                   const LandscapeContext& context);

/// Makes an object of `type` for some of a set's copies, whose bytes must last as long as the bake.
/// It gets the fields that both types of instances have, and `more`.
GeneratedObject make_instances(std::string_view type, const CopySet& set, const CopyGroup& group,
                               std::span<const PlacedMesh> meshes, ValueMaker::Fields more,
                               const ValueMaker& make);

/// Adds a `wb.Instances` object to the level for each of a set's groups.
void add_instances(const CopySet& set, Level& level, const LandscapeContext& context);

}  // namespace worldbake::baker

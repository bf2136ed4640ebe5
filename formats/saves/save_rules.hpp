#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "formats/file/container.hpp"
#include "formats/saves/scene_figures.hpp"
#include "formats/saves/scene_records.hpp"
#include "worldbake/detail/schema_records.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake::detail {

/// A view of an objects file: all that is needed to carry a save over to this bake, with no chunk
/// loaded.
struct SaveRules {
  std::span<const RuleRecord> rules;       ///< By field.
  Bytes defaults;                          ///< Data, each after the one before.
  std::span<const RenameRecord> renames;   ///< Sorted.
  std::span<const PrefabHome> prefabs;     ///< Sorted.
  std::span<const SwitchRecord> switches;  ///< These are sorted.

  /// The sorted ids of the objects that have saved fields, and of the objects in prefabs.
  std::span<const std::uint64_t> ids;
  std::span<const Range> owner_lists;     ///< Ranges of `owners`.
  std::span<const std::uint32_t> shapes;  ///< For each id, an index into `owner_lists`.
  std::span<const std::uint32_t> owners;

  // The members in this group are empty in format version 1. HomeIndex searches the first three.
  std::span<const HomeRecord> homes{};
  std::span<const std::uint64_t> named_ids{};
  std::span<const NamedType> named_types{};
  std::span<const LayerUse> layer_uses{};
  std::span<const FingerprintRecord> fingerprints{};  ///< These are sorted.
  Bytes travel_level{};  ///< The head of a level that has a request for each travelling resource.
  std::span<const CopyGroupRecord> copy_groups{};

  /// Gives nothing if the file's tables do not agree with each other or with the manifest.
  static std::optional<SaveRules> open(const Head& head, const SchemaView& schema,
                                       std::size_t level_count, const SceneFigures& figures);

  /// The index of an object's type, followed by the indices of its components that have saved
  /// fields. The result is empty if the object is not listed.
  std::span<const std::uint32_t> owners_of(Id object) const;

  /// These methods turn an earlier name into the current one, and return any other name unchanged.
  Id current_id(Id id) const;
  std::uint64_t current_name(std::uint64_t scope, std::uint64_t name_hash) const;

  Id current_level(Id level) const { return {current_name(scope_of::levels, level.value)}; }

  /// The id under which a save knows an object. That is its fingerprint, if it has one.
  Id saved_id(Id id) const;

  /// Gives null if the bake has no such group.
  const CopyGroupRecord* find_group(Id id) const;

  /// An index into `switches`, or `no_index`.
  std::uint32_t find_switch(Id level, Id layer) const;

  /// Whether the level with this name's hash can spawn the prefab.
  bool can_spawn(Id prefab, Id level) const;
};

}  // namespace worldbake::detail

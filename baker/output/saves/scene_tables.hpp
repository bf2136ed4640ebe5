#pragma once

#include <optional>
#include <span>
#include <vector>

#include "baker/compile/model.hpp"
#include "baker/directory/level_tables.hpp"
#include "baker/encoding/file_writer.hpp"
#include "baker/output/saves/rule_table.hpp"
#include "formats/saves/scene_records.hpp"

namespace worldbake::baker {

/// All that a bake holds for the object layer.
struct SceneTables {
  detail::SceneRecord record;  ///< This member and the next go in the manifest.
  std::vector<detail::TypeCount> type_counts;
  std::optional<OutputFile> file;
};

SceneTables make_scene_tables(const Model& model, std::span<const LevelTables> levels,
                              Diagnostics& diagnostics);

/// The room that all the saved fields of such an object and its components take in the state store.
std::uint64_t saved_bytes(const TypeGroup& group, const RuleTable& rules);

/// Every layer that the game can switch, sorted.
std::vector<detail::SwitchRecord> list_switches(const Levels& levels);

/// Makes the file with which a game edits saved fields and restores saves. There is no file if it
/// would be empty.
std::optional<OutputFile> make_objects_file(const Model& model, const SchemaTables& tables,
                                            const RuleTable& rules,
                                            std::span<const detail::SwitchRecord> switches);

/// What every `was` in a world means for its saves, sorted. An object or a prefab that is renamed
/// takes its children with it.
std::vector<detail::RenameRecord> list_renames(const Model& model);

}  // namespace worldbake::baker

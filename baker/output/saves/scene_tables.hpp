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

/// `travel_level` is the head that lists the resources of travellers. This completes `extras`,
/// which has the room for them already.
SceneTables make_scene_tables(const Model& model, const SchemaTables& schema,
                              std::span<const LevelTables> levels, std::string_view travel_level,
                              detail::SceneExtras& extras, const Workers& workers,
                              std::span<Compressor> compressors, Diagnostics& diagnostics);

/// The room that all the saved fields of such an object and its components take in the state store.
std::uint64_t saved_bytes(const TypeGroup& group, const RuleTable& rules);

/// Every layer that the game can switch, sorted.
std::vector<detail::SwitchRecord> list_switches(const Levels& levels);

/// Where every named object and prefab was baked. SaveRules says what each table is.
struct HomeTables {
  std::vector<detail::HomeRecord> homes;
  std::vector<std::uint64_t> ids;
  std::vector<detail::NamedType> types;
  std::vector<detail::LayerUse> layer_uses;
  std::vector<detail::FingerprintRecord> fingerprints;
  std::vector<std::uint64_t> layer_names;  ///< The hash of the name of each layer number.
};

HomeTables list_homes(const Levels& levels, std::span<const LevelTables> tables,
                      const SchemaTables& schema);

/// Makes the file with which a game edits saved fields, finds what is not loaded and restores
/// saves. There is no file if it would be empty.
std::optional<OutputFile> make_objects_file(const Model& model, const SchemaTables& tables,
                                            const RuleTable& rules, const HomeTables& homes,
                                            std::string_view travel_level);

/// What every `was` in a world means for its saves, sorted. An object or a prefab that is renamed
/// takes its children with it.
std::vector<detail::RenameRecord> list_renames(const Model& model);

}  // namespace worldbake::baker

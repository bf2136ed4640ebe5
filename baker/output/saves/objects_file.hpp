#pragma once

#include <optional>

#include "baker/compile/model.hpp"
#include "baker/encoding/file_writer.hpp"
#include "baker/output/saves/rule_table.hpp"

namespace worldbake::baker {

/// The room that all the saved fields of such an object and its components take in the state store.
std::uint64_t saved_bytes(const TypeGroup& group, const RuleTable& rules);

/// Every layer that the game can switch, sorted.
std::vector<detail::SwitchRecord> list_switches(const Levels& levels);

/// The file with which a game edits saved fields and restores saves. None if it would be empty.
std::optional<OutputFile> write_objects_file(const Model& model, const SchemaTables& tables,
                                             const RuleTable& rules,
                                             std::span<const detail::SwitchRecord> switches);

}  // namespace worldbake::baker

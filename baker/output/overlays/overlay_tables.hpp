#pragma once

#include <span>
#include <string>
#include <vector>

#include "baker/directory/level_tables.hpp"
#include "baker/model/schema/schema_tables.hpp"
#include "formats/overlays/overlay_records.hpp"

namespace worldbake::baker {

/// The sections that an overlay's manifest has besides a world's.
struct OverlaySections {
  /// Adds the names that the records need to `schema.text`.
  OverlaySections(const Model& model, std::span<const LevelTables> levels, bool strips_names,
                  SchemaTables& schema);

  /// The file refers to this object until it is finished.
  void add_to(FileWriter& file) const;

  std::string_view base;
  std::vector<detail::TypeUse> type_uses;
  std::vector<detail::ImportRecord> imports;
  std::vector<detail::HardRefRecord> hard_refs;
  std::vector<detail::ChangeRecord> changes;
  std::string edits;
};

}  // namespace worldbake::baker

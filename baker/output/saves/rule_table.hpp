#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "baker/model/objects/family_builder.hpp"
#include "baker/model/schema/schema_tables.hpp"
#include "formats/saves/scene_records.hpp"

namespace worldbake::baker {

/// What the runtime has to know of a schema's saved fields.
struct RuleTable {
  /// A type whose saved fields could take too much room is reported.
  RuleTable(const InheritedDefaults& inherited, const SchemaTables& tables,
            Diagnostics& diagnostics);

  /// The room that the saved fields of a type or struct take in the state store. It is zero if
  /// there are none.
  std::uint64_t block_size(const Type& type) const { return block_sizes[type.number]; }

  std::vector<detail::RuleRecord> rules;
  std::vector<std::byte> defaults;
  std::vector<std::uint64_t> block_sizes;  ///< The index is `Type::number`.
};

}  // namespace worldbake::baker

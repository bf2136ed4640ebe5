#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "baker/base/support/text_section.hpp"
#include "baker/model/schema/schema.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::baker {

/// A schema that has no mistakes, in the form that the manifest gives it.
struct SchemaTables {
  explicit SchemaTables(const Schema& schema);

  const detail::TypeRecord& record_of(const Type& type) const {
    return types[indices[type.number]];
  }

  std::vector<detail::TypeRecord> types;
  std::vector<detail::TypeKey> keys;
  std::vector<detail::FieldRecord> fields;
  std::vector<std::uint32_t> hard_fields;  ///< These are indices into `fields`.
  std::vector<detail::ConstantRecord> constants;
  TextSection text;
  std::vector<std::uint32_t> indices;  ///< For each `Type::number`, the type's index in `types`.
};

/// Says how the types look to a header that was generated before a `was`. It covers each of the
/// first 64 earlier names on its own, and the last earlier names of all types together.
std::vector<detail::EarlierType> list_earlier_types(const Schema& schema,
                                                    const SchemaTables& tables);

}  // namespace worldbake::baker

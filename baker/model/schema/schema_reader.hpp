#pragma once

#include "baker/model/schema/schema.hpp"
#include "baker/model/schema/type_names.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

/// Reads the enums, flags, structs and types into an empty schema, checks them and lays them out.
/// Defaults are read later, because they are values, which may name prefabs and resources.
void read_schema(const Declarations& declarations, Schema& schema, Diagnostics& diagnostics);

/// Fills in a field's type and options from its declaration, which is a type's name or a mapping.
void read_field(Node declaration, Field& field, TypeNames& type_names, const NodeReader& reader);

/// Warns of each field that is `hard` but holds no ref, or that loads on demand but holds no
/// resource, however deep.
void check_link_fields(const Schema& schema, Diagnostics& diagnostics);

/// Checks that every `saved` field has a bounded size, and holds no map, resource or hard ref.
void check_saved_fields(const Schema& schema, Diagnostics& diagnostics);

}  // namespace worldbake::baker

#pragma once

#include "baker/model/schema/schema.hpp"
#include "baker/model/schema/type_names.hpp"

namespace worldbake::baker {

/// Fills in a field's type and options from its declaration: a type's name, or a mapping.
void read_field(Node declaration, Field& field, TypeNames& type_names, const NodeReader& reader);

}  // namespace worldbake::baker

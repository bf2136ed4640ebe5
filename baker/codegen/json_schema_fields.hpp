#pragma once

#include <string>

#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

/// The JSON Schema for a mapping of the fields of a struct or an object type. None is required,
/// since any may come from a prefab or a default.
std::string schema_of_fields(const Type& record);

}  // namespace worldbake::baker

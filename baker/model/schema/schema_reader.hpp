#pragma once

#include "baker/model/schema/schema.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

/// Reads the enums, flags, structs and types into an empty schema, checks them and lays them out.
/// Defaults are values, which may name prefabs and resources, and so are read later.
void read_schema(const Declarations& declarations, Schema& schema, Diagnostics& diagnostics);

}  // namespace worldbake::baker

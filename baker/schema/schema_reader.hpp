#pragma once

#include "baker/declarations/sections.hpp"
#include "baker/schema/schema.hpp"

namespace worldbake::baker {

/// Reads the enums, flags, structs and types into an empty schema, checks them and lays them out.
/// Defaults are values, which may name prefabs and resources, and so are read later.
void read_schema(const Declarations& declarations, Schema& schema, Diagnostics& diagnostics);

}  // namespace worldbake::baker

#pragma once

#include <string>

#include "baker/compile/model.hpp"

namespace worldbake::baker {

/// A JSON Schema for any document of a world whose declarations are sound. It is
/// `json_schema/world_format.json` with the definitions that that refers to and lacks.
std::string write_json_schema(const Model& model);

}  // namespace worldbake::baker

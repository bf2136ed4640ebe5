#pragma once

#include <string>

#include "baker/codegen/cpp_names.hpp"
#include "baker/compile/model.hpp"

namespace worldbake::baker {

/// The text of the header for a model whose declarations have been read with no mistake.
std::string write_cpp_header(const Model& model, const CppNames& names);

/// A JSON Schema for any document of a world whose declarations are sound. It is
/// `json_schema/world_format.json` with the definitions that that refers to and lacks.
std::string write_json_schema(const Model& model);

}  // namespace worldbake::baker

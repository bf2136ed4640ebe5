#pragma once

#include <string>

#include "baker/codegen/c_names.hpp"
#include "baker/compile/model.hpp"

namespace worldbake::baker {

/// The text of a header for a model whose declarations have been read with no mistake.
std::string write_cpp_header(const Model& model, const CppNames& names);
std::string write_c_header(const Model& model, const CNames& names);

/// The JSON Schema for any document of a world whose declarations have no errors. It is
/// `json_schema/world_format.json`, with the definitions that depend on the world filled in.
std::string write_json_schema(const Model& model);

}  // namespace worldbake::baker

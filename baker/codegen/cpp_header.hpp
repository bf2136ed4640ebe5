#pragma once

#include <string>

#include "baker/codegen/cpp_names.hpp"
#include "baker/compile/model.hpp"

namespace worldbake::baker {

/// The text of the header for a model whose declarations have been read with no mistake.
std::string write_cpp_header(const Model& model, const CppNames& names);

}  // namespace worldbake::baker

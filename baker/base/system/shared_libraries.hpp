#pragma once

#include <filesystem>
#include <optional>

namespace worldbake::baker::system {

/// The file of the loaded shared library that defines a C function. Nothing if none does, as when
/// the function was linked into the program itself.
std::optional<std::filesystem::path> shared_library_with(const char* function);

}  // namespace worldbake::baker::system

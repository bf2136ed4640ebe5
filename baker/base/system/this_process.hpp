#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string_view>

// The running program: its standard streams, its processors and its libraries.
namespace worldbake::baker::system {

/// Makes the process behave alike on every system: arguments and paths are UTF-8, the standard
/// streams are binary, and a write past the limit on the size of files fails without ending the
/// process. It throws if the system is too old for that.
void prepare_process();

/// Writes to `stdout` or `stderr`, and flushes. If it returns false, `errno` says why.
bool write_to_stream(std::FILE* stream, std::string_view bytes);

/// Whether standard error is a terminal that takes escape sequences.
bool is_standard_error_a_terminal();

/// How many threads this process can run at once.
unsigned processor_count();

/// A number that no other thread or process is likely to get.
unsigned random_number();

/// The file of the loaded shared library that defines a C function. Nothing if none does, as when
/// the function was linked into the program itself.
std::optional<std::filesystem::path> shared_library_with(const char* function);

}  // namespace worldbake::baker::system

#pragma once

#include <string_view>

#include "baker/base/diagnostics/message.hpp"

// All of these print to standard error.
namespace worldbake::cli {

/// Prints for people. Each message has its line of source, and is in colour on a terminal.
void print_as_text(const baker::Report& report);

/// Prints for tools. Each message is a JSON object on a line of its own.
void print_as_json(const baker::Report& report);

/// Prints for pull requests. Each message is a GitHub Actions workflow command.
void print_as_annotations(const baker::Report& report);

/// Prints an error that has no line, as `place: error: text`.
void print_error(std::string_view place, std::string_view text);

}  // namespace worldbake::cli

#pragma once

#include <string_view>

#include "baker/base/diagnostics/message.hpp"

// All of these print to standard error.
namespace worldbake::cli {

/// For people: each message with its line of source, in colour on a terminal.
void print_as_text(const baker::Report& report);

/// For tools: a JSON object on a line for each message.
void print_as_json(const baker::Report& report);

/// For pull requests: a GitHub Actions workflow command for each message.
void print_as_annotations(const baker::Report& report);

/// An error that has no line: `place: error: text`.
void print_error(std::string_view place, std::string_view text);

}  // namespace worldbake::cli

#pragma once

#include "cli/program/command.hpp"

namespace worldbake::cli {

/// Runs the command that a command line names, and prints any failure.
Exit run(int count, const char* const* arguments);

}  // namespace worldbake::cli

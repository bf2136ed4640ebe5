#pragma once

#include <span>

#include "cli/program/command.hpp"

namespace worldbake::cli {

/// Fills in the options of the command that the arguments name, and gives that command. Null if
/// they asked for help or the version, which has been printed. Throws BadUsage.
const Command* parse_arguments(std::span<const Command> commands, int count,
                               const char* const* arguments);

}  // namespace worldbake::cli

#pragma once

#include <span>

#include "cli/program/command.hpp"

namespace worldbake::cli {

/// The summary of `gen`, which is the only group of commands.
inline constexpr const char* group_summary =
    "Write a header, a JSON Schema, completion or the man page";

/// Fills in the options of the command that the arguments name, and returns that command. If they
/// asked for help or the version, this prints it and returns null. Throws BadUsage.
const Command* parse_arguments(std::span<const Command> commands, int count,
                               const char* const* arguments);

}  // namespace worldbake::cli

#pragma once

#include <span>

#include "cli/program/command.hpp"

namespace worldbake::cli {

/// That of `gen`, which is the only group.
inline constexpr const char* group_summary =
    "Write a header, a JSON Schema, completion or the man page";

/// Fills in the options of the command that the arguments name, and gives that command. Null if
/// they asked for help or the version, which has been printed. Throws BadUsage.
const Command* parse_arguments(std::span<const Command> commands, int count,
                               const char* const* arguments);

}  // namespace worldbake::cli

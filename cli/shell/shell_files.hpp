#pragma once

#include <span>
#include <string>

#include "cli/program/command.hpp"

// The files that describe the commands to a shell, all made from the table of commands.

namespace worldbake::cli {

/// Each completion script is its file in `scripts/`, with a `case` item added for every command.
std::string bash_completion(std::span<const Command> commands);
std::string zsh_completion(std::span<const Command> commands);

/// The manual page worldbake(1), in roff.
std::string man_page(std::span<const Command> commands);

}  // namespace worldbake::cli

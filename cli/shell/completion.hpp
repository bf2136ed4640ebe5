#pragma once

#include <span>
#include <string>

#include "cli/program/command.hpp"

namespace worldbake::cli {

/// Each is its file in `scripts/`, with a `case` item for every command.
std::string bash_completion(std::span<const Command> commands);
std::string zsh_completion(std::span<const Command> commands);

}  // namespace worldbake::cli

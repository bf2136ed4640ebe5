#pragma once

#include <span>
#include <string>

#include "cli/program/command.hpp"

namespace worldbake::cli {

/// worldbake(1), in roff.
std::string man_page(std::span<const Command> commands);

}  // namespace worldbake::cli

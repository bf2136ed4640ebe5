#pragma once

#include "cli/program/command.hpp"

namespace worldbake::cli {

Command bake_command();
Command check_command();
Command dump_command();
Command extract_command();
Command gen_cpp_command();
Command init_command();
Command inspect_command();
Command verify_command();

}  // namespace worldbake::cli

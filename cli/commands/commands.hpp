#pragma once

#include "cli/program/command.hpp"

namespace worldbake::cli {

Command bake_command();
Command budget_command();
Command check_command();
Command diff_command();
Command dump_command();
Command extract_command();
Command gen_cpp_command();
Command init_command();
Command inspect_command();
Command simulate_command();
Command verify_command();
Command why_command();

}  // namespace worldbake::cli

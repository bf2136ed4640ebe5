#pragma once

#include "cli/program/command.hpp"

namespace worldbake::cli {

Command bake_command();
Command budget_command();
Command check_command();
Command diff_command();
Command dump_command();
Command extract_command();
Command gen_c_command();
Command gen_cpp_command();
Command gen_json_schema_command();
Command init_command();
Command inspect_command();
Command pack_command();
Command report_command();
Command simulate_command();
Command verify_command();
Command why_command();

/// These commands describe the table that they are put in, so the table must outlive them.
Command gen_completion_command(const std::vector<Command>& commands);
Command gen_man_command(const std::vector<Command>& commands);

}  // namespace worldbake::cli

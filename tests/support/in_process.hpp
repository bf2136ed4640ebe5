#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "tests/support/program.hpp"

namespace worldbake::test {

/// Runs a command of worldbake in this process, which is many times as quick as starting one.
Outcome capture_command(std::vector<std::string> arguments);

/// Each command that reads baked files, for that folder and one `file` in it. `whole` is a valid
/// bake with the resource `motto` and the level `yard`.
std::vector<std::vector<std::string>> reading_commands(const std::string& baked,
                                                       const std::string& file,
                                                       const std::string& whole);

/// Whether the tests that try only a share of their cases are to try them all.
inline bool is_thorough() {
  return std::getenv("WORLDBAKE_THOROUGH") != nullptr;
}

}  // namespace worldbake::test

#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace worldbake::test {

struct Outcome {
  int exit_code = 0;  ///< 128 plus the signal's number if it was killed by one.
  std::string output;
  std::string errors;
};

/// Runs a program, found on the PATH, in `folder` and waits for it. No shell sees the arguments.
Outcome run_program(const std::filesystem::path& folder, const std::vector<std::string>& command);

/// The `worldbake` of this build.
std::string worldbake_program();

Outcome run_worldbake(const std::filesystem::path& folder, std::vector<std::string> arguments);

}  // namespace worldbake::test

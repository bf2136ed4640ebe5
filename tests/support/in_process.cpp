#include "tests/support/in_process.hpp"

#include <cstdlib>
#include <utility>

#include <gtest/gtest.h>

#include "cli/program/program.hpp"

namespace worldbake::test {

int run_command(std::vector<std::string> arguments) {
  std::vector<const char*> words(arguments.size() + 1, "worldbake");
  std::ranges::transform(arguments, words.begin() + 1, &std::string::c_str);
  return static_cast<int>(cli::run(static_cast<int>(words.size()), words.data()));
}

Outcome capture_command(std::vector<std::string> arguments) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  return {run_command(std::move(arguments)), testing::internal::GetCapturedStdout(),
          testing::internal::GetCapturedStderr()};
}

std::vector<std::vector<std::string>> reading_commands(const std::string& baked,
                                                       const std::string& file,
                                                       const std::string& whole) {
  return {{"verify", baked},
          {"dump", baked},
          {"inspect", baked},
          {"inspect", baked + '/' + file},
          {"extract", baked, "motto", "-o", "-"},
          {"budget", baked},
          {"why", baked, "yard:crypt"},
          {"simulate", baked, "--level", "yard", "--path", "0,0,0 9,0,9", "--all-layers"},
          {"diff", baked, whole},
          {"diff", whole, baked},
          {"report", baked, "-o", "-"}};
}

bool is_thorough() {
  return std::getenv("WORLDBAKE_THOROUGH") != nullptr;
}

}  // namespace worldbake::test

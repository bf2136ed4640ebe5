#include "tests/support/in_process.hpp"

#include <cstdlib>

#include <gtest/gtest.h>

#include "cli/program.hpp"

namespace worldbake::test {

Outcome capture_command(std::vector<std::string> arguments) {
  std::vector<const char*> words(arguments.size() + 1, "worldbake");
  std::ranges::transform(arguments, words.begin() + 1, &std::string::c_str);
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const cli::Exit exit = cli::run(static_cast<int>(words.size()), words.data());
  return {static_cast<int>(exit), testing::internal::GetCapturedStdout(),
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

}  // namespace worldbake::test

#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

// Running other programs.
namespace worldbake::baker::system {

/// The absolute path of the executable file that a shell would run for `name`, if there is one.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct ProgramOutcome {
  std::string failure;  ///< Such as "exited with 2". It is empty if the program succeeded.
  std::string output;   ///< The last few KiB of its standard output and standard error.
};

/// Runs the program `arguments[0]` in `folder`, with no shell, no input, and none of the variables
/// that start with `WORLDBAKE_`, since those may hold secrets. If its time runs out, or this
/// process is interrupted, it is killed with all that it started. Any thread may call this.
ProgramOutcome run_program(std::span<const std::string> arguments,
                           const std::filesystem::path& folder, std::chrono::seconds limit);

/// A new folder among the temporary files, which is removed with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();  ///< Throws a Failure.
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace worldbake::baker::system

#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Running other programs.
namespace worldbake::baker::system {

/// The absolute path of the executable file that a shell would run for `name`, if there is one.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct ProgramOutcome {
  std::string failure;  ///< Such as "exited with 2". It is empty if the program succeeded.
  std::string output;   ///< The last few KiB of its standard output and standard error.

  void add_output(std::string_view more) {
    constexpr std::size_t most_bytes = 4096;
    output.append(more);
    output.erase(0, output.size() > most_bytes ? output.size() - most_bytes : 0);
  }
};

/// Runs the program `arguments[0]` in `folder`, with no shell, no input, and none of the variables
/// that start with `WORLDBAKE_`, since those may hold secrets. If its time runs out, or this
/// process is interrupted, it is killed with all that it started. Any thread may call this.
ProgramOutcome run_program(std::span<const std::filesystem::path> arguments,
                           const std::filesystem::path& folder, std::chrono::seconds limit);

/// A new folder among the temporary files, which is removed with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();  ///< Throws a Failure.
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace worldbake::baker::system

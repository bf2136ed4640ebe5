#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// A command as plain data, so that only one file has to compile the parser of command lines.
namespace worldbake::cli {

enum class Exit { done = 0, bad_input = 1, bad_usage = 2, system_failed = 3 };

/// A flag, such as `-o,--output`, or a required argument if `names` has no dash.
struct Option {
  std::string names;
  /// Where the value goes. A `bool` makes a switch, a `std::string` that starts empty makes the
  /// option required, and a vector lets the flag be repeated.
  std::variant<bool*, int*, double*, std::string*, std::optional<std::string>*,
               std::vector<std::string>*>
      target;
  std::string help;
  std::string value_name{};
  std::vector<std::string> choices{};
  std::optional<std::pair<int, int>> range{};
};

struct Command {
  std::string name;  ///< A command in a group has two words, such as `gen cpp`.
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Option> options;
  std::function<Exit()> run;  ///< This function owns the values that the options point at.
};

/// The input is wrong or damaged. It ends the command with `Exit::bad_input`.
class BadInput : public std::runtime_error {
 public:
  BadInput(std::string path, const std::string& text)
      : std::runtime_error(text), path_(std::move(path)) {}

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// A flag's value makes no sense. It ends the command with `Exit::bad_usage`.
class BadUsage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace worldbake::cli

#include "cli/shell/command_words.hpp"

#include <sstream>

#include "cli/program/parser.hpp"

namespace worldbake::cli {

std::vector<std::string> flags_of(const Option& option) {
  std::vector<std::string> flags;
  std::istringstream names(option.names);
  for (std::string name; std::getline(names, name, ',') && name.starts_with('-');) {
    flags.push_back(name);
  }
  return flags;
}

std::string value_name_of(const Option& option) {
  if (std::holds_alternative<bool*>(option.target)) {
    return "";
  }
  if (!option.names.starts_with('-')) {
    return option.names;
  }
  return option.value_name.empty() ? "VALUE" : option.value_name;
}

Completion completion_of(const Option& option) {
  const std::string name = value_name_of(option);
  if (!option.choices.empty()) {
    return Completion::choices;
  }
  if (name == "DIR" || name == "BAKED" || name == "OLD" || name == "NEW") {
    return Completion::folders;
  }
  const bool is_file = name == "FILE" || name == "PATH" || name == "SOURCE";
  return is_file ? Completion::files : Completion::nothing;
}

std::map<std::string, std::vector<NextWord>> next_words(std::span<const Command> commands) {
  std::map<std::string, std::vector<NextWord>> words;
  for (const Command& command : commands) {
    const std::size_t space = command.name.find(' ');
    const std::string group = space == std::string::npos ? "" : command.name.substr(0, space);
    if (!group.empty() && !words.contains(group)) {
      words[""].push_back({group, group_summary});
    }
    words[group].push_back({command.name.substr(space + 1), command.summary});
  }
  return words;
}

std::string shell_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) {
    quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  }
  return quoted + '\'';
}

}  // namespace worldbake::cli

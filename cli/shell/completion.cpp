#include <algorithm>

#include <fmt/ranges.h>

#include "cli/shell/command_words.hpp"
#include "cli/shell/shell_files.hpp"

namespace worldbake::cli {
namespace {

using Script = std::pair<std::string_view, std::string_view>;

constexpr Script scripts[] = {
#include "completion_scripts.inc"
};

std::string script_with(std::string_view name, std::string_view items) {
  constexpr std::string_view mark = "    # commands\n";
  std::string text(std::ranges::find(scripts, name, &Script::first)->second);
  return text.replace(text.find(mark), mark.size(), items);
}

std::string case_item(std::string_view command, std::string_view array,
                      const std::vector<std::string>& words) {
  std::string text = fmt::format("    {}) {}=(\n", shell_quoted(command), array);
  for (const std::string& word : words) {
    text += fmt::format("      {}\n", shell_quoted(word));
  }
  return text + "    ) ;;\n";
}

std::string bash_values(const Option& option) {
  switch (completion_of(option)) {
    case Completion::choices:
      return fmt::format("{}", fmt::join(option.choices, " "));
    case Completion::files:
      return "<file>";
    case Completion::folders:
      return "<folder>";
    case Completion::nothing:
      break;
  }
  return value_name_of(option).empty() ? "<switch>" : "";
}

std::string zsh_action(const Option& option) {
  switch (completion_of(option)) {
    case Completion::choices:
      return fmt::format("({})", fmt::join(option.choices, " "));
    case Completion::files:
      return "_files";
    case Completion::folders:
      return "_files -/";
    case Completion::nothing:
      break;
  }
  return " ";
}

std::string zsh_escaped(std::string_view help) {
  std::string text;
  for (const char letter : help) {
    text.append(std::string_view("\\[]:$`").find(letter) != std::string_view::npos ? 1 : 0, '\\');
    text += letter;
  }
  return text;
}

void add_zsh_specs(const Option& option, std::vector<std::string>& specs) {
  const std::vector<std::string> flags = flags_of(option);
  const std::string name = value_name_of(option);
  const std::string value =
      name.empty() ? "" : fmt::format(":{}:{}", zsh_escaped(name), zsh_action(option));
  if (flags.empty()) {
    specs.push_back(value);
  }
  const bool is_repeatable = std::holds_alternative<std::vector<std::string>*>(option.target);
  const std::string rivals = is_repeatable ? "*" : fmt::format("({})", fmt::join(flags, " "));
  for (const std::string& flag : flags) {
    const char* joint = flag.starts_with("--") ? "=" : "+";
    specs.push_back(fmt::format("{}{}{}[{}]{}", rivals, flag, name.empty() ? "" : joint,
                                zsh_escaped(option.help), value));
  }
}

}  // namespace

std::string bash_completion(std::span<const Command> commands) {
  std::string items;
  for (const auto& [group, choices] : next_words(commands)) {
    std::vector<std::string> words;
    std::ranges::transform(choices, std::back_inserter(words), &NextWord::word);
    items += case_item(group, "commands", words);
  }
  for (const Command& command : commands) {
    std::vector<std::string> specs;
    for (const Option& option : command.options) {
      const std::vector<std::string> flags = flags_of(option);
      for (const std::string& flag : flags.empty() ? std::vector<std::string>(1) : flags) {
        specs.push_back(flag + ':' + bash_values(option));
      }
    }
    items += case_item(command.name, "specs", specs);
  }
  return script_with("worldbake.bash", items);
}

std::string zsh_completion(std::span<const Command> commands) {
  std::string items;
  for (const auto& [group, choices] : next_words(commands)) {
    std::vector<std::string> words;
    for (const NextWord& next : choices) {
      words.push_back(next.word + ':' + next.summary);
    }
    items += case_item(group, "next", words);
  }
  for (const Command& command : commands) {
    std::vector<std::string> specs;
    for (const Option& option : command.options) {
      add_zsh_specs(option, specs);
    }
    items += case_item(command.name, "specs", specs);
  }
  return script_with("worldbake.zsh", items);
}

}  // namespace worldbake::cli

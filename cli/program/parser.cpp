#include "cli/program/parser.hpp"

#include <map>
#include <type_traits>

#include <CLI/CLI.hpp>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "cli/printing/streams.hpp"

namespace worldbake::cli {
namespace {

/// CLI11 would read a whole number with a leading zero as octal.
std::string without_leading_zeros(std::string number) {
  const std::size_t start = std::min(number.find_first_not_of(" +-"), number.size());
  while (start + 1 < number.size() && number[start] == '0' && baker::is_digit(number[start + 1])) {
    number.erase(start, 1);
  }
  return number;
}

template <class Value>
CLI::Option* add_value(CLI::App& app, const Option& option, Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    return app.add_flag(option.names, value, option.help);
  } else if constexpr (std::is_same_v<Value, std::optional<std::string>>) {
    const auto set = [&value](const std::string& text) { value = text; };
    return app.add_option_function<std::string>(option.names, set, option.help);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    const auto is_given = [](const std::string& text) { return text.empty() ? "is empty" : ""; };
    return app.add_option(option.names, value, option.help)
        ->required(value.empty())
        ->check(is_given);
  } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
    // Each use of the flag takes one value, so that an argument can follow it.
    return app.add_option(option.names, value, option.help)->allow_extra_args(false);
  } else {
    return app.add_option(option.names, value, option.help)->transform(without_leading_zeros);
  }
}

void add_option(CLI::App& app, const Option& option) {
  CLI::Option* added =
      std::visit([&](auto* value) { return add_value(app, option, *value); }, option.target);
  added->type_name(option.value_name);
  if (!option.choices.empty()) {
    added->check(CLI::IsMember(option.choices));
  }
  if (option.range) {
    added->check(CLI::Range(option.range->first, option.range->second).description(""));
  }
}

std::string examples_text(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) {
    text.append("\n  worldbake ").append(example);
  }
  return text;
}

class Parser {
 public:
  explicit Parser(std::span<const Command> commands) {
    app_.set_version_flag("--version", "worldbake " WORLDBAKE_VERSION);
    app_.require_subcommand(1);
    app_.allow_windows_style_options(false);  // Or `/o` would be a flag there, and not a path.
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.get_formatter()->label("Positionals", "Arguments");
    std::vector<std::string> examples;
    for (const Command& command : commands) {
      add(command);
      examples.push_back(command.examples.front());
    }
    app_.footer(examples_text(examples) + "\n\n'worldbake COMMAND --help' says more about each.");
  }

  const Command* parse(int count, const char* const* arguments) {
    try {
      app_.parse(count, arguments);
    } catch (const CLI::CallForVersion& version) {
      write_output(std::string(version.what()) + '\n');
      return nullptr;
    } catch (const CLI::CallForHelp&) {
      const bool is_grouped = chosen().get_parent() != nullptr && chosen().get_parent() != &app_;
      write_output(is_grouped ? chosen().help(words_of(*chosen().get_parent())) : app_.help());
      return nullptr;
    } catch (const CLI::ParseError& error) {
      throw BadUsage(explain(error) + "; see '" + words_of(chosen()) + " --help'");
    }
    return commands_.at(&chosen());
  }

 private:
  void add(const Command& command) {
    const std::size_t space = command.name.find(' ');
    CLI::App& parent = space == std::string::npos ? app_ : group(command.name.substr(0, space));
    CLI::App& app = *parent.add_subcommand(command.name.substr(space + 1), command.summary);
    app.group("Commands")->footer(examples_text(command.examples));
    for (const Option& option : command.options) {
      add_option(app, option);
    }
    commands_.emplace(&app, &command);
  }

  CLI::App& group(const std::string& name) {
    CLI::App*& app = groups_[name];
    if (app == nullptr) {
      app = app_.add_subcommand(name, group_summary);
      app->group("Commands")->require_subcommand(1);
    }
    return *app;
  }

  const CLI::App& chosen() const {
    const CLI::App* app = &app_;
    while (!app->get_subcommands().empty()) {
      app = app->get_subcommands().front();
    }
    return *app;
  }

  static std::string words_of(const CLI::App& app) {
    const CLI::App* parent = app.get_parent();
    return parent != nullptr ? words_of(*parent) + ' ' + app.get_name() : app.get_name();
  }

  // CLI11 reports a missing option before a misspelt one, though the misspelling is what causes the
  // lack.
  std::string explain(const CLI::ParseError& error) const {
    const CLI::App& app = chosen();
    const std::vector<std::string> extras = app.remaining();
    const bool lacks_command = !commands_.contains(&app);
    if (extras.empty()) {
      return lacks_command ? "a command is needed" : error.what();
    }
    const std::string word = extras.front().substr(0, extras.front().find('='));
    std::vector<std::string> known;
    for (const CLI::App* command : app.get_subcommands({})) {
      known.push_back(command->get_name());
    }
    for (const CLI::Option* option : app.get_options()) {
      known.push_back(option->get_name());
    }
    const char* what = lacks_command ? "there is no command " : "unexpected argument ";
    std::string hint = baker::did_you_mean(word, known);
    if (!hint.empty()) {
      hint = " (" + hint.substr(2) + ')';
    }
    return (word.starts_with('-') ? "there is no flag " : what) + baker::quote(word) + hint;
  }

  CLI::App app_{"Bakes YAML worlds into chunks that a game streams into one buffer.", "worldbake"};
  std::map<std::string, CLI::App*> groups_;
  std::map<const CLI::App*, const Command*> commands_;
};

}  // namespace

const Command* parse_arguments(std::span<const Command> commands, int count,
                               const char* const* arguments) {
  return Parser(commands).parse(count, arguments);
}

}  // namespace worldbake::cli

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/printing/streams.hpp"
#include "cli/shell/completion.hpp"
#include "cli/shell/man_page.hpp"

namespace worldbake::cli {
namespace {

struct Arguments {
  std::string shell;
  std::optional<std::string> output;

  Option output_option() {
    return {"-o,--output", &output, "Where to write it (default: standard output)", "FILE"};
  }

  Exit write(std::string_view text) const {
    write_file_or_output(output.value_or("-"), text);
    return Exit::done;
  }
};

}  // namespace

Command gen_completion_command(const std::vector<Command>& commands) {
  auto arguments = std::make_shared<Arguments>();
  return {
      "gen completion",
      "Write the script that completes these commands in a shell",
      {"gen completion bash", "gen completion zsh -o _worldbake"},
      {{"SHELL", &arguments->shell, "The shell", "", {"bash", "zsh"}}, arguments->output_option()},
      [arguments, &commands] {
        return arguments->write(arguments->shell == "bash" ? bash_completion(commands)
                                                           : zsh_completion(commands));
      }};
}

Command gen_man_command(const std::vector<Command>& commands) {
  auto arguments = std::make_shared<Arguments>();
  return {"gen man",
          "Write the man page",
          {"gen man -o worldbake.1"},
          {arguments->output_option()},
          [arguments, &commands] { return arguments->write(man_page(commands)); }};
}

}  // namespace worldbake::cli

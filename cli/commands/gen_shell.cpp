#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/program/result_file.hpp"
#include "cli/shell/shell_files.hpp"

namespace worldbake::cli {
namespace {

struct GenShellArguments {
  std::string shell;
  std::optional<std::string> output;
  bool is_forced = false;

  Option output_option() {
    return {"-o,--output", &output, "Where to write it (default: standard output)", "FILE"};
  }

  Exit write(std::string_view text, const ResultKind& kind) const {
    ResultFile{output.value_or("-"), text, kind, {}, is_forced}.write_or_print();
    return Exit::done;
  }
};

}  // namespace

Command gen_completion_command(const std::vector<Command>& commands) {
  auto arguments = std::make_shared<GenShellArguments>();
  return {"gen completion",
          "Write the script that completes these commands in a shell",
          {"gen completion bash", "gen completion zsh -o _worldbake"},
          {{"SHELL", &arguments->shell, "The shell", "", {"bash", "zsh"}},
           arguments->output_option(),
           force_option(arguments->is_forced)},
          [arguments, &commands] {
            const std::string& shell = arguments->shell;
            return arguments->write(
                shell == "bash" ? bash_completion(commands) : zsh_completion(commands),
                kind_marked_by("worldbake's completion for " + shell,
                               "# Completion for " + shell + ", written by `worldbake"));
          }};
}

Command gen_man_command(const std::vector<Command>& commands) {
  auto arguments = std::make_shared<GenShellArguments>();
  return {"gen man",
          "Write the man page",
          {"gen man -o worldbake.1"},
          {arguments->output_option(), force_option(arguments->is_forced)},
          [arguments, &commands] {
            return arguments->write(man_page(commands),
                                    kind_marked_by("worldbake's man page", ".TH WORLDBAKE 1"));
          }};
}

}  // namespace worldbake::cli

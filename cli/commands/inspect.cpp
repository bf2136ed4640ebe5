#include <filesystem>
#include <memory>

#include "cli/baked/file_summary.hpp"
#include "cli/baked/world_summary.hpp"
#include "cli/commands/commands.hpp"

namespace worldbake::cli {
namespace {

struct Arguments {
  std::string path;
  bool all = false;
  bool json = false;
};

Summary summarise(const Arguments& arguments) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(arguments.path, ignored)) {
    return summarise_file(arguments.path);
  }
  BakedFolder folder(arguments.path);
  return summarise_world(folder);
}

Exit run(const Arguments& arguments) {
  const Summary summary = summarise(arguments);
  arguments.json ? summary.print_json() : summary.print_text(arguments.all);
  return Exit::done;
}

}  // namespace

Command inspect_command() {
  auto arguments = std::make_shared<Arguments>();
  return {"inspect",
          "Show what is in a baked folder or file, and where its bytes go",
          {"inspect baked", "inspect baked/3f2a9c0d51e7b864.wbc --json"},
          {
              {"PATH", &arguments->path, "A baked folder, or one baked file"},
              {"--all", &arguments->all, "Show every row of long tables"},
              {"--json", &arguments->json, "Print JSON, with every row"},
          },
          [arguments] { return run(*arguments); }};
}

}  // namespace worldbake::cli

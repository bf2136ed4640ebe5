#include <filesystem>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/inspecting/summaries.hpp"

namespace worldbake::cli {
namespace {

struct InspectArguments {
  std::string path;
  std::optional<std::string> world;
  bool all = false;
  bool json = false;
};

Summary summarise(const InspectArguments& arguments) {
  if (is_save_file(arguments.path)) {
    const auto world = arguments.world ? std::make_unique<BakedFolder>(*arguments.world) : nullptr;
    return summarise_save(arguments.path, world.get());
  }
  std::error_code ignored;
  if (!std::filesystem::is_directory(arguments.path, ignored)) {
    return summarise_file(arguments.path);
  }
  BakedFolder folder(arguments.path);
  return summarise_world(folder);
}

Exit run_inspect(const InspectArguments& arguments) {
  const Summary summary = summarise(arguments);
  arguments.json ? summary.print_json() : summary.print_text(arguments.all);
  return Exit::done;
}

}  // namespace

Command inspect_command() {
  auto arguments = std::make_shared<InspectArguments>();
  return {
      "inspect",
      "Show what is in a baked folder, a baked file or a saved game",
      {"inspect baked", "inspect baked/3f2a9c0d51e7b864.wbc --json",
       "inspect slot1.sav --world baked"},
      {
          {"PATH", &arguments->path, "A baked folder, one baked file, or a saved game"},
          {"--world", &arguments->world, "The baked folder that names what is in a save", "BAKED"},
          {"--all", &arguments->all, "Show every row of long tables"},
          {"--json", &arguments->json, "Print JSON, with every row"},
      },
      [arguments] { return run_inspect(*arguments); }};
}

}  // namespace worldbake::cli

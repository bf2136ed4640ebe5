#include <filesystem>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/inspecting/summaries.hpp"

namespace worldbake::cli {
namespace {

struct InspectArguments {
  BakedSource source;
  std::optional<std::string> world;
  bool all = false;
  bool json = false;
};

Summary summarise(const InspectArguments& arguments) {
  BakedSource source = arguments.source;
  const std::string& path = arguments.source.path;
  const bool is_stacked = !source.patches.empty() || !source.overlays.empty();
  if (is_save_file(path)) {
    if (!arguments.world && is_stacked) {
      throw BadUsage("for a save, --patch and --overlay go on the bake that --world names");
    }
    source.path = arguments.world.value_or("");
    const auto world = arguments.world ? std::make_unique<BakedFolder>(source) : nullptr;
    return summarise_save(path, world.get());
  }
  std::error_code ignored;
  if (!is_stacked && !std::filesystem::is_directory(path, ignored)) {
    if (!is_pack_file(path)) {
      return summarise_file(path);
    }
    if (const PackReader pack(path); pack.base() != 0) {
      return summarise_patch(pack);
    }
  }
  BakedFolder folder(source);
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
  std::vector<Option> options{
      {"PATH", &arguments->source.path,
       "A baked folder, a pack, a patch, one baked file, or a save"},
      {"--world", &arguments->world, "The bake that names what is in a save", "BAKED"},
      {"--all", &arguments->all, "Show every row of long tables"},
      {"--json", &arguments->json, "Print JSON, with every row"},
  };
  for (const Option& flag : stacking_flags(arguments->source)) {
    options.push_back(flag);
  }
  return {"inspect",
          "Show what is in a baked folder, a pack, a baked file or a saved game",
          {"inspect baked", "inspect baked/3f2a9c0d51e7b864.wbc --json",
           "inspect slot1.sav --world baked"},
          options,
          [arguments] { return run_inspect(*arguments); }};
}

}  // namespace worldbake::cli

#include <algorithm>
#include <limits>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/inspecting/reasons.hpp"
#include "cli/printing/streams.hpp"

namespace worldbake::cli {
namespace {

constexpr std::size_t usual_lines = 40;
constexpr std::size_t deepest_indent = 30;

struct WhyArguments {
  BakedSource baked;
  std::string name;
  bool all = false;
};

Exit run_why(const WhyArguments& arguments) {
  BakedFolder folder(arguments.baked);
  folder.require_whole_world();
  const std::size_t most_lines =
      arguments.all ? std::numeric_limits<std::size_t>::max() : usual_lines;
  for (const Reason& reason : explain_loading(folder, arguments.name, most_lines)) {
    write_line(std::string(2 * std::min(reason.depth, deepest_indent), ' ') + reason.text);
  }
  return Exit::done;
}

}  // namespace

Command why_command() {
  auto arguments = std::make_shared<WhyArguments>();
  return {
      "why",
      "Show the chain of uses that pulls a resource, chunk or prefab in",
      {"why baked art/crate.glb", "why baked island:main_3_-1"},
      with_baked_source(arguments->baked,
                        {
                            {"NAME", &arguments->name,
                             "Its name, or level:name. A terrain or a scatter may be named too"},
                            {"--all", &arguments->all, "Show every use, however many"},
                        }),
      [arguments] { return run_why(*arguments); }};
}

}  // namespace worldbake::cli

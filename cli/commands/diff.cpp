#include <algorithm>
#include <memory>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/commands/commands.hpp"
#include "cli/comparing/difference.hpp"

namespace worldbake::cli {
namespace {

struct DiffArguments {
  BakedSource before;
  BakedSource after;
  std::vector<std::string> fail_on;
  bool json = false;
  bool markdown = false;
  bool all = false;
};

Exit run_diff(DiffArguments& arguments) {
  if (arguments.json && arguments.markdown) {
    throw BadUsage("give --json or --markdown, not both");
  }
  give_patches_to_their_base(arguments.before, arguments.after);
  const std::size_t detailed_count =
      arguments.json || arguments.all ? all_in_detail : most_report_lines;
  std::vector<OverlayBreak> overlay_breaks = settle_overlays(arguments.before, arguments.after);
  Difference difference = compare_bakes(arguments.before, arguments.after, detailed_count);
  difference.overlay_breaks = std::move(overlay_breaks);
  arguments.json ? print_json(difference)
                 : print_report(difference, arguments.markdown, arguments.all);
  const auto fails_on = [&](std::string_view what) {
    return std::ranges::find(arguments.fail_on, what) != arguments.fail_on.end();
  };
  if (fails_on("overlay-break") && !difference.overlay_breaks.empty()) {
    const OverlayBreak& first = difference.overlay_breaks.front();
    throw BadInput(first.path, "this overlay does not fit the new bake: " + first.reason);
  }
  if (fails_on("save-break") && !difference.save_breaks.empty()) {
    const SaveBreak& first = difference.save_breaks.front();
    throw BadInput(arguments.after.path,
                   "this bake has " + baker::counted(difference.save_breaks.size(), "save break") +
                       ", such as that " + baker::quote(first.subject) + ' ' + first.problem);
  }
  return Exit::done;
}

}  // namespace

Command diff_command() {
  auto arguments = std::make_shared<DiffArguments>();
  std::vector<Option> options{
      {"OLD", &arguments->before.path, "A baked folder or a pack"},
      {"NEW", &arguments->after.path, "A later one"},
      {"--fail-on",
       &arguments->fail_on,
       "Exit with 1 if a save would lose something, or an overlay would not fit; may be repeated",
       "WHAT",
       {"save-break", "overlay-break"}},
      {"--json", &arguments->json, "Print JSON, with every row"},
      {"--markdown", &arguments->markdown, "Print a comment for a pull request"},
      {"--all", &arguments->all, "Show every row of long lists, and all of long values"},
      {"--old-patch", &arguments->before.patches,
       "Read OLD through this patch, as --patch does NEW", "FILE"},
      {"--old-overlay", &arguments->before.overlays,
       "Merge this overlay into OLD, in place of those of NEW", "PATH"},
  };
  for (const Option& flag : stacking_flags(arguments->after)) {
    options.push_back(flag);
  }
  return {"diff",
          "Show what changed between two bakes, and what that costs players",
          {"diff released baked", "diff released baked --markdown --fail-on save-break"},
          options,
          [arguments] { return run_diff(*arguments); }};
}

}  // namespace worldbake::cli

#include <memory>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/commands/commands.hpp"
#include "cli/comparing/difference.hpp"

namespace worldbake::cli {
namespace {

struct DiffArguments {
  BakedSource before;
  BakedSource after;
  std::optional<std::string> fail_on;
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
  const Difference difference = compare_bakes(arguments.before, arguments.after, detailed_count);
  arguments.json ? print_json(difference)
                 : print_report(difference, arguments.markdown, arguments.all);
  if (arguments.fail_on && !difference.save_breaks.empty()) {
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
       "Exit with 1 if a save would lose something",
       "WHAT",
       {"save-break"}},
      {"--json", &arguments->json, "Print JSON, with every row"},
      {"--markdown", &arguments->markdown, "Print a comment for a pull request"},
      {"--all", &arguments->all, "Show every row of long lists, and all of long values"},
      {"--old-patch", &arguments->before.patches,
       "Read OLD through this patch, as --patch does NEW", "FILE"},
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
